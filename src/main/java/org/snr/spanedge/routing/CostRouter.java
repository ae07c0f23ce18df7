package org.snr.spanedge.routing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.snr.placement.search.Graph;

/**
 * Moves costs from one set of nodes to another over the best routes under a {@link RoutePricing}. It keeps what later searches on the
 * same pricing can use again. Sets of nodes are arrays that rise, and what belongs to them is in the same order.
 */
public abstract class CostRouter {
    static final double INFINITE = Double.POSITIVE_INFINITY;
    static final int STEPS_PER_REPORT = 2048;

    public final Graph graph;
    final RoutePricing pricing;

    /** A price for each hop that is too small to change the bill. Of equal choices it takes the least traffic. */
    public final double tieBreak;

    /** No route has a higher price. */
    public final double mostPrice;

    private final PricedArcs[] arcs = new PricedArcs[2];
    private final Map<Integer, double[]> delays = new HashMap<>();
    private long steps;

    CostRouter(Graph graph, RoutePricing pricing) {
        this.graph = graph;
        this.pricing = pricing;
        double least = INFINITE;
        double most = 0;
        for (int arc = 0; arc < graph.arcs(); arc++) {
            double price = pricing.sum(graph, arc) + pricing.slowness(graph, arc);
            least = price > 0 && price < least ? price : least;
            most = price > most && price < INFINITE ? price : most;
        }
        tieBreak = 1e-12 * (least < INFINITE ? least : 1);
        mostPrice = (most + tieBreak) * (graph.direct ? 1 : graph.size);
    }

    /** @param choices the nodes among which tasks may choose */
    public static CostRouter of(Graph graph, RoutePricing pricing, int[] choices) {
        return graph.direct ? new DirectCostRouter(graph, pricing) : new RelayCostRouter(graph, pricing, choices);
    }

    /**
     * For each node of {@code to}, the least of a cost at {@code from} plus the way from there.
     *
     * @param backwards whether the data goes from {@code to} to {@code from}
     * @param origins takes, for each node of {@code to}, the position in {@code from} that gave the least
     */
    public abstract double[] spread(
            AllowedArcs allowed, boolean backwards, int[] from, double[] costs, int[] to, int[] origins);

    /** The same for fronts of cost and delay. A label above its node's ceiling, or too late, is left out. */
    public abstract PathLabel[][] carry(
            AllowedArcs allowed,
            boolean backwards,
            PathLabel[][] fronts,
            int[] to,
            double[] ceilings,
            double[] remainingMs,
            double limitMs);

    /** The cheapest route between two different nodes, or null. */
    public abstract int[] route(AllowedArcs allowed, int from, int to);

    /** The arcs of the cheapest route inside the zone, whatever its load: none within a node, and null for no way. */
    public int[] route(int from, int to, boolean[] zone) {
        return from == to ? AllowedArcs.NO_ARCS : route(new AllowedArcs(1, 0, zone, AllowedArcs.NO_ARCS), from, to);
    }

    /** What one unit of weight pays from the node to each of the others, or from each if {@code backwards}. */
    public double[] prices(int node, int[] others, boolean backwards) {
        AllowedArcs allowed = new AllowedArcs(1, 0, null, AllowedArcs.NO_ARCS);
        return spread(allowed, backwards, new int[] {node}, new double[1], others, new int[others.length]);
    }

    /** What one unit of weight pays on these arcs; infinite for null. */
    public double price(int[] route) {
        return route == null ? INFINITE : pricing.of(graph, route);
    }

    /** The work so far, in the steps of a budget. It is the same on every machine. */
    public long steps() {
        return steps;
    }

    public void charge(long more) {
        steps += more;
        graph.meter.accept(more);
    }

    public PricedArcs arcs(boolean backwards) {
        int side = backwards ? 1 : 0;
        if (arcs[side] == null) {
            arcs[side] = new PricedArcs(backwards ? graph.reversed() : graph, pricing, tieBreak);
        }
        return arcs[side];
    }

    /** By node, the least delay from the root or to it. Tasks can relay where nodes do not, so any path counts. */
    public double[] delays(int root, boolean backwards) {
        return delays.computeIfAbsent(
                backwards ? -1 - root : root, key -> (backwards ? graph.reversed() : graph).leastDelays(root));
    }

    static double[] filled(int length, double value) {
        double[] values = new double[length];
        Arrays.fill(values, value);
        return values;
    }
}
