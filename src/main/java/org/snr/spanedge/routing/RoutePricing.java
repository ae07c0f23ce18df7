package org.snr.spanedge.routing;

import org.snr.placement.search.Graph;

/** What one unit of weight pays on a route, and the limits that every route keeps. */
public final class RoutePricing {
    final double perDelay;
    final double perCost;
    final double perHop;
    final double perSlowness;
    final double floorMbps;
    final double ceilingMs;

    /** @param perSlowness multiplies one over the bandwidth of the route's narrowest link */
    public RoutePricing(
            double perDelay, double perCost, double perHop, double perSlowness, double floorMbps, double ceilingMs) {
        this.perDelay = perDelay;
        this.perCost = perCost;
        this.perHop = perHop;
        this.perSlowness = perSlowness;
        this.floorMbps = floorMbps;
        this.ceilingMs = ceilingMs;
    }

    /** The part that adds up along a route. */
    double sum(Graph graph, int arc) {
        return perDelay * graph.delay[arc] + perCost * graph.cost[arc] + perHop;
    }

    /** The part of which a route pays only its largest. */
    double slowness(Graph graph, int arc) {
        return perSlowness == 0 ? 0 : perSlowness / graph.bandwidth[arc];
    }

    public double of(Graph graph, int[] route) {
        double sum = 0;
        double slowest = 0;
        for (int arc : route) {
            sum += sum(graph, arc);
            slowest = Math.max(slowest, slowness(graph, arc));
        }
        return sum + slowest;
    }
}
