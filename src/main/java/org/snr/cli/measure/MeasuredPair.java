package org.snr.cli.measure;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.snr.network.Quartiles;

/** What is known so far of the way from one host to another. */
final class MeasuredPair {
    static final List<Object> COLUMNS = List.of(
            "source",
            "target",
            "rtt_ms",
            "rtt_spread_ms",
            "samples",
            "method",
            "bandwidth_mbps",
            "bandwidth_spread_mbps",
            "measured_at");

    /** With fewer, one slow first answer could be the median. */
    private static final int FEWEST_SAMPLES = 3;
    /** Figures are written to three places, and a zero would read as a gap. */
    private static final double LEAST = 0.001;

    final MeasuredHost from;
    final MeasuredHost to;
    private Quartiles roundTrips;
    private Quartiles rates;
    private String method;
    private Instant time;

    MeasuredPair(MeasuredHost from, MeasuredHost to) {
        this.from = from;
        this.to = to;
    }

    /** @param milliseconds null if nothing answered */
    void timed(List<Double> milliseconds, String by) {
        roundTrips = samples(milliseconds);
        method = isTimed() ? by : null;
    }

    /** @param mbps null if nothing arrived */
    void carried(List<Double> mbps) {
        rates = samples(mbps);
    }

    private Quartiles samples(List<Double> figures) {
        if (figures == null || figures.size() < FEWEST_SAMPLES) {
            return null;
        }
        time = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        return new Quartiles(figures.stream().mapToDouble(figure -> Math.max(LEAST, figure)));
    }

    boolean isTimed() {
        return roundTrips != null;
    }

    boolean hasBandwidth() {
        return rates != null;
    }

    /** One for each of {@link #COLUMNS}; null where nothing is known. */
    List<Object> cells() {
        return Arrays.asList(
                from.host.site,
                to.host.site,
                figure(roundTrips, Quartiles::median),
                figure(roundTrips, Quartiles::spread),
                isTimed() ? roundTrips.count() : null,
                method,
                figure(rates, Quartiles::median),
                figure(rates, Quartiles::spread),
                time);
    }

    private static Double figure(Quartiles samples, Function<Quartiles, Double> statistic) {
        return samples == null ? null : Math.round(statistic.apply(samples) * 1000) / 1000.0;
    }

    @Override
    public String toString() {
        return from.host.site + " to " + to.host.site;
    }
}
