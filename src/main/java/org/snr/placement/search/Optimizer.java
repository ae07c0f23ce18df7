package org.snr.placement.search;

import java.util.List;
import java.util.PriorityQueue;

/**
 * The solution with the least value of a {@link Goal}.
 *
 * <p>A goal is a sum over routes plus a penalty for the narrowest and the slowest route. Under fixed {@link RouteLimits}
 * only the sum is left, and tighter limits can only raise it. So for a whole box of limits, the least sum at its loose
 * corner plus the penalty at its tight corner is a bound. The search solves the loose corner of the box with the
 * lowest bound, and goes on in the part of it that is both tighter than what it found and not ruled out.
 */
public final class Optimizer {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final Model model;
    private final Goal goal;
    private final Budget budget;
    private final double perCeiling;
    private final double perDataCeiling;
    private final PriorityQueue<Box> boxes = new PriorityQueue<>();
    private Solution incumbent;
    private double value = INFINITE;
    private double unexplored = INFINITE;
    private int made;

    private Optimizer(Model model, Goal goal, Budget budget) {
        this.model = model;
        this.goal = goal;
        this.budget = budget;
        perCeiling = goal.perWorstDelay * (1 - model.traffic.dataShare);
        perDataCeiling = goal.perWorstDelay * model.traffic.dataShare;
    }

    public static Result minimise(Model model, Goal goal, Budget budget) {
        return minimise(model, goal, List.of(), INFINITE, INFINITE, budget);
    }

    /**
     * Starts from known solutions, and looks only for values below the cutoff. No solution may be wider than {@code
     * widest}.
     */
    public static Result minimise(
            Model model, Goal goal, List<Solution> known, double widest, double cutoff, Budget budget) {
        if (!goal.hasSum() && goal.perWorstDelay == 0 && goal.narrowness > 0 && cutoff == INFINITE) {
            Result result = Feasibility.widest(model, budget);
            return new Result(result.solution, goal.narrowness * result.bound, result.proven);
        }
        Optimizer optimizer = new Optimizer(model, goal, budget);
        optimizer.value = cutoff;
        for (Solution solution : known) {
            optimizer.offer(solution);
        }
        return optimizer.search(widest);
    }

    /** Where only the worst route counts, most routes are free: this takes the least mean delay among equals. */
    public static Solution leastDelayAmongEquals(Model model, Goal goal, Solution solution, Budget budget) {
        if (goal.hasSum()) {
            return solution;
        }
        RouteLimits found = solution.limits.eased();
        double share = model.traffic.dataShare;
        RouteLimits kept = new RouteLimits(
                goal.narrowness > 0 ? Math.max(found.floor, model.limits.floor) : model.limits.floor,
                goal.perWorstDelay > 0 && share < 1 ? found.ceiling : model.limits.ceiling,
                goal.perWorstDelay > 0 && share > 0 ? found.dataCeiling : model.limits.dataCeiling);
        return minimise(model.with(kept), Goal.DELAY, List.of(solution), INFINITE, INFINITE, budget).solution;
    }

    /** These sites, in this order, on their least-delay routes; null if a pair has none. */
    public static Solution leastDelayRoutes(Model model, int[] sites, boolean[] relaysBetweenWorkers) {
        return new Distances(model, Goal.DELAY, model.limits).route(sites, relaysBetweenWorkers);
    }

    private Result search(double widest) {
        RouteLimits loose = model.limits;
        double floor = loose.floor;
        if (goal.narrowness > 0) {
            double[] floors = model.graph.floors();
            floor = Math.max(floor, Math.min(widest, floors[floors.length - 1]));
        }
        RouteLimits tight =
                new RouteLimits(floor, perCeiling > 0 ? 0 : loose.ceiling, perDataCeiling > 0 ? 0 : loose.dataCeiling);
        boolean single = goal.narrowness == 0 && goal.perWorstDelay == 0;
        add(tight, loose, 0, 0);
        for (boolean first = true; !boxes.isEmpty() && boxes.peek().bound < cutoff(); first = false) {
            if (!first && budget.isSpent()) {
                unexplored = Math.min(unexplored, boxes.peek().bound);
                break;
            }
            budget.note(value, Math.min(unexplored, boxes.peek().bound));
            Box box = boxes.poll();
            try {
                solve(box, single ? budget : budget.part(0.5).quiet());
            } catch (Budget.Overdue late) {
                unexplored = Math.min(unexplored, box.bound);
                break;
            }
        }
        return new Result(incumbent, Math.min(unexplored, value), unexplored >= cutoff());
    }

    private double cutoff() {
        return value * (1 - 4 * Best.TOLERANCE);
    }

    private void offer(Solution solution) {
        if (solution.value(goal) < value) {
            incumbent = solution;
            value = solution.value(goal);
        }
    }

    private double penalty(RouteLimits limits) {
        return goal.penalty(limits.floor, model.traffic.worstDelay(limits.ceiling, limits.dataCeiling));
    }

    private void solve(Box box, Budget time) {
        RouteLimits loose = shrink(box);
        if (!loose.admits(box.tight)) {
            return;
        }
        Distances distances = new Distances(model, goal, loose);
        Best best;
        if (goal.hasSum()) {
            best = new Best(value - penalty(box.tight), false);
            SiteSearch.run(Feasibility.connected(model, loose), loose, distances, best, time);
        } else {
            best = Feasibility.find(model, loose, time);
        }
        double leastSum = goal.hasSum() ? Math.max(box.leastSum, best.bound()) : 0;
        if (best.sites == null) {
            if (!best.isProven()) {
                unexplored = Math.min(unexplored, leastSum + penalty(box.tight));
            }
            return;
        }
        Solution found = distances.route(best.sites);
        offer(found);
        if (!best.isProven()) {
            // A better sum may remain between the limits of what was found and the loose corner.
            RouteLimits tightest = new RouteLimits(
                    Math.min(found.limits.floor, box.tight.floor),
                    Math.max(found.limits.ceiling, box.tight.ceiling),
                    Math.max(found.limits.dataCeiling, box.tight.dataCeiling));
            unexplored = Math.min(unexplored, leastSum + penalty(tightest));
        }
        divide(box, loose, found.limits, leastSum);
    }

    /** The loose corner, less the limits whose penalty alone would use up what is left below the incumbent. */
    private RouteLimits shrink(Box box) {
        double room = value - box.bound;
        RouteLimits loose = box.loose;
        if (goal.narrowness > 0 && box.tight.floor > 0) {
            double floor = goal.narrowness / (room + goal.narrowness / box.tight.floor);
            loose = loose.withFloor(Math.max(loose.floor, Math.min(floor, box.tight.floor)));
        }
        if (perCeiling > 0) {
            loose = loose.withCeiling(Math.min(loose.ceiling, box.tight.ceiling + room / perCeiling));
        }
        if (perDataCeiling > 0) {
            loose = loose.withDataCeiling(Math.min(loose.dataCeiling, box.tight.dataCeiling + room / perDataCeiling));
        }
        return loose;
    }

    /** Queues what is tighter than the found limits in some way, as one box for each way. */
    private void divide(Box box, RouteLimits loose, RouteLimits found, double leastSum) {
        RouteLimits tight = box.tight;
        int depth = box.depth + 1;
        if (goal.narrowness > 0) {
            add(tight, loose.withFloor(Math.nextUp(Math.max(found.floor, loose.floor))), leastSum, depth);
            tight = tight.withFloor(Math.min(tight.floor, found.floor));
        }
        if (perCeiling > 0) {
            add(tight, loose.withCeiling(below(found.ceiling, loose.ceiling)), leastSum, depth);
            tight = tight.withCeiling(Math.max(tight.ceiling, Math.min(found.ceiling, loose.ceiling)));
        }
        if (perDataCeiling > 0) {
            add(tight, loose.withDataCeiling(below(found.dataCeiling, loose.dataCeiling)), leastSum, depth);
        }
    }

    private static double below(double found, double ceiling) {
        return Math.nextDown(Math.min(found, ceiling) * RouteLimits.JUST_BELOW);
    }

    /** Queues a box. Steps from the loose corner can be tiny, so every so often it is queued as two halves. */
    private void add(RouteLimits tight, RouteLimits loose, double leastSum, int depth) {
        Box box = new Box(tight, loose, leastSum, depth);
        if (!loose.admits(tight) || box.bound >= cutoff()) {
            return;
        }
        if (depth < (goal.hasSum() ? 3 : 1)) {
            boxes.add(box);
            return;
        }
        RouteLimits end = shrink(box);
        double byFloor = goal.penalty(end.floor, 0) - goal.penalty(tight.floor, 0);
        double byCeiling = perCeiling > 0 ? perCeiling * (end.ceiling - tight.ceiling) : 0;
        double byDataCeiling = perDataCeiling > 0 ? perDataCeiling * (end.dataCeiling - tight.dataCeiling) : 0;
        if (byFloor >= byCeiling && byFloor >= byDataCeiling && goal.narrowness > 0) {
            double[] floors = model.graph.floors();
            int middle = (model.graph.floorAtLeast(end.floor) + model.graph.floorAtLeast(tight.floor) + 1) / 2;
            if (middle > 0 && middle < floors.length) {
                add(tight, end.withFloor(floors[middle]), leastSum, 0);
                add(tight.withFloor(floors[middle - 1]), end, leastSum, 0);
            } else {
                boxes.add(box);
            }
        } else if (byCeiling >= byDataCeiling && perCeiling > 0) {
            double middle = (tight.ceiling + end.ceiling) / 2;
            add(tight, end.withCeiling(middle), leastSum, 0);
            add(tight.withCeiling(middle), end, leastSum, 0);
        } else {
            double middle = (tight.dataCeiling + end.dataCeiling) / 2;
            add(tight, end.withDataCeiling(middle), leastSum, 0);
            add(tight.withDataCeiling(middle), end, leastSum, 0);
        }
    }

    /** All the limits from a tight corner to a loose one. */
    private final class Box implements Comparable<Box> {
        private final RouteLimits tight;
        private final RouteLimits loose;
        private final double leastSum;
        private final double bound;
        /** The steps since it was last halved. */
        private final int depth;

        private final int number = made++;

        Box(RouteLimits tight, RouteLimits loose, double leastSum, int depth) {
            this.tight = tight;
            this.loose = loose;
            this.leastSum = leastSum;
            this.depth = depth;
            bound = leastSum + penalty(tight);
        }

        @Override
        public int compareTo(Box other) {
            return bound == other.bound ? Integer.compare(number, other.number) : Double.compare(bound, other.bound);
        }
    }
}
