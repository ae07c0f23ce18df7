package org.snr.placement.planner;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.snr.network.Criterion;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Goal;
import org.snr.placement.search.LinkLoads;
import org.snr.placement.search.Model;
import org.snr.placement.search.Optimizer;
import org.snr.placement.search.Result;
import org.snr.placement.search.Solution;

/**
 * How many sites {@code --slots} takes: as many as the placement with the least score has, against the ideals of all
 * sizes together. Of equal scores the fewest sites win.
 *
 * <p>Sizes are tried from the fewest up. Every set of sites has a subset, one site smaller, whose means and extremes are no
 * worse. So once no set of some size beats the best, even with no regard for slots, spread or required sites, no larger
 * one does.
 */
final class SizeChoice {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final double TIE = 1e-7;

    private final Problem problem;
    private final Problem unruled;
    private final int fewest;
    private final int most;
    private final Budget budget;
    private boolean proven = true;

    // Of the last sweep.
    private int bestSize;
    private double bestValue;

    SizeChoice(Problem problem, int fewest, int most, Budget budget) {
        this.problem = problem;
        unruled = problem.with(
                problem.request().without(Option.SLOTS).without(Option.SPREAD).without(Option.REQUIRE));
        this.fewest = fewest;
        this.most = most;
        this.budget = budget;
    }

    /** @param current a size that is kept if its best score is at most {@code 1 + tolerance} times the best; 0 for none */
    int choose(int current, double tolerance) {
        boolean settled = fewest == most
                || fewest == 1 && problem.sources().isEmpty() && problem.sinks().isEmpty();
        if (settled && current <= fewest) {
            return fewest;
        }
        Weights weights = problem.weights();
        Ideals ideals = Ideals.NONE;
        int sweeps = weights.criteria().size() + 1;
        for (Criterion criterion : weights.criteria()) {
            sweep(size -> new IdealSearches(problem, size).goalFor(criterion), budget.part(1.0 / sweeps--));
            if (bestValue == INFINITE) {
                return fewest;
            }
            double best = criterion == Criterion.BANDWIDTH ? bandwidthOf(bestValue) : bestValue;
            ideals = ideals.reaching(
                    criterion,
                    best,
                    true,
                    problem.network().links().stream().mapToDouble(link -> link.amount(criterion)));
        }
        Ideals common = ideals;
        IntFunction<Goal> score = size -> new IdealSearches(problem, size).goalFor(weights, common);
        sweep(score, budget);
        double constant = ideals.constant(weights::get);
        double cutoff = (bestValue + constant) * (1 + tolerance) * (1 + TIE) - constant;
        boolean keeps = current >= fewest
                && current <= most
                && current != bestSize
                && below(problem, current, score, cutoff, budget).isPresent();
        return keeps ? current : bestSize;
    }

    /** A goal counts a link with no bandwidth as a very narrow one, but an ideal must be exactly zero. */
    private static double bandwidthOf(double value) {
        return value >= new Goal(0, 0, 0, 1).penalty(0, 0) ? 0 : 1 / value;
    }

    /** False if the time limit, or links that the routes share, left open whether another size is better. */
    boolean isProven() {
        return proven;
    }

    private void sweep(IntFunction<Goal> goals, Budget time) {
        bestSize = fewest;
        bestValue = INFINITE;
        for (int size = fewest; size <= most && bestValue > 0; size++) {
            double cutoff = bestValue * (1 - TIE);
            if (size > fewest && time.isSpent()) {
                proven = false;
                return;
            }
            if (size > fewest
                    && below(unruled, size, goals, cutoff, time.part(0.3)).isEmpty()) {
                return;
            }
            Optional<Double> value = below(problem, size, goals, cutoff, time.part(0.6));
            bestSize = value.isPresent() ? size : bestSize;
            bestValue = value.orElse(bestValue);
        }
    }

    /** The least value of so many sites, if it is below the cutoff. */
    private Optional<Double> below(Problem rules, int size, IntFunction<Goal> goals, double cutoff, Budget time) {
        Model model = Sizing.model(rules, size).orElse(null);
        if (model == null) {
            return Optional.empty();
        }
        Request request = problem.request();
        // A lone worker is scored by its data routes alone. Beside other sizes, they count only for their share.
        Goal goal = size == 1 ? goals.apply(size).scalingAllButBandwidth(request.dataShare()) : goals.apply(size);
        boolean idle = !goal.hasSum() && goal.penalty(1, 1) == 0;
        Result result = Optimizer.minimise(
                model, idle ? Goal.DELAY : goal, List.of(), INFINITE, idle ? INFINITE : cutoff, time);
        proven &= result.isProven();
        Optional<Solution> best = result.solution();
        if (best.isPresent()
                && rules == problem
                && size > fewest
                && request.has(Option.RATE)
                && !new LinkLoads(model, request.rateMbps().getAsDouble()).fits(best.get())) {
            proven = false;
            return Optional.empty();
        }
        return best.map(solution -> solution.value(goal)).filter(value -> value < cutoff);
    }
}
