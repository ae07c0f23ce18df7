package org.snr.placement;

import java.util.List;

/** Sums and extremes over some routes. */
final class Totals {
    private double delayMs;
    private double maxDelayMs;
    private double minBandwidthMbps = Double.POSITIVE_INFINITY;
    private double costPerGb;
    private int hops;

    Totals(List<Route> routes) {
        for (Route route : routes) {
            add(route);
        }
    }

    void add(Route route) {
        delayMs += route.delayMs();
        maxDelayMs = Math.max(maxDelayMs, route.delayMs());
        minBandwidthMbps = Math.min(minBandwidthMbps, route.bandwidthMbps());
        costPerGb += route.costPerGb();
        hops += route.links().size();
    }

    double delayMs() {
        return delayMs;
    }

    double maxDelayMs() {
        return maxDelayMs;
    }

    double minBandwidthMbps() {
        return minBandwidthMbps;
    }

    double costPerGb() {
        return costPerGb;
    }

    int hops() {
        return hops;
    }
}
