package org.snr.spanedge.routing;

/** The arcs that one demand may take, and its weight on them. */
public final class AllowedArcs {
    public static final int[] NO_ARCS = {};

    public final double weight;
    final double widthMbps;
    public final boolean[] zone;
    public final int[] banned;

    public AllowedArcs(double weight, double widthMbps, boolean[] zone, int[] banned) {
        this.weight = weight;
        this.widthMbps = widthMbps;
        this.zone = zone;
        this.banned = banned;
    }

    boolean admits(PricedArcs arcs, int arc) {
        if (arcs.graph.bandwidth[arc] < widthMbps || zone != null && !zone[arcs.graph.head[arc]]) {
            return false;
        }
        for (int each : banned) {
            if (each == arcs.forward(arc)) {
                return false;
            }
        }
        return true;
    }
}
