/** Reads the controller's devices, links, hosts and measurements into the planner's network. */
package org.snr.onos.topology;
