package org.snr.onos;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The ways round the links of one route. Each starts where its link does, may lead back along the route, and ends at a
 * later switch of the route. Two that share a link are the same from there on, since one rule takes the packets of both.
 */
public final class Detours {
    public static final Detours NONE = new Detours(List.of(), Map.of());

    private final List<String> route;
    private final Map<String, List<String>> byLink;

    /** Links are given by their ids. */
    public Detours(List<String> route, Map<String, List<String>> byLink) {
        this.route = List.copyOf(route);
        this.byLink = Map.copyOf(byLink);
    }

    /** These, unless they were made for another route. */
    public Detours on(List<String> links) {
        return route.equals(links) ? this : NONE;
    }

    /** For each link that has one, the way round it. */
    public Map<String, List<String>> byLink() {
        return byLink;
    }

    public boolean isEmpty() {
        return byLink.isEmpty();
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || other instanceof Detours
                        && route.equals(((Detours) other).route)
                        && byLink.equals(((Detours) other).byLink);
    }

    @Override
    public int hashCode() {
        return Objects.hash(route, byLink);
    }
}
