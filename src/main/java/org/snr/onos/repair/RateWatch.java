package org.snr.onos.repair;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.Orchestrator;
import org.snr.engine.host.EngineException;
import org.snr.onos.NamedPlacement;
import org.snr.onos.store.PlacementStore;

/** Has the rates of each pinned job written into its journal, in the background and one job after the other. */
final class RateWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RateWatch.class);
    private static final long PAUSE_MS = 10_000;

    private final PlacementStore store;
    private final ExecutorService background;
    private final AtomicBoolean news = new AtomicBoolean();
    private Future<?> round = CompletableFuture.completedFuture(null);
    private long dueMs = Long.MIN_VALUE;

    RateWatch(PlacementStore store, ExecutorService background) {
        this.store = store;
        this.background = background;
    }

    void measureIfDue(long nowMs) {
        if (nowMs < dueMs || !round.isDone()) {
            return;
        }
        dueMs = nowMs + PAUSE_MS;
        List<String> pinned = store.all().stream()
                .filter(placement -> placement.state() == NamedPlacement.State.ACTIVE
                        && placement.plan().operators().isPresent())
                .map(NamedPlacement::name)
                .collect(Collectors.toList());
        if (!pinned.isEmpty()) {
            round = background.submit(() -> {
                for (String name : pinned) {
                    measure(name);
                }
                return null;
            });
        }
    }

    private void measure(String name) throws InterruptedException {
        try {
            if (Orchestrator.measure(store.journal(name))) {
                news.set(true);
            }
        } catch (EngineException | RuntimeException e) {
            LOG.warn("Placement {}: its rates could not be read: {}", name, e.getMessage());
        }
    }

    /** Whether any job has new rates since this was last asked. */
    boolean takeNews() {
        return news.getAndSet(false);
    }

    @Override
    public void close() {
        round.cancel(true);
    }
}
