package org.snr.onos.repair;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Plan;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.FreeCapacity;
import org.snr.onos.capacity.PlanRouter;
import org.snr.onos.topology.View;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.planner.Planner;
import org.snr.placement.routing.Router;

/** One plan's say in one round of repair. It prepares nothing until it is asked, since most plans are not affected. */
final class RouteUser {
    final NamedPlacement placement;
    final Plan plan;
    private final Supplier<Network> free;
    private final double rateMbps;
    private PlanRouter router;
    private Map<String, Double> reserved;

    RouteUser(NamedPlacement placement, Plan plan, Supplier<Network> free) {
        this.placement = placement;
        this.plan = plan;
        this.free = free;
        rateMbps = plan.order().request().rateMbps().orElse(0);
    }

    PlanRouter router() {
        if (router == null) {
            router = new PlanRouter(free.get(), plan::requestFor, plan.placement());
        }
        return router;
    }

    Router routerFor(SitePair pair) {
        return router().forPair(pair, plan.isScored(pair));
    }

    /** The best route over those links that pass the test. */
    Optional<Route> routeOver(SitePair pair, Predicate<Link> usable) {
        return new PlanRouter(networkOf(usable), plan::requestFor, plan.placement())
                .forPair(pair, plan.isScored(pair))
                .route(pair.from(), pair.to());
    }

    Network networkOf(Predicate<Link> usable) {
        Network network = router().network();
        return network.withLinks(network.links().stream().filter(usable).collect(Collectors.toList()));
    }

    /** Whether this link by itself breaks no constraint on the pair's route. */
    boolean allows(SitePair pair, String link) {
        return routerFor(pair)
                .allows(Route.along(List.of(router().network().link(link).orElseThrow())));
    }

    boolean needsBandwidth(SitePair pair) {
        return plan.isScored(pair) && plan.order().request().floorMbps() > 0;
    }

    boolean admits(SitePair pair, Link link) {
        Request request = plan.requestFor(pair);
        return Stream.of(link.from(), link.to())
                .allMatch(id -> request.admits(router().network().node(id).orElseThrow()));
    }

    /** The placement with each scored pair on these links, at today's figures; empty if one of them is down. */
    Optional<Placement> placementOver(Function<SitePair, List<String>> links) {
        Map<SitePair, Route> routes = new HashMap<>();
        for (Route route : plan.placement().allRoutes()) {
            SitePair pair = SitePair.of(route);
            routes.put(pair, router().retrace(pair, links.apply(pair)).orElse(null));
        }
        return routes.containsValue(null)
                ? Optional.empty()
                : Optional.of(plan.withRoutes(
                                pair -> routes.getOrDefault(pair, plan.routes().get(pair)))
                        .placement());
    }

    /** The constraint that a route over these working links would break. */
    Optional<String> objection(SitePair pair, List<String> links) {
        return routerFor(pair).objection(router().retrace(pair, links).orElseThrow());
    }

    double length(SitePair pair, List<String> links) {
        return routerFor(pair).length(router().retrace(pair, links).orElseThrow());
    }

    /** Where these links, working or not, leave the region that the plan must stay in. */
    Optional<String> trespass(SitePair pair, List<String> links, View view) {
        Request request = plan.requestFor(pair);
        if (!request.has(Option.WITHIN)) {
            return Optional.empty();
        }
        return Stream.of(pair.from(), pair.to())
                .filter(site -> view.endpoint(site).isPresent()
                        && !request.admits(view.network().node(site).orElseThrow()))
                .findFirst()
                .or(() -> view.switches().outside(links, request).map(view.switches()::name))
                .map(place -> place + " is outside " + request.typed(Option.WITHIN));
    }

    /** Routes that a strategy chose for its own reasons are not improved upon until a repair has changed them. */
    boolean wantsBestRoutes() {
        return plan.repaired() || plan.placement().strategy().equals(Planner.OPTIMAL);
    }

    double rateMbps(SitePair pair) {
        boolean carriedOver =
                plan != placement.plan() && placement.plan().routes().containsKey(pair);
        return plan.isScored(pair) && !carriedOver ? rateMbps : 0;
    }

    /** What the whole placement had reserved on the link when the round began. */
    double reservedMbps(String link) {
        if (reserved == null) {
            reserved = new HashMap<>();
            Map<SitePair, Route> routes = placement.routes();
            FreeCapacity.rates(placement)
                    .forEach((pair, rate) ->
                            routes.get(pair).links().forEach(id -> reserved.merge(id, rate, Double::sum)));
        }
        return reserved.getOrDefault(link, 0.0);
    }
}
