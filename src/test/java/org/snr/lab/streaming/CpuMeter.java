package org.snr.lab.streaming;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.util.Files;

/** How busy the whole machine was in each second of a run. */
final class CpuMeter {
    private static final double FULL = 0.95;

    private final List<Double> shares;

    CpuMeter(List<Double> shares) {
        this.shares = shares;
    }

    /** Watches between two times of the clock, and returns at the second. */
    static CpuMeter watch(long fromMs, long toMs) {
        List<Double> shares = new ArrayList<>();
        long[] before = null;
        for (long due = fromMs; due <= toMs; due += 1000) {
            while (System.currentTimeMillis() < due) {
                LockSupport.parkUntil(due);
            }
            long[] now = ticks();
            if (before != null && now[0] > before[0]) {
                shares.add(1 - (double) (now[1] - before[1]) / (now[0] - before[0]));
            }
            before = now;
        }
        return new CpuMeter(shares);
    }

    /** All ticks, and the idle ones. Time that a hypervisor took counts as busy. */
    private static long[] ticks() {
        long[] kinds = Arrays.stream(
                        Files.contentOf(new File("/proc/stat"), StandardCharsets.US_ASCII)
                                .split(" +"),
                        1,
                        9)
                .mapToLong(Long::parseLong)
                .toArray();
        return new long[] {Arrays.stream(kinds).sum(), kinds[3] + kinds[4]};
    }

    double meanShare() {
        return shares.stream().mapToDouble(share -> share).average().orElse(Double.NaN);
    }

    /** Whether more than a tenth of the seconds were full. */
    boolean saturated() {
        return shares.stream().filter(share -> share >= FULL).count() * 10 > shares.size();
    }
}
