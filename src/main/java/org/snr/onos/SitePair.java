package org.snr.onos;

import org.snr.placement.Route;

/** Traffic from one site to another. A pair has one route, whichever placements use it. */
public final class SitePair {
    private final String from;
    private final String to;

    public SitePair(String from, String to) {
        this.from = from;
        this.to = to;
    }

    public static SitePair of(Route route) {
        return new SitePair(route.from(), route.to());
    }

    public String from() {
        return from;
    }

    public String to() {
        return to;
    }

    public SitePair reversed() {
        return new SitePair(to, from);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SitePair && from.equals(((SitePair) other).from) && to.equals(((SitePair) other).to);
    }

    @Override
    public int hashCode() {
        // Sites are often numbered, and a small multiplier would make many pairs collide.
        return from.hashCode() * 1_000_003 + to.hashCode();
    }

    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
