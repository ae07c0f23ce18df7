package org.snr.spanedge.routing;

import org.snr.placement.search.Graph;

/**
 * Each node's arcs, roughly in the order of the least delay from there to the end by way of them. A label with little time
 * left then looks at only the first few. They are dealt into buckets, which is much quicker than sorting them.
 */
final class ArcsByArrival {
    private static final int BUCKETS = 32;

    final PricedArcs arcs;

    /** By node, the least delay that is still to come; null if delay does not count. */
    final double[] remainingMs;

    private final double bucketsPerMs;

    /** By node, once it is asked for. */
    private final Row[] rows;

    /** One node's arcs. Their values are copied in this order, since on a large mesh reading them is most of the work. */
    static final class Row {
        final int[] arcs;
        final int[] heads;
        final double[] prices;
        final double[] delaysMs;
        /** How many of them lie in each bucket and those before it. */
        private final int[] ends = new int[BUCKETS + 1];

        private Row(int size) {
            arcs = new int[size];
            heads = new int[size];
            prices = new double[size];
            delaysMs = new double[size];
        }
    }

    /** @param longestMs arcs that take longer share the last bucket */
    ArcsByArrival(PricedArcs arcs, double[] remainingMs, double longestMs) {
        this.arcs = arcs;
        this.remainingMs = remainingMs;
        bucketsPerMs = (BUCKETS - 1) / longestMs;
        rows = new Row[arcs.graph.size];
    }

    Row from(int node) {
        if (rows[node] == null) {
            Graph graph = arcs.graph;
            int first = graph.first[node];
            int[] buckets = new int[graph.first[node + 1] - first];
            Row row = new Row(buckets.length);
            int[] next = row.ends;
            for (int i = 0; i < buckets.length; i++) {
                buckets[i] =
                        remainingMs == null ? 0 : bucket(graph.delay[first + i] + remainingMs[graph.head[first + i]]);
                next[buckets[i] + 1]++;
            }
            for (int bucket = 1; bucket < BUCKETS; bucket++) {
                next[bucket] += next[bucket - 1];
            }
            for (int arc = first; arc < first + buckets.length; arc++) {
                int at = next[buckets[arc - first]]++;
                row.arcs[at] = arc;
                row.heads[at] = graph.head[arc];
                row.prices[at] = arcs.price[arc];
                row.delaysMs[at] = remainingMs == null ? 0 : graph.delay[arc];
            }
            rows[node] = row;
        }
        return rows[node];
    }

    /** After so many of {@link #from}, no arc reaches the end in this time. */
    int countWithin(int node, double ms) {
        return from(node).ends[bucket(ms)];
    }

    private int bucket(double ms) {
        return Math.max(0, Math.min(BUCKETS - 1, (int) (ms * bucketsPerMs)));
    }
}
