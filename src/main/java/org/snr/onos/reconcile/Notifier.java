package org.snr.onos.reconcile;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.Orchestrator;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Notice;
import org.snr.onos.Change;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent;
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
            // The cluster's own failure is no news to it.
            if (change.type() != PlacementEvent.Type.FAILED) {
                Notice.Event event = Notice.Event.valueOf(change.type().name());
                Orchestrator.tell(
                        StatusJson.notice(placement, event, change.sequence(), change.detail()),
                        store.journal(placement.name()));
            }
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
