package org.snr.spanedge.routing;

import org.snr.placement.search.Graph;

/**
 * Each node's arcs, roughly in the order of the least delay from there to the end by way of them. A label with little time
 * left then looks at only the first few. They are dealt into buckets, which is much quicker than sorting them.
 */
final class ArcsByArrival {
    private static final int BUCKETS = 32;

    final Graph graph;

    /** By node, the least delay that is still to come. */
    final double[] remainingMs;

    private final double bucketsPerMs;

    // By node, once it is asked for: its arcs, and how many of them lie in each bucket and those before it.
    private final int[][] arcs;
    private final int[][] ends;

    /** @param longestMs arcs that take longer share the last bucket */
    ArcsByArrival(Graph graph, double[] remainingMs, double longestMs) {
        this.graph = graph;
        this.remainingMs = remainingMs;
        bucketsPerMs = (BUCKETS - 1) / longestMs;
        arcs = new int[graph.size][];
        ends = new int[graph.size][];
    }

    int[] from(int node) {
        if (arcs[node] == null) {
            int first = graph.first[node];
            int[] buckets = new int[graph.first[node + 1] - first];
            int[] next = new int[BUCKETS + 1];
            for (int i = 0; i < buckets.length; i++) {
                buckets[i] = bucket(graph.delay[first + i] + remainingMs[graph.head[first + i]]);
                next[buckets[i] + 1]++;
            }
            for (int bucket = 1; bucket < BUCKETS; bucket++) {
                next[bucket] += next[bucket - 1];
            }
            arcs[node] = new int[buckets.length];
            for (int i = 0; i < buckets.length; i++) {
                arcs[node][next[buckets[i]]++] = first + i;
            }
            ends[node] = next;
        }
        return arcs[node];
    }

    /** After so many of {@link #from}, no arc reaches the end in this time. */
    int countWithin(int node, double ms) {
        from(node);
        return ends[node][bucket(ms)];
    }

    private int bucket(double ms) {
        return Math.max(0, Math.min(BUCKETS - 1, (int) (ms * bucketsPerMs)));
    }
}
