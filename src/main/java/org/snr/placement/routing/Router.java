package org.snr.placement.routing;

import java.util.Optional;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.option.Decimals;
import org.snr.placement.DelayCriterion;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.RouteTrees;
import org.snr.placement.Routing;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Blend;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Goal;

/**
 * Routes single pairs within a request's constraints, as when a link has failed. For one thread.
 *
 * <p>It never refuses a network: a criterion that no link has is left out, and with none left it counts hops.
 */
public final class Router {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** Where only the worst route is scored, this much weight on delay settles the many ties. */
    private static final double TIE_BREAK = 1e-9;

    private final Network network;
    private final Request request;
    private final Routing routing;
    private final Goal goal;
    private final double floor;
    private final double ceiling;
    /** One route's part of the mean. */
    private final double part;
    /** A route that is at least this wide, and no slower than {@link #slowEnough}, costs nothing beyond its sum. */
    private final double wideEnough;

    private final double slowEnough;
    private final RouteTrees trees;

    /** The placement and the trees may be null. */
    private Router(
            Network network, Request request, Weights weights, Ideals ideals, Placement placement, RouteTrees trees) {
        this.network = network;
        this.request = request;
        routing = placement == null ? request.routingOn(network) : placement.routing();
        this.trees = trees == null ? new RouteTrees(network, request, routing, steps -> {}) : trees;
        floor = network.has(Criterion.BANDWIDTH) ? request.floorMbps() : 0;
        ceiling = network.has(Criterion.DELAY) ? request.ceilingMs() : INFINITE;
        Blend blend = placement == null ? new Blend(1, 0, 0) : placement.blend();
        part = Math.max(blend.perPair(), blend.perDataPair());
        double delay = rate(Criterion.DELAY, weights, ideals);
        double cost = rate(Criterion.COST, weights, ideals) * blend.costScale();
        boolean worst = placement != null && placement.delayCriterion() == DelayCriterion.MAX && cost > 0;
        goal = new Goal(
                worst ? 0 : Math.max(delay, cost > 0 ? 0 : TIE_BREAK),
                cost,
                worst ? delay : 0,
                rate(Criterion.BANDWIDTH, weights, ideals));
        wideEnough = placement != null && placement.minBandwidthMbps() >= 0 ? placement.minBandwidthMbps() : INFINITE;
        double slowest = worst
                ? placement.allRoutes().stream()
                        .mapToDouble(Route::delayMs)
                        .max()
                        .orElse(0)
                : INFINITE;
        slowEnough = slowest >= 0 ? slowest * (1 + 1e-12) : INFINITE;
    }

    /** Routes as the placement was routed: by its weights, against its ideals. */
    public static Router of(Network network, Request request, Placement placement) {
        return new Router(network, request, placement.weights(), placement.ideals(), placement, null);
    }

    /** Routes each pair as if it were the only one. An ideal that is not given counts as 1. */
    public static Router of(Network network, Request request, Weights weights, Ideals ideals) {
        return new Router(network, request, weights, ideals, null, null);
    }

    /** The same for a problem, within its time limit. */
    public static Router of(Problem problem, Weights weights, Ideals ideals) {
        return new Router(problem.network(), problem.request(), weights, ideals, null, problem.trees());
    }

    private double rate(Criterion criterion, Weights weights, Ideals ideals) {
        double scale = ideals.scale(criterion) > 0 ? ideals.scale(criterion) : 1;
        double weight = network.has(criterion) ? weights.get(criterion) : 0;
        return criterion == Criterion.BANDWIDTH ? weight * scale : weight / scale;
    }

    /** The route of least {@link #length}; empty if there is none, or the ends are unknown or the same. */
    public Optional<Route> route(String from, String to) {
        return best(from, to, false);
    }

    /** The same, but quicker for many sources and few destinations, where {@link #route} suits few sources. */
    public Optional<Route> routeInto(String from, String to) {
        return best(from, to, true);
    }

    private Optional<Route> best(String from, String to, boolean backwards) {
        Route shortest = shortest(from, to, backwards, floor);
        if (shortest == null || goal.penalty(shortest.bandwidthMbps(), 0) <= goal.penalty(wideEnough, 0)) {
            return Optional.ofNullable(shortest);
        }
        Route best = wideEnough < INFINITE ? shortest(from, to, backwards, wideEnough) : null;
        for (Route route = shortest; route != null; ) {
            best = best == null || length(route) < length(best) ? route : best;
            // Wider routes have no less of a sum, which leaves them only so much for their penalty.
            double penalty = (length(best) - sum(route)) * part + goal.penalty(wideEnough, 0);
            double next = Math.max(Math.nextUp(route.bandwidthMbps()), goal.penalty(1, 0) / penalty);
            next = trees.graph().narrowestFrom(next);
            route = next < wideEnough ? shortest(from, to, backwards, next) : null;
        }
        return Optional.of(best);
    }

    private Route shortest(String from, String to, boolean backwards, double mbps) {
        double least = Math.max(floor, mbps);
        Route route = trees.shortest(from, to, backwards, goal, least, Math.min(ceiling, slowEnough));
        return route == null && slowEnough < ceiling
                ? trees.shortest(from, to, backwards, Goal.DELAY, least, ceiling)
                : route;
    }

    public boolean allows(Route route) {
        return fault(route) == null;
    }

    /** The constraint that the route breaks, in words. */
    public Optional<String> objection(Route route) {
        return Optional.ofNullable(fault(route))
                .map(fault -> "the route from " + NodeNames.of(network, route.from()) + " to "
                        + NodeNames.of(network, route.to()) + " " + fault);
    }

    private String fault(Route route) {
        if (routing == Routing.DIRECT && route.links().size() > 1) {
            return "has " + route.links().size() + " links, and routing is direct";
        }
        if (request.has(Option.WITHIN)) {
            for (String id : route.path()) {
                if (!network.node(id).map(request::admits).orElse(false)) {
                    return "passes " + NodeNames.of(network, id) + ", outside " + request.typed(Option.WITHIN);
                }
            }
        }
        if (route.bandwidthMbps() < floor) {
            boolean byRate = route.bandwidthMbps() >= request.minBandwidthMbps().orElse(0);
            return "has " + Decimals.roundedDown(route.bandwidthMbps()) + " Mbit/s, below "
                    + request.typed(byRate ? Option.RATE : Option.MIN_BANDWIDTH);
        }
        return route.delayMs() > ceiling * (1 + 1e-12)
                ? "takes " + Decimals.roundedUp(route.delayMs()) + " ms, above " + request.typed(Option.MAX_DELAY)
                : null;
    }

    /**
     * What the route adds to the score, up to a factor, for comparing two routes of one pair: its weighted delay and
     * cost, and what it would take off the placement's least bandwidth or add to its worst delay.
     */
    public double length(Route route) {
        double narrower = goal.penalty(route.bandwidthMbps(), 0) - goal.penalty(wideEnough, 0);
        double slower = route.delayMs() > slowEnough ? goal.penalty(INFINITE, route.delayMs() - slowEnough) : 0;
        return sum(route) + ((narrower > 0 ? narrower : 0) + slower) / part;
    }

    private double sum(Route route) {
        double delay = Double.isNaN(route.delayMs()) ? route.links().size() : route.delayMs();
        return goal.sum(delay, route.costPerGb());
    }
}
