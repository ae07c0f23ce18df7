package org.snr.placement.search;

/**
 * What to minimise: {@code perDelay · mean delay + perCost · mean cost + perWorstDelay · worst delay + narrowness /
 * least bandwidth}, over a placement's routes.
 */
public final class Goal {
    public static final Goal DELAY = new Goal(1, 0, 0, 0);

    /** Keeps the penalty of a full link finite, so that routes over it can still be compared. */
    private static final double TRICKLE_MBPS = 1e-30;

    final double perDelay;
    final double perCost;
    final double perWorstDelay;
    final double narrowness;

    public Goal(double perDelay, double perCost, double perWorstDelay, double narrowness) {
        this.perDelay = perDelay;
        this.perCost = perCost;
        this.perWorstDelay = perWorstDelay;
        this.narrowness = narrowness;
    }

    public Goal scalingAllButBandwidth(double factor) {
        return new Goal(factor * perDelay, factor * perCost, factor * perWorstDelay, narrowness);
    }

    /** Whether any part adds up over the routes. */
    public boolean hasSum() {
        return perDelay > 0 || perCost > 0;
    }

    /** The part that adds up, for one route or for the mean route. */
    public double sum(double delayMs, double costPerGb) {
        return (perDelay > 0 ? perDelay * delayMs : 0) + (perCost > 0 ? perCost * costPerGb : 0);
    }

    /** The part that the worst route sets. */
    public double penalty(double bandwidthMbps, double worstDelayMs) {
        return (narrowness > 0 ? narrowness / Math.max(TRICKLE_MBPS, bandwidthMbps) : 0)
                + (perWorstDelay > 0 ? perWorstDelay * worstDelayMs : 0);
    }
}
