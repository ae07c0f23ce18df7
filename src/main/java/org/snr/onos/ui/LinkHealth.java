package org.snr.onos.ui;

import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.Network;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;
import org.snr.placement.Route;

/** How well a link carries a placement's traffic, from the best to the worst. */
public enum LinkHealth {
    /** The placement is active, or its engine is starting. */
    HEALTHY,
    /** The link's own routes work, but the placement is degraded or being stopped. */
    DEGRADED,
    /** A route over the link is cut, blocked, or slower than the request allows. */
    BROKEN;

    static LinkHealth of(NamedPlacement placement, Route route, Network network) {
        boolean broken = placement.blocked().contains(SitePair.of(route))
                || route.links().stream().anyMatch(id -> network.link(id).isEmpty())
                || placement.state() == NamedPlacement.State.DEGRADED
                        && route.delayMs()
                                > placement
                                        .plan()
                                        .order()
                                        .request()
                                        .maxDelayMs()
                                        .orElse(Double.MAX_VALUE);
        return broken
                ? BROKEN
                : placement.isRunning() && placement.state() != NamedPlacement.State.DEGRADED ? HEALTHY : DEGRADED;
    }

    public static Set<SitePair> brokenPairs(NamedPlacement placement, Network network) {
        return placement.placement().allRoutes().stream()
                .filter(route -> of(placement, route, network) == BROKEN)
                .map(SitePair::of)
                .collect(Collectors.toSet());
    }
}
