package org.snr.spanedge;

import java.util.Optional;
import org.snr.placement.Route;

/** An edge of the execution graph: one stream or source, from one site to the same or another. */
public final class Flow {
    private final Demand demand;
    private final String fromSite;
    private final String toSite;
    private final Route route;

    Flow(Demand demand, String fromSite, String toSite, Route route) {
        this.demand = demand;
        this.fromSite = fromSite;
        this.toSite = toSite;
        this.route = route;
    }

    /** The operator that sends, or the source's type. */
    public String from() {
        return demand.from;
    }

    public boolean isFromSource() {
        return demand.fromSource;
    }

    public String to() {
        return demand.to;
    }

    public String fromSite() {
        return fromSite;
    }

    public String toSite() {
        return toSite;
    }

    /** NaN if it was not given. */
    public double rateMbps() {
        return demand.rateMbps;
    }

    /** Empty inside a site. */
    public Optional<Route> route() {
        return Optional.ofNullable(route);
    }

    double delayMs() {
        return route == null ? 0 : route.delayMs();
    }
}
