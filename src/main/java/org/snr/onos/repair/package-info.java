/** Decides on new routes when the network changes, and advises on better workers. */
package org.snr.onos.repair;
