package org.snr.placement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.snr.network.Network;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Graph;
import org.snr.placement.search.Paths;

/** Shortest routes over the nodes that a request admits, from trees that are kept for the next. For one thread. */
public final class RouteTrees {
    private static final int MOST_TREES = 128;

    private final Network network;
    private final Request request;
    private final Routing routing;
    private final LongConsumer meter;
    private final Map<List<Object>, Paths> trees = new HashMap<>();
    private Graph graph;

    /** @param meter takes the steps of the work */
    public RouteTrees(Network network, Request request, Routing routing, LongConsumer meter) {
        this.network = network;
        this.request = request;
        this.routing = routing;
        this.meter = meter;
    }

    public Graph graph() {
        if (graph == null) {
            boolean[] usable = new boolean[network.nodes().size()];
            for (int node = 0; node < usable.length; node++) {
                usable[node] = request.admits(network.nodes().get(node));
            }
            graph = Graph.of(network, usable, routing == Routing.DIRECT, meter);
        }
        return graph;
    }

    /** From the tree at its start, or if {@code backwards} at its end. Null if there is none, or the ends are the same. */
    public Route shortest(String from, String to, boolean backwards, Goal by, double floorMbps, double ceilingMs) {
        int root = network.indexOf(backwards ? to : from);
        int leaf = network.indexOf(backwards ? from : to);
        if (root < 0 || leaf < 0 || root == leaf) {
            return null;
        }
        if (trees.size() == MOST_TREES) {
            trees.clear();
        }
        int[] arcs = trees.computeIfAbsent(List.of(root, backwards, by, floorMbps, ceilingMs), key -> {
                    Paths tree = new Paths(backwards ? graph().reversed() : graph(), by, floorMbps);
                    tree.start(root, ceilingMs);
                    return tree;
                })
                .arcsTo(leaf);
        return arcs == null ? null : Route.along(graph.links(arcs));
    }
}
