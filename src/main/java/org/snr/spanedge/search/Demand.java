package org.snr.spanedge.search;

/** Data that one task sends to another, over one route. */
public final class Demand {
    final int from;
    final int to;
    final double weight;
    final double loadMbps;
    final boolean[] zone;
    final boolean timed;
    final boolean stays;

    /** Its position in the problem that it is added to. */
    int number;

    /**
     * @param weight what the route's price is multiplied by; above zero
     * @param loadMbps what it takes of each link's bandwidth
     * @param zone by node, whether the route may touch it; null for anywhere
     * @param timed whether it lies on a way that the latency counts, in which case {@code from < to}
     */
    public Demand(int from, int to, double weight, double loadMbps, boolean[] zone, boolean timed) {
        this(from, to, weight, loadMbps, zone, timed, false);
    }

    private Demand(int from, int to, double weight, double loadMbps, boolean[] zone, boolean timed, boolean stays) {
        this.from = from;
        this.to = to;
        this.weight = weight;
        this.loadMbps = loadMbps;
        this.zone = zone;
        this.timed = timed;
        this.stays = stays;
    }

    Demand withoutWeight() {
        return new Demand(from, to, 0, loadMbps, zone, timed, stays);
    }

    /** Binds two tasks to one site. */
    public static Demand together(int from, int to, boolean timed) {
        return new Demand(from, to, 0, 0, null, timed, true);
    }
}
