package org.snr.spanedge.scheduler;

import java.util.HashMap;
import java.util.Map;
import org.snr.job.Group;
import org.snr.network.Criterion;
import org.snr.placement.NoPlacementException;
import org.snr.placement.search.Budget;
import org.snr.spanedge.Objective;
import org.snr.spanedge.result.Baseline;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.tasks.LocatedJob;

/** Schedules a job by its {@link Scoring score}, or as the paper does, for the first time or while it runs. */
public final class ScorePlanning {
    /** The rest of the time limit is for describing the schedule. */
    private static final double SEARCH_SHARE = 0.9;

    private static final int CHARGE_STEPS = 12;

    /** The first charge for a move, in scores. A group stays even where the score is then this many times the best. */
    private static final double FIRST_CHARGE = 1000;

    private final LocatedJob job;
    private final ScheduleDraft draft;
    private final Scoring scoring;
    private final SearchRules weighted;

    /** What chooses the routes. The paper takes those of least delay. */
    private final SearchRules routing;

    private final Baseline central;
    private final Budget budget;

    ScorePlanning(LocatedJob job) {
        this.job = job;
        draft = new ScheduleDraft(job);
        scoring = new Scoring(job);
        weighted = scoring.weighted();
        routing = job.options.isClosest() ? scoring.alone(Criterion.DELAY) : weighted;
        central = Baseline.central(job, routing.router, weighted.router).orElse(null);
        budget = job.problem.budget().part(SEARCH_SHARE);
    }

    /** Links bind. Only a graph in SpanEdge's own terms that fits them in no way gets a schedule that overfills some. */
    Schedule plan() {
        SearchRules rules = job.options.isClosest() ? closest(Map.of()) : weighted;
        SolverResult loose = require(rules, budget.stage("the best score", 0.6));
        if (loose.traffic(job).overloads().isEmpty()) {
            return describe(loose, loose);
        }
        SearchRules bound = rules.with(linked -> linked.linkFactor = 1);
        SolverResult fitting = solve(bound, budget.stage("routes that fit", 1));
        if (fitting.exists()) {
            return describe(fitting, fitting);
        }
        if (!job.graph.isGrouped()) {
            throw refusal(bound, fitting);
        }
        return describe(loose, loose, fitting.proven);
    }

    /**
     * The schedule that moves only the global groups that must move, unless that scores worse than the best by more than
     * the tolerance. Then more groups move, those that gain most first, until it does not. Links do not bind, because
     * what they have free already lacks what the running graph sends.
     *
     * @param current the hub of each global group that has one; it may be gone from the network
     * @param tolerance a fraction of the best score; infinity never moves a group that can stay
     */
    public Schedule replan(Map<String, String> current, double tolerance) {
        Map<Object, Integer> homes = new HashMap<>();
        for (Group group : job.graph.groups()) {
            String hub = current.getOrDefault(group.name(), "");
            if (!group.isLocal() && job.sites.hubs().contains(hub)) {
                homes.put(group, job.network.indexOf(hub));
            }
        }
        return job.options.isClosest() ? replanClosest(homes, tolerance) : replanOptimal(homes, tolerance);
    }

    private SearchRules closest(Map<Object, Integer> homes) {
        return routing.fixedTo(ClosestHub.choose(job, routing.router, homes));
    }

    private Schedule replanClosest(Map<Object, Integer> homes, double tolerance) {
        SolverResult kept = require(closest(homes), budget);
        try {
            SolverResult fresh = Double.isFinite(tolerance) ? require(closest(Map.of()), budget) : kept;
            return describe(scoring.score(kept) > scoring.score(fresh) * (1 + tolerance) ? fresh : kept, null);
        } catch (NoPlacementException e) {
            // Starting afresh can run out of slots where the running groups fit.
            return describe(kept, null);
        }
    }

    private Schedule replanOptimal(Map<Object, Integer> homes, double tolerance) {
        SolverResult best = require(weighted, budget.stage("the best score", 1));
        double bestScore = scoring.score(best);
        // After the first, the charges halve, from what all moves together would gain.
        double charge = FIRST_CHARGE * bestScore;
        for (int step = 0; step < CHARGE_STEPS && !homes.isEmpty(); step++) {
            double each = charge;
            SolverResult near = step == 0 ? solve(weighted.fixedTo(homes), budget) : null;
            if (near == null || !near.exists()) {
                near = solve(
                        weighted.with(rules -> {
                            rules.homes = homes;
                            rules.moveCharge = each;
                        }),
                        budget);
            }
            if (!near.exists()) {
                break;
            }
            if (scoring.score(near) <= bestScore * (1 + tolerance) * (1 + 1e-12)) {
                return describe(near, best);
            }
            charge = Math.min(charge, scoring.score(near) - bestScore) / 2;
        }
        return describe(best, best);
    }

    private SolverResult solve(SearchRules rules, Budget time) {
        return new Solver(rules).cheapest(job.options.maxLatencyMs(), Solver.NO_LIMIT, time);
    }

    private SolverResult require(SearchRules rules, Budget time) {
        SolverResult answer = solve(rules, time);
        if (!answer.exists()) {
            throw refusal(rules, answer);
        }
        return answer;
    }

    private NoPlacementException refusal(SearchRules rules, SolverResult none) {
        return rules.isFixed()
                ? new NoPlacementException("the closest sites break --max-latency or overfill a link;"
                        + " --strategy optimal honours every constraint")
                : Refusal.of(rules, none);
    }

    /** @param best the search for the least score, which the paper's strategy does not have */
    private Schedule describe(SolverResult chosen, SolverResult best) {
        return describe(chosen, best, true);
    }

    /** @param settled false if time ran out on whether another schedule fits the links */
    private Schedule describe(SolverResult chosen, SolverResult best, boolean settled) {
        double score = scoring.score(chosen);
        Schedule.Builder plan = draft.of(Objective.SCORE, chosen.traffic(job)).score(score, scoring.weights(), central);
        if (!job.options.isClosest()) {
            boolean proven = best.proven && scoring.hasProvenIdeals() && score <= scoring.score(best) * (1 + 1e-9);
            plan.proof(proven && settled, proven ? 0 : scoring.gap(score, best.bound));
        }
        return plan.build();
    }
}
