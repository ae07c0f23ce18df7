package org.snr.placement.search;

/** The route of one ordered pair, as arcs. */
public final class Leg {
    final int from;
    final int to;
    final int[] arcs;
    final boolean betweenWorkers;
    final double dataFlows;

    Leg(int from, int to, int[] arcs, boolean betweenWorkers, double dataFlows) {
        this.from = from;
        this.to = to;
        this.arcs = arcs;
        this.betweenWorkers = betweenWorkers;
        this.dataFlows = dataFlows;
    }

    public int[] arcs() {
        return arcs;
    }

    public boolean isBetweenWorkers() {
        return betweenWorkers;
    }

    public boolean carriesData() {
        return dataFlows > 0;
    }
}
