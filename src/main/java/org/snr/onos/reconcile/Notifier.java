package org.snr.onos.reconcile;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.Orchestrator;
import org.snr.engine.host.EngineException;
import org.snr.engine.journal.Journal;
import org.snr.engine.spec.Notice;
import org.snr.onos.Change;
import org.snr.onos.NamedPlacement;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.store.StatusJson;

/**
 * Tells the masters of stored changes: one at a time for each placement, in order, and off the reconciler's thread. A
 * change counts as told only once that is stored too, so after a crash it is told again, with the same number.
 */
final class Notifier implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);

    /** Hears, on the reconciler's thread, how the telling went. */
    interface Outcome {
        void told(String name, Change change, Optional<String> failure);
    }

    private final PlacementStore store;
    private final ExecutorService background;
    private final Executor loop;
    private final Outcome outcome;
    private final Map<String, Future<?>> telling = new HashMap<>();
    private final Map<String, Long> begun = new HashMap<>();

    Notifier(PlacementStore store, ExecutorService background, Executor loop, Outcome outcome) {
        this.store = store;
        this.background = background;
        this.loop = loop;
        this.outcome = outcome;
    }

    void tellNext(NamedPlacement stored) {
        String name = stored.name();
        stored.untold()
                .filter(change -> change.sequence() > begun.getOrDefault(name, 0L))
                .ifPresent(change -> {
                    begun.put(name, change.sequence());
                    telling.put(name, background.submit(() -> tell(stored, change)));
                });
    }

    private void tell(NamedPlacement placement, Change change) {
        Optional<String> failure = Optional.empty();
        try {
            Notice notice = StatusJson.notice(
                    placement, Notice.Event.valueOf(change.type().name()), change.sequence(), change.detail());
            Journal journal = store.journal(placement.name());
            try {
                if (notice.event == Notice.Event.FAILED && placement.state() == NamedPlacement.State.FAILED) {
                    Orchestrator.stopFailed(notice, journal);
                }
            } catch (EngineException e) {
                LOG.warn("Placement {}: the failed job's cluster did not stop: {}", placement.name(), e.getMessage());
            }
            Orchestrator.tell(
                    change.detail().equals(Lifecycle.DISCARDING) ? notice.discardingState() : notice, journal);
        } catch (Journal.Unavailable e) {
            LOG.warn("Placement {}: {} is told again, because {}", placement.name(), change.type(), e.getMessage());
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, loop)
                    .execute(() -> begun.remove(placement.name(), change.sequence()));
            return;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (EngineException | RuntimeException | Error e) {
            LOG.warn(
                    "Placement {}: the cluster could not follow {}: {}", placement.name(), change.type(), e.toString());
            failure = Optional.of(String.valueOf(e.getMessage()));
        }
        Optional<String> result = failure;
        if (!Thread.currentThread().isInterrupted()) {
            loop.execute(() -> outcome.told(placement.name(), change, result));
        }
    }

    /** Gives up on whatever is being told of this placement. */
    void forget(String name) {
        begun.remove(name);
        Optional.ofNullable(telling.remove(name)).ifPresent(task -> task.cancel(true));
    }

    @Override
    public void close() {
        telling.values().forEach(task -> task.cancel(true));
    }
}
