package org.snr.spanedge.routing;

/** The arcs that one demand may take, and its weight on them. */
public final class AllowedArcs {
    public static final int[] NO_ARCS = {};

    public final double weight;
    final double widthMbps;
    public final boolean[] zone;
    public final int[] banned;

    /** Whether the two ends may share a node. */
    final boolean mayStay;

    public AllowedArcs(double weight, double widthMbps, boolean[] zone, int[] banned) {
        this(weight, widthMbps, zone, banned, true);
    }

    private AllowedArcs(double weight, double widthMbps, boolean[] zone, int[] banned, boolean mayStay) {
        this.weight = weight;
        this.widthMbps = widthMbps;
        this.zone = zone;
        this.banned = banned;
        this.mayStay = mayStay;
    }

    /** The same, with its two ends on different nodes. Only for direct routes. */
    public AllowedArcs leavingTheNode() {
        return new AllowedArcs(weight, widthMbps, zone, banned, false);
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
