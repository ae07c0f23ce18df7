package org.snr.placement;

import java.util.List;
import java.util.Objects;

/** What a {@link Strategy} decides: the sites and, if it cares, the master and the kind of routes. */
public final class Choice {
    /** How the planner routes the chosen sites. */
    public enum Routes {
        /** The routes with the least score. */
        BEST,
        LEAST_DELAY,
        /** Least delay, through no candidate that was not chosen: the paper's connected subgraph. */
        LEAST_DELAY_INSIDE
    }

    private final List<String> sites;
    private final String master;
    private final Routes routes;

    private Choice(List<String> sites, String master, Routes routes) {
        this.sites = List.copyOf(sites);
        this.master = master;
        this.routes = Objects.requireNonNull(routes);
    }

    /** These sites, by id, on their best routes. The master is the one nearest the others. */
    public static Choice of(List<String> sites) {
        return new Choice(sites, null, Routes.BEST);
    }

    public Choice withMaster(String site) {
        return new Choice(sites, Objects.requireNonNull(site), routes);
    }

    public Choice withRoutes(Routes kind) {
        return new Choice(sites, master, kind);
    }

    public List<String> sites() {
        return sites;
    }

    /** Null if the planner is to say. */
    public String master() {
        return master;
    }

    public Routes routes() {
        return routes;
    }
}
