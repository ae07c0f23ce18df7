package org.snr.spanedge.routing;

import java.util.Arrays;

/** The fronts that gather at some nodes as labels come to them over single links. */
final class DirectFronts {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final PricedArcs arcs;
    private final AllowedArcs allowed;

    // By node: its front, and the most that a label may cost and take. No label may come to a node that was not asked
    // for.
    private final PathLabel[][] reached;
    private final double[] ceiling;
    private final double[] latestMs;

    // By node: the two ends of its front, which beat most of what comes and are quicker to read here.
    private final double[] cheapestCost;
    private final double[] cheapestMs;
    private final double[] fastestCost;
    private final double[] fastestMs;

    /** The front that {@link #unite} is gathering, cheapest first. */
    private PathLabel[] front = new PathLabel[16];

    private int size;

    /** @param remainingMs by node, the least delay that is still to come; null if delay does not count */
    DirectFronts(
            PricedArcs arcs, AllowedArcs allowed, int[] to, double[] ceilings, double[] remainingMs, double limitMs) {
        this.arcs = arcs;
        this.allowed = allowed;

        int nodes = arcs.graph.size;
        reached = new PathLabel[nodes][];
        ceiling = CostRouter.filled(nodes, -INFINITE);
        latestMs = new double[nodes];
        cheapestCost = CostRouter.filled(nodes, INFINITE);
        cheapestMs = new double[nodes];
        fastestCost = cheapestCost.clone();
        fastestMs = new double[nodes];
        for (int j = 0; j < to.length; j++) {
            reached[to[j]] = PathLabel.NONE;
            ceiling[to[j]] = Math.min(ceilings[j], Double.MAX_VALUE);
            latestMs[to[j]] = remainingMs == null ? INFINITE : limitMs - remainingMs[to[j]];
        }
    }

    PathLabel[] at(int node) {
        return reached[node];
    }

    /** Starts a node's front with the labels that are there already. */
    void stay(PathLabel[] own) {
        int node = own[0].node;
        int first = 0;
        int end = own.length;
        while (first < end && own[first].ms > latestMs[node]) {
            first++;
        }
        while (first < end && own[end - 1].cost > ceiling[node]) {
            end--;
        }
        if (first < end) {
            set(node, end - first == own.length ? own : Arrays.copyOfRange(own, first, end));
        }
    }

    /** Sends a node's labels over the first so many of these arcs. */
    void send(PathLabel[] own, ArcsByArrival.Row over, int count) {
        double cheapest = own[0].cost;
        double fastest = own[own.length - 1].ms;
        int[] heads = over.heads;
        double[] prices = over.prices;
        double[] delays = over.delaysMs;
        double weight = allowed.weight;
        for (int i = 0; i < count; i++) {
            int head = heads[i];
            double cost = cheapest + weight * prices[i];
            double ms = fastest + delays[i];
            // Each test alone goes either way at random, so they are all made before the one branch.
            boolean mayGain = cost <= ceiling[head]
                    & ms <= latestMs[head]
                    & (cost < cheapestCost[head] | ms < cheapestMs[head])
                    & (cost < fastestCost[head] | ms < fastestMs[head]);
            if (mayGain && !covers(reached[head], cost, ms) && allowed.admits(arcs, over.arcs[i])) {
                unite(own, weight * prices[i], delays[i], head, arcs.forward(over.arcs[i]));
            }
        }
    }

    private void set(int node, PathLabel[] labels) {
        reached[node] = labels;
        cheapestCost[node] = labels[0].cost;
        cheapestMs[node] = labels[0].ms;
        fastestCost[node] = labels[labels.length - 1].cost;
        fastestMs[node] = labels[labels.length - 1].ms;
    }

    private static boolean covers(PathLabel[] known, double cost, double ms) {
        for (int at = 0; at < known.length && known[at].cost <= cost; at++) {
            if (known[at].ms <= ms) {
                return true;
            }
        }
        return false;
    }

    /** Adds to a node's front the labels that come over an arc. */
    private void unite(PathLabel[] coming, double price, double ms, int node, int arc) {
        PathLabel[] known = reached[node];
        if (front.length < known.length + coming.length) {
            front = new PathLabel[2 * (known.length + coming.length)];
        }
        size = 0;
        int next = 0;
        boolean changed = false;
        for (PathLabel label : coming) {
            double cost = label.cost + price;
            if (cost <= ceiling[node] && label.ms + ms <= latestMs[node]) {
                for (; next < known.length && known[next].cost <= cost; next++) {
                    keep(known[next]);
                }
                if (size == 0 || label.ms + ms < front[size - 1].ms) {
                    keep(new PathLabel(cost, label.ms + ms, node, arc, label));
                    changed = true;
                }
            }
        }
        if (changed) {
            for (; next < known.length; next++) {
                keep(known[next]);
            }
            set(node, Arrays.copyOf(front, size));
        }
    }

    private void keep(PathLabel label) {
        if (size == 0 || label.ms < front[size - 1].ms) {
            size -= size > 0 && front[size - 1].cost == label.cost ? 1 : 0;
            front[size++] = label;
        }
    }
}
