package org.snr.spanedge.scheduler;

import java.util.function.ToDoubleFunction;
import org.snr.network.Criterion;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.tasks.LocatedJob;

/**
 * What a schedule scores under {@code --weights}. For each criterion it takes the mean over the flows, by rate, and
 * divides by the least that any schedule reaches on that criterion alone; the score is the weighted sum.
 *
 * <p>Bandwidth counts as the time that a bit takes on a route's narrowest link. The narrowest link of all, which the
 * planner scores, is usually one spoke's uplink, and would be the same for every hub.
 */
final class Scoring {
    /** Of the time that is left, for each ideal. */
    private static final double IDEAL_SHARE = 0.25;

    /** About a tenth of a second. Counting steps gives Nimbus the same plan in every round. */
    static final long FIXED_EFFORT = 3_000_000;

    private final LocatedJob job;
    private final Weights weights;
    private final double scale;
    private Ideals ideals = Ideals.NONE.withProven(true);

    /** The least that any true ideal can be as a fraction of the one found. */
    private double certainty = 1;

    Scoring(LocatedJob job) {
        this.job = job;
        weights = job.problem.weights();
        double[] rates = job.finest.rates(job::estimate);
        double total = job.openTransfers().stream().mapToDouble(i -> rates[i]).sum();
        scale = total > 0 ? 1 / total : 1;
        for (Criterion criterion : weights.criteria()) {
            SolverResult best = new Solver(alone(criterion))
                    .cheapest(
                            job.options.maxLatencyMs(),
                            Solver.NO_LIMIT,
                            job.problem.budget().stage("the best " + criterion, IDEAL_SHARE));
            if (!best.exists()) {
                throw Refusal.of(alone(criterion), best);
            }
            certainty = Math.min(certainty, 1 - best.gap);
            ideals = ideals.reaching(
                    criterion,
                    best.cost(),
                    best.proven,
                    job.network.links().stream()
                            .mapToDouble(link -> criterion == Criterion.BANDWIDTH
                                    ? 1 / link.bandwidthMbps()
                                    : link.amount(criterion)));
        }
    }

    /** The mean of one criterion, in its own unit. Like the planner's ideals, it leaves the links' capacity aside. */
    SearchRules alone(Criterion criterion) {
        return rules(each -> each == criterion ? 1 : 0);
    }

    /** The score, less a constant, with the links' capacity aside. */
    SearchRules weighted() {
        return rules(criterion -> weights.get(criterion) > 0 ? weights.get(criterion) / ideals.scale(criterion) : 0);
    }

    private SearchRules rules(ToDoubleFunction<Criterion> factor) {
        CostRouter router = job.router(
                factor.applyAsDouble(Criterion.DELAY),
                factor.applyAsDouble(Criterion.COST),
                0,
                factor.applyAsDouble(Criterion.BANDWIDTH));
        return new SearchRules(job, router).withoutLinks().with(rules -> {
            rules.scale = scale;
            rules.effort = job.options.isTimed() ? Long.MAX_VALUE : FIXED_EFFORT;
        });
    }

    /** The score of a cost under {@link #weighted}. */
    double score(double cost) {
        return cost + ideals.constant(weights::get);
    }

    /** Of any answer's routes, whatever it was sought for. */
    double score(SolverResult answer) {
        CostRouter prices = weighted().router;
        double[] rates = answer.tasks.rates(job::estimate);
        double cost = 0;
        for (int i = 0; i < rates.length; i++) {
            cost += rates[i] * scale * prices.price(answer.allocation.route(i));
        }
        return score(cost);
    }

    /** The gap of a score, given a bound under {@link #weighted}. Truer ideals raise a score by 1 / certainty at most. */
    double gap(double score, double bound) {
        return SolverResult.gap(score(bound) * certainty, score);
    }

    Weights weights() {
        return weights;
    }

    boolean hasProvenIdeals() {
        return ideals.proven();
    }
}
