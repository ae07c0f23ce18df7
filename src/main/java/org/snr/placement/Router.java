package org.snr.placement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.option.Decimals;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Graph;
import org.snr.placement.search.Paths;

/**
 * Routes single pairs within a request's constraints, as when a link has failed. For one thread.
 *
 * <p>It never refuses a network: a criterion that no link has is left out, and with none left it counts hops.
 */
public final class Router {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final int MOST_TREES = 128;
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
    private final Map<List<Object>, Paths> trees = new HashMap<>();
    private Graph graph;

    private Router(Network network, Request request, Weights weights, Ideals ideals, Placement placement) {
        this.network = network;
        this.request = request;
        routing = placement == null ? Problem.routingFor(network, request) : placement.routing();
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
        Totals routes = new Totals(placement == null ? List.of() : placement.allRoutes());
        wideEnough = routes.minBandwidthMbps() >= 0 ? routes.minBandwidthMbps() : INFINITE;
        slowEnough = worst && routes.maxDelayMs() >= 0 ? routes.maxDelayMs() * (1 + 1e-12) : INFINITE;
    }

    /** Routes as the placement was routed: by its weights, against its ideals. */
    public static Router of(Network network, Request request, Placement placement) {
        return new Router(network, request, placement.weights(), placement.ideals(), placement);
    }

    /** Routes each pair as if it were the only one. An ideal that is not given counts as 1. */
    public static Router of(Network network, Request request, Weights weights, Ideals ideals) {
        return new Router(network, request, weights, ideals, null);
    }

    /** The same for a problem, within its time limit. */
    public static Router of(Problem problem, Weights weights, Ideals ideals) {
        Router router = of(problem.network(), problem.request(), weights, ideals);
        router.graph = problem.graph();
        return router;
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
        int root = network.indexOf(backwards ? to : from);
        int leaf = network.indexOf(backwards ? from : to);
        if (root < 0 || leaf < 0 || root == leaf) {
            return Optional.empty();
        }
        if (graph == null) {
            graph = Problem.graphFor(network, request, routing, steps -> {});
        }
        Route shortest = shortest(root, leaf, backwards, floor);
        if (shortest == null || goal.penalty(shortest.bandwidthMbps(), 0) <= goal.penalty(wideEnough, 0)) {
            return Optional.ofNullable(shortest);
        }
        Route best = wideEnough < INFINITE ? shortest(root, leaf, backwards, wideEnough) : null;
        for (Route route = shortest; route != null; ) {
            best = best == null || length(route) < length(best) ? route : best;
            // Wider routes have no less of a sum, which leaves them only so much for their penalty.
            double penalty = (length(best) - sum(route)) * part + goal.penalty(wideEnough, 0);
            double next = Math.max(Math.nextUp(route.bandwidthMbps()), goal.penalty(1, 0) / penalty);
            next = graph.narrowestFrom(next);
            route = next < wideEnough ? shortest(root, leaf, backwards, next) : null;
        }
        return Optional.of(best);
    }

    private Route shortest(int root, int leaf, boolean backwards, double mbps) {
        int[] arcs =
                tree(root, backwards, goal, mbps, Math.min(ceiling, slowEnough)).arcsTo(leaf);
        if (arcs == null && slowEnough < ceiling) {
            arcs = tree(root, backwards, Goal.DELAY, mbps, ceiling).arcsTo(leaf);
        }
        return arcs == null ? null : Route.along(graph.links(arcs));
    }

    private Paths tree(int root, boolean backwards, Goal by, double mbps, double ms) {
        if (trees.size() == MOST_TREES) {
            trees.clear();
        }
        List<Object> key = List.of(root, backwards, by, mbps);
        Paths tree = trees.get(key);
        if (tree == null) {
            tree = new Paths(backwards ? graph.reversed() : graph, by, Math.max(floor, mbps));
            tree.start(root, ms);
            trees.put(key, tree);
        }
        return tree;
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
