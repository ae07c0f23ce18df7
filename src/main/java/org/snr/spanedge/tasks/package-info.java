/** A job read against a network: where its sources, sinks and hubs are, and the tasks that it unfolds into. */
package org.snr.spanedge.tasks;
