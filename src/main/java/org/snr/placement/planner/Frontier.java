package org.snr.placement.planner;

import static org.snr.network.Criterion.BANDWIDTH;
import static org.snr.network.Criterion.COST;
import static org.snr.network.Criterion.DELAY;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.snr.network.Criterion;
import org.snr.option.Decimals;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Tradeoffs;
import org.snr.placement.Tradeoffs.Point;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Budget;

/**
 * Finds {@link Tradeoffs}. At one bandwidth floor it takes the best delay and the best cost, and between two
 * neighbouring choices asks for the weights at which they tie (Aneja and Nair, 1979). The floors are bisected. Both go
 * breadth first, so that a search that is cut short has covered the whole range coarsely.
 */
final class Frontier {
    private static final int MOST_POINTS = 40;
    private static final int MOST_STEPS = 600;
    private static final int STEPS_PER_ROUTE = 30;
    /** Weights are kept to four places, so that they can be typed. */
    private static final int WHOLE = 10_000;

    private static final double SAME = 1e-9;

    private final Problem problem;
    private final Budget budget;
    private final List<Criterion> criteria = new ArrayList<>(List.of(Criterion.values()));
    private final List<Point> points = new ArrayList<>();
    private final Deque<Runnable> steps = new ArrayDeque<>();
    private boolean complete = true;

    private Frontier(Problem problem) {
        this.problem = problem;
        budget = problem.budget();
        criteria.removeIf(criterion -> !problem.network().has(criterion));
    }

    static Tradeoffs of(Problem problem) {
        return new Frontier(problem).search();
    }

    private Tradeoffs search() {
        try {
            explore();
        } catch (Budget.Overdue late) {
            if (points.isEmpty()) {
                throw late;
            }
            complete = false;
        }
        points.sort(Comparator.comparingDouble(point -> point.placement().scored(DELAY)));
        return new Tradeoffs(points, complete, budget.elapsedNanos() / 1e6);
    }

    private void explore() {
        Request request = problem.request();
        Floor loosest = new Floor(request);
        if (criteria.equals(List.of(BANDWIDTH))) {
            loosest.solve(Weights.only(BANDWIDTH));
        } else {
            loosest.start();
        }
        if (criteria.contains(BANDWIDTH) && criteria.size() > 1) {
            double widest = loosest.solve(Weights.only(BANDWIDTH)).minBandwidthMbps();
            steps.add(() -> raise(loosest, widest, true));
        }
        for (int step = 0; !steps.isEmpty(); step++) {
            if (step == MOST_STEPS || points.size() >= MOST_POINTS || budget.isSpent()) {
                complete = false;
                break;
            }
            try {
                steps.poll().run();
            } catch (Planning.NothingFits none) {
                complete &= none.proven;
            }
        }
    }

    /** Covers the floors above one that is solved, up to {@code top}. */
    private void raise(Floor below, double top, boolean topFirst) {
        // Floors up to the narrowest choice found below change nothing there.
        double low = problem.graph().narrowestFrom(Math.nextUp(below.narrowest));
        if (!(low <= top)) {
            if (below.pending > 0) {
                steps.add(() -> raise(below, top, topFirst));
            }
            return;
        }
        double middle = topFirst ? top : problem.graph().narrowestFrom((low + top) / 2);
        double mbps = middle <= top ? middle : low;
        steps.add(() -> raise(below, Math.nextDown(mbps), false));
        Floor floor = new Floor(problem.request().with(Option.MIN_BANDWIDTH, Decimals.exact(mbps)));
        floor.start();
        steps.add(() -> raise(floor, top, false));
    }

    private void add(Point point) {
        if (points.stream().noneMatch(known -> covers(known.placement(), point.placement()))) {
            points.removeIf(known -> covers(point.placement(), known.placement()));
            points.add(point);
        }
    }

    /** Whether the one is at least as good in every criterion. */
    private boolean covers(Placement one, Placement other) {
        for (Criterion criterion : criteria) {
            double mine = one.scored(criterion);
            double theirs = other.scored(criterion);
            boolean worse =
                    criterion == BANDWIDTH ? !Double.isNaN(mine) && !(mine >= theirs) : mine > theirs * (1 + SAME);
            if (worse) {
                return false;
            }
        }
        return true;
    }

    /** The choices between delay and cost at one bandwidth floor. */
    private final class Floor {
        private final Request request;
        private Planning planning;
        private double narrowest = Double.POSITIVE_INFINITY;
        private int pending;

        Floor(Request request) {
            this.request = request;
        }

        void start() {
            if (!criteria.containsAll(List.of(DELAY, COST))) {
                solve(Weights.only(criteria.contains(COST) ? COST : DELAY));
                return;
            }
            // The little weight on the other criterion picks the best among equals.
            Placement fastest = solve(mix(WHOLE - 1));
            Placement cheapest = solve(mix(1));
            solve(Weights.only(DELAY));
            solve(Weights.only(COST));
            between(fastest, cheapest);
        }

        private Weights mix(long delay) {
            return Weights.of((double) delay / WHOLE, 0, (double) (WHOLE - delay) / WHOLE);
        }

        private void between(Placement faster, Placement cheaper) {
            Ideals ideals = faster.ideals();
            double slower = (cheaper.scored(DELAY) - faster.scored(DELAY)) / ideals.scale(DELAY);
            double dearer = (faster.scored(COST) - cheaper.scored(COST)) / ideals.scale(COST);
            if (!(slower > SAME && dearer > SAME)) {
                return;
            }
            pending++;
            steps.add(() -> {
                pending--;
                long delay = Math.max(1, Math.min(WHOLE - 1, Math.round(WHOLE * dearer / (slower + dearer))));
                Placement middle = solve(mix(delay));
                if (middle.scored(DELAY) < cheaper.scored(DELAY) * (1 - SAME)
                        && middle.scored(COST) < faster.scored(COST) * (1 - SAME)) {
                    between(faster, middle);
                    between(middle, cheaper);
                }
            });
        }

        Placement solve(Weights weights) {
            if (!points.isEmpty()) {
                budget.charge((long) STEPS_PER_ROUTE
                        * points.get(0).placement().routes().size());
            }
            // With --slots the weights decide the number of sites too.
            if (planning == null || request.has(Option.SLOTS)) {
                Problem here = problem.with(request.with(Option.WEIGHTS, weights.toString()));
                planning = new Planning(here, Sizing.of(here), budget.part(points.isEmpty() ? 0.5 : 0.7));
            }
            Placement placement = planning.finish(planning.optimal(weights), weights);
            complete &= placement.provenOptimal();
            if (weights.bandwidth() == 0 && placement.minBandwidthMbps() < narrowest) {
                narrowest = placement.minBandwidthMbps();
            }
            add(new Point(placement, request.with(Option.WEIGHTS, weights.toString())));
            return placement;
        }
    }
}
