package org.snr.placement.search;

/** The sources and sinks, and the part of the mean that each route makes up. */
public final class RouteShares {
    final int[] sources;
    final int[] sinks;

    /** Of the sources and then of the sinks: how many times the mean one each counts. */
    final double[] weights;

    final double perPair;
    final double perDataPair;
    final double dataShare;

    public RouteShares(
            int[] sources, int[] sinks, double[] weights, double perPair, double perDataPair, double dataShare) {
        this.sources = sources;
        this.sinks = sinks;
        this.weights = weights;
        this.perPair = perPair;
        this.perDataPair = perDataPair;
        this.dataShare = dataShare;
    }

    boolean hasData() {
        return sources.length + sinks.length > 0;
    }

    /** The weight of the data on the route between two workers: from a source, to a sink, both or neither. */
    double dataFlows(int from, int to) {
        double flows = 0;
        for (int end = 0; end < weights.length; end++) {
            boolean takesIt = end < sources.length ? sources[end] == from : sinks[end - sources.length] == to;
            flows += takesIt ? weights[end] : 0;
        }
        return flows;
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
