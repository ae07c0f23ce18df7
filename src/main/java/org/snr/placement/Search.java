package org.snr.placement;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.snr.placement.search.Budget;

/** The caller's hold on a running search. Planning runs on the caller's thread; any thread may end it. */
public final class Search {
    private final Consumer<Progress> listener;
    private volatile boolean cancelled;
    private volatile boolean stopped;

    /** A search that nobody watches. */
    public Search() {
        listener = null;
    }

    /** The listener is called on the planning thread about once a second, so never in a short search. */
    public Search(Consumer<Progress> listener) {
        this.listener = listener;
    }

    /** Makes the planner throw {@link CancellationException}, as interrupting its thread does. */
    public void cancel() {
        cancelled = true;
    }

    /** Makes the planner answer now, as it would at the time limit. */
    public void stop() {
        stopped = true;
    }

    public boolean isStopped() {
        return stopped;
    }

    /** Starts the clock. */
    Budget budget(Duration limit) {
        return new Budget(limit, new Budget.Watcher() {
            @Override
            public boolean isStopped() {
                if (cancelled || Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("the search was cancelled");
                }
                return stopped;
            }

            @Override
            public void report(String stage, Duration elapsed, double gap) {
                if (listener != null) {
                    listener.accept(new Progress(stage, elapsed, gap));
                }
            }
        });
    }

    /** How far a long search has come. */
    public static final class Progress {
        private final String stage;
        private final Duration elapsed;
        private final double gap;

        Progress(String stage, Duration elapsed, double gap) {
            this.stage = stage;
            this.elapsed = elapsed;
            this.gap = gap;
        }

        /** What is being sought, such as "the best delay". */
        public String stage() {
            return stage;
        }

        public Duration elapsed() {
            return elapsed;
        }

        /** Between the stage's best so far and its bound, as a fraction; NaN while nothing is found. */
        public double gap() {
            return gap;
        }

        /** One line for the user. */
        @Override
        public String toString() {
            String state = Double.isNaN(gap) ? "nothing yet" : "within " + Math.ceil(gap * 1000) / 10 + "%";
            return elapsed.toSeconds() + " s: seeking " + stage + ", " + state;
        }
    }
}
