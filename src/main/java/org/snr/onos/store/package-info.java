/** Keeps placements in ONOS's replicated store, as versioned JSON. */
package org.snr.onos.store;
