package org.snr.spanedge.routing;

import java.util.Arrays;
import org.snr.placement.search.Graph;

/** A graph, forward or reversed, with each arc's price under a pricing. */
final class PricedArcs {
    final Graph graph;
    final RoutePricing pricing;

    /** Infinite where the limits forbid the arc. Where a route is one arc, this is its whole price. */
    final double[] price;

    /** By node: the least price of an arc that leaves it. */
    final double[] least;

    /** @param perHop is added to every arc */
    PricedArcs(Graph graph, RoutePricing pricing, double perHop) {
        this.graph = graph;
        this.pricing = pricing;
        price = new double[graph.arcs()];
        least = new double[graph.size];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (int node = 0; node < graph.size; node++) {
            for (int arc = graph.first[node]; arc < graph.first[node + 1]; arc++) {
                double slowness = pricing.slowness(graph, arc);
                boolean usable = graph.bandwidth[arc] >= pricing.floorMbps
                        && graph.delay[arc] <= pricing.ceilingMs
                        && slowness < Double.POSITIVE_INFINITY;
                price[arc] = usable
                        ? pricing.sum(graph, arc) + perHop + (graph.direct ? slowness : 0)
                        : Double.POSITIVE_INFINITY;
                least[node] = price[arc] < least[node] ? price[arc] : least[node];
            }
        }
    }

    int forward(int arc) {
        return graph.forwardArc == null ? arc : graph.forwardArc[arc];
    }
}
