package org.snr.placement.search;

import java.util.Arrays;

/** Whether any placement meets a model, and the widest floor at which one does. */
public final class Feasibility {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private Feasibility() {}

    /** Some placement, with no care for how good it is. */
    public static Result any(Model model, Budget budget) {
        Best best = find(model, model.limits, budget);
        return new Result(route(model, model.limits, best.sites), 0, best.isProven());
    }

    /** A placement whose narrowest link is as wide as can be. The bound is on 1 / bandwidth. */
    public static Result widest(Model model, Budget budget) {
        try {
            return bisectFloors(model, budget);
        } catch (Budget.Overdue late) {
            return new Result(null, 0, false);
        }
    }

    private static Result bisectFloors(Model model, Budget budget) {
        double[] floors = model.graph.floors();
        // Floors below 'low' are known to work, and those from 'high' on have failed.
        int low = model.graph.floorAtLeast(model.limits.floor);
        int high = floors.length;
        if (low == high) {
            return any(model, budget);
        }
        double atMost = floors[high - 1];
        int[] sites = null;
        boolean proven = true;
        while (low < high && (sites == null || !budget.isSpent())) {
            int middle = budget.isSpent() && sites == null ? low : (low + high - 1) >>> 1;
            Best best = find(
                    model,
                    model.limits.withFloor(floors[middle]),
                    budget.part(0.5).quiet());
            if (best.sites != null) {
                sites = best.sites;
                low = middle + 1;
                budget.note(1 / floors[middle], 1 / atMost);
            } else {
                high = middle;
                // A floor that is ruled out also rules out the wider ones that time left open.
                proven = best.isProven();
                atMost = proven ? floors[Math.max(0, middle - 1)] : atMost;
            }
        }
        RouteLimits limits = model.limits.withFloor(floors[Math.max(0, low - 1)]);
        return new Result(route(model, limits, sites), 1 / atMost, proven && low == high);
    }

    /** The least ceiling, for routes of both kinds, that some placement keeps; infinite if none is found. */
    public static double leastCeiling(Model model, Budget budget) {
        double works = INFINITE;
        double fails = 0;
        // Halving narrows the range quickly, and a try just below the best so far ends the search.
        for (boolean halve = false; works > 0; halve = !halve && works < INFINITE) {
            double ceiling = halve ? (fails + works) / 2 : works * RouteLimits.JUST_BELOW;
            RouteLimits limits = new RouteLimits(model.limits.floor, ceiling, ceiling);
            Solution found = route(model, limits, find(model, limits, budget.part(0.5)).sites);
            if (found != null) {
                works = Math.max(found.limits.ceiling, found.limits.dataCeiling);
            } else if (halve) {
                fails = ceiling;
            } else {
                break;
            }
        }
        return works;
    }

    private static Solution route(Model model, RouteLimits limits, int[] sites) {
        return sites == null ? null : new Distances(model, Goal.DELAY, limits).route(sites);
    }

    /** Sites that meet the model under these limits. */
    static Best find(Model model, RouteLimits limits, Budget budget) {
        Best best = new Best(INFINITE, true);
        if (model.graph.direct || limits.ceiling < INFINITE) {
            SiteSearch.run(connected(model, limits), limits, new Distances(model, Goal.DELAY, limits), best, budget);
            return best;
        }
        // With no ceiling between them, any sites of one component go together, and only the rules are left.
        double[] own = model.traffic.hasData() ? new Distances(model, Goal.DELAY, limits).own() : null;
        for (int[] group : groups(model, limits)) {
            int[] pool = Arrays.stream(group)
                    .filter(site -> own == null || own[site] < INFINITE)
                    .toArray();
            if (best.sites == null && holdsRequired(model, pool)) {
                chooseByRules(model, pool, best, budget);
            }
        }
        return best;
    }

    private static void chooseByRules(Model model, int[] sites, Best best, Budget budget) {
        if (model.rules.isEmpty()) {
            best.offer(Arrays.copyOf(sites, model.count), 0);
            return;
        }
        int[] pool = Tally.distinct(model.rules, sites, model.required.length, model.picks());
        double[][] free = new double[pool.length][pool.length];
        for (int site = 0; site < pool.length; site++) {
            free[site][site] = INFINITE;
        }
        new SubsetSearch(new Pool(model, pool, new double[model.graph.size], free, true), best, budget).run(0);
    }

    /** The model without the sites whose component is too small, or lacks a required site. */
    static Model connected(Model model, RouteLimits limits) {
        if (model.graph.direct) {
            return model;
        }
        int[] optional = new int[model.optional.length];
        int count = 0;
        for (int[] group : groups(model, limits)) {
            if (holdsRequired(model, group)) {
                int size = group.length - model.required.length;
                System.arraycopy(group, model.required.length, optional, count, size);
                count += size;
            }
        }
        return model.withOptional(Arrays.copyOf(optional, count));
    }

    private static Iterable<int[]> groups(Model model, RouteLimits limits) {
        return Components.group(model.graph, limits.floor, model.pool(model.optional, model.optional.length));
    }

    /** Whether there are enough sites, starting with all the required ones. */
    private static boolean holdsRequired(Model model, int[] sites) {
        int required = model.required.length;
        return sites.length >= model.count && Arrays.equals(sites, 0, required, model.required, 0, required);
    }
}
