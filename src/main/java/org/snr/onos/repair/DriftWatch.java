package org.snr.onos.repair;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.ControllerClock;
import org.snr.onos.Drift;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.Precondition;
import org.snr.onos.planning.Advice;
import org.snr.onos.planning.Placer;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.topology.View;
import org.snr.placement.Search;

/**
 * Looks for clearly better workers whenever the network or a job's measured rates have changed, and moves to them where the order asks for that
 * and the gain has lasted for its hold-down. It searches in the background, for at most a tenth of the time.
 */
public final class DriftWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DriftWatch.class);
    private static final long REST_FACTOR = 9;
    private static final long LEAST_REST_MS = 100;

    private final PlacementStore store;
    private final ControllerClock clock;
    private final ExecutorService background;
    private final Placer placer;
    private final RateWatch rates;
    private final BiConsumer<NamedPlacement, Advice> advised;
    /** Since when each placement has been worth moving. Only the one background task touches it. */
    private final Map<String, Long> worthMovingSinceMs = new HashMap<>();

    private List<Object> seen = List.of();
    private boolean changed;
    private volatile boolean holding;
    private volatile long restUntilMs = Long.MIN_VALUE;
    private Future<?> check;

    /** @param advised hears each result, on the background thread */
    public DriftWatch(
            PlacementStore store,
            ControllerClock clock,
            ExecutorService background,
            Placer placer,
            BiConsumer<NamedPlacement, Advice> advised) {
        this.store = store;
        this.clock = clock;
        this.background = background;
        this.placer = placer;
        this.advised = advised;
        rates = new RateWatch(store, background);
    }

    public void saw(View view, List<NamedPlacement> placements) {
        List<Object> now = List.of(
                view.network().nodes(),
                view.network().links(),
                view.loads(),
                placements.stream()
                        .map(placement -> List.of(placement.name(), placement.revision(), placement.told()))
                        .collect(Collectors.toList()));
        changed |= !now.equals(seen);
        seen = now;
    }

    public void checkIfDue(long nowMs) {
        rates.measureIfDue(nowMs);
        changed |= rates.takeNews();
        if ((changed || holding) && nowMs >= restUntilMs && (check == null || check.isDone())) {
            changed = false;
            check = background.submit(this::checkAll);
        }
    }

    private void checkAll() {
        long start = clock.nowMs();
        long startNanos = System.nanoTime();
        Map<String, Long> before = new HashMap<>(worthMovingSinceMs);
        worthMovingSinceMs.clear();
        for (NamedPlacement placement : store.all()) {
            if (placement.isRunning() && !placement.isBusy() && placer.canRebalance(placement)) {
                check(placement, before.getOrDefault(placement.name(), start));
            }
        }
        holding = !worthMovingSinceMs.isEmpty();
        long workedMs = (System.nanoTime() - startNanos) / 1_000_000;
        restUntilMs = clock.nowMs() + Math.max(LEAST_REST_MS, REST_FACTOR * workedMs);
    }

    private void check(NamedPlacement placement, long sinceMs) {
        String name = placement.name();
        Advice advice = advise(placement);
        Optional<Drift> drift = advice.drift;
        advised.accept(placement, advice);
        Order order = placement.plan().order();
        if (drift.isEmpty()
                || order.autoRebalanceGain().isEmpty()
                || drift.get().gainPercent().orElse(100) / 100.0
                        < order.autoRebalanceGain().get()) {
            return;
        }
        if (clock.nowMs() - sinceMs < order.holdDown().toMillis()) {
            worthMovingSinceMs.put(name, sinceMs);
            return;
        }
        try {
            LOG.info("Rebalancing {}: {}", name, drift.get());
            placer.rebalance(name, Precondition.NONE, false, new Search());
        } catch (RuntimeException e) {
            LOG.warn("{} could not be rebalanced, and its hold-down starts again: {}", name, e.getMessage());
            worthMovingSinceMs.put(name, clock.nowMs());
        }
    }

    private Advice advise(NamedPlacement placement) {
        try {
            return placer.advise(placement);
        } catch (RuntimeException e) {
            LOG.debug("No other placement can be advised for {}: {}", placement.name(), e.getMessage());
            return Advice.NONE;
        }
    }

    @Override
    public void close() {
        rates.close();
        if (check != null) {
            check.cancel(true);
        }
    }
}
