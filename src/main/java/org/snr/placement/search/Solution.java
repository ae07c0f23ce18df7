package org.snr.placement.search;

import java.util.List;

/** Sites with their routes, and the sums and extremes that a {@link Goal} looks at. */
public final class Solution {
    final int[] sites;
    final List<Leg> legs;
    /** The tightest limits that the routes keep. */
    final RouteLimits limits;

    private final RouteShares traffic;
    private double meanDelay;
    private double meanCost;

    Solution(Model model, int[] sites, List<Leg> legs) {
        this.sites = sites;
        this.legs = legs;
        traffic = model.traffic;
        Graph graph = model.graph;
        // With no route at all, nothing is narrower than the widest link.
        double narrowest = legs.isEmpty() ? graph.floors()[graph.floors().length - 1] : Double.POSITIVE_INFINITY;
        double slowest = 0;
        double slowestData = 0;
        for (Leg leg : legs) {
            double delay = 0;
            double cost = 0;
            for (int arc : leg.arcs) {
                delay += graph.delay[arc];
                cost += graph.cost[arc];
                narrowest = Math.min(narrowest, graph.bandwidth[arc]);
            }
            double part = (leg.betweenWorkers ? traffic.perPair : 0) + leg.dataFlows * traffic.perDataPair;
            meanDelay += part * delay;
            meanCost += part * cost;
            slowest = leg.betweenWorkers ? Math.max(slowest, delay) : slowest;
            slowestData = leg.carriesData() ? Math.max(slowestData, delay) : slowestData;
        }
        limits = new RouteLimits(narrowest, slowest, slowestData);
    }

    public int[] sites() {
        return sites;
    }

    public List<Leg> legs() {
        return legs;
    }

    public double bandwidth() {
        return limits.floor;
    }

    /** With sources or sinks, the blend of the worst route of each kind. */
    private double worstDelay() {
        return traffic.worstDelay(limits.ceiling, limits.dataCeiling);
    }

    public double value(Goal goal) {
        return goal.sum(meanDelay, meanCost) + goal.penalty(bandwidth(), worstDelay());
    }
}
