package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.placement.search.Budget;
import org.snr.spanedge.Objective;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.result.ScheduleFrontier;
import org.snr.spanedge.search.TaskSearch;
import org.snr.spanedge.tasks.LocatedJob;

/** Schedules a job by its bill and its latency. */
final class BillPlanning {
    /** The rest of the time limit is for describing the schedule. */
    private static final double SEARCH_SHARE = 0.95;

    /** What the ranges of the rates may take unless a time limit is given: some tenths of a second. */
    private static final long EFFORT_FOR_RANGES = 5_000_000;

    /** The ranges of one rate take about as many searches. */
    private static final int SEARCHES_PER_RANGE = 4;

    private final LocatedJob job;
    private final SearchRules rules;
    private final ScheduleDraft draft;
    private final Solver solver;
    private final Budget budget;

    /** Null unless today keeps every constraint. */
    private final PredictedTraffic today;

    BillPlanning(LocatedJob job) {
        this.job = job;
        rules = SearchRules.billing(job);
        draft = new ScheduleDraft(job);
        solver = new Solver(rules);
        budget = job.problem.budget().part(SEARCH_SHARE);
        today = draft.today == null || !draft.today.breaks().isEmpty() ? null : draft.today.traffic();
    }

    Schedule plan(boolean withRanges) {
        Objective objective = job.options.objective(job.graph);
        double limitMs = job.options.maxLatencyMs();
        if (objective == Objective.COST_AT_TODAYS_LATENCY) {
            boolean timed = draft.today != null && job.network.has(Criterion.DELAY);
            objective = timed ? objective : Objective.COST;
            limitMs = timed ? draft.today.traffic().latencyMs() : limitMs;
        }
        SolverResult answer = null;
        boolean noneIsAsFast = true;
        if (objective != Objective.LATENCY) {
            boolean mayFallBack = objective == Objective.COST_AT_TODAYS_LATENCY && today == null;
            answer = solver.cheapestThenFastest(limitMs, cutoff(), mayFallBack ? budget.part(0.7) : budget);
            if (mayFallBack && !answer.exists()) {
                objective = Objective.LATENCY;
                noneIsAsFast = answer.proven;
            }
        }
        if (objective == Objective.LATENCY) {
            answer = solver.fastestThenCheapest(job.options.maxLatencyMs(), budget);
        }
        if (!answer.exists() && today == null) {
            throw Refusal.of(rules, answer);
        }
        PredictedTraffic chosen = choose(objective, answer);
        boolean proven = answer.proven && noneIsAsFast;
        Schedule.Builder plan = describe(objective, chosen).proof(proven, gap(objective, answer));
        if (objective != job.options.objective(job.graph) && objective == Objective.LATENCY) {
            plan.note("no schedule that keeps the constraints " + (noneIsAsFast ? "is" : "was found that is")
                    + " as fast as today, so this is the fastest");
        }
        if (withRanges && proven) {
            addRanges(plan, chosen, objective == Objective.LATENCY ? chosen.latencyMs() : limitMs);
        }
        return plan.build();
    }

    private double cutoff() {
        return today == null ? Solver.NO_LIMIT : today.estimatedBill() + 2 * solver.tolerance(today.estimatedBill());
    }

    /** Today wins ties, since a move has a price of its own, and stands in where time has left nothing better. */
    private PredictedTraffic choose(Objective objective, SolverResult answer) {
        PredictedTraffic found = answer.exists() ? answer.traffic(job) : null;
        return today != null && (found == null || !isBetter(objective, found, today)) ? today : found;
    }

    private double gap(Objective objective, SolverResult answer) {
        return answer.exists() || answer.proven || objective == Objective.LATENCY
                ? answer.gap
                : SolverResult.gap(answer.bound, today.estimatedBill());
    }

    private Schedule.Builder describe(Objective objective, PredictedTraffic traffic) {
        Schedule.Builder plan = draft.of(objective, traffic);
        if (job.countsTraffic()) {
            plan.note("no link or site has a price, so the schedule puts the least data on the links");
        } else if (job.slotPrices == null) {
            plan.note("no site has a " + Node.SLOT_PRICE + ", so the bill leaves out compute");
        }
        return plan;
    }

    private boolean isBetter(Objective objective, PredictedTraffic one, PredictedTraffic other) {
        double saved = other.estimatedBill() - one.estimatedBill();
        double tolerance = solver.tolerance(other.estimatedBill());
        boolean faster = one.latencyMs() <= TaskSearch.below(other.latencyMs());
        boolean slower = other.latencyMs() <= TaskSearch.below(one.latencyMs());
        return objective == Objective.LATENCY
                ? faster || !slower && saved > tolerance
                : saved > tolerance || saved >= -2 * tolerance && faster;
    }

    private void addRanges(Schedule.Builder plan, PredictedTraffic chosen, double limitMs) {
        if (Arrays.stream(chosen.tasks.rates()).anyMatch(Double::isNaN)) {
            return;
        }
        long effort = job.options.isTimed() ? Long.MAX_VALUE : EFFORT_FOR_RANGES;
        List<RateRange> ranges = List.of();
        if (rules.router.steps() < effort / SEARCHES_PER_RANGE) {
            Budget time = budget.stage("the range of each rate", 1).quiet();
            ranges = new RateRanges(rules, chosen, limitMs, time, effort).find();
        }
        plan.rateRanges(ranges);
        int missing = RateRanges.given(chosen.tasks).size() - ranges.size();
        if (missing > 0) {
            plan.note("how far " + missing + " of the rates can drift was not worked out; "
                    + (job.options.isTimed() ? "a longer" : "a") + " --time-limit gives time for that");
        }
    }

    /** From the cheapest on, each the cheapest that is faster than the last. The fastest is sought first, lest time run out. */
    ScheduleFrontier frontier() {
        double limitMs = job.options.maxLatencyMs();
        SolverResult fastest = solver.fastestThenCheapest(limitMs, budget.part(0.3));
        if (!fastest.exists()) {
            throw Refusal.of(rules, fastest);
        }
        List<Schedule> schedules = new ArrayList<>();
        boolean complete = fastest.proven;
        double cheaper = fastest.cost() - solver.tolerance(fastest.cost());
        while (limitMs >= 0) {
            SolverResult next = solver.cheapestThenFastest(limitMs, cheaper, budget.part(0.5));
            complete &= next.proven;
            if (!next.exists()) {
                break;
            }
            schedules.add(point(next));
            limitMs = TaskSearch.below(next.latencyMs());
            if (budget.isSpent()) {
                complete = false;
                break;
            }
        }
        if (limitMs >= fastest.latencyMs()) {
            schedules.add(point(fastest));
        }
        return new ScheduleFrontier(schedules, complete, budget.elapsedNanos() / 1e6);
    }

    private Schedule point(SolverResult answer) {
        boolean asFast = today != null && TaskSearch.below(today.latencyMs()) < answer.latencyMs();
        return describe(Objective.COST, choose(asFast ? Objective.COST : Objective.LATENCY, answer))
                .objective(Objective.COST, answer.latencyMs())
                .proof(answer.proven, answer.gap)
                .build();
    }
}
