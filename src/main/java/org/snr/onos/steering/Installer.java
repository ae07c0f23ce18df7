package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instructions.GroupInstruction;
import org.onosproject.net.group.Group;
import org.snr.onos.ControllerClock;
import org.snr.onos.config.Settings;

/**
 * Brings the switches to hold the rules of the wanted paths, and no other rule of the app.
 *
 * <p>It never waits: {@link #advance} sends what can be sent now, one batch a switch, and each answer asks for another
 * call. So a switch that is slow to answer delays no other pair's repair. All calls come from one thread.
 */
public final class Installer {
    private static final String REFUSED = "refused a rule";

    private final FlowRuleService flows;
    private final DeviceService devices;
    private final ApplicationId app;
    private final ControllerClock clock;
    private final Runnable onAnswer;
    private final Groups groups;
    private final Map<HostPair, Chain> chains = new HashMap<>();
    private final Map<Chain, HostPair> busy = new LinkedHashMap<>();
    private final Set<Batch> unanswered = new HashSet<>();
    private final Queue<Runnable> answers = new ConcurrentLinkedQueue<>();
    private Rules rules;

    public Installer(
            FlowRuleService flows,
            Groups groups,
            DeviceService devices,
            ApplicationId app,
            ControllerClock clock,
            Runnable onAnswer) {
        this.groups = groups;
        this.clock = clock;
        this.flows = flows;
        this.devices = devices;
        this.app = app;
        this.onAnswer = onAnswer;
    }

    /**
     * Replaces the whole set of wanted paths.
     *
     * @param urgent the pairs whose present route has failed
     */
    public void want(Map<HostPair, Path> paths, Set<HostPair> urgent, int priority) {
        boolean reranked = rules == null || rules.priority() != priority;
        if (reranked) {
            rules = new Rules(app, priority);
        }
        chains.forEach((pair, chain) -> {
            if (chain.path != null && !paths.containsKey(pair)) {
                touch(pair).want(null, List.of(), List.of(), false);
            }
        });
        paths.forEach((pair, path) -> {
            Chain chain = chains.get(pair);
            if (chain == null || reranked || !path.equals(chain.path)) {
                touch(pair).want(path, rules.hopsOf(path), rules.guardsOf(path), urgent.contains(pair));
            }
        });
        groups.want(chains.values().stream().flatMap(Chain::groups).collect(Collectors.toList()));
    }

    private Chain touch(HostPair pair) {
        Chain chain = chains.computeIfAbsent(pair, key -> new Chain());
        busy.put(chain, pair);
        return chain;
    }

    /** Takes in the switches' answers and sends the next rules. */
    public void advance(Settings settings) {
        for (Runnable answer = answers.poll(); answer != null; answer = answers.poll()) {
            answer.run();
        }
        long now = clock.nowMs();
        long timeoutMs = settings.confirmTimeout().toMillis();
        for (Batch batch : new ArrayList<>(unanswered)) {
            if (now - batch.sentAtMs > timeoutMs) {
                batch.settle("did not confirm its rules within " + timeoutMs + " ms");
            }
        }
        if (groups.takeChanges()) {
            chains.forEach((pair, chain) -> {
                if (chain.groupsChanged()) {
                    busy.put(chain, pair);
                }
            });
        }
        Map<DeviceId, Boolean> connected = new HashMap<>();
        Predicate<DeviceId> available = device -> connected.computeIfAbsent(device, devices::isAvailable);
        Step step = new Step();
        long drainMs = settings.drainTime().toMillis();
        busy.entrySet().removeIf(entry -> {
            boolean settled = entry.getKey().advance(step, available, now, drainMs);
            if (settled && entry.getKey().path == null) {
                chains.remove(entry.getValue());
            }
            return settled;
        });
        step.additions.values().forEach(Batch::send);
        step.spares.values().forEach(Batch::send);
        step.removals.values().forEach(Batch::send);
        groups.advance(now, chains.isEmpty(), this::isInUse);
    }

    private boolean isInUse(Group group) {
        TrafficTreatment actions =
                DefaultTrafficTreatment.builder().group(group.id()).build();
        return busy.keySet().stream()
                .flatMap(chain -> chain.slots.values().stream())
                .anyMatch(slot -> slot.rule.deviceId().equals(group.deviceId()) && slot.mayHold.contains(actions));
    }

    /** Whether the switches have confirmed a way round this link for the pair. */
    boolean protects(HostPair pair, String link) {
        return chains.containsKey(pair) && chains.get(pair).protects(link);
    }

    void close() {
        groups.close();
    }

    public boolean isIdle() {
        return busy.isEmpty();
    }

    /** Whether the switches have confirmed all rules of these pairs. */
    public boolean areConfirmed(Collection<HostPair> pairs) {
        return busy.isEmpty() || pairs.stream().map(chains::get).allMatch(chain -> chain != null && chain.isWhole());
    }

    /** Whether nothing is left to wait for: each of these pairs has all its rules and guards, or has failed. */
    public boolean areSettled(Collection<HostPair> pairs) {
        return busy.isEmpty()
                || pairs.stream()
                        .map(chains::get)
                        .allMatch(chain -> chain == null || chain.isGuarded() || chain.failure() != null);
    }

    /** Whether those of these pairs that are no longer wanted have no rule left. */
    public boolean areCleared(Collection<HostPair> pairs) {
        return pairs.stream().map(chains::get).allMatch(chain -> chain == null || chain.path != null);
    }

    /** Why a rule of one of these pairs is not in place. */
    public Optional<SwitchFault> failure(Collection<HostPair> pairs) {
        return busy.entrySet().stream()
                .filter(entry -> entry.getKey().failure() != null && pairs.contains(entry.getValue()))
                .map(entry -> entry.getKey().failure())
                .findFirst();
    }

    /** Sends a switch its rules again, because it may have lost them while it was away. */
    public void distrust(DeviceId device) {
        long now = clock.nowMs();
        unanswered.removeIf(batch -> batch.device.equals(device));
        chains.forEach((pair, chain) -> {
            if (chain.guardsAt(device)) {
                busy.put(chain, pair);
            }
        });
        chains.forEach((pair, chain) -> chain.slots.values().stream()
                .filter(slot -> slot.rule.deviceId().equals(device))
                .forEach(slot -> {
                    slot.reset(now);
                    busy.put(chain, pair);
                }));
    }

    /**
     * Compares what ONOS has stored for a switch with what should be there: rules that somebody deleted or changed are
     * sent again, and strays are removed.
     *
     * @param readAtMs when the reading began; whatever has changed since is left for the next audit
     */
    public void audit(Map<DeviceId, List<FlowEntry>> stored, long readAtMs) {
        Set<FlowRule> seen = new HashSet<>();
        stored.values()
                .forEach(entries -> entries.forEach(entry -> HostPair.of(entry).ifPresent(pair -> {
                    FlowRule rule = new DefaultFlowRule(entry);
                    seen.add(rule);
                    Slot slot =
                            chains.containsKey(pair) ? chains.get(pair).slots.get(rule) : null;
                    if (slot == null || (isSettled(slot, readAtMs) && !slot.holds(rule))) {
                        touch(pair).slots.put(rule, new Slot(rule, readAtMs));
                    }
                })));
        chains.forEach((pair, chain) -> {
            if (chain.slots
                    .values()
                    .removeIf(slot -> stored.containsKey(slot.rule.deviceId())
                            && isSettled(slot, readAtMs)
                            && !seen.contains(slot.rule))) {
                busy.put(chain, pair);
            }
        });
    }

    private static boolean isSettled(Slot slot, long readAtMs) {
        return slot.confirmed && slot.changedAtMs < readAtMs;
    }

    /** The operations of one call of {@link #advance}. */
    private final class Step implements Chain.Sender {
        private final Map<DeviceId, Batch> additions = new HashMap<>();
        private final Map<DeviceId, Batch> removals = new HashMap<>();

        /** A batch fails as a whole, so these go apart from the rules that a route needs. */
        private final Map<DeviceId, Batch> spares = new HashMap<>();

        @Override
        public boolean isReady(FailoverGroup group) {
            return groups.isReady(group);
        }

        @Override
        public void add(Chain chain, Slot slot, boolean isSpare) {
            (isSpare ? spares : additions)
                    .computeIfAbsent(slot.rule.deviceId(), device -> new Batch(device, false))
                    .slots
                    .put(slot, chain);
        }

        @Override
        public void remove(Chain chain, Slot slot) {
            removals.computeIfAbsent(slot.rule.deviceId(), device -> new Batch(device, true))
                    .slots
                    .put(slot, chain);
        }
    }

    /** Operations for one switch, which its barrier confirms together. */
    private final class Batch implements FlowRuleOperationsContext {
        private final DeviceId device;
        private final boolean removes;
        private final Map<Slot, Chain> slots = new HashMap<>();
        private final long sentAtMs = clock.nowMs();

        Batch(DeviceId device, boolean removes) {
            this.device = device;
            this.removes = removes;
        }

        void send() {
            FlowRuleOperations.Builder operations = FlowRuleOperations.builder();
            slots.keySet().stream().map(slot -> slot.rule).forEach(removes ? operations::remove : operations::add);
            unanswered.add(this);
            flows.apply(operations.build(this));
        }

        @Override
        public void onSuccess(FlowRuleOperations operations) {
            answer(null);
        }

        @Override
        public void onError(FlowRuleOperations operations) {
            answer(REFUSED);
        }

        private void answer(String failure) {
            answers.add(() -> settle(failure));
            onAnswer.run();
        }

        void settle(String failure) {
            if (!unanswered.remove(this)) {
                return;
            }
            long now = clock.nowMs();
            slots.forEach((slot, chain) -> {
                if (REFUSED.equals(failure)
                        && !removes
                        && slot.rule.treatment().allInstructions().stream()
                                .anyMatch(GroupInstruction.class::isInstance)) {
                    // The switch has probably restarted without its groups, and needs the plain rule at once.
                    groups.distrust(device);
                    slot.reset(now);
                } else if (failure != null) {
                    slot.fail(new SwitchFault(device, failure), now);
                } else if (removes) {
                    slot.reset(now);
                    chain.slots.remove(slot.rule);
                } else {
                    slot.confirm(now);
                }
            });
        }
    }
}
