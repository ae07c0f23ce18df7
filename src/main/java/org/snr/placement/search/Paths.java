package org.snr.placement.search;

import java.util.Arrays;
import org.snr.network.BadInputException;

/**
 * Shortest paths from one node at a time, found in order of length and only as far as they are asked for.
 *
 * <p>This is Dijkstra's algorithm. When cost counts and delay has a ceiling, the shortest way to a node may be too
 * slow to go on from, so a node then keeps every path that is faster than all its shorter ones: its Pareto routes.
 */
public final class Paths {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** Pareto routes can be exponentially many. This stops them at about 80 MB. */
    private static final int MOST_PARETO_LABELS = 2_000_000;

    /** What it takes to trace a path and to make a route of it, in the steps of {@link Budget#charge}. */
    private static final int STEPS_PER_ROUTE = 8;

    private static final int STEPS_PER_REPORT = 512;

    private final Graph graph;
    /** Infinite where the arc may not be used. */
    private final double[] arcLength;

    private final boolean priced;
    private boolean[] relays;
    private double ceiling;
    private boolean pareto;
    private int steps;

    /** For each node: the least length offered to it or, with Pareto routes, the least delay settled at it. */
    private final double[] record;
    /** For each node, its first settled label, or -1. */
    private final int[] settled;

    // A label is a path: its last arc and node, the label before it, and its sums.
    private int labels;
    private int[] labelNode = new int[64];
    private int[] labelArc = new int[64];
    private int[] labelParent = new int[64];
    private double[] labelDelay = new double[64];
    private double[] labelLength = new double[64];

    // A binary heap of labels by length.
    private int waiting;
    private int[] heap = new int[64];
    private double[] heapKey = new double[64];

    /** Lengths are the goal's sum, or delay if it has none. Arcs below the floor are left out. */
    public Paths(Graph graph, Goal goal, double floor) {
        graph.meter.accept(STEPS_PER_REPORT / 2 + graph.arcs() / 16);
        this.graph = graph;
        priced = goal.perCost > 0;
        double perDelay = goal.perDelay;
        if (perDelay == 0) {
            perDelay = priced ? goal.perCost * graph.tieBreak() : 1;
        }
        arcLength = new double[graph.arcs()];
        for (int arc = 0; arc < arcLength.length; arc++) {
            double length = perDelay * graph.delay[arc] + goal.perCost * graph.cost[arc];
            arcLength[arc] = graph.bandwidth[arc] >= floor ? length : INFINITE;
        }
        record = new double[graph.size];
        settled = new int[graph.size];
        Arrays.fill(record, INFINITE);
        Arrays.fill(settled, -1);
    }

    /** Lets paths pass only through these nodes. They may still start and end anywhere. */
    public Paths through(boolean[] nodes) {
        relays = nodes;
        return this;
    }

    /** Multiplies an arc's length from the next {@link #start} on. An infinite factor takes it out of use. */
    void stretch(int arc, double factor) {
        arcLength[arc] = factor == INFINITE ? INFINITE : arcLength[arc] * factor;
    }

    /** Whether the lengths under this ceiling obey the triangle inequality. */
    boolean isMetric(double maxDelay) {
        return !graph.direct && !(priced && maxDelay < INFINITE);
    }

    public void start(int source, double maxDelay) {
        for (int label = 0; label < labels; label++) {
            record[labelNode[label]] = INFINITE;
            settled[labelNode[label]] = -1;
        }
        ceiling = maxDelay;
        pareto = priced && maxDelay < INFINITE;
        labels = 0;
        waiting = 0;
        record[source] = pareto ? INFINITE : 0;
        offer(source, -1, -1, 0, 0);
    }

    /** The nearest node not yet given, starting with the source; -1 when there are no more. */
    public int next() {
        report();
        while (waiting > 0) {
            steps += 2;
            int label = poll();
            int node = labelNode[label];
            boolean fresh = settled[node] < 0;
            if (pareto ? labelDelay[label] < record[node] : fresh) {
                if (pareto) {
                    record[node] = labelDelay[label];
                }
                if (label == 0 || !graph.direct && (relays == null || relays[node])) {
                    extend(label, node);
                }
                if (fresh) {
                    settled[node] = label;
                    return node;
                }
            }
        }
        return -1;
    }

    /** Reports the steps in batches, and only where an exception leaves the search whole. */
    private void report() {
        if (steps >= STEPS_PER_REPORT) {
            int done = steps;
            steps = 0;
            graph.meter.accept(done);
        }
    }

    private void extend(int label, int node) {
        steps += graph.first[node + 1] - graph.first[node];
        double soFar = labelLength[label];
        double delaySoFar = labelDelay[label];
        for (int arc = graph.first[node], end = graph.first[node + 1]; arc < end; arc++) {
            int to = graph.head[arc];
            double length = soFar + arcLength[arc];
            double delay = delaySoFar + graph.delay[arc];
            if ((pareto ? delay : length) < record[to] && delay <= ceiling && length < INFINITE) {
                if (!pareto) {
                    record[to] = length;
                }
                offer(to, arc, label, delay, length);
            }
        }
    }

    /** The length to a node, searching on as far as it takes; infinite if there is no way. */
    double length(int node) {
        while (settled[node] < 0) {
            if (next() < 0) {
                return INFINITE;
            }
        }
        return labelLength[settled[node]];
    }

    /** The arcs from one node to another, numbered and ordered as in the forward graph; null if there is no way. */
    public int[] arcsTo(int node) {
        steps += STEPS_PER_ROUTE + (graph.direct ? graph.size / 32 : 0);
        report();
        if (graph.direct) {
            return directArc(node);
        }
        if (length(node) == INFINITE) {
            return null;
        }
        int hops = 0;
        for (int label = settled[node]; label > 0; label = labelParent[label]) {
            hops++;
        }
        int[] arcs = new int[hops];
        int hop = 0;
        for (int label = settled[node]; label > 0; label = labelParent[label], hop++) {
            if (graph.forwardArc == null) {
                arcs[hops - 1 - hop] = labelArc[label];
            } else {
                arcs[hop] = graph.forwardArc[labelArc[label]];
            }
        }
        return arcs;
    }

    /** With one-link routes, a scan of the source's arcs is quicker than the heap. */
    private int[] directArc(int node) {
        int best = -1;
        double least = INFINITE;
        for (int arc = graph.first[labelNode[0]], end = graph.first[labelNode[0] + 1]; arc < end; arc++) {
            if (graph.head[arc] == node && arcLength[arc] < least && graph.delay[arc] <= ceiling) {
                best = arc;
                least = arcLength[arc];
            }
        }
        return best < 0 ? null : new int[] {graph.forwardArc == null ? best : graph.forwardArc[best]};
    }

    /**
     * Sets {@code row[column[v]]} to the length from the source to each node v whose column is not negative. What is
     * beyond {@code reach} is left infinite.
     */
    void fill(int source, double maxDelay, double reach, int[] column, double[] row) {
        Arrays.fill(row, INFINITE);
        if (graph.direct) {
            for (int arc = graph.first[source], end = graph.first[source + 1]; arc < end; arc++) {
                int at = column[graph.head[arc]];
                if (at >= 0 && arcLength[arc] < row[at] && graph.delay[arc] <= maxDelay) {
                    row[at] = arcLength[arc];
                }
            }
            return;
        }
        start(source, maxDelay);
        int missing = row.length;
        while (missing > 0) {
            int node = next();
            if (node < 0 || labelLength[settled[node]] > reach) {
                return;
            }
            if (column[node] >= 0) {
                row[column[node]] = labelLength[settled[node]];
                missing--;
            }
        }
    }

    private void offer(int node, int arc, int parent, double delay, double length) {
        if (labels == labelNode.length) {
            grow();
        }
        int label = labels++;
        labelNode[label] = node;
        labelArc[label] = arc;
        labelParent[label] = parent;
        labelDelay[label] = delay;
        labelLength[label] = length;
        int at = waiting++;
        while (at > 0 && heapKey[(at - 1) >> 1] > length) {
            int above = (at - 1) >> 1;
            heap[at] = heap[above];
            heapKey[at] = heapKey[above];
            at = above;
        }
        heap[at] = label;
        heapKey[at] = length;
    }

    private int poll() {
        int top = heap[0];
        int last = --waiting;
        double key = heapKey[last];
        int at = 0;
        for (int below = 1; below < last; below = 2 * at + 1) {
            below += heapKey[below + 1] < heapKey[below] ? 1 : 0;
            if (heapKey[below] >= key) {
                break;
            }
            heap[at] = heap[below];
            heapKey[at] = heapKey[below];
            at = below;
        }
        heap[at] = heap[last];
        heapKey[at] = key;
        return top;
    }

    private void grow() {
        if (pareto && labels > MOST_PARETO_LABELS) {
            throw new BadInputException("too many routes trade delay against cost in this network;"
                    + " give cost no weight, or leave out --max-delay and --delay-criterion max");
        }
        int capacity = 2 * labels;
        labelNode = Arrays.copyOf(labelNode, capacity);
        labelArc = Arrays.copyOf(labelArc, capacity);
        labelParent = Arrays.copyOf(labelParent, capacity);
        labelDelay = Arrays.copyOf(labelDelay, capacity);
        labelLength = Arrays.copyOf(labelLength, capacity);
        heap = Arrays.copyOf(heap, capacity);
        heapKey = Arrays.copyOf(heapKey, capacity);
    }
}
