/** Carries costs, or fronts of cost and delay, from one set of nodes to another over the best routes. */
package org.snr.spanedge.routing;
