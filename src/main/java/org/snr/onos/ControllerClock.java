package org.snr.onos;

import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The time, as the controller's code sees it. A test passes one that skips ahead, and so keeps the real waits. */
public class ControllerClock {
    /** Milliseconds on a clock that never goes back. */
    public long nowMs() {
        return System.nanoTime() / 1_000_000;
    }

    /** The date, which the nodes of a cluster can compare. */
    public Instant now() {
        return Instant.now();
    }

    /** Returns at a wake-up, or once the time has passed. */
    public void await(Semaphore wakeUps, long ms) throws InterruptedException {
        wakeUps.tryAcquire(ms, TimeUnit.MILLISECONDS);
    }
}
