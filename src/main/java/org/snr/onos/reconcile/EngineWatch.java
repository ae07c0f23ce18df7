package org.snr.onos.reconcile;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.engine.ClusterHealth;
import org.snr.engine.ClusterWatch;
import org.snr.onos.NamedPlacement;
import org.snr.onos.store.PlacementStore;

/** Asks each placement's engine how it stands, off the reconciler's thread, and keeps the answers for that thread. */
final class EngineWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EngineWatch.class);
    private static final long PAUSE_MS = 3_000;

    private final PlacementStore store;
    private final ExecutorService background;
    private final Executor loop;
    private final Map<String, Watched> watched = new HashMap<>();
    /** The problems that each engine was last seen with. One that has not been asked yet is missing. */
    private final Map<String, List<String>> problems = new HashMap<>();

    private final Map<String, String> failures = new HashMap<>();

    /** One engine, from one change to the next. */
    private static final class Watched {
        final ClusterWatch cluster = new ClusterWatch();
        Future<?> look = CompletableFuture.completedFuture(null);
        Future<?> tidying = look;
        long dueMs = Long.MIN_VALUE;
    }

    EngineWatch(PlacementStore store, ExecutorService background, Executor loop) {
        this.store = store;
        this.background = background;
        this.loop = loop;
    }

    void lookIfDue(Collection<NamedPlacement> placements, long nowMs) {
        Set<String> names = placements.stream().map(NamedPlacement::name).collect(Collectors.toSet());
        problems.keySet().retainAll(names);
        Set<String> steady = placements.stream()
                .filter(placement -> placement.hasEngine() && placement.isRunning() && !placement.isBusy())
                .map(NamedPlacement::name)
                .collect(Collectors.toSet());
        failures.keySet().retainAll(steady);
        Set.copyOf(watched.keySet()).stream()
                .filter(name -> !steady.contains(name))
                .forEach(this::drop);
        for (String name : steady) {
            Watched engine = watched.computeIfAbsent(name, key -> new Watched());
            if (nowMs >= engine.dueMs && engine.look.isDone()) {
                engine.dueMs = nowMs + PAUSE_MS;
                engine.look = background.submit(() -> look(name, engine));
                if (engine.tidying.isDone()) {
                    engine.tidying = background.submit(() -> {
                        engine.cluster.stopLeftovers(store.journal(name));
                        return null;
                    });
                }
            }
        }
    }

    private void look(String name, Watched engine) {
        try {
            Optional<ClusterHealth> health = engine.cluster.look(store.journal(name));
            loop.execute(() -> {
                if (watched.get(name) == engine) {
                    problems.put(name, health.map(ClusterHealth::problems).orElse(List.of()));
                    health.flatMap(ClusterHealth::failure).ifPresent(cause -> failures.put(name, cause));
                }
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warn("Placement {}: its engine could not be asked: {}", name, e.toString());
        }
    }

    /** A change that has succeeded has just seen the workers and the job. */
    void started(String name) {
        problems.put(name, List.of());
    }

    boolean isUndecided(NamedPlacement placement) {
        return placement.hasEngine() && !problems.containsKey(placement.name());
    }

    /** The first problem is the nearest to the cause: a host, then a daemon, the master's list, and the job. */
    Optional<String> trouble(String name) {
        return problems.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** Why the job has ended for good, if it has. */
    Optional<String> failure(String name) {
        return Optional.ofNullable(failures.get(name));
    }

    private void drop(String name) {
        Watched engine = watched.remove(name);
        engine.look.cancel(true);
        engine.tidying.cancel(true);
        // Closing waits for a process, which the reconciler must not.
        CompletableFuture.runAsync(engine.cluster::close);
    }

    @Override
    public void close() {
        Set.copyOf(watched.keySet()).forEach(this::drop);
    }
}
