package org.snr.onos.control;

import java.util.List;
import java.util.Optional;
import org.snr.onos.Drift;
import org.snr.placement.Route;

/** What a search in the background found for a running placement. */
final class Advice {
    static final Advice NONE = new Advice(Optional.empty(), List.of());

    /** Other workers that are clearly better. */
    final Optional<Drift> drift;

    /** The routes that are best, taken together, for the present workers; none if those no longer meet the request. */
    final List<Route> routes;

    Advice(Optional<Drift> drift, List<Route> routes) {
        this.drift = drift;
        this.routes = routes;
    }
}
