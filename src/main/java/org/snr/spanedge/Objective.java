package org.snr.spanedge;

/** What a schedule is the best at. */
public enum Objective {
    /** The least bill that is no slower than today. */
    COST_AT_TODAYS_LATENCY,

    /** The least bill within {@code --max-latency}, and then the least latency. */
    COST,

    /** The least latency, and then the least bill. */
    LATENCY,

    /** The least score under {@code --weights}. */
    SCORE
}
