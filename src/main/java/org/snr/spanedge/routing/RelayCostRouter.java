package org.snr.spanedge.routing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.snr.placement.search.Graph;

/**
 * CostRouter where routes pass through other nodes. One search serves all the nodes that a task may take. Where tasks
 * choose among only a few nodes, as among hubs, the routes to and from each of those are found once and kept.
 */
final class RelayCostRouter extends CostRouter {
    private static final int FEW_CHOICES = 128;

    /** Trees are forgotten when they hold this many nodes, which take about 100 MB. */
    private static final int MOST_KEPT = 1_500_000;

    /** By node: whether its trees are kept. */
    private final boolean[] roots;

    private final Map<List<Object>, Tree[]> trees = new HashMap<>();
    private long kept;

    /** The cheapest routes from one node or to it, by the node at the other end. */
    private static final class Tree {
        double[] prices;
        PathLabel[] ends;
    }

    RelayCostRouter(Graph graph, RoutePricing pricing, int[] choices) {
        super(graph, pricing);
        roots = new boolean[graph.size];
        for (int node : choices) {
            roots[node] = choices.length <= FEW_CHOICES;
        }
    }

    private boolean areRoots(AllowedArcs allowed, int... nodes) {
        boolean all = allowed.banned.length == 0;
        for (int i = 0; all && i < nodes.length; i++) {
            all = roots[nodes[i]];
        }
        return all;
    }

    private Tree[] trees(AllowedArcs allowed, boolean backwards) {
        if (kept > MOST_KEPT) {
            trees.clear();
            kept = 0;
        }
        return trees.computeIfAbsent(
                Arrays.asList(allowed.zone, graph.narrowestFrom(allowed.widthMbps), backwards),
                key -> new Tree[graph.size]);
    }

    private Tree tree(Tree[] known, AllowedArcs allowed, boolean backwards, int root) {
        if (known[root] == null) {
            AllowedArcs unit = new AllowedArcs(1, allowed.widthMbps, allowed.zone, allowed.banned);
            RouteSearch search = search(unit, backwards, new int[] {root}, new double[1], null);
            Tree tree = new Tree();
            tree.ends = new PathLabel[graph.size];
            Arrays.setAll(tree.ends, search::best);
            tree.prices = Arrays.stream(tree.ends)
                    .mapToDouble(end -> end == null ? INFINITE : end.cost)
                    .toArray();
            kept += graph.size;
            known[root] = tree;
        }
        return known[root];
    }

    private RouteSearch search(AllowedArcs allowed, boolean backwards, int[] from, double[] costs, int[] to) {
        RouteSearch search = new RouteSearch(arcs(backwards), allowed, null, INFINITE);
        for (int i = 0; i < from.length; i++) {
            search.seed(PathLabel.start(costs[i], 0, from[i], i, null));
        }
        search.run(to, INFINITE, this::charge);
        return search;
    }

    @Override
    public double[] spread(
            AllowedArcs allowed, boolean backwards, int[] from, double[] costs, int[] to, int[] origins) {
        double[] reached = filled(to.length, INFINITE);
        boolean fromRoots = areRoots(allowed, from);
        if (!fromRoots && !areRoots(allowed, to)) {
            RouteSearch search = search(allowed, backwards, from, costs, to);
            for (int j = 0; j < to.length; j++) {
                PathLabel best = search.best(to[j]);
                if (best != null) {
                    reached[j] = best.cost;
                    origins[j] = best.origin().edge();
                }
            }
            return reached;
        }
        boolean against = fromRoots == backwards;
        Tree[] known = trees(allowed, against);
        for (int i = 0; i < from.length; i++) {
            double[] row = fromRoots ? tree(known, allowed, against, from[i]).prices : null;
            for (int j = 0; j < to.length; j++) {
                double price = fromRoots ? row[to[j]] : tree(known, allowed, against, to[j]).prices[from[i]];
                if (costs[i] + allowed.weight * price < reached[j]) {
                    reached[j] = costs[i] + allowed.weight * price;
                    origins[j] = i;
                }
            }
        }
        charge(2 + (long) from.length * to.length / 16);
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
        RouteSearch search = new RouteSearch(arcs(backwards), allowed, remainingMs, limitMs);
        for (PathLabel[] front : fronts) {
            for (PathLabel label : front) {
                search.seed(label);
            }
        }
        search.run(to, Arrays.stream(ceilings).max().orElseThrow(), this::charge);
        PathLabel[][] reached = new PathLabel[to.length][];
        Arrays.setAll(reached, j -> search.front(to[j], ceilings[j]));
        return reached;
    }

    @Override
    public int[] route(AllowedArcs allowed, int from, int to) {
        boolean backwards = !areRoots(allowed, from) && areRoots(allowed, to);
        PathLabel end = backwards || areRoots(allowed, from)
                ? tree(trees(allowed, backwards), allowed, backwards, backwards ? to : from).ends[backwards ? from : to]
                : search(allowed, false, new int[] {from}, new double[1], new int[] {to})
                        .best(to);
        return end == null ? null : end.arcs(backwards);
    }
}
