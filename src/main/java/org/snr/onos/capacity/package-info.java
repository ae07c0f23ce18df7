/** What the placements leave free of the slots and the bandwidth, and routes within that. */
package org.snr.onos.capacity;
