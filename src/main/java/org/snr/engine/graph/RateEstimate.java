package org.snr.engine.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.snr.engine.journal.MeasuredRates;

/** Gives each copy its measured rate. Where only records are counted, they are taken to be as long as the nearest measured. */
final class RateEstimate {
    /** An estimate must lose a tie, or a task would be cut in two where nobody knows what flows. */
    private static final double MARGIN = 1.1;
    /** A job file takes no rate of zero. */
    private static final double LEAST_MBPS = 1e-9;

    private RateEstimate() {}

    /** @param copies each after those that feed it; one about which nothing is known keeps the rate that was stated */
    static void apply(MeasuredRates rates, List<OutlineStep> copies) {
        Map<String, Double> measured = new HashMap<>();
        rates.mbps.forEach((copy, mbps) -> {
            if (rates.recordsPerSecond.getOrDefault(copy, 0.0) > 0) {
                measured.put(copy, mbps / rates.recordsPerSecond.get(copy));
            }
        });
        // The megabits of the longest record that was measured next before each copy, and next after it.
        Map<String, Double> before = new HashMap<>(measured);
        Map<String, Double> after = new HashMap<>(measured);
        for (OutlineStep copy : copies) {
            copy.inputs.forEach(input -> pass(before, input, copy.name, measured));
        }
        for (int i = copies.size() - 1; i >= 0; i--) {
            String name = copies.get(i).name;
            copies.get(i).inputs.forEach(input -> pass(after, name, input, measured));
        }
        for (OutlineStep copy : copies) {
            double longest = Math.max(before.getOrDefault(copy.name, 0.0), after.getOrDefault(copy.name, 0.0));
            if (rates.mbps.containsKey(copy.name)) {
                copy.rateMbps = Math.max(LEAST_MBPS, rates.mbps.get(copy.name));
            } else if (longest > 0 && rates.recordsPerSecond.containsKey(copy.name)) {
                copy.rateMbps = Math.max(LEAST_MBPS, MARGIN * longest * rates.recordsPerSecond.get(copy.name));
            }
        }
    }

    private static void pass(Map<String, Double> lengths, String from, String to, Map<String, Double> measured) {
        if (lengths.containsKey(from) && !measured.containsKey(to)) {
            lengths.merge(to, lengths.get(from), Math::max);
        }
    }
}
