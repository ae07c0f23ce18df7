/**
 * What a Storm job links against to run on spokes and hubs. It starts at {@link org.snr.storm.topology.SpanEdge}, and
 * uses nothing but {@code storm-client}.
 */
package org.snr.storm.topology;
