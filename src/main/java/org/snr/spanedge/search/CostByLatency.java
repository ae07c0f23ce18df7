package org.snr.spanedge.search;

import org.snr.spanedge.routing.PathLabel;

/** What one pass of {@link FrontRecurrence} proves about every tighter limit, so that a later search may need no pass. */
final class CostByLatency {
    private final double limitMs;
    private final double cutoff;
    private final double[] costs;
    private final double[] delaysMs;

    /**
     * @param front of one root, under the limit and the cutoff
     * @param rest what all else costs at least
     */
    CostByLatency(double limitMs, double cutoff, PathLabel[] front, double rest) {
        this.limitMs = limitMs;
        this.cutoff = cutoff;
        costs = new double[front.length];
        delaysMs = new double[front.length];
        for (int at = 0; at < front.length; at++) {
            costs[at] = rest + front[at].cost;
            delaysMs[at] = front[at].ms;
        }
    }

    /** No answer that costs less has less latency. */
    double leastMsBelow(double cost) {
        if (cost > cutoff) {
            return 0;
        }
        double leastMs = limitMs;
        for (int at = 0; at < costs.length && costs[at] < cost; at++) {
            leastMs = delaysMs[at];
        }
        return leastMs;
    }

    /** No answer within this latency costs less. */
    double boundAt(double latencyMs) {
        if (latencyMs > limitMs) {
            return 0;
        }
        for (int at = 0; at < costs.length; at++) {
            if (delaysMs[at] <= latencyMs) {
                return Math.min(cutoff, costs[at]);
            }
        }
        return cutoff;
    }
}
