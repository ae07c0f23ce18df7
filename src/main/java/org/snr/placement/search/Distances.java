package org.snr.placement.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Under one set of limits: what each site and each pair of sites adds to a goal's sum, and the routes behind that. */
final class Distances {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final int ROWS_BETWEEN_CHECKS = 32;

    final Paths forward;

    private final Model model;
    private final RouteShares traffic;
    private final Goal goal;
    private final RouteLimits limits;
    private Paths backward;
    private double[] own;

    Distances(Model model, Goal goal, RouteLimits limits) {
        this.model = model;
        this.goal = goal;
        this.limits = limits;
        traffic = model.traffic;
        forward = new Paths(model.graph, goal, limits.floor);
    }

    private Paths backward() {
        if (backward == null) {
            backward = new Paths(model.graph.reversed(), goal, limits.floor);
        }
        return backward;
    }

    /** A route that does not exist rules a choice out even if its part is zero. */
    static double times(double part, double length) {
        return length == INFINITE ? INFINITE : part * length;
    }

    /** For each node, what its routes from the sources and to the sinks add. */
    double[] own() {
        if (own == null) {
            own = new double[model.graph.size];
            addRoutes(
                    own,
                    traffic.sources,
                    traffic.sinks,
                    limits.dataCeiling,
                    end -> traffic.perDataPair * traffic.weights[end]);
        }
        return own;
    }

    /** For each node, {@link #own} and what its routes to and from the required sites add. */
    double[] withRequired() {
        double[] sums = own().clone();
        addRoutes(sums, model.required, model.required, limits.ceiling, end -> traffic.perPair);
        return sums;
    }

    private void addRoutes(double[] sums, int[] sources, int[] sinks, double ceiling, IntToDoubleFunction parts) {
        for (int i = 0; i < sources.length + sinks.length; i++) {
            double part = parts.applyAsDouble(i);
            Paths paths = i < sources.length ? forward : backward();
            paths.start(i < sources.length ? sources[i] : sinks[i - sources.length], ceiling);
            for (int node = 0; node < sums.length; node++) {
                sums[node] += times(part, paths.length(node));
            }
        }
    }

    /**
     * What each pair of the pool adds, both ways together; infinite on the diagonal, and where one way alone adds more
     * than {@code most}. Null if time ran out.
     */
    double[][] matrix(int[] pool, double most, Budget budget) {
        int[] column = new int[model.graph.size];
        Arrays.fill(column, -1);
        for (int i = 0; i < pool.length; i++) {
            column[pool[i]] = i;
        }
        double[][] matrix = new double[pool.length][pool.length];
        for (int i = 0; i < pool.length; i++) {
            if (i % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1 && budget.isSpent()) {
                return null;
            }
            double[] row = matrix[i];
            forward.fill(pool[i], limits.ceiling, most / traffic.perPair, column, row);
            for (int j = 0; j < row.length; j++) {
                row[j] = times(traffic.perPair, row[j]);
            }
            if (goal.perCost > 0 && traffic.hasData() && limits.ceiling != limits.dataCeiling) {
                shareRoutes(pool, i, column, row);
            }
            for (int j = 0; j < i; j++) {
                row[j] += matrix[j][i];
                matrix[j][i] = row[j];
            }
            row[i] = INFINITE;
        }
        return matrix;
    }

    /** A source or sink with a worker has one route for both kinds of flow, so that must keep both ceilings. */
    private void shareRoutes(int[] pool, int i, int[] column, double[] row) {
        double[] both = new double[row.length];
        double[] dataOnly = new double[row.length];
        forward.fill(pool[i], Math.min(limits.ceiling, limits.dataCeiling), INFINITE, column, both);
        forward.fill(pool[i], limits.dataCeiling, INFINITE, column, dataOnly);
        for (int j = 0; j < row.length; j++) {
            double flows = traffic.dataFlows(pool[i], pool[j]);
            if (flows > 0) {
                row[j] = both[j] == INFINITE
                        ? INFINITE
                        : traffic.perPair * both[j] + flows * traffic.perDataPair * (both[j] - dataOnly[j]);
            }
        }
    }

    /** The sites on their shortest routes within the limits; null if a pair has none. */
    Solution route(int[] sites) {
        return route(sites, null);
    }

    /** The same, with the routes between workers passing only through the relays, unless those are null. */
    Solution route(int[] sites, boolean[] relays) {
        forward.through(relays);
        RouteLimits eased = limits.eased();
        List<Leg> legs = new ArrayList<>();
        for (int from : sites) {
            double started = Double.NaN;
            for (int to : sites) {
                if (to != from) {
                    double flows = traffic.dataFlows(from, to);
                    double ceiling = flows > 0 ? Math.min(eased.ceiling, eased.dataCeiling) : eased.ceiling;
                    if (ceiling != started) {
                        forward.start(from, ceiling);
                        started = ceiling;
                    }
                    legs.add(new Leg(from, to, forward.arcsTo(to), true, flows));
                }
            }
        }
        forward.through(null);
        for (int end = 0; end < traffic.sources.length; end++) {
            int source = traffic.sources[end];
            if (!RouteShares.contains(sites, source)) {
                forward.start(source, eased.dataCeiling);
                for (int site : sites) {
                    legs.add(new Leg(source, site, forward.arcsTo(site), false, traffic.weights[end]));
                }
            }
        }
        for (int end = traffic.sources.length; end < traffic.weights.length; end++) {
            int sink = traffic.sinks[end - traffic.sources.length];
            if (!RouteShares.contains(sites, sink)) {
                backward().start(sink, eased.dataCeiling);
                for (int site : sites) {
                    legs.add(new Leg(site, sink, backward().arcsTo(site), false, traffic.weights[end]));
                }
            }
        }
        for (Leg leg : legs) {
            if (leg.arcs == null) {
                return null;
            }
        }
        return new Solution(model, sites, legs);
    }
}
