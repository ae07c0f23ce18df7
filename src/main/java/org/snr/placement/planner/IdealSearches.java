package org.snr.placement.planner;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.DelayCriterion;
import org.snr.placement.Problem;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Result;
import org.snr.placement.search.Solution;

/** The searches for each criterion alone, and the ideals and the weighted goal that follow from them. */
final class IdealSearches {
    private final Network network;
    private final boolean worstDelay;
    private final double costScale;
    private final Map<Criterion, Result> results = new EnumMap<>(Criterion.class);
    private final Map<Criterion, Double> best = new EnumMap<>(Criterion.class);

    IdealSearches(Problem problem, int workers) {
        network = problem.network();
        worstDelay = problem.request().delayCriterion() == DelayCriterion.MAX;
        costScale = problem.blend(workers).costScale();
    }

    /** The goal whose value is the criterion's amount, or for bandwidth one over it. */
    Goal goalFor(Criterion criterion) {
        double[] rates = new double[3];
        rates[criterion.ordinal()] = 1;
        return goal(rates);
    }

    /** The goal whose value is the score, less {@link Ideals#constant}. */
    Goal goalFor(Weights weights) {
        return goalFor(weights, ideals(weights));
    }

    /** The same against other ideals. */
    Goal goalFor(Weights weights, Ideals ideals) {
        double[] rates = new double[3];
        for (Criterion criterion : weights.criteria()) {
            rates[criterion.ordinal()] = criterion == Criterion.BANDWIDTH
                    ? weights.bandwidth() * ideals.value(criterion)
                    : weights.get(criterion) / ideals.scale(criterion);
        }
        return goal(rates);
    }

    private Goal goal(double[] rates) {
        double delay = rates[Criterion.DELAY.ordinal()];
        return new Goal(
                worstDelay ? 0 : delay,
                rates[Criterion.COST.ordinal()] * costScale,
                worstDelay ? delay : 0,
                rates[Criterion.BANDWIDTH.ordinal()]);
    }

    boolean has(Criterion criterion) {
        return results.containsKey(criterion);
    }

    Result result(Criterion criterion) {
        return results.get(criterion);
    }

    /** Records a search that found a solution. */
    void put(Criterion criterion, Result result) {
        results.put(criterion, result);
        best.put(criterion, amount(criterion, result.solution().orElseThrow()));
        solutions().forEach(this::learnFrom);
    }

    /** An ideal that is not proven may be beaten later, and no score should then fall below 1. */
    void learnFrom(Solution solution) {
        for (Map.Entry<Criterion, Double> known : best.entrySet()) {
            Criterion criterion = known.getKey();
            double amount = amount(criterion, solution);
            if (!results.get(criterion).isProven() && criterion.worse(amount, known.getValue()) != amount) {
                known.setValue(amount);
            }
        }
    }

    List<Solution> solutions() {
        return results.values().stream()
                .map(result -> result.solution().orElseThrow())
                .collect(Collectors.toList());
    }

    /** No placement is wider. */
    double widest() {
        Result result = results.get(Criterion.BANDWIDTH);
        return result != null && result.isProven() ? best.get(Criterion.BANDWIDTH) : Double.POSITIVE_INFINITY;
    }

    private double amount(Criterion criterion, Solution solution) {
        return criterion == Criterion.BANDWIDTH ? solution.bandwidth() : solution.value(goalFor(criterion));
    }

    Ideals ideals(Weights weights) {
        Ideals ideals = Ideals.NONE.withProven(true);
        for (Criterion criterion : weights.criteria()) {
            ideals = ideals.reaching(
                    criterion,
                    best.get(criterion),
                    results.get(criterion).isProven(),
                    network.links().stream().mapToDouble(link -> link.amount(criterion)));
        }
        return ideals;
    }

    /** The least that any true ideal can be as a fraction of the one found: 1 when all are proven. */
    double certainty(Weights weights) {
        double certainty = 1;
        for (Criterion criterion : weights.criteria()) {
            Result result = results.get(criterion);
            double found = criterion == Criterion.BANDWIDTH ? 1 / best.get(criterion) : best.get(criterion);
            if (!result.isProven() && found > 0) {
                certainty = Math.min(certainty, result.bound() / found);
            }
        }
        return certainty;
    }
}
