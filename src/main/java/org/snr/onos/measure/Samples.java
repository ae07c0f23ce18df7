package org.snr.onos.measure;

import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * The latest timings of one trip. Queues and busy processors only ever add to a timing, so the least of them is the
 * best estimate, whatever the outliers.
 */
final class Samples {
    private static final int KEPT = 10;
    private static final int NEEDED = 3;

    private final double[] timesMs = new double[KEPT];
    private long count;

    void add(double timeMs) {
        timesMs[(int) (count++ % KEPT)] = timeMs;
    }

    boolean isFull() {
        return count >= KEPT;
    }

    OptionalDouble leastMs() {
        return count < NEEDED
                ? OptionalDouble.empty()
                : Arrays.stream(timesMs, 0, (int) Math.min(count, KEPT)).min();
    }
}
