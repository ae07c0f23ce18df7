/** The controller application's API: {@link org.snr.onos.PlacementService} and the values that it gives and takes. */
package org.snr.onos;
