package org.snr.placement;

import java.util.Locale;

/** Which delay the score counts. */
public enum DelayCriterion {
    MEAN,
    /** The worst pair's: the slowest route sets a window's latency. */
    MAX;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
