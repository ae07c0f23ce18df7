package org.snr.placement.search;

import java.time.Duration;

/** The time that a search may take, and its line to whoever watches it. */
public final class Budget {
    private static final long REPORT_EVERY_NANOS = 1_000_000_000;

    /** The caller's side. */
    public interface Watcher {
        /** Whether to answer now. Throws to abandon the search. */
        boolean isStopped();

        void report(String stage, Duration elapsed, double gap);
    }

    /** What all the parts of one budget share. */
    private static final class Clock {
        private final long start = System.nanoTime();
        private final Watcher watcher;
        private long nextReport = REPORT_EVERY_NANOS;
        private String stage = "a placement";
        private double gap = Double.NaN;

        Clock(Watcher watcher) {
            this.watcher = watcher;
        }
    }

    private final Clock clock;
    private final long limitNanos;
    private final boolean timed;
    private final boolean quiet;

    public Budget(Duration limit, Watcher watcher) {
        this(new Clock(watcher), limit.toNanos(), true, false);
    }

    private Budget(Clock clock, long limitNanos, boolean timed, boolean quiet) {
        this.clock = clock;
        this.limitNanos = limitNanos;
        this.timed = timed;
        this.quiet = quiet;
    }

    /** Starts a stage that may take this fraction of the time that is left. */
    public Budget stage(String name, double fraction) {
        clock.stage = name;
        clock.gap = Double.NaN;
        return part(fraction);
    }

    /** This fraction of the time that is left. */
    public Budget part(double fraction) {
        long now = elapsedNanos();
        return new Budget(clock, now + (long) ((limitNanos - now) * fraction), timed, quiet);
    }

    /** For work that no answer can do without, such as routing the chosen sites. It can still be cancelled. */
    public Budget untimed() {
        return new Budget(clock, limitNanos, false, true);
    }

    /** For a subproblem, whose gap is not the stage's. */
    Budget quiet() {
        return new Budget(clock, limitNanos, timed, true);
    }

    void note(double best, double bound) {
        if (!quiet && best < Double.POSITIVE_INFINITY) {
            clock.gap = best > bound ? 1 - bound / best : 0;
        }
    }

    public long elapsedNanos() {
        return System.nanoTime() - clock.start;
    }

    /** Cheap enough to ask every few microseconds; it is also where cancellation throws and progress is reported. */
    public boolean isSpent() {
        long now = elapsedNanos();
        if (now > clock.nextReport) {
            clock.nextReport = now + REPORT_EVERY_NANOS;
            clock.watcher.report(clock.stage, Duration.ofNanos(now), clock.gap);
        }
        return (clock.watcher.isStopped() || now > limitNanos) && timed;
    }
}
