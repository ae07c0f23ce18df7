/** The overlay on the topology view of both of ONOS's GUIs. */
package org.snr.onos.ui;
