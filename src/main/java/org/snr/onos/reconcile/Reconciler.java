package org.snr.onos.reconcile;

import static org.snr.onos.NamedPlacement.State.REMOVING;
import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.FAILED;
import static org.snr.onos.RefusedException.Reason.UNAVAILABLE;
import static org.snr.onos.RefusedException.Reason.UNKNOWN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent;
import org.snr.onos.Precondition;
import org.snr.onos.RefusedException;
import org.snr.onos.Removal;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.CapacityReader;
import org.snr.onos.config.Settings;
import org.snr.onos.planning.Advice;
import org.snr.onos.planning.Placer;
import org.snr.onos.repair.DriftWatch;
import org.snr.onos.repair.Repair;
import org.snr.onos.steering.Steering;
import org.snr.onos.steering.SwitchFault;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.topology.View;
import org.snr.view.Text;

/**
 * Makes the switches and the clusters match the stored placements, for as long as this node leads.
 *
 * <p>Each {@link #pass} compares what is wanted with what is there and takes the next step, without asking what caused
 * the difference. So a first install, a repair, a restart and a change of leader are the same code. Rules go out before
 * anything is stored, because packets are waiting for them and nobody is waiting for the store.
 */
public final class Reconciler implements AutoCloseable {
    private static final long REVIEW_MS = 1_000;
    private static final long BUSY_MS = 25;

    /** The longest wait for a switch that a change does not need: one that it leaves, or one that only guards a border. */
    private static final long COURTESY_MS = 1_000;

    private final PlacementStore store;
    private final CapacityReader reader;
    private final ReconcilerThread loop;
    private final Meters meters;
    private final Supplier<Settings> configured;
    final Steering steering;

    private final Repair repair;
    private final Notifier notifier;
    private final DriftWatch drift;
    private final EngineWatch engines;

    private final Map<String, NamedPlacement> wanted = new TreeMap<>();
    private final Queue<PendingChange> waiting = new ArrayDeque<>();
    private final Map<String, Reroute> rerouting = new HashMap<>();
    private final Map<String, Long> removingSinceMs = new HashMap<>();
    private PendingChange admitting;
    private Repair.Round round;
    private boolean replanned = true;
    private long reviewAtMs = Long.MIN_VALUE;

    public Reconciler(
            PlacementStore store,
            CapacityReader reader,
            Supplier<Settings> configured,
            Steering steering,
            Repair repair,
            Placer placer,
            Meters meters,
            ReconcilerThread loop,
            ExecutorService background) {
        this.store = store;
        this.reader = reader;
        this.configured = configured;
        this.steering = steering;
        this.repair = repair;
        this.meters = meters;
        this.loop = loop;
        engines = new EngineWatch(store, background, loop);
        notifier = new Notifier(store, background, loop, (name, change, failure) -> {
            replanned |= change.startsOrStops();
            if (change.startsOrStops() && failure.isEmpty()) {
                engines.started(name);
            }
            update(name, placement -> Lifecycle.told(placement, change, failure));
        });
        drift = new DriftWatch(
                store, loop.clock, background, placer, (asked, advice) -> loop.execute(() -> advised(asked, advice)));
        store.refresh();
        store.all().forEach(placement -> wanted.put(placement.name(), placement));
    }

    private void update(String name, UnaryOperator<NamedPlacement> change) {
        wanted.computeIfPresent(name, (key, placement) -> change.apply(placement));
    }

    private void advised(NamedPlacement asked, Advice advice) {
        if (wanted.containsKey(asked.name())
                && wanted.get(asked.name()).revision().equals(asked.revision())) {
            update(asked.name(), placement -> Lifecycle.advised(placement, advice.drift));
            repair.advise(asked, advice.routes);
        }
    }

    /** Answers once the placement is confirmed and stored, or rolled back. */
    void admit(PendingChange admission) {
        waiting.add(admission);
    }

    /** Stores that the placement is to go. */
    void remove(String name, Removal how, String revision) {
        if (isAdmitting(name)) {
            throw new RefusedException(CONFLICT, name + " is being placed right now; try again");
        }
        if (!wanted.containsKey(name)) {
            throw new RefusedException(UNKNOWN, "no placement is named " + name);
        }
        Precondition unchanged = found -> revision.isEmpty() || found.equals(Optional.of(revision));
        unchanged.check(name, Optional.of(wanted.get(name)));
        if (how == Removal.FORGET) {
            notifier.forget(name);
        }
        NamedPlacement removed = Lifecycle.removed(wanted.get(name), how);
        store.put(removed);
        wanted.put(name, removed);
        replanned = true;
    }

    /** Gives the most milliseconds until the next pass. */
    long pass() {
        Settings settings = configured.get();
        long now = loop.clock.nowMs();
        // A review is slower than a repair, and so never runs in the pass that a failure is waiting for.
        boolean changed = loop.takeNetworkChange() || replanned;
        boolean review = !changed && admitting == null && waiting.isEmpty() && now >= reviewAtMs;
        Set<SitePair> urgent = changed || review ? mend(settings, now, review) : Set.of();
        beginAdmission(settings, now);
        steering.steer(wanted, urgent, settings);
        if (admitting != null) {
            finishAdmission(settings, now);
        }
        for (NamedPlacement placement : new ArrayList<>(wanted.values())) {
            if (!isAdmitting(placement.name())) {
                // A reroute shows at once, and the switches' slower confirmations at the next review.
                settle(
                        changed || review
                                ? placement.withProtection(
                                        placement.protection().withLinks(steering.protectedLinks(placement)))
                                : placement,
                        settings,
                        now);
            }
        }
        store.all().forEach(notifier::tellNext);
        engines.lookIfDue(wanted.values(), now);
        steering.auditIfDue(now);
        if (!repair.isDiscovering(settings, now)) {
            drift.checkIfDue(now);
        }
        if (replanned || (admitting == null && !waiting.isEmpty())) {
            return 0;
        }
        return steering.isIdle() && reviewAtMs > now ? Math.max(BUSY_MS, reviewAtMs - now) : BUSY_MS;
    }

    private Set<SitePair> mend(Settings settings, long now, boolean review) {
        long startedAtNanos = System.nanoTime();
        replanned = false;
        if (review) {
            reviewAtMs = now + REVIEW_MS;
        }
        if (wanted.isEmpty()) {
            return Set.of();
        }
        List<NamedPlacement> placements = List.copyOf(wanted.values());
        View view = reader.view(placements);
        round = repair.run(view, reader.capacity(view, placements), placements, settings, now, review);
        round.placements.forEach(placement -> wanted.put(placement.name(), placement));
        round.rerouted.forEach((name, pairs) -> rerouting
                .computeIfAbsent(name, key -> new Reroute(startedAtNanos))
                .pairs
                .addAll(pairs));
        drift.saw(view, placements);
        return round.urgent;
    }

    private boolean isAdmitting(String name) {
        return admitting != null && admitting.proposed.name().equals(name);
    }

    private void beginAdmission(Settings settings, long now) {
        while (admitting == null && !waiting.isEmpty()) {
            PendingChange next = waiting.peek();
            next.startedAtNanos = System.nanoTime();
            next.startedAtMs = now;
            try {
                next.begin(wanted, reader, settings);
                admitting = next;
            } catch (RefusedException e) {
                next.answer.completeExceptionally(e);
            }
            waiting.remove();
        }
    }

    private void finishAdmission(Settings settings, long now) {
        String name = admitting.proposed.name();
        Steering.Pairs needed = steering.staying(name);
        Optional<SwitchFault> fault = needed.fault();
        if (fault.isEmpty()
                && !(needed.areConfirmed()
                        && (steering.of(name).areSettled() || now - admitting.startedAtMs > COURTESY_MS))) {
            return;
        }
        try {
            if (fault.isPresent()) {
                throw new RefusedException(
                        FAILED,
                        fault.get().describe(reader.view(wanted.values()).switches()::name)
                                + "; the change was rolled back");
            }
            meters.installing.update(System.nanoTime() - admitting.startedAtNanos, TimeUnit.NANOSECONDS);
            NamedPlacement installed = Lifecycle.installed(wanted.get(name)).withPriority(settings.priority());
            store.put(installed);
            wanted.put(name, installed);
            admitting.answer.complete(null);
        } catch (RefusedException e) {
            admitting.rollBack(wanted);
            meters.rollbacks.inc();
            admitting.answer.completeExceptionally(e);
        }
        if (repair.isDiscovering(settings, now)) {
            repair.planned(admitting.proposed);
        }
        rerouting.remove(name);
        admitting = null;
        replanned = true;
    }

    /** Judges one placement's health and stores what has changed. */
    private void settle(NamedPlacement placement, Settings settings, long now) {
        String name = placement.name();
        if (placement.state() == REMOVING) {
            long waitedMs = now - removingSinceMs.computeIfAbsent(name, key -> now);
            if (steering.of(name).areCleared() || waitedMs > COURTESY_MS) {
                store.delete(name);
                wanted.remove(name);
                removingSinceMs.remove(name);
                rerouting.remove(name);
                notifier.forget(name);
                return;
            }
        }
        NamedPlacement next = placement.isRunning() && !replanned ? judge(placement, settings) : placement;
        wanted.put(name, next);
        boolean underWay = next.isRunning() && rerouting.containsKey(name);
        if (!underWay && next != store.get(name).orElse(null)) {
            store.put(next);
        }
    }

    private NamedPlacement judge(NamedPlacement placement, Settings settings) {
        String name = placement.name();
        boolean confirmed = steering.of(name).areConfirmed();
        boolean undecided = round.undecided.contains(name);
        Optional<String> failure = steering.of(name).fault().map(fault -> fault.describe(round.view.switches()::name));
        NamedPlacement next = confirmed ? placement.withPriority(settings.priority()) : placement;
        if ((confirmed || failure.isPresent()) && rerouting.containsKey(name)) {
            Reroute done = rerouting.remove(name);
            meters.rerouting.update(System.nanoTime() - done.startedAtNanos, TimeUnit.NANOSECONDS);
            meters.reroutedPairs.inc(done.pairs.size());
            next = next.after(PlacementEvent.Type.REROUTED, Text.count(done.pairs.size(), "route") + " changed");
        }
        Optional<String> trouble =
                Optional.ofNullable(round.troubles.get(name)).or(() -> failure.filter(any -> !undecided));
        if (engines.failure(name).isPresent() && !next.isBusy()) {
            replanned = true;
            return Lifecycle.failed(
                    next, NamedPlacement.State.FAILED, engines.failure(name).get());
        }
        trouble = trouble.or(() -> engines.trouble(name));
        if (trouble.isPresent()) {
            return Lifecycle.degraded(next, trouble.get());
        }
        return confirmed && !undecided && !engines.isUndecided(next) ? Lifecycle.healthy(next) : next;
    }

    /** Leaves the rules as they are, for the next leader to take over. */
    @Override
    public void close() {
        steering.close();
        notifier.close();
        engines.close();
        drift.close();
        Optional.ofNullable(admitting).ifPresent(waiting::add);
        waiting.forEach(admission -> admission.answer.completeExceptionally(new RefusedException(
                UNAVAILABLE,
                "the leading controller node stepped down; snr-list tells whether the request was carried out")));
    }

    /** Routes that have changed and are not confirmed yet. */
    private static final class Reroute {
        private final long startedAtNanos;
        private final Set<SitePair> pairs = new HashSet<>();

        Reroute(long startedAtNanos) {
            this.startedAtNanos = startedAtNanos;
        }
    }
}
