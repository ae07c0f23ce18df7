package org.snr.spanedge.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.snr.placement.search.Graph;

/** CostRouter where every route is one link. */
final class DirectCostRouter extends CostRouter {
    /** Scanning arrays is this much quicker than a step of a path search. */
    private static final int ARCS_PER_STEP = 16;

    private static final int PUSHES_PER_CHECK = 4;

    /** A push passes over most of its nodes and a pull over none, so a pull needs this many times fewer. */
    private static final int PULL_RATIO = 4;

    /** Delays that are added in another order may differ by this fraction. */
    private static final double ROUNDING = 1e-9;

    // By node, and of use only within one call.
    private final double[] costAt;
    private final int[] originAt;

    /** Of the last {@link #carry}. All the streams on the way to one sink share it. */
    private ArcsByArrival byArrival;

    DirectCostRouter(Graph graph, RoutePricing pricing) {
        super(graph, pricing);
        costAt = new double[graph.size];
        originAt = new int[graph.size];
    }

    @Override
    public double[] spread(
            AllowedArcs allowed, boolean backwards, int[] from, double[] costs, int[] to, int[] origins) {
        return PULL_RATIO * to.length < from.length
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
            if (allowed.mayStay && costs[i] < costAt[from[i]]) {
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
            double least = allowed.mayStay ? costAt[origin] : INFINITE;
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
        PricedArcs arcs = arcs(backwards);
        DirectFronts reached = new DirectFronts(arcs, allowed, to, ceilings, remainingMs, limitMs);
        // Those that stay where they are, and then the cheapest, rule out the most.
        List<PathLabel[]> senders = new ArrayList<>();
        for (PathLabel[] own : fronts) {
            if (own.length > 0) {
                senders.add(own);
            }
        }
        if (allowed.mayStay) {
            senders.forEach(reached::stay);
        }
        double highest = Arrays.stream(ceilings).max().orElseThrow();
        senders.removeIf(own -> own[0].cost + allowed.weight * arcs.least[own[0].node] > highest);
        senders.sort((one, other) -> Double.compare(one[0].cost, other[0].cost));
        if (byArrival == null || byArrival.arcs != arcs || byArrival.remainingMs != remainingMs) {
            byArrival = new ArcsByArrival(arcs, remainingMs, limitMs);
        }
        for (PathLabel[] own : senders) {
            int node = own[0].node;
            int count = byArrival.countWithin(node, limitMs * (1 + ROUNDING) - own[own.length - 1].ms);
            reached.send(own, byArrival.from(node), count);
            charge(1 + count / 4);
        }
        PathLabel[][] ordered = new PathLabel[to.length][];
        Arrays.setAll(ordered, j -> reached.at(to[j]));
        return ordered;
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
