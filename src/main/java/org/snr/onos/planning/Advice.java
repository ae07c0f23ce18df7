package org.snr.onos.planning;

import java.util.List;
import java.util.Optional;
import org.snr.onos.Drift;
import org.snr.placement.Route;

/** What a search in the background found for a running placement. */
public final class Advice {
    public static final Advice NONE = new Advice(Optional.empty(), List.of());

    /** Other workers that are clearly better. */
    public final Optional<Drift> drift;

    /** The routes that are best, taken together, for the present workers; none if those no longer meet the request. */
    public final List<Route> routes;

    Advice(Optional<Drift> drift, List<Route> routes) {
        this.drift = drift;
        this.routes = routes;
    }
}
