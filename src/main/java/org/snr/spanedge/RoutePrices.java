package org.snr.spanedge;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.snr.placement.Route;
import org.snr.placement.routing.Router;
import org.snr.placement.routing.WidestRoutes;

/** The routes between any site and each hub, and what one unit of rate costs on them. Null stands for no route. */
final class RoutePrices {
    private final List<String> hubs;
    private final Finder finder;
    private final ToDoubleFunction<Route> price;
    private final Map<String, Route[]> inward = new HashMap<>();
    private final Map<String, Route[]> outward = new HashMap<>();

    private RoutePrices(List<String> hubs, Finder finder, ToDoubleFunction<Route> price) {
        this.hubs = hubs;
        this.finder = finder;
        this.price = price;
    }

    /** Every tree is rooted at a hub, because spokes are many. */
    static RoutePrices of(List<String> hubs, Router router, ToDoubleFunction<Route> price) {
        Finder finder = (site, hub, toHub) ->
                (toHub ? router.routeInto(site, hubs.get(hub)) : router.route(hubs.get(hub), site)).orElse(null);
        return new RoutePrices(hubs, finder, price);
    }

    static RoutePrices widest(List<String> hubs, WidestRoutes in, WidestRoutes out, ToDoubleFunction<Route> price) {
        return new RoutePrices(
                hubs,
                (site, hub, toHub) ->
                        (toHub ? in : out).between(site, hubs.get(hub)).orElse(null),
                price);
    }

    /** For each pair, whichever of the candidates' routes is cheapest at this price. */
    static RoutePrices cheapestOf(List<RoutePrices> candidates, ToDoubleFunction<Route> price) {
        Finder finder = (site, hub, toHub) -> {
            Route cheapest = null;
            for (RoutePrices candidate : candidates) {
                Route route = candidate.routes(site, toHub)[hub];
                if (cheapest == null || route != null && price.applyAsDouble(route) < price.applyAsDouble(cheapest)) {
                    cheapest = route;
                }
            }
            return cheapest;
        };
        return new RoutePrices(candidates.get(0).hubs, finder, price);
    }

    /** By hub. A hub has no route to itself. */
    Route[] routes(String site, boolean toHub) {
        return (toHub ? inward : outward).computeIfAbsent(site, key -> {
            Route[] routes = new Route[hubs.size()];
            Arrays.setAll(routes, hub -> site.equals(hubs.get(hub)) ? null : finder.find(site, hub, toHub));
            return routes;
        });
    }

    /** By hub: nothing inside a site, and infinity where there is no route. */
    double[] prices(String site, boolean toHub) {
        Route[] routes = routes(site, toHub);
        double[] prices = new double[routes.length];
        for (int hub = 0; hub < routes.length; hub++) {
            if (routes[hub] != null) {
                prices[hub] = price.applyAsDouble(routes[hub]);
            } else if (!site.equals(hubs.get(hub))) {
                prices[hub] = Double.POSITIVE_INFINITY;
            }
        }
        return prices;
    }

    private interface Finder {
        Route find(String site, int hub, boolean toHub);
    }
}
