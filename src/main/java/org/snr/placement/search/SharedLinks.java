package org.snr.placement.search;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * A placement whose routes fit their links together, when the best one's do not. Routing with capacities is NP-hard
 * even for given sites, so this is a heuristic: it reroutes the best sites on wider and wider floors, then the
 * next-best sets of sites in order (Lawler, 1972), until no later set can beat what fits.
 */
public final class SharedLinks {
    private static final int MOST_SEARCHES = 300;

    private final Goal goal;
    private final Budget budget;
    private final LinkLoads loads;
    private final PriorityQueue<Part> parts = new PriorityQueue<>(Comparator.comparingDouble(part -> part.value));
    private Solution best;
    private double value;
    private int searches;
    /** Whether every set of sites so far has been shown not to fit, rather than just failed to. */
    private boolean ruledOut = true;

    private SharedLinks(Model model, Goal goal, double rateMbps, double cutoff, Budget budget) {
        this.goal = goal;
        this.budget = budget.quiet();
        value = cutoff;
        loads = new LinkLoads(model, rateMbps);
    }

    /** A solution with a value below the cutoff. The result is proven only when it shows that there is none. */
    public static Result fit(Model model, Goal goal, double rateMbps, double cutoff, Budget budget) {
        SharedLinks links = new SharedLinks(model, goal, rateMbps, cutoff, budget);
        try {
            return links.search(model, rateMbps);
        } catch (Budget.Overdue late) {
            return new Result(links.best, 0, false);
        }
    }

    private Result search(Model whole, double rateMbps) {
        if (!Arrays.stream(whole.required).allMatch(loads::canHost)) {
            return new Result(null, Double.POSITIVE_INFINITY, true);
        }
        Model model = whole.withOptional(
                Arrays.stream(whole.optional).filter(loads::canHost).toArray());
        queue(model);
        if (!parts.isEmpty()) {
            tryWiderFloors(model, rateMbps, parts.peek().solution.legs.size());
        }
        while (!parts.isEmpty() && parts.peek().value < value) {
            Part part = parts.poll();
            if (loads.isHopeless(part.solution)) {
                divide(part);
                continue;
            }
            ruledOut = false;
            offer(part.solution);
            if (part.value < value) {
                divide(part);
            }
        }
        return new Result(best, 0, best == null && ruledOut);
    }

    /** The last of these floors has room for all the routes on any link. */
    private void tryWiderFloors(Model model, double rateMbps, int routes) {
        for (long shared = 2; shared < 2L * routes && !budget.isSpent(); shared *= 2) {
            double floor = Math.max(model.limits.floor, rateMbps * Math.min(shared, routes));
            Solution solution = solve(model.with(model.limits.withFloor(floor))).solution;
            if (solution == null || loads.fits(solution)) {
                offer(solution);
                return;
            }
            offer(solution);
        }
    }

    private void offer(Solution solution) {
        Solution fitted = solution == null ? null : loads.reroute(solution, goal, budget);
        if (fitted != null && fitted.value(goal) < value) {
            best = fitted;
            value = fitted.value(goal);
        }
    }

    private Result solve(Model model) {
        searches++;
        return Optimizer.minimise(model, goal, List.of(), Double.POSITIVE_INFINITY, value, budget.part(0.25));
    }

    private void queue(Model model) {
        Result result = solve(model);
        ruledOut &= result.solution != null || result.proven;
        if (result.solution != null) {
            parts.add(new Part(model, result.solution, result.solution.value(goal)));
        }
    }

    /** Queues the part's other sets: those without its first free site, those with that but not its second, and on. */
    private void divide(Part part) {
        Model rest = part.model;
        for (int site : part.solution.sites) {
            if (RouteShares.contains(rest.optional, site)) {
                if (searches >= MOST_SEARCHES || budget.isSpent()) {
                    ruledOut = false;
                    return;
                }
                int[] others =
                        Arrays.stream(rest.optional).filter(one -> one != site).toArray();
                queue(rest.withOptional(others));
                rest = rest.withSites(rest.pool(new int[] {site}, 1), others);
            }
        }
    }

    /** Some of the sets of sites, and the best of them if links were not shared. */
    private static final class Part {
        private final Model model;
        private final Solution solution;
        private final double value;

        Part(Model model, Solution solution, double value) {
            this.model = model;
            this.solution = solution;
            this.value = value;
        }
    }
}
