package org.snr.placement.scoring;

/** Sums and extremes over some routes. */
public final class Totals {
    public static final Totals NONE = new Totals(0, 0, Double.POSITIVE_INFINITY, 0, 0);

    public final double delayMs;
    public final double maxDelayMs;
    public final double minBandwidthMbps;
    public final double costPerGb;
    public final int hops;

    private Totals(double delayMs, double maxDelayMs, double minBandwidthMbps, double costPerGb, int hops) {
        this.delayMs = delayMs;
        this.maxDelayMs = maxDelayMs;
        this.minBandwidthMbps = minBandwidthMbps;
        this.costPerGb = costPerGb;
        this.hops = hops;
    }

    /** With one more route, of these figures. Its delay and its price count {@code weight} times in the sums. */
    public Totals plus(double ms, double mbps, double price, int links, double weight) {
        return new Totals(
                delayMs + weight * ms,
                Math.max(maxDelayMs, ms),
                Math.min(minBandwidthMbps, mbps),
                costPerGb + weight * price,
                hops + links);
    }
}
