package org.snr.spanedge.result;

/** How far one rate or ratio of a job can drift, at least, while its schedule stays the cheapest. */
public final class RateRange {
    private final String key;
    private final double value;
    private final double least;
    private final double most;

    public RateRange(String key, double value, double least, double most) {
        this.key = key;
        this.value = value;
        this.least = least;
        this.most = most;
    }

    /** As in the job file, such as {@code sources.clicks.rateMbps}. */
    public String key() {
        return key;
    }

    public double value() {
        return value;
    }

    /** Zero if the schedule still wins at a thousandth of the value. */
    public double least() {
        return least;
    }

    /** Infinite if the schedule still wins, and fits its links, at a thousand times the value. */
    public double most() {
        return most;
    }
}
