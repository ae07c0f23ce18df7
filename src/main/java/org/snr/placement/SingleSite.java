package org.snr.placement;

/** One site that would cost less than a placement, and be no slower, if it held all of its slots. */
public final class SingleSite {
    private final String site;
    private final double dollarsPerMonth;
    private final double latencyMs;

    public SingleSite(String site, double dollarsPerMonth, double latencyMs) {
        this.site = site;
        this.dollarsPerMonth = dollarsPerMonth;
        this.latencyMs = latencyMs;
    }

    public String site() {
        return site;
    }

    public double dollarsPerMonth() {
        return dollarsPerMonth;
    }

    /** See {@link Placement#latencyMs()}. */
    public double latencyMs() {
        return latencyMs;
    }
}
