package org.snr.network;

import java.util.Locale;

/** The three things that are known of a link. */
public enum Criterion {
    /** One-way delay. */
    DELAY("ms"),
    BANDWIDTH("Mbit/s"),
    COST("$/GB");

    private final String unit;

    Criterion(String unit) {
        this.unit = unit;
    }

    public String unit() {
        return unit;
    }

    /** The less desirable of two amounts. */
    public double worse(double one, double other) {
        return this == BANDWIDTH ? Math.min(one, other) : Math.max(one, other);
    }

    /** The name that users read and type. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
