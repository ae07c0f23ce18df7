/** Turns routes into flow rules, and brings the switches to hold exactly those. */
package org.snr.onos.steering;
