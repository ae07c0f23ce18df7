package org.snr.onos.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.Drift;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.steering.Installer;
import org.snr.onos.topology.View;
import org.snr.placement.Search;

/**
 * Looks for clearly better workers whenever the network has changed, and moves to them where the order asks for that
 * and the gain has lasted for its hold-down. It searches in the background, for at most a tenth of the time.
 */
final class DriftWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DriftWatch.class);
    private static final long REST_FACTOR = 9;
    private static final long LEAST_REST_MS = 100;

    private final Context context;
    private final Placer placer;
    private final BiConsumer<String, UnaryOperator<NamedPlacement>> update;
    /** Since when each placement has been worth moving. Only the one background task touches it. */
    private final Map<String, Long> worthMovingSinceMs = new HashMap<>();

    private List<Object> seen = List.of();
    private boolean changed;
    private volatile boolean holding;
    private volatile long restUntilMs = Installer.nowMs();
    private Future<?> check;

    DriftWatch(Context context, Placer placer, BiConsumer<String, UnaryOperator<NamedPlacement>> update) {
        this.context = context;
        this.placer = placer;
        this.update = update;
    }

    void saw(View view, List<NamedPlacement> placements) {
        List<Object> now = List.of(
                view.network().nodes(),
                view.network().links(),
                view.loads(),
                placements.stream()
                        .map(placement -> List.of(placement.name(), placement.generation(), placement.told()))
                        .collect(Collectors.toList()));
        changed |= !now.equals(seen);
        seen = now;
    }

    void checkIfDue(long nowMs) {
        boolean discovered = nowMs - context.startedAtMs
                >= context.config.settings().discoveryTime().toMillis();
        if ((changed || holding) && discovered && nowMs >= restUntilMs && (check == null || check.isDone())) {
            changed = false;
            check = context.background.submit(this::checkAll);
        }
    }

    private void checkAll() {
        long start = Installer.nowMs();
        Map<String, Long> before = new HashMap<>(worthMovingSinceMs);
        worthMovingSinceMs.clear();
        for (NamedPlacement placement : context.store.all()) {
            if (placement.isRunning() && !Lifecycle.isBusy(placement) && placer.canRebalance(placement)) {
                check(placement, before.getOrDefault(placement.name(), start));
            }
        }
        holding = !worthMovingSinceMs.isEmpty();
        long now = Installer.nowMs();
        restUntilMs = now + Math.max(LEAST_REST_MS, REST_FACTOR * (now - start));
    }

    private void check(NamedPlacement placement, long sinceMs) {
        String name = placement.name();
        Optional<Drift> drift = advise(placement);
        context.loop.execute(() -> update.accept(
                name, now -> now.generation() == placement.generation() ? Lifecycle.advised(now, drift) : now));
        Order order = placement.plan().order();
        if (drift.isEmpty()
                || order.autoRebalanceGain().isEmpty()
                || drift.get().gainPercent().orElse(100) / 100.0
                        < order.autoRebalanceGain().get()) {
            return;
        }
        if (Installer.nowMs() - sinceMs < order.holdDown().toMillis()) {
            worthMovingSinceMs.put(name, sinceMs);
            return;
        }
        try {
            LOG.info("Rebalancing {}: {}", name, drift.get());
            placer.rebalance(name, false, new Search());
        } catch (RuntimeException e) {
            LOG.warn("{} could not be rebalanced, and its hold-down starts again: {}", name, e.getMessage());
            worthMovingSinceMs.put(name, Installer.nowMs());
        }
    }

    private Optional<Drift> advise(NamedPlacement placement) {
        try {
            return placer.drift(placement);
        } catch (RuntimeException e) {
            LOG.debug("No other placement can be advised for {}: {}", placement.name(), e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        if (check != null) {
            check.cancel(true);
        }
    }
}
