package org.snr.spanedge.routing;

import java.util.Arrays;
import org.snr.placement.search.Graph;

/** CostRouter where every route is one link. */
final class DirectCostRouter extends CostRouter {
    /** Scanning arrays is this much quicker than a step of a path search. */
    private static final int ARCS_PER_STEP = 16;

    private static final int PUSHES_PER_CHECK = 4;

    // By node, and of use only within one call.
    private final double[] costAt;
    private final int[] originAt;

    /** The front that {@link #carry} is gathering, cheapest first. */
    private PathLabel[] front = new PathLabel[16];

    private int size;

    DirectCostRouter(Graph graph, RoutePricing pricing) {
        super(graph, pricing);
        costAt = new double[graph.size];
        originAt = new int[graph.size];
    }

    @Override
    public double[] spread(
            AllowedArcs allowed, boolean backwards, int[] from, double[] costs, int[] to, int[] origins) {
        return to.length < from.length
                ? pull(allowed, arcs(!backwards), from, costs, to, origins)
                : push(allowed, arcs(backwards), from, costs, to, origins);
    }

    private double[] push(AllowedArcs allowed, PricedArcs arcs, int[] from, double[] costs, int[] to, int[] origins) {
        Arrays.fill(costAt, -INFINITE);
        for (int node : to) {
            costAt[node] = INFINITE;
        }
        int cheapest = 0;
        for (int i = 0; i < from.length; i++) {
            cheapest = costs[i] < costs[cheapest] ? i : cheapest;
            if (costs[i] < costAt[from[i]]) {
                costAt[from[i]] = costs[i];
                originAt[from[i]] = i;
            }
        }
        long scanned = pushFrom(allowed, arcs, from[cheapest], costs[cheapest], cheapest);
        double worst = worstOf(to);
        // The best offers go first, since they lower the worst cost, and no offer at or above that can help.
        long[] offers = new long[from.length];
        int count = 0;
        for (int i = 0; i < from.length; i++) {
            double offer = costs[i] + allowed.weight * arcs.least[from[i]];
            if (i != cheapest && offer < worst) {
                offers[count++] = (long) Float.floatToRawIntBits((float) (offer - costs[cheapest])) << 32 | i;
            }
        }
        Arrays.sort(offers, 0, count);
        for (int at = 0; at < count; at++) {
            int i = (int) offers[at];
            if (costs[i] + allowed.weight * arcs.least[from[i]] < worst) {
                scanned += pushFrom(allowed, arcs, from[i], costs[i], i);
                worst = at % PUSHES_PER_CHECK == 0 ? worstOf(to) : worst;
            }
        }
        double[] reached = new double[to.length];
        for (int j = 0; j < to.length; j++) {
            reached[j] = costAt[to[j]];
            origins[j] = originAt[to[j]];
        }
        charge(1 + (scanned + graph.size) / ARCS_PER_STEP);
        return reached;
    }

    private double worstOf(int[] nodes) {
        double worst = -INFINITE;
        for (int node : nodes) {
            worst = costAt[node] > worst ? costAt[node] : worst;
        }
        return worst;
    }

    private int pushFrom(AllowedArcs allowed, PricedArcs arcs, int node, double cost, int origin) {
        int[] head = arcs.graph.head;
        double[] price = arcs.price;
        int end = arcs.graph.first[node + 1];
        for (int arc = arcs.graph.first[node]; arc < end; arc++) {
            double total = cost + allowed.weight * price[arc];
            if (total < costAt[head[arc]] && allowed.admits(arcs, arc)) {
                costAt[head[arc]] = total;
                originAt[head[arc]] = origin;
            }
        }
        return end - arcs.graph.first[node];
    }

    private double[] pull(AllowedArcs allowed, PricedArcs back, int[] from, double[] costs, int[] to, int[] origins) {
        Arrays.fill(costAt, INFINITE);
        for (int i = 0; i < from.length; i++) {
            costAt[from[i]] = costs[i];
            originAt[from[i]] = i;
        }
        int[] head = back.graph.head;
        double[] reached = new double[to.length];
        long scanned = graph.size;
        for (int j = 0; j < to.length; j++) {
            int origin = to[j];
            double least = costAt[origin];
            int end = back.graph.first[to[j] + 1];
            for (int arc = back.graph.first[to[j]]; arc < end; arc++) {
                double total = costAt[head[arc]] + allowed.weight * back.price[arc];
                if (total < least && allowed.admits(back, arc)) {
                    least = total;
                    origin = head[arc];
                }
            }
            scanned += end - back.graph.first[to[j]];
            reached[j] = least;
            origins[j] = originAt[origin];
        }
        charge(1 + scanned / ARCS_PER_STEP);
        return reached;
    }

    @Override
    public PathLabel[][] carry(
            AllowedArcs allowed,
            boolean backwards,
            PathLabel[][] fronts,
            int[] to,
            double[] ceilings,
            double[] remainingMs,
            double limitMs) {
        PathLabel[][] reached = new PathLabel[graph.size][];
        double[] ceilingAt = filled(graph.size, -INFINITE);
        for (int j = 0; j < to.length; j++) {
            ceilingAt[to[j]] = ceilings[j];
            reached[to[j]] = PathLabel.NONE;
        }
        // Those that stay where they are, and then the cheapest, rule out the most.
        PathLabel[][] sorted =
                Arrays.stream(fronts).filter(own -> own.length > 0).toArray(PathLabel[][]::new);
        Arrays.sort(sorted, (one, other) -> Double.compare(one[0].cost, other[0].cost));
        for (PathLabel[] own : sorted) {
            int node = own[0].node;
            if (reached[node] != null) {
                double latest = remainingMs == null ? INFINITE : limitMs - remainingMs[node];
                reached[node] = Arrays.stream(own)
                        .filter(label -> label.cost <= ceilingAt[node] && label.ms <= latest)
                        .toArray(PathLabel[]::new);
            }
        }
        PricedArcs arcs = arcs(backwards);
        for (PathLabel[] own : sorted) {
            int node = own[0].node;
            double cheapest = own[0].cost;
            double fastest = own[own.length - 1].ms;
            for (int arc = arcs.graph.first[node]; arc < arcs.graph.first[node + 1]; arc++) {
                int head = arcs.graph.head[arc];
                double price = allowed.weight * arcs.price[arc];
                if (cheapest + price <= ceilingAt[head] && price < INFINITE) {
                    double ms = remainingMs == null ? 0 : arcs.graph.delay[arc];
                    double latest = remainingMs == null ? INFINITE : limitMs - remainingMs[head];
                    if (fastest + ms <= latest
                            && !covers(reached[head], cheapest + price, fastest + ms)
                            && allowed.admits(arcs, arc)) {
                        reached[head] =
                                unite(reached[head], own, price, ms, ceilingAt[head], latest, head, arcs.forward(arc));
                    }
                }
            }
            charge(1 + (arcs.graph.first[node + 1] - arcs.graph.first[node]) / 4);
        }
        PathLabel[][] ordered = new PathLabel[to.length][];
        Arrays.setAll(ordered, j -> reached[to[j]]);
        return ordered;
    }

    private static boolean covers(PathLabel[] known, double cost, double ms) {
        for (int at = 0; at < known.length && known[at].cost <= cost; at++) {
            if (known[at].ms <= ms) {
                return true;
            }
        }
        return false;
    }

    /** The front of the known labels and of those that come over an arc. */
    private PathLabel[] unite(
            PathLabel[] known,
            PathLabel[] coming,
            double price,
            double ms,
            double ceiling,
            double latest,
            int node,
            int arc) {
        if (front.length < known.length + coming.length) {
            front = new PathLabel[2 * (known.length + coming.length)];
        }
        size = 0;
        int next = 0;
        boolean changed = false;
        for (PathLabel label : coming) {
            double cost = label.cost + price;
            if (cost <= ceiling && label.ms + ms <= latest) {
                for (; next < known.length && known[next].cost <= cost; next++) {
                    keep(known[next]);
                }
                if (size == 0 || label.ms + ms < front[size - 1].ms) {
                    keep(new PathLabel(cost, label.ms + ms, node, arc, label));
                    changed = true;
                }
            }
        }
        for (; changed && next < known.length; next++) {
            keep(known[next]);
        }
        return changed ? Arrays.copyOf(front, size) : known;
    }

    private void keep(PathLabel label) {
        if (size == 0 || label.ms < front[size - 1].ms) {
            size -= size > 0 && front[size - 1].cost == label.cost ? 1 : 0;
            front[size++] = label;
        }
    }

    @Override
    public int[] route(AllowedArcs allowed, int from, int to) {
        PricedArcs arcs = arcs(false);
        int best = -1;
        double least = INFINITE;
        for (int arc = graph.first[from]; arc < graph.first[from + 1]; arc++) {
            if (graph.head[arc] == to && arcs.price[arc] < least && allowed.admits(arcs, arc)) {
                best = arc;
                least = arcs.price[arc];
            }
        }
        return best < 0 ? null : new int[] {best};
    }
}
