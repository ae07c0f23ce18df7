package org.snr.onos.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.onos.Detours;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.FreeCapacity;
import org.snr.onos.topology.View;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Weights;
import org.snr.placement.routing.Router;
import org.snr.placement.scoring.Ideals;

/** One pair's route in one round of repair. Whatever it moves to must suit every plan that uses the pair. */
final class SharedRoute {
    final SitePair pair;
    final List<RouteUser> users = new ArrayList<>(1);
    List<String> links;
    boolean blocked;
    Detours detours = Detours.NONE;
    /** The reservations that this round has moved onto each link so far, or off it. All pairs share the map. */
    private final Map<String, Double> shiftedMbps;

    SharedRoute(SitePair pair, List<String> links, Map<String, Double> shiftedMbps) {
        this.pair = pair;
        this.links = links;
        this.shiftedMbps = shiftedMbps;
    }

    Optional<String> trespass(List<String> ids, View view) {
        return first(user -> user.trespass(pair, ids, view).map(cause -> whose(user, cause)));
    }

    /** The links that a detour should keep to, and then those that it must. */
    List<Predicate<Link>> preferences() {
        Predicate<Link> admitted =
                link -> users.stream().allMatch(user -> !user.plan.isConfined() || user.admits(pair, link));
        return users.stream().anyMatch(user -> user.needsBandwidth(pair))
                ? List.of(admitted.and(this::suitsAll), admitted)
                : List.of(admitted);
    }

    /** Why a route over these working links will not do. */
    Optional<String> objection(List<String> ids) {
        return first(user -> user.objection(pair, ids).map(cause -> whose(user, cause)))
                .or(() -> ids.stream().flatMap(id -> overload(id).stream()).findFirst());
    }

    /** A constraint may be another placement's. */
    private String whose(RouteUser user, String cause) {
        return users.stream().allMatch(other -> other.placement == user.placement)
                ? cause
                : cause + " of " + user.placement.name();
    }

    private Optional<String> overload(String id) {
        return first(user -> {
            if (user.rateMbps(pair) == 0) {
                return Optional.empty();
            }
            Link free = user.router().network().link(id).orElseThrow();
            double needed =
                    user.reservedMbps(id) + shiftedMbps.getOrDefault(id, 0.0) + (links.contains(id) ? 0 : rateMbps());
            return FreeCapacity.exceeds(needed, free)
                    ? Optional.of(FreeCapacity.shortfall(needed, free))
                    : Optional.empty();
        });
    }

    private double rateMbps() {
        return users.stream().mapToDouble(user -> user.rateMbps(pair)).sum();
    }

    /**
     * A plan's own best route if it suits the others; else its best over the links that suit all. Only a limit on the whole
     * route can then stand in the way, and the plan with the tightest limit keeps to all. So if a route exists, one is found.
     */
    Optional<Route> best() {
        return first(user -> user.routerFor(pair).route(pair.from(), pair.to()).flatMap(this::suitable))
                .or(() -> users.size() == 1 && rateMbps() == 0
                        ? Optional.empty()
                        : first(user -> user.routeOver(pair, this::suitsAll).flatMap(this::suitable)));
    }

    private boolean suitsAll(Link link) {
        return users.stream().allMatch(user -> user.allows(pair, link.id()))
                && overload(link.id()).isEmpty();
    }

    /** What is wrong with the route that comes nearest to being allowed. */
    String whyNoOther() {
        return Stream.<Predicate<Link>>of(
                        this::suitsAll, link -> users.stream().allMatch(user -> user.admits(pair, link)), link -> true)
                .flatMap(usable -> Router.of(
                        users.get(0).networkOf(usable),
                        Request.parse(Map.of()),
                        Weights.only(Criterion.DELAY),
                        Ideals.NONE)
                        .route(pair.from(), pair.to())
                        .stream())
                .findFirst()
                .flatMap(nearest -> objection(nearest.links()))
                .map(cause -> "otherwise " + cause)
                .orElse("no other way joins them");
    }

    private Optional<Route> suitable(Route route) {
        return Optional.of(route)
                .filter(candidate -> objection(candidate.links()).isEmpty());
    }

    /** Whether one plan gains the fraction by the other route, and none loses. */
    boolean gainsBy(Route other, double gain) {
        return users.stream().allMatch(user -> user.length(pair, other.links()) <= user.length(pair, links))
                && users.stream()
                        .anyMatch(user -> user.length(pair, other.links()) < (1 - gain) * user.length(pair, links));
    }

    void moveTo(List<String> next) {
        double rate = rateMbps();
        if (rate > 0) {
            links.forEach(id -> shiftedMbps.merge(id, -rate, Double::sum));
            next.forEach(id -> shiftedMbps.merge(id, rate, Double::sum));
        }
        links = next;
        blocked = false;
    }

    private <T> Optional<T> first(Function<RouteUser, Optional<T>> question) {
        for (RouteUser user : users) {
            Optional<T> answer = question.apply(user);
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }
}
