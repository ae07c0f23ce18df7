/** On the leading node, makes the switches and the clusters match the stored placements. */
package org.snr.onos.reconcile;
