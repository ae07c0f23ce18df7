package org.snr.onos.repair;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snr.network.Criterion;
import org.snr.onos.SitePair;
import org.snr.placement.Placement;
import org.snr.placement.Route;

/**
 * Several routes of one plan that gain only by changing together. A placement's bandwidth is its narrowest link's, so it
 * gains nothing until the last route has left that link.
 */
final class JointChange {
    private final Map<SitePair, SharedRoute> routes;
    private final Map<SitePair, List<String>> changes;

    private JointChange(Map<SitePair, SharedRoute> routes, Map<SitePair, List<String>> changes) {
        this.routes = routes;
        this.changes = changes;
    }

    /** The advised routes, or else those of them that no other plan shares, if that is allowed and clearly better. */
    static Optional<JointChange> of(
            RouteUser user, List<Route> advised, Map<SitePair, SharedRoute> routes, double gain) {
        Map<SitePair, List<String>> all = new HashMap<>();
        advised.stream()
                .filter(route -> user.plan.routes().containsKey(SitePair.of(route)))
                .filter(route -> !routes.get(SitePair.of(route)).links.equals(route.links()))
                // Trying a change out would lift the block, and the advice may be older than what caused it.
                .filter(route -> !routes.get(SitePair.of(route)).blocked)
                .forEach(route -> all.put(SitePair.of(route), route.links()));
        Map<SitePair, List<String>> own = new HashMap<>(all);
        own.keySet().removeIf(pair -> routes.get(pair).users.size() > 1);
        return Stream.of(all, own)
                .filter(changes -> !changes.isEmpty())
                .map(changes -> new JointChange(routes, changes))
                .filter(change -> change.gains(user, gain) && change.harmsNobody() && change.fits())
                .findFirst();
    }

    private Optional<Placement> before(RouteUser user) {
        return user.placementOver(pair -> routes.get(pair).links);
    }

    private Optional<Placement> after(RouteUser user) {
        return user.placementOver(pair -> changes.getOrDefault(pair, routes.get(pair).links));
    }

    private boolean gains(RouteUser user, double gain) {
        return before(user)
                .flatMap(now -> after(user)
                        .filter(then -> then.score() < (1 - gain) * now.score())
                        .filter(then -> then.scored(Criterion.DELAY) < now.scored(Criterion.DELAY) - Repair.NOISE_MS
                                || then.scored(Criterion.COST) < now.scored(Criterion.COST)
                                || then.minBandwidthMbps() > now.minBandwidthMbps()))
                .isPresent();
    }

    private boolean harmsNobody() {
        return changes.keySet().stream()
                .flatMap(pair -> routes.get(pair).users.stream())
                .distinct()
                .allMatch(user -> user.wantsBestRoutes()
                        && before(user)
                                .flatMap(now -> after(user).filter(then -> then.score() <= now.score()))
                                .isPresent());
    }

    /** Reservations are judged with all the routes moved, since one may need the room that another leaves. */
    private boolean fits() {
        JointChange back = make();
        boolean fits = changes.keySet().stream()
                .allMatch(pair -> routes.get(pair).objection(changes.get(pair)).isEmpty());
        back.make();
        return fits;
    }

    Stream<String> links() {
        return changes.values().stream().flatMap(List::stream);
    }

    /** Moves the routes, and gives the change that moves them back. */
    JointChange make() {
        Map<SitePair, List<String>> old = new HashMap<>();
        changes.forEach((pair, links) -> {
            old.put(pair, routes.get(pair).links);
            routes.get(pair).moveTo(links);
        });
        return new JointChange(routes, old);
    }
}
