package org.snr.placement.search;

import java.util.ArrayList;
import java.util.List;

/** Everything that a placement must meet, and how its routes are averaged. */
public final class Model {
    final Graph graph;
    final int count;
    final int[] required;
    /** The sites that may be chosen besides the required ones. */
    final int[] optional;

    final List<Rule> rules;
    final RouteShares traffic;
    final RouteLimits limits;

    /** {@code count} includes the required sites. */
    public Model(
            Graph graph,
            int count,
            int[] required,
            int[] optional,
            List<Rule> rules,
            RouteShares traffic,
            RouteLimits limits) {
        this.graph = graph;
        this.count = count;
        this.required = required;
        this.optional = optional;
        this.rules = rules;
        this.traffic = traffic;
        this.limits = limits;
    }

    public int count() {
        return count;
    }

    /** An estimate on the safe side of the time that it takes to route one choice of sites and to report it. */
    public long routingNanos() {
        long trees = count + traffic.sources.length + traffic.sinks.length;
        long perTree = graph.direct ? (long) count * graph.size / 32 : graph.arcs() + 2L * graph.size;
        return trees * (perTree + 32L * count) * Budget.STEP_NANOS;
    }

    /** Only the routes are left to choose. */
    public Model fixedTo(int[] sites) {
        return withSites(sites, new int[0]);
    }

    Model withSites(int[] mustHave, int[] mayHave) {
        return new Model(graph, count, mustHave, mayHave, rules, traffic, limits);
    }

    public Model with(Rule rule) {
        List<Rule> more = new ArrayList<>(rules);
        more.add(rule);
        return new Model(graph, count, required, optional, more, traffic, limits);
    }

    Model with(RouteLimits others) {
        return new Model(graph, count, required, optional, rules, traffic, others);
    }

    Model withOptional(int[] sites) {
        return withSites(required, sites);
    }

    /** How many sites are left to choose. */
    int picks() {
        return count - required.length;
    }

    /** The required sites, then these. */
    int[] pool(int[] others, int size) {
        int[] pool = new int[required.length + size];
        System.arraycopy(required, 0, pool, 0, required.length);
        System.arraycopy(others, 0, pool, required.length, size);
        return pool;
    }
}
