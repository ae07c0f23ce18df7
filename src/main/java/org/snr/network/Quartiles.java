package org.snr.network;

import java.util.stream.DoubleStream;

/** Repeated measurements of one amount, of which there is at least one. A few outliers move neither figure. */
public final class Quartiles {
    private final double[] sorted;

    public Quartiles(DoubleStream amounts) {
        sorted = amounts.sorted().toArray();
    }

    public int count() {
        return sorted.length;
    }

    public double median() {
        return quantile(0.5);
    }

    /** The width of the middle half: the interquartile range. */
    public double spread() {
        return quantile(0.75) - quantile(0.25);
    }

    private double quantile(double share) {
        double position = share * (sorted.length - 1);
        double weight = position - Math.floor(position);
        return (1 - weight) * sorted[(int) position] + weight * sorted[(int) Math.ceil(position)];
    }
}
