package org.snr.onos.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.Link;
import org.snr.onos.SitePair;
import org.snr.placement.Route;

/** One pair's route in one round of repair. Whatever it moves to must suit every plan that uses the pair. */
final class SharedRoute {
    final SitePair pair;
    final List<Tenant> tenants = new ArrayList<>(1);
    List<String> links;
    boolean blocked;
    /** The reservations that this round has moved onto each link so far, or off it. All pairs share the map. */
    private final Map<String, Double> shiftedMbps;

    SharedRoute(SitePair pair, List<String> links, Map<String, Double> shiftedMbps) {
        this.pair = pair;
        this.links = links;
        this.shiftedMbps = shiftedMbps;
    }

    Optional<String> trespass() {
        return first(tenant -> tenant.trespass(pair, links));
    }

    /** Why a route over these working links will not do. */
    Optional<String> objection(List<String> ids) {
        return first(tenant -> tenant.objection(pair, ids))
                .or(() -> ids.stream().flatMap(id -> overload(id).stream()).findFirst());
    }

    private Optional<String> overload(String id) {
        return first(tenant -> {
            if (tenant.rateMbps(pair) == 0) {
                return Optional.empty();
            }
            Link free = tenant.router().network().link(id).orElseThrow();
            double needed =
                    tenant.reservedMbps(id) + shiftedMbps.getOrDefault(id, 0.0) + (links.contains(id) ? 0 : rateMbps());
            return Ledger.exceeds(needed, free) ? Optional.of(Ledger.shortfall(needed, free)) : Optional.empty();
        });
    }

    private double rateMbps() {
        return tenants.stream().mapToDouble(tenant -> tenant.rateMbps(pair)).sum();
    }

    /** The best route of the first plan whose best suits all the others. */
    Optional<Route> best() {
        return first(
                tenant -> tenant.routerFor(pair).route(pair.from(), pair.to()).flatMap(route -> suitable(route)
                        .or(() -> rateMbps() == 0
                                ? Optional.empty()
                                : tenant.routeAvoiding(pair, link -> overload(link.id())
                                                .isPresent())
                                        .flatMap(this::suitable))));
    }

    private Optional<Route> suitable(Route route) {
        return Optional.of(route)
                .filter(candidate -> objection(candidate.links()).isEmpty());
    }

    /** Whether one plan gains the fraction by the other route, and none loses. */
    boolean gainsBy(Route other, double gain) {
        return tenants.stream().allMatch(tenant -> tenant.length(pair, other.links()) <= tenant.length(pair, links))
                && tenants.stream()
                        .anyMatch(
                                tenant -> tenant.length(pair, other.links()) < (1 - gain) * tenant.length(pair, links));
    }

    void moveTo(Route route) {
        double rate = rateMbps();
        if (rate > 0) {
            links.forEach(id -> shiftedMbps.merge(id, -rate, Double::sum));
            route.links().forEach(id -> shiftedMbps.merge(id, rate, Double::sum));
        }
        links = route.links();
        blocked = false;
    }

    private <T> Optional<T> first(Function<Tenant, Optional<T>> question) {
        for (Tenant tenant : tenants) {
            Optional<T> answer = question.apply(tenant);
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }
}
