package org.snr.onos.control;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.snr.onos.ControllerClock;

/** Runs as real time does, and also skips ahead when it is told to. */
final class SkippingClock extends ControllerClock {
    private final Set<Semaphore> waiting = ConcurrentHashMap.newKeySet();
    private final AtomicLong skippedMs = new AtomicLong();

    void skip(Duration time) {
        skippedMs.addAndGet(time.toMillis());
        waiting.forEach(Semaphore::release);
    }

    @Override
    public long nowMs() {
        return super.nowMs() + skippedMs.get();
    }

    @Override
    public Instant now() {
        return super.now().plusMillis(skippedMs.get());
    }

    @Override
    public void await(Semaphore wakeUps, long ms) throws InterruptedException {
        waiting.add(wakeUps);
        try {
            super.await(wakeUps, ms);
        } finally {
            waiting.remove(wakeUps);
        }
    }
}
