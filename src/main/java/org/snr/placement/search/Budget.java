package org.snr.placement.search;

import java.time.Duration;

/**
 * The time that a search may take, and its line to whoever watches it.
 *
 * <p>A search that finds its budget {@linkplain #isSpent() spent} winds up, which still takes some routing. That work
 * is {@linkplain #charge counted}, and cut off when there is too much of it. Counting it, and not timing it, lets a
 * small request always get its answer, however busy the machine is.
 */
public final class Budget {
    private static final long REPORT_EVERY_NANOS = 1_000_000_000;

    /** A step is about one link that a path search looks at. It takes this long on a network that fills the caches. */
    static final int STEP_NANOS = 40;

    private static final long STEPS_BETWEEN_CHECKS = 10_000;
    private static final long STEPS_AFTER_LIMIT = 2_000_000;
    private static final long STEPS_TO_FINISH = 250_000;

    /** The limit has passed or the search was stopped, and the work that may follow is used up too. */
    public static final class Overdue extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Overdue() {
            super("the time limit has passed", null, false, false);
        }
    }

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

        private final long endNanos;
        private long steps;
        private long nextCheck;
        private long lastStep = Long.MAX_VALUE;

        Clock(Watcher watcher, long endNanos) {
            this.endNanos = endNanos;
            this.watcher = watcher;
        }
    }

    private final Clock clock;
    private final long limitNanos;

    /** It is not spent before the clock has counted so many steps. */
    private final long leastSteps;

    private final boolean quiet;

    public Budget(Duration limit, Watcher watcher) {
        this(new Clock(watcher, limit.toNanos()), limit.toNanos(), 0, false);
    }

    private Budget(Clock clock, long limitNanos, long leastSteps, boolean quiet) {
        this.clock = clock;
        this.limitNanos = limitNanos;
        this.leastSteps = leastSteps;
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
        return new Budget(clock, now + (long) ((limitNanos - now) * fraction), leastSteps, quiet);
    }

    /** A {@link #part} for routing chosen sites. Even with no time left, it is enough for a small network. */
    public Budget finishing(double fraction) {
        return new Budget(clock, part(fraction).limitNanos, clock.steps + STEPS_TO_FINISH, true);
    }

    /** The time that is left, less so much for what must follow, though never less than this fraction of it. */
    public Budget keepingBack(long nanos, double leastFraction) {
        return part(Math.max(leastFraction, 1 - nanos / Math.max(1.0, limitNanos - elapsedNanos())));
    }

    /**
     * Counts work that cannot end with a result so far, such as a search for paths.
     *
     * @throws Overdue if the whole search must end now
     */
    public void charge(long steps) {
        clock.steps += steps;
        if (clock.steps >= clock.nextCheck) {
            if (hasEnded(clock.endNanos) && clock.lastStep == Long.MAX_VALUE) {
                clock.lastStep = clock.steps + STEPS_AFTER_LIMIT;
            }
            if (clock.steps > clock.lastStep) {
                throw new Overdue();
            }
            clock.nextCheck = clock.steps + STEPS_BETWEEN_CHECKS;
        }
    }

    /** For a subproblem, whose gap is not the stage's. */
    public Budget quiet() {
        return new Budget(clock, limitNanos, leastSteps, true);
    }

    public void note(double best, double bound) {
        if (!quiet && best < Double.POSITIVE_INFINITY) {
            clock.gap = best > bound ? 1 - bound / best : 0;
        }
    }

    public long elapsedNanos() {
        return System.nanoTime() - clock.start;
    }

    /** Cheap enough to ask every few microseconds; it is also where cancellation throws and progress is reported. */
    public boolean isSpent() {
        return hasEnded(limitNanos) && clock.steps >= leastSteps;
    }

    private boolean hasEnded(long endNanos) {
        long now = elapsedNanos();
        if (now > clock.nextReport) {
            clock.nextReport = now + REPORT_EVERY_NANOS;
            clock.watcher.report(clock.stage, Duration.ofNanos(now), clock.gap);
        }
        return clock.watcher.isStopped() || now > endNanos;
    }
}
