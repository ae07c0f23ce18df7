package org.snr.placement.search;

/** The sources and sinks, and the part of the mean that each route makes up. */
public final class RouteShares {
    final int[] sources;
    final int[] sinks;
    final double perPair;
    final double perDataPair;
    final double dataShare;

    public RouteShares(int[] sources, int[] sinks, double perPair, double perDataPair, double dataShare) {
        this.sources = sources;
        this.sinks = sinks;
        this.perPair = perPair;
        this.perDataPair = perDataPair;
        this.dataShare = dataShare;
    }

    boolean hasData() {
        return sources.length + sinks.length > 0;
    }

    /** How many data flows take the route between two workers: from a source, to a sink, both or neither. */
    int dataFlows(int from, int to) {
        return (contains(sources, from) ? 1 : 0) + (contains(sinks, to) ? 1 : 0);
    }

    double worstDelay(double betweenWorkers, double withData) {
        return (dataShare < 1 ? (1 - dataShare) * betweenWorkers : 0) + (dataShare > 0 ? dataShare * withData : 0);
    }

    static boolean contains(int[] nodes, int node) {
        for (int each : nodes) {
            if (each == node) {
                return true;
            }
        }
        return false;
    }
}
