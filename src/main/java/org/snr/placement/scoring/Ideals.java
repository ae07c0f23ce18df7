package org.snr.placement.scoring;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.snr.network.Criterion;

/** The best value that each weighted criterion can reach alone under one request: what a score is measured against. */
public final class Ideals {
    /** No ideal is known, so there is no score. */
    public static final Ideals NONE =
            new Ideals(new double[] {Double.NaN, Double.NaN, Double.NaN}, new double[3], false);

    private final double[] values;
    private final double[] offsets;
    private final boolean proven;

    private Ideals(double[] values, double[] offsets, boolean proven) {
        this.values = values;
        this.offsets = offsets;
        this.proven = proven;
    }

    /** The same ideals with one set; see {@link #offset}. */
    public Ideals with(Criterion criterion, double value, double offset) {
        Ideals changed = new Ideals(values.clone(), offsets.clone(), proven);
        changed.values[criterion.ordinal()] = value;
        changed.offsets[criterion.ordinal()] = offset;
        return changed;
    }

    /**
     * The same ideals with the best amount that a search found for one criterion.
     *
     * @param links each link's amount, of which an ideal of zero takes its offset
     */
    public Ideals reaching(Criterion criterion, double best, boolean bestProven, DoubleStream links) {
        // Where every link is zero, so is every choice, and any offset gives a ratio of 1.
        double offset = best > 0
                ? 0
                : links.filter(amount -> amount > 0 && Double.isFinite(amount))
                        .min()
                        .orElse(1);
        return with(criterion, best, offset).withProven(proven && bestProven);
    }

    /** The part of every score that the offsets make up. */
    public double constant(ToDoubleFunction<Criterion> weights) {
        return Arrays.stream(Criterion.values())
                .filter(criterion -> offset(criterion) > 0)
                .mapToDouble(weights)
                .sum();
    }

    public Ideals withProven(boolean allProven) {
        return new Ideals(values, offsets, allProven);
    }

    /** In the criterion's unit; NaN where it was not computed. */
    public double value(Criterion criterion) {
        return values[criterion.ordinal()];
    }

    /** What is added above and below the fraction: the least positive link value where the ideal is zero, else 0. */
    public double offset(Criterion criterion) {
        return offsets[criterion.ordinal()];
    }

    /** False if the time limit left one of them only the best found. */
    public boolean proven() {
        return proven;
    }

    /** How many times worse than the ideal an amount is. */
    public double ratio(Criterion criterion, double amount) {
        double ratio = (amount + offset(criterion)) / scale(criterion);
        return criterion == Criterion.BANDWIDTH ? 1 / ratio : ratio;
    }

    /** The ideal with its offset: what an amount is divided by. */
    public double scale(Criterion criterion) {
        return value(criterion) + offset(criterion);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ideals
                && Arrays.equals(values, ((Ideals) other).values)
                && Arrays.equals(offsets, ((Ideals) other).offsets)
                && proven == ((Ideals) other).proven;
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}
