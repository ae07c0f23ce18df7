package org.snr.spanedge.scheduler;

import static org.snr.spanedge.search.TaskSearch.below;

import java.util.stream.DoubleStream;
import org.snr.placement.search.Budget;
import org.snr.spanedge.search.Allocation;
import org.snr.spanedge.search.TaskSearch;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Splits;
import org.snr.spanedge.tasks.TaskGraph;

/** Searches under one set of {@link SearchRules}, over every way to split the operators. */
final class Solver {
    static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    private final SearchRules rules;
    private final LocatedJob job;
    private final TaskGraph first;
    private TaskSearch search;

    Solver(SearchRules rules) {
        this.rules = rules;
        job = rules.job;
        first = rules.exported.isEmpty() && !rules.isFixed()
                ? job.finest
                : tasks(rules.isFixed() ? null : new Splits(false));
    }

    private TaskSearch search() {
        if (search == null) {
            search = searchOf(first, false);
        }
        return search;
    }

    private TaskGraph tasks(Splits splits) {
        return new TaskGraph(job.graph, job.sites, splits, rules.exported);
    }

    private TaskSearch searchOf(TaskGraph tasks, boolean shared) {
        return new TaskSearch(Formulation.of(rules, tasks, shared));
    }

    /** The most by which two costs of this size may differ and still count as equal. */
    double tolerance(double cost) {
        return search().tolerance(cost);
    }

    /** Some answer within the latency. */
    SolverResult any(double limitMs, Budget budget) {
        return solve(limitMs, NO_LIMIT, true, budget);
    }

    /** The cheapest answer within the latency, if it is below the cutoff. */
    SolverResult cheapest(double limitMs, double cutoff, Budget budget) {
        boolean onlyHubsMatter = job.graph.isGrouped()
                && !rules.isFixed()
                && first.tasks.stream().allMatch(task -> task.boundBy.isEmpty())
                && DoubleStream.of(limitMs, cutoff, rules.linkFactor).allMatch(Double::isInfinite);
        return onlyHubsMatter ? byHubs(budget) : solve(limitMs, cutoff, false, budget);
    }

    /** Chooses the hubs in a smaller problem, and then the routes. */
    private SolverResult byHubs(Budget budget) {
        HubProblem small = new HubProblem(rules, first);
        TaskSearch.Found found =
                new TaskSearch(small.problem).run(NO_LIMIT, NO_LIMIT, false, budget.part(0.9), rules.effort);
        if (found.best == null) {
            return new SolverResult(null, null, found.bound, 1, found.complete);
        }
        SolverResult routed = new Solver(rules.fixedTo(small.hubsOf(found.best))).cheapest(NO_LIMIT, NO_LIMIT, budget);
        double gap = SolverResult.gap(found.bound, found.best.cost());
        return new SolverResult(routed.tasks, routed.allocation, found.bound, gap, found.complete && routed.exists());
    }

    private SolverResult solve(double limitMs, double cutoff, boolean anyWillDo, Budget budget) {
        Attempt attempt = new Attempt(limitMs, cutoff, anyWillDo, budget);
        if (!first.hasOtherSplits) {
            TaskSearch.Found found = attempt.run(first, search());
            return attempt.answer(found.bound, found.complete);
        }
        double floor = searchOf(first, true).run(limitMs, cutoff, anyWillDo, budget.part(0.2), rules.effort).bound;
        TaskGraph whole = tasks(new Splits(true));
        attempt.run(whole, searchOf(whole, false));
        Splits splits = new Splits(false);
        boolean complete = true;
        long start = rules.router.steps();
        do {
            if (floor + tolerance(floor) >= attempt.cutoff) {
                return attempt.answer(floor, true);
            }
            if (anyWillDo && attempt.best != null || budget.isSpent() || rules.router.steps() - start > rules.effort) {
                return attempt.answer(floor, false);
            }
            TaskGraph tasks = tasks(splits);
            complete &= attempt.run(tasks, searchOf(tasks, false)).complete;
        } while (splits.advance());
        return attempt.answer(complete ? attempt.cutoff : floor, complete);
    }

    /** The best over several ways to split. */
    private final class Attempt {
        final double limitMs;
        final boolean anyWillDo;
        final Budget budget;
        double cutoff;
        TaskGraph tasks;
        Allocation best;

        Attempt(double limitMs, double cutoff, boolean anyWillDo, Budget budget) {
            this.limitMs = limitMs;
            this.cutoff = cutoff;
            this.anyWillDo = anyWillDo;
            this.budget = budget;
        }

        TaskSearch.Found run(TaskGraph graph, TaskSearch of) {
            TaskSearch.Found found = of.run(limitMs, cutoff, anyWillDo, budget, rules.effort);
            if (found.best != null) {
                tasks = graph;
                best = found.best;
                cutoff = best.cost() - tolerance(best.cost());
            }
            return found;
        }

        SolverResult answer(double bound, boolean proven) {
            return new SolverResult(
                    tasks, best, bound, best == null ? 1 : SolverResult.gap(bound, best.cost()), proven);
        }
    }

    /** The same, and of those that cost as little the fastest. */
    SolverResult cheapestThenFastest(double limitMs, double cutoff, Budget budget) {
        SolverResult cheapest = cheapest(limitMs, cutoff, budget.stage("the least bill", 1));
        if (!cheapest.exists() || !cheapest.proven) {
            return cheapest;
        }
        double equal = cheapest.cost() + tolerance(cheapest.cost());
        SolverResult fastest = quicken(cheapest, equal, budget.stage("the least latency at that bill", 1));
        return new SolverResult(fastest.tasks, fastest.allocation, cheapest.bound, 0, fastest.proven);
    }

    /** The fastest answer within the latency, and of those the cheapest. Its gap is of the latency. */
    SolverResult fastestThenCheapest(double limitMs, Budget budget) {
        Budget time = budget.stage("the least latency", 0.7);
        SolverResult some = any(limitMs, time);
        if (!some.exists()) {
            return some;
        }
        SolverResult fastest = quicken(some, NO_LIMIT, time);
        double cheaper = fastest.cost() - tolerance(fastest.cost());
        SolverResult cheapest =
                cheapest(fastest.latencyMs(), cheaper, budget.stage("the least bill at that latency", 1));
        SolverResult best = cheapest.exists() ? cheapest : fastest;
        return new SolverResult(
                best.tasks, best.allocation, cheapest.bound, fastest.gap, fastest.proven && cheapest.proven);
    }

    /**
     * The fastest answer below the cutoff. It tries in turn the least latency that could be, and any gain at all, and then
     * alternates between halving the range and the latter, which ends with a proof.
     */
    private SolverResult quicken(SolverResult start, double cutoff, Budget budget) {
        SolverResult best = start;
        double leastMs = search().leastLatencyMs();
        boolean bold = cutoff == NO_LIMIT;
        boolean mayBeReached = bold;
        for (; below(best.latencyMs()) >= leastMs; bold = !bold) {
            double gainMs = below(best.latencyMs());
            double limitMs = !bold ? gainMs : mayBeReached ? leastMs : (leastMs + gainMs) / 2;
            SolverResult faster = solve(limitMs, cutoff, true, bold ? budget.part(0.5) : budget);
            if (faster.exists()) {
                best = faster;
            } else if (faster.proven) {
                leastMs = Math.nextUp(limitMs);
            }
            // A pass on a tree gives the cost of every tighter limit, and so the very latency that is sought.
            double shownMs = first.hasOtherSplits ? 0 : search().leastLatencyMsBelow(cutoff);
            mayBeReached = shownMs > leastMs;
            leastMs = Math.max(leastMs, shownMs);
            if (below(best.latencyMs()) >= leastMs && (!bold && !faster.exists() || budget.isSpent())) {
                return new SolverResult(
                        best.tasks, best.allocation, 0, SolverResult.gap(leastMs, best.latencyMs()), false);
            }
        }
        return new SolverResult(best.tasks, best.allocation, 0, 0, true);
    }
}
