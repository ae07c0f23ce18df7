package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snr.placement.search.Budget;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/**
 * Finds each {@link RateRange} by Newton's method. Every schedule's bill is a straight line in any one rate. So a
 * schedule that wins at both ends of a range wins all through it, and a rival that wins at one end moves that end to where
 * the two lines cross.
 */
final class RateRanges {
    private static final double FURTHEST = 1000;

    /** Just past the point at which a rival's link is full. */
    private static final double PAST = 1 + 1e-6;

    private final SearchRules rules;
    private final PredictedTraffic ours;
    private final double limitMs;
    private final Budget budget;
    private final long lastStep;
    private Boolean linksBind;

    /** A search was cut short, so the range that it was for is not known. */
    private static final class Unfinished extends Exception {
        private static final long serialVersionUID = 1L;
    }

    /** @param effort the steps that all the searches may take together */
    RateRanges(SearchRules rules, PredictedTraffic ours, double limitMs, Budget budget, long effort) {
        this.rules = rules;
        this.ours = ours;
        this.limitMs = limitMs;
        this.budget = budget;
        lastStep = rules.router.steps() + Math.min(effort, Long.MAX_VALUE / 2);
    }

    /** The values that the job gives, the sources' first and the largest of those first. */
    static Map<String, Double> given(TaskGraph tasks) {
        List<Transfer> transfers = new ArrayList<>(tasks.transfers);
        transfers.removeIf(transfer -> Double.isNaN(transfer.given));
        transfers.sort(Comparator.comparingDouble(transfer -> transfer.from.operator == null ? -transfer.given : 0));
        Map<String, Double> values = new LinkedHashMap<>();
        transfers.forEach(transfer -> values.put(transfer.key, transfer.given));
        return values;
    }

    /** In the order of {@link #given}, for as many as the time and the effort allow. */
    List<RateRange> find() {
        List<RateRange> ranges = new ArrayList<>();
        try {
            for (Map.Entry<String, Double> given : given(ours.tasks).entrySet()) {
                String key = given.getKey();
                double value = given.getValue();
                ranges.add(new RateRange(key, value, value * least(key), value * most(key)));
            }
        } catch (Unfinished | Budget.Overdue late) {
            return ranges;
        }
        return ranges;
    }

    /** Rivals need only fit the links at today's rates, which errs on the safe side. */
    private double most(String key) throws Unfinished {
        double factor = Math.max(1, Math.min(FURTHEST, ours.factorThatFills(key)));
        for (PredictedTraffic rival; factor > 1 && (rival = rival(rules, key, factor, 1)) != null; ) {
            factor = Math.max(1, crossing(key, rival));
        }
        return factor == FURTHEST ? Double.POSITIVE_INFINITY : factor;
    }

    /** Less data lets rivals fit that do not today. Such a one may be cheaper at today's end of the range too. */
    private double least(String key) throws Unfinished {
        double factor = 1 / FURTHEST;
        while (factor < 1) {
            PredictedTraffic rival = rival(rules, key, factor, factor);
            rival = rival == null && linksBind() ? rival(rules, key, 1, factor) : rival;
            if (rival == null) {
                break;
            }
            double losesFrom = rival.estimatedBill(key, 1) < ours.estimatedBill(key, 1) ? 1 : crossing(key, rival);
            factor = Math.min(1, Math.max(factor * PAST, Math.min(losesFrom, rival.factorThatFills(key) * PAST)));
        }
        return factor == 1 / FURTHEST ? 0 : factor;
    }

    private boolean linksBind() throws Unfinished {
        if (linksBind == null) {
            linksBind = rival(rules.withoutLinks(), "", 1, 1) != null;
        }
        return linksBind;
    }

    private double crossing(String key, PredictedTraffic rival) {
        double atZero = rival.estimatedBill(key, 0) - ours.estimatedBill(key, 0);
        return atZero / (atZero - (rival.estimatedBill(key, 1) - ours.estimatedBill(key, 1)));
    }

    /** The cheapest schedule after the drift, or null if ours is. */
    private PredictedTraffic rival(SearchRules base, String key, double costFactor, double loadFactor)
            throws Unfinished {
        long effort = lastStep - rules.router.steps();
        if (effort <= 0 || budget.isSpent()) {
            throw new Unfinished();
        }
        Solver solver = new Solver(base.with(changed -> {
            changed.drifted = key;
            changed.costFactor = costFactor;
            changed.loadFactor = loadFactor;
            changed.effort = effort;
        }));
        double cost = ours.estimatedBill(key, costFactor);
        SolverResult answer = solver.cheapest(limitMs, cost - 2 * solver.tolerance(cost), budget);
        if (!answer.exists() && !answer.proven) {
            throw new Unfinished();
        }
        return answer.exists() ? answer.traffic(rules.job) : null;
    }
}
