package org.snr.spanedge.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.snr.placement.search.Budget;

/**
 * The cheapest answer within a latency, by branch and bound, depth first.
 *
 * <p>The bound is {@link CostRecurrence}, or {@link FrontRecurrence} where the latency binds, under {@link Multipliers}.
 * A tree whose best answer fits its slots and links is thus proven in one pass.
 */
public final class TaskSearch {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** Costs that differ by less than this fraction count as equal. */
    private static final double PRECISION = 1e-7;

    /** So that delays of 0.1 and 0.2 keep a limit of 0.3. */
    private static final double ROUNDING = 1e-12;

    private static final int ROUNDS_AT_ROOT = 300;
    private static final int ROUNDS_IN_BRANCH = 6;
    private static final double SHORTEST_STRIDE = 1.0 / 500;
    private static final int ROUNDS_BEFORE_SHORTER_STEPS = 6;

    private final TaskProblem problem;
    private final TaskTree tree;
    private final Branching branching;

    /** The most that the router's tie-break adds to a cost. */
    private final double noise;

    private DelayBounds delays;

    /** Those of the last search's root, from which the next one starts. */
    private Multipliers multipliers;

    /** The best answer that a search found, and what it proved. */
    public static final class Found {
        /** Null if none is below the cutoff, or none was found. */
        public final Allocation best;

        /** No answer costs less. */
        public final double bound;

        /** Whether the search ran to its end. */
        public final boolean complete;

        Found(Allocation best, double bound, boolean complete) {
            this.best = best;
            this.bound = bound;
            this.complete = complete;
        }
    }

    public TaskSearch(TaskProblem problem) {
        this.problem = problem;
        tree = new TaskTree(problem);
        branching = new Branching(problem, tree);
        multipliers = new Multipliers(problem, tree);
        double weights =
                problem.demands.stream().mapToDouble(demand -> demand.weight).sum();
        noise = 2 * problem.router.tieBreak * weights * (problem.graph.direct ? 1 : problem.graph.size);
    }

    /** The most by which two costs of this size may differ and still count as equal. */
    public double tolerance(double cost) {
        return PRECISION * cost + noise + Double.MIN_NORMAL;
    }

    /** No answer has less latency. */
    public double leastLatencyMs() {
        try {
            return delays().leastMs();
        } catch (Budget.Overdue late) {
            return 0;
        }
    }

    private DelayBounds delays() {
        if (delays == null) {
            delays = new DelayBounds(problem);
        }
        return delays;
    }

    /**
     * @param cutoff only answers that cost less are sought
     * @param anyWillDo whether to end at the first answer
     * @param budget takes the gap, and cuts off a pass that outlasts the time limit
     * @param effort the steps after which it ends if it has an answer or a cutoff; without one it goes ten times as far
     */
    public Found run(double limitMs, double cutoff, boolean anyWillDo, Budget budget, long effort) {
        return new Run(limitMs, cutoff, anyWillDo, budget, effort).search();
    }

    private final class Run {
        private final double limitMs;
        private final boolean anyWillDo;
        private final Budget budget;
        private final long effort;
        private final long firstStep = problem.router.steps();
        private final Deque<Subproblem> open = new ArrayDeque<>();
        private double cutoff;
        private Allocation best;

        /** Of the last call of {@link #relax}. */
        private CostRecurrence costs;

        Run(double limitMs, double cutoff, boolean anyWillDo, Budget budget, long effort) {
            this.limitMs = limitMs * (1 + ROUNDING);
            this.cutoff = cutoff;
            this.anyWillDo = anyWillDo;
            this.budget = budget;
            this.effort = effort;
        }

        Found search() {
            Subproblem root = new Subproblem(problem, multipliers);
            open.push(root);
            try {
                for (int task = 0; limitMs < INFINITE && task < root.sites.length; task++) {
                    int own = task;
                    root.keep(task, node -> delays().throughMs(own, node) <= limitMs * (1 + ROUNDING));
                }
                do {
                    Subproblem sub = open.peek();
                    List<Subproblem> parts = sub.bound < cutoff ? explore(sub, sub == root) : List.of();
                    open.pop();
                    for (int i = parts.size() - 1; i >= 0; i--) {
                        open.push(parts.get(i));
                    }
                    budget.note(best == null ? INFINITE : best.cost(), root.bound);
                } while (!open.isEmpty() && !mustEnd());
            } catch (Budget.Overdue late) {
                // The subproblem that was cut off is still among the open ones, so the bound below holds.
            }
            // Where nothing fits and no cutoff ends their rise, they grow until rounding would spoil the next bound.
            multipliers = cutoff < INFINITE ? root.multipliers : multipliers;
            open.removeIf(sub -> sub.bound >= cutoff);
            double bound = open.stream().mapToDouble(sub -> sub.bound).min().orElse(cutoff);
            return new Found(best, bound, open.isEmpty());
        }

        private boolean mustEnd() {
            return anyWillDo && best != null
                    || budget.isSpent()
                    || (problem.router.steps() - firstStep) / (cutoff < INFINITE ? 1 : 10) > effort;
        }

        /** Raises the subproblem's bound, and gives the parts of it that are still to be searched. */
        private List<Subproblem> explore(Subproblem sub, boolean isRoot) {
            RelaxedAnswer highest = null;
            Multipliers ofHighest = null;
            int changesAtHighest = 0;
            double stride = 1;
            int stale = 0;
            for (int round = 0; ; round++) {
                RelaxedAnswer relaxed = relax(sub);
                sub.bound = relaxed == null ? INFINITE : Math.max(sub.bound, relaxed.bound);
                Multipliers used = sub.multipliers;
                CostRecurrence pass = costs;
                boolean last = round == (isRoot ? ROUNDS_AT_ROOT : ROUNDS_IN_BRANCH) || stride < SHORTEST_STRIDE;
                // At the start, after 8, 16, 32 rounds and so on, and at the end.
                if (sub.bound < cutoff && isRoot && (last || round % 8 == 0 && Integer.bitCount(round) <= 1)) {
                    dive(sub, relaxed);
                }
                if (sub.bound >= cutoff) {
                    return List.of();
                }
                if (highest == null || relaxed.bound > highest.bound) {
                    highest = relaxed;
                    ofHighest = used;
                    changesAtHighest = sub.changes;
                    stale = 0;
                } else if (++stale % ROUNDS_BEFORE_SHORTER_STEPS == 0) {
                    stride /= 2;
                }
                sub.multipliers =
                        last || mustEnd() ? null : pass.prices.step(relaxed, stride * (target(sub) - relaxed.bound));
                boolean ends = sub.multipliers == null;
                sub.multipliers = ends ? ofHighest : sub.multipliers;
                if (cutoff < INFINITE && highest == relaxed) {
                    pass.narrow(cutoff);
                }
                if (ends) {
                    break;
                }
            }
            List<Subproblem> parts = branching.divide(sub, highest);
            if (parts != null) {
                return parts;
            }
            // With one node for each task the multipliers cancel, so a pass on those nodes has settled it.
            return sub.changes == changesAtHighest ? List.of() : List.of(new Subproblem(sub));
        }

        /** What the steps aim at. A cutoff far above the bound would make them too long. */
        private double target(Subproblem sub) {
            double near = sub.bound > noise ? 1.5 * sub.bound : cutoff < INFINITE ? cutoff : 1;
            return Math.min(cutoff * (1 + 4 * PRECISION), near);
        }

        /** Seeks an answer in a few passes. */
        private void dive(Subproblem from, RelaxedAnswer start) {
            Subproblem sub = from;
            for (RelaxedAnswer relaxed = start;
                    relaxed != null && relaxed.bound < cutoff && (best == null || !mustEnd()); ) {
                sub = branching.guess(sub, relaxed);
                relaxed = sub == null ? null : relax(sub);
            }
        }

        /** One pass, whose choice becomes the best answer if it is one. Null if nothing is left below the cutoff. */
        private RelaxedAnswer relax(Subproblem sub) {
            if (!sub.settle()) {
                return null;
            }
            problem.router.charge(8L * sub.sites.length + multipliers.size() / 8);
            costs = new CostRecurrence(problem, tree, sub);
            if (costs.bound >= cutoff) {
                return null;
            }
            RelaxedAnswer relaxed = costs.trace();
            if (limitMs < INFINITE && Allocation.latencyMs(problem, relaxed.routes()) > limitMs) {
                relaxed = new FrontRecurrence(costs, delays(), limitMs, cutoff).solve();
            }
            Allocation whole = relaxed == null ? null : relaxed.toAllocation();
            if (whole != null
                    && whole.cost() < cutoff
                    && whole.latencyMs() <= limitMs * (1 + ROUNDING)
                    && whole.fits()) {
                best = whole;
                cutoff = whole.cost() - tolerance(whole.cost());
            }
            return relaxed;
        }
    }
}
