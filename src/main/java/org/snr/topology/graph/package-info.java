/** GraphML and GML. */
package org.snr.topology.graph;
