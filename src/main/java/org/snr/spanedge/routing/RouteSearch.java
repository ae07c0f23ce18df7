package org.snr.spanedge.routing;

import java.util.Arrays;
import java.util.function.LongConsumer;
import org.snr.network.BadInputException;
import org.snr.placement.search.Graph;

/**
 * Carries labels from many nodes at once through a network whose nodes relay, cheapest first. This is Dijkstra's
 * algorithm, but a node keeps every label that no other beats in all that still counts: its cost, its delay since the
 * sources, its delay on this route, and the narrowest link that it has paid for. No route with a loop survives that.
 */
final class RouteSearch {
    /** Such labels can be exponentially many. This stops them at about 150 MB. */
    private static final int MOST_LABELS = 2_000_000;

    private static final int STEPS_PER_LABEL = 3;

    private final PricedArcs arcs;
    private final Graph graph;
    private final AllowedArcs allowed;
    private final double[] remainingMs;
    private final double limitMs;

    /** Whether only cost and delay count, so that the last label to settle at a node is the one to beat. */
    private final boolean plain;

    // By node.
    private final int[] lastSettled;
    private final int[] cheapest;

    // By label.
    private int count;
    private PathLabel[] labels = new PathLabel[256];
    private int[] settledBefore = new int[256];
    private double[] routeMs = new double[256];
    private double[] slowness = new double[256];

    private int waiting;
    private int[] heap = new int[256];
    private double[] keys = new double[256];

    /** @param remainingMs by node, the least delay that is still to come; null if delay does not count */
    RouteSearch(PricedArcs arcs, AllowedArcs allowed, double[] remainingMs, double limitMs) {
        this.arcs = arcs;
        graph = arcs.graph;
        this.allowed = allowed;
        this.remainingMs = remainingMs;
        this.limitMs = limitMs;
        plain = arcs.pricing.perSlowness == 0 && arcs.pricing.ceilingMs == Double.POSITIVE_INFINITY;
        lastSettled = new int[graph.size];
        cheapest = new int[graph.size];
        Arrays.fill(lastSettled, -1);
        Arrays.fill(cheapest, -1);
    }

    void seed(PathLabel label) {
        if (label.cost < Double.POSITIVE_INFINITY) {
            offer(label, 0, 0);
        }
    }

    /**
     * Settles the labels that cost no more than the ceiling.
     *
     * @param targets where delay does not count, it ends once these nodes have a label; null for all nodes
     */
    void run(int[] targets, double ceiling, LongConsumer meter) {
        int missing = targets == null || remainingMs != null ? -1 : targets.length;
        long steps = graph.size / 16;
        while (waiting > 0 && missing != 0 && keys[0] <= ceiling) {
            int at = poll();
            PathLabel label = labels[at];
            steps += STEPS_PER_LABEL;
            if (!isBeaten(label.node, label.cost, label.ms, routeMs[at], slowness[at])) {
                if (missing > 0 && lastSettled[label.node] < 0 && Arrays.binarySearch(targets, label.node) >= 0) {
                    missing--;
                }
                settledBefore[at] = lastSettled[label.node];
                lastSettled[label.node] = at;
                steps += graph.first[label.node + 1] - graph.first[label.node];
                extend(at, label, ceiling);
            }
            if (steps > CostRouter.STEPS_PER_REPORT) {
                meter.accept(steps);
                steps = 0;
            }
        }
        meter.accept(steps);
    }

    private void extend(int at, PathLabel label, double ceiling) {
        for (int arc = graph.first[label.node], end = graph.first[label.node + 1]; arc < end; arc++) {
            int to = graph.head[arc];
            double ms = remainingMs == null ? 0 : label.ms + graph.delay[arc];
            double cost = label.cost + allowed.weight * arcs.price[arc];
            double onRoute = 0;
            double slowest = 0;
            if (!plain) {
                onRoute = arcs.pricing.ceilingMs < Double.POSITIVE_INFINITY ? routeMs[at] + graph.delay[arc] : 0;
                slowest = Math.max(slowness[at], allowed.weight * arcs.pricing.slowness(graph, arc));
                cost += slowest - slowness[at];
            }
            if (cost <= ceiling
                    && cost < Double.POSITIVE_INFINITY
                    && (remainingMs == null || ms + remainingMs[to] <= limitMs)
                    && (cheapest[to] < 0 || !beats(cheapest[to], cost, ms, onRoute, slowest))
                    && onRoute <= arcs.pricing.ceilingMs
                    && !isBeaten(to, cost, ms, onRoute, slowest)
                    && allowed.admits(arcs, arc)) {
                offer(new PathLabel(cost, ms, to, arcs.forward(arc), label), onRoute, slowest);
            }
        }
    }

    private boolean isBeaten(int node, double cost, double ms, double onRoute, double slowest) {
        for (int at = lastSettled[node]; at >= 0; at = plain ? -1 : settledBefore[at]) {
            if (beats(at, cost, ms, onRoute, slowest)) {
                return true;
            }
        }
        return false;
    }

    /** A label that has paid for a wider link may have to pay the difference later. */
    private boolean beats(int at, double cost, double ms, double onRoute, double slowest) {
        PathLabel label = labels[at];
        return label.ms <= ms
                && (plain
                        ? label.cost <= cost
                        : routeMs[at] <= onRoute && label.cost + Math.max(0, slowest - slowness[at]) <= cost);
    }

    /** The cheapest label that settled at the node, or null. */
    PathLabel best(int node) {
        int first = lastSettled[node];
        while (first >= 0 && settledBefore[first] >= 0) {
            first = settledBefore[first];
        }
        return first < 0 ? null : labels[first];
    }

    /** The labels at the node up to this cost, cheapest first and each faster than the one before. */
    PathLabel[] front(int node, double ceiling) {
        int settled = 0;
        for (int at = lastSettled[node]; at >= 0; at = settledBefore[at]) {
            settled++;
        }
        PathLabel[] all = new PathLabel[settled];
        for (int at = lastSettled[node]; at >= 0; at = settledBefore[at]) {
            all[--settled] = labels[at];
        }
        int kept = 0;
        for (PathLabel label : all) {
            if (label.cost <= ceiling && (kept == 0 || label.ms < all[kept - 1].ms)) {
                all[kept++] = label;
            }
        }
        return kept == all.length ? all : Arrays.copyOf(all, kept);
    }

    private void offer(PathLabel label, double onRoute, double slowest) {
        if (count == labels.length) {
            grow();
        }
        int added = count++;
        labels[added] = label;
        routeMs[added] = onRoute;
        slowness[added] = slowest;
        if (cheapest[label.node] < 0 || label.cost < labels[cheapest[label.node]].cost) {
            cheapest[label.node] = added;
        }
        int at = waiting++;
        for (; at > 0 && keys[(at - 1) >> 1] > label.cost; at = (at - 1) >> 1) {
            heap[at] = heap[(at - 1) >> 1];
            keys[at] = keys[(at - 1) >> 1];
        }
        heap[at] = added;
        keys[at] = label.cost;
    }

    private int poll() {
        int top = heap[0];
        int last = --waiting;
        int at = 0;
        for (int child = 1; child < last; at = child, child = 2 * at + 1) {
            child += keys[child + 1] < keys[child] ? 1 : 0;
            if (keys[child] >= keys[last]) {
                break;
            }
            heap[at] = heap[child];
            keys[at] = keys[child];
        }
        heap[at] = heap[last];
        keys[at] = keys[last];
        return top;
    }

    private void grow() {
        if (count > MOST_LABELS) {
            throw new BadInputException("too many routes trade delay against price in this network;"
                    + " narrow it with --within, or ask for --minimize cost without --max-latency or --max-delay");
        }
        labels = Arrays.copyOf(labels, 4 * count);
        settledBefore = Arrays.copyOf(settledBefore, 4 * count);
        routeMs = Arrays.copyOf(routeMs, 4 * count);
        slowness = Arrays.copyOf(slowness, 4 * count);
        heap = Arrays.copyOf(heap, 4 * count);
        keys = Arrays.copyOf(keys, 4 * count);
    }
}
