/**
 * The loop: any node plans a request, and the elected leader's {@link org.snr.onos.control.Reconciler} admits it and
 * keeps the switches and the clusters matching what is stored.
 */
package org.snr.onos.control;
