package org.snr.engine.host;

import java.io.IOException;
import java.time.Duration;

/** Waits for a condition, for as long as a time-out allows. */
public final class Poller {
    private static final long FIRST_PAUSE_MS = 20;
    private static final long LONGEST_PAUSE_MS = 200;

    /** Returns null once it holds, and until then what is missing. A master that does not answer is waited for. */
    public interface Condition {
        String missing() throws IOException, EngineException, InterruptedException;
    }

    /** The condition did not come to hold. */
    public static final class TimedOut extends EngineException {
        private static final long serialVersionUID = 1L;

        TimedOut(String message) {
            super(message);
        }
    }

    private Poller() {}

    public static void await(Duration timeout, Condition condition) throws EngineException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
            String missing;
            try {
                missing = condition.missing();
            } catch (IOException e) {
                missing = "the master does not answer (" + e.getMessage() + ")";
            }
            if (missing == null) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw new TimedOut("after " + timeout.toSeconds() + " s, " + missing);
            }
            Thread.sleep(pause);
        }
    }
}
