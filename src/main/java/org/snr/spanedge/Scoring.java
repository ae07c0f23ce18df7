package org.snr.spanedge;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.snr.network.Criterion;
import org.snr.placement.Problem;
import org.snr.placement.Route;
import org.snr.placement.Routing;
import org.snr.placement.Weights;
import org.snr.placement.routing.Router;
import org.snr.placement.routing.WidestRoutes;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Budget;

/**
 * What a choice of hubs scores. For each criterion it takes the mean over the flows, by rate, and divides by the least
 * that any choice reaches on that criterion alone; the score is the weighted sum.
 *
 * <p>Bandwidth counts as the time that a bit takes on a route's narrowest link. The narrowest link of all, which the
 * planner scores, is usually one spoke's uplink, and would be the same for every hub.
 */
final class Scoring {
    /** Of the time that is left, for each ideal. */
    private static final double IDEAL_SHARE = 0.25;

    private final Problem problem;
    private final Workload workload;
    private final Weights weights;

    private final Map<Criterion, RoutePrices> priceLists = new EnumMap<>(Criterion.class);
    /** By criterion: its weight over its ideal. */
    private final double[] factors = new double[Criterion.values().length];

    private Ideals ideals = Ideals.NONE.withProven(true);

    Scoring(Problem problem, Workload workload, boolean timed) {
        this.problem = problem;
        this.workload = workload;

        weights = problem.weights();

        // All the routes come first, so that the searches share only the time that those leave.
        Map<Criterion, HubCosts> costs = new EnumMap<>(Criterion.class);
        weights.criteria().forEach(criterion -> costs.put(criterion, workload.costs(alone(criterion))));
        for (Criterion criterion : weights.criteria()) {
            Budget time = problem.budget().stage("the best " + criterion, IDEAL_SHARE);
            HubSearch search = new HubSearch(costs.get(criterion), time, timed);
            workload.requireAnswer(search, alone(criterion));
            ideals = ideals.reaching(
                    criterion,
                    search.cost(),
                    search.isProven(),
                    problem.network().links().stream()
                            .mapToDouble(link -> amount(criterion, Route.along(List.of(link)))));
            factors[criterion.ordinal()] = weights.get(criterion) / ideals.scale(criterion);
        }
    }

    private static double amount(Criterion criterion, Route route) {
        switch (criterion) {
            case DELAY:
                return route.delayMs();
            case COST:
                return route.costPerGb();
            default:
                return 1 / route.bandwidthMbps();
        }
    }

    /** The best routes for one criterion, priced in its own unit. */
    RoutePrices alone(Criterion criterion) {
        return priceLists.computeIfAbsent(criterion, key -> {
            Router router = Router.of(problem, Weights.only(criterion), Ideals.NONE);
            if (criterion != Criterion.BANDWIDTH || problem.routing() == Routing.DIRECT) {
                return RoutePrices.of(workload.hubs, router, route -> amount(criterion, route));
            }
            return RoutePrices.widest(
                    workload.hubs,
                    new WidestRoutes(problem, router, true),
                    new WidestRoutes(problem, router, false),
                    route -> amount(criterion, route));
        });
    }

    /** For each pair, the better of the shortest route by weighted delay and cost, and the widest. */
    RoutePrices weighted() {
        List<RoutePrices> candidates = new ArrayList<>();
        if (weights.delay() > 0 && weights.cost() > 0) {
            Router router = Router.of(problem, Weights.of(weights.delay(), 0, weights.cost()), ideals);
            candidates.add(RoutePrices.of(workload.hubs, router, this::price));
        } else if (weights.delay() + weights.cost() > 0) {
            candidates.add(alone(weights.delay() > 0 ? Criterion.DELAY : Criterion.COST));
        }
        if (weights.bandwidth() > 0) {
            candidates.add(alone(Criterion.BANDWIDTH));
        }
        return RoutePrices.cheapestOf(candidates, this::price);
    }

    /** The routes of least delay, which the paper takes. */
    RoutePrices quickest() {
        return RoutePrices.cheapestOf(List.of(alone(Criterion.DELAY)), this::price);
    }

    private double price(Route route) {
        return term(Criterion.DELAY, route) + term(Criterion.BANDWIDTH, route) + term(Criterion.COST, route);
    }

    private double term(Criterion criterion, Route route) {
        double factor = factors[criterion.ordinal()];
        return factor == 0 ? 0 : factor * amount(criterion, route);
    }

    /** The score of a total under {@link #weighted} or {@link #quickest}. */
    double score(double total) {
        return total + ideals.constant(weights::get);
    }

    Weights weights() {
        return weights;
    }

    boolean hasProvenIdeals() {
        return ideals.proven();
    }
}
