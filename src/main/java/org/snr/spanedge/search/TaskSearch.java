package org.snr.spanedge.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.snr.placement.search.Budget;
import org.snr.spanedge.routing.PathLabel;

/**
 * The cheapest answer within a latency, by branch and bound, depth first.
 *
 * <p>The bound is {@link CostRecurrence}, or {@link FrontRecurrence} where the latency binds, under {@link Multipliers}.
 * A tree whose best answer fits its slots and links is thus proven in one pass. Other answers come from dives and from
 * {@link Annealing}.
 */
public final class TaskSearch {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** Costs that differ by less than this fraction count as equal. */
    private static final double PRECISION = 1e-7;

    /** So that delays of 0.1 and 0.2 keep a limit of 0.3. */
    private static final double ROUNDING = 1e-12;

    private static final int ROUNDS_AT_ROOT = 300;
    private static final int ROUNDS_IN_BRANCH = 12;
    private static final int UNPRICED_ROUNDS_AT_ROOT = 30;
    private static final int UNPRICED_ROUNDS_IN_BRANCH = 3;
    private static final double SHORTEST_STRIDE = 1.0 / 500;
    private static final int ROUNDS_BEFORE_SHORTER_STEPS = 4;
    private static final double LONGER_AFTER_GAIN = 1.4;

    /** The passes whose answers choose the task to divide on. */
    private static final int RECENT_PASSES = 4;

    private final TaskProblem problem;
    private final TaskTree tree;
    private final Branching branching;

    /** The most that the router's tie-break adds to a cost. */
    private final double noise;

    /** A bound that reaches this proves that nothing fits. */
    private final double impossible;

    private DelayBounds delays;
    private TaskSearch unpriced;

    /** Those of the last search's root, from which the next one starts. */
    private Multipliers multipliers;

    /** The last answer that took more than one pass to find, where routes are direct. The next search anneals it. */
    private Allocation hardWon;

    /** From the last search that began with a binding latency; null if none did. */
    private CostByLatency byLatency;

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
        impossible = 2 * problem.mostCost() + 1e-6;
    }

    /** The most by which two costs of this size may differ and still count as equal. */
    public double tolerance(double cost) {
        return PRECISION * cost + noise + Double.MIN_NORMAL;
    }

    /** The greatest limit that rules out this latency. */
    public static double below(double latencyMs) {
        return latencyMs * (1 - 1e-9) - 1e-9;
    }

    /** No answer has less latency. */
    public double leastLatencyMs() {
        try {
            return delays().leastMs();
        } catch (Budget.Overdue late) {
            return 0;
        }
    }

    /** No answer that costs less has less latency, as far as the searches so far have shown. */
    public double leastLatencyMsBelow(double cost) {
        return byLatency == null ? 0 : byLatency.leastMsBelow(cost);
    }

    private DelayBounds delays() {
        if (delays == null) {
            delays = new DelayBounds(problem);
        }
        return delays;
    }

    /**
     * @param cutoff only answers that cost less are sought
     * @param anyWillDo whether any answer will do. Where answers are hard to find, it gives as fast a one as it can
     * @param budget takes the gap, and cuts off a pass that outlasts the time limit
     * @param effort the steps after which it ends if it has an answer or a cutoff; without one it goes ten times as far
     */
    public Found run(double limitMs, double cutoff, boolean anyWillDo, Budget budget, long effort) {
        if (anyWillDo && cutoff == INFINITE && limitMs < INFINITE && hardWon != null && problem.isPriced) {
            return anyWithin(limitMs, budget, effort);
        }
        return new Run(limitMs, cutoff, anyWillDo, budget, effort).search();
    }

    /** With no prices the fronts are short, and the rents and the branches go to the tasks that the limit binds. */
    private Found anyWithin(double limitMs, Budget budget, long effort) {
        if (unpriced == null) {
            unpriced = new TaskSearch(problem.withoutPrices());
        }
        unpriced.hardWon = hardWon == null ? null : hardWon.in(unpriced.problem);
        Found found = unpriced.run(limitMs, INFINITE, true, budget, effort);
        if (found.best == null) {
            return found;
        }
        hardWon = found.best.in(problem);
        return new Found(hardWon, 0, false);
    }

    private final class Run {
        private final double askedMs;
        private double limitMs;
        private final boolean anyWillDo;

        /** Whether an answer tightens the limit in place of the cutoff. One search then does the work of many. */
        private final boolean quickens;

        private final Budget budget;
        private final long effort;
        private final long firstStep = problem.router.steps();
        private final Deque<Subproblem> open = new ArrayDeque<>();
        private double cutoff;
        private int passes;
        private long nextAnnealing = Annealing.steps(problem);
        private Allocation best;

        /** Of the last call of {@link #relax}. */
        private CostRecurrence costs;

        Run(double limitMs, double cutoff, boolean anyWillDo, Budget budget, long effort) {
            askedMs = limitMs;
            this.limitMs = limitMs * (1 + ROUNDING);
            this.cutoff = cutoff;
            quickens = anyWillDo && cutoff < INFINITE && hardWon != null;
            this.anyWillDo = anyWillDo && !quickens;
            this.budget = budget;
            this.effort = effort;
        }

        Found search() {
            Subproblem root = new Subproblem(problem, multipliers);
            if (byLatency != null && byLatency.boundAt(limitMs) >= cutoff) {
                return new Found(null, cutoff, true);
            }
            open.push(root);
            try {
                for (int task = 0; limitMs < INFINITE && task < root.sites.length; task++) {
                    int own = task;
                    root.keep(task, node -> delays().throughMs(own, node) <= limitMs * (1 + ROUNDING));
                }
                anneal();
                do {
                    Subproblem sub = open.peek();
                    boolean answered = anyWillDo && best != null;
                    List<Subproblem> parts =
                            answered ? List.of(sub) : sub.bound < cutoff ? explore(sub, sub == root) : List.of();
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
            multipliers = cutoff < INFINITE && problem.isPriced ? root.multipliers : multipliers;
            hardWon = best != null && problem.graph.direct && (passes > 1 || hardWon != null) ? best : hardWon;
            open.removeIf(sub -> sub.bound >= cutoff);
            if (quickens && open.isEmpty()) {
                byLatency = new CostByLatency(limitMs, cutoff, PathLabel.NONE, 0);
            }
            double bound = open.stream().mapToDouble(sub -> sub.bound).min().orElse(cutoff);
            return new Found(best, bound, open.isEmpty());
        }

        /** Where slots are scarce, this finds in milliseconds what would take many branches. */
        private void anneal() {
            if (hardWon != null && limitMs < INFINITE && !quickens) {
                if (anyWillDo && cutoff == INFINITE) {
                    offer(new Annealing(problem, hardWon).fastest(budget));
                } else if (!anyWillDo && hardWon.latencyMs() <= limitMs) {
                    offer(new Annealing(problem, hardWon).cheapest(limitMs, budget));
                }
            }
        }

        /** The wait doubles, so annealing takes a small share of a long search and none of a short one. */
        private void annealNowAndThen() {
            long spent = problem.router.steps() - firstStep;
            if (best != null && !anyWillDo && !quickens && problem.graph.direct && spent > nextAnnealing) {
                offer(new Annealing(problem, best).cheapest(limitMs, budget));
                nextAnnealing = 2 * (problem.router.steps() - firstStep);
            }
        }

        /** Whether anything fits the latency is much quicker to settle without the prices. */
        private void seekAny(Subproblem root) {
            if (problem.isPriced && problem.graph.direct && limitMs < INFINITE) {
                Found found = anyWithin(askedMs, budget, effort);
                offer(found.best);
                root.bound = Math.max(root.bound, found.bound);
            }
        }

        private void offer(Allocation whole) {
            if (whole != null
                    && whole.cost() < cutoff
                    && whole.latencyMs() <= limitMs * (1 + ROUNDING)
                    && whole.fits()) {
                best = whole;
                if (quickens) {
                    limitMs = below(whole.latencyMs()) * (1 + ROUNDING);
                } else {
                    cutoff = whole.cost() - tolerance(whole.cost());
                }
            }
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
            Deque<RelaxedAnswer> recent = new ArrayDeque<>();
            for (int round = 0; ; round++) {
                RelaxedAnswer relaxed = relax(sub);
                sub.bound = relaxed == null ? INFINITE : Math.max(sub.bound, relaxed.bound);
                Multipliers used = sub.multipliers;
                CostRecurrence pass = costs;
                boolean last = round == mostRounds(isRoot) || stride < SHORTEST_STRIDE;
                // At the start, after 8, 16, 32 rounds and so on, and at the end.
                if (sub.bound < cutoff && isRoot && (last || round % 8 == 0 && Integer.bitCount(round) <= 1)) {
                    dive(sub, relaxed);
                    if (cutoff == INFINITE && round == 0) {
                        seekAny(sub);
                    }
                }
                if (sub.bound < cutoff) {
                    annealNowAndThen();
                }
                if (sub.bound >= cutoff) {
                    return List.of();
                }
                recent.addLast(relaxed);
                if (recent.size() > RECENT_PASSES) {
                    recent.removeFirst();
                }
                // Without prices the bound is zero at best until it ends the branch, so the latest pass counts.
                if (highest == null || relaxed.bound > highest.bound || !problem.isPriced) {
                    highest = relaxed;
                    ofHighest = used;
                    changesAtHighest = sub.changes;
                    stale = 0;
                    stride = Math.min(1, stride * LONGER_AFTER_GAIN);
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
            List<Subproblem> parts = problem.isPriced ? branching.divideByWavering(sub, highest, recent) : null;
            parts = parts == null ? branching.divide(sub, highest) : parts;
            if (parts != null) {
                return parts;
            }
            // With one node for each task the multipliers cancel, so a pass on those nodes has settled it.
            return sub.changes == changesAtHighest ? List.of() : List.of(new Subproblem(sub));
        }

        private int mostRounds(boolean isRoot) {
            if (problem.isPriced) {
                return isRoot ? ROUNDS_AT_ROOT : ROUNDS_IN_BRANCH;
            }
            return isRoot ? UNPRICED_ROUNDS_AT_ROOT : UNPRICED_ROUNDS_IN_BRANCH;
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
            passes++;
            costs = new CostRecurrence(problem, tree, sub);
            if (costs.bound >= Math.min(cutoff, impossible)) {
                return null;
            }
            RelaxedAnswer relaxed = costs.trace();
            if (limitMs < INFINITE && Allocation.latencyMs(problem, relaxed.routes()) > limitMs) {
                FrontRecurrence fronts = new FrontRecurrence(costs, delays(), limitMs, cutoff);
                relaxed = fronts.solve();
                // Later passes see only a part of the answers.
                byLatency = passes == 1 && relaxed != null ? fronts.byLatency : byLatency;
            }
            if (relaxed == null || relaxed.bound >= impossible) {
                return null;
            }
            double before = limitMs;
            offer(relaxed.toAllocation());
            return limitMs < before ? relax(sub) : relaxed;
        }
    }
}
