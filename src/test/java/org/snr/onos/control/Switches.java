package org.snr.onos.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.Ethernet;
import org.onosproject.core.GroupId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.CompletedBatchOperation;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleProvider;
import org.onosproject.net.flow.FlowRuleProviderRegistry;
import org.onosproject.net.flow.FlowRuleProviderService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.instructions.Instructions.GroupInstruction;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEvent;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchOperation;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchRequest;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.provider.ProviderId;
import org.onosproject.store.trivial.SimpleFlowRuleStore;
import org.snr.onos.Endpoint;

/** Flow tables behind ONOS's provider interface. Each switch answers after its own random delay. */
@SuppressWarnings("deprecation") // Providers still get their batches in the old types.
final class Switches implements FlowRuleProvider, AutoCloseable {
    /** Switches that answer every addition with an error. */
    final Set<DeviceId> refusing = ConcurrentHashMap.newKeySet();
    /** Switches that do as they are told, but whose barriers never come. */
    final Set<DeviceId> mute = ConcurrentHashMap.newKeySet();

    final AtomicInteger operations = new AtomicInteger();
    /** Runs after every single change of a table. */
    volatile Runnable onChange = () -> {};

    private final Map<DeviceId, Set<FlowRule>> tables = new HashMap<>();
    private final Map<DeviceId, Long> busyUntilNanos = new HashMap<>();
    private final Map<ConnectPoint, ConnectPoint> cables;
    private final Fabric fabric;
    private final GroupTables groups;
    private final Random random = new Random(1);
    private final ScheduledThreadPoolExecutor channel =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());
    private final FlowRuleProviderService core;

    Switches(FlowRuleProviderRegistry registry, Fabric fabric, GroupTables groups) {
        cables = fabric.cables;
        this.fabric = fabric;
        this.groups = groups;
        groups.onDelete = (device, id) -> allRules().stream()
                .filter(rule -> rule.deviceId().equals(device) && groupOf(rule).equals(Optional.of(id)))
                .forEach(rule -> change(rule, false));
        core = registry.register(this);
    }

    @Override
    public ProviderId id() {
        return Fabric.PROVIDER;
    }

    private synchronized void later(DeviceId device, Runnable work) {
        long now = System.nanoTime();
        long at = Math.max(now + random.nextInt(2_000_000), busyUntilNanos.getOrDefault(device, now) + 100_000);
        busyUntilNanos.put(device, at);
        channel.schedule(work, at - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void executeBatch(FlowRuleBatchOperation batch) {
        DeviceId device = batch.deviceId();
        later(device, () -> {
            Set<FlowRule> refused = new HashSet<>();
            for (FlowRuleBatchEntry entry : batch.getOperations()) {
                if (entry.operator() != FlowRuleBatchEntry.FlowRuleOperation.REMOVE
                        && (refusing.contains(device) || lacksGroup(entry.target()))) {
                    refused.add(entry.target());
                } else {
                    change(entry.target(), entry.operator() != FlowRuleBatchEntry.FlowRuleOperation.REMOVE);
                }
            }
            if (!mute.contains(device)) {
                core.batchOperationCompleted(
                        batch.id(), new CompletedBatchOperation(refused.isEmpty(), refused, device));
            }
        });
    }

    static Optional<GroupId> groupOf(FlowRule rule) {
        return rule.treatment().allInstructions().stream()
                .filter(GroupInstruction.class::isInstance)
                .map(action -> ((GroupInstruction) action).groupId())
                .findFirst();
    }

    private boolean lacksGroup(FlowRule rule) {
        return groupOf(rule)
                .filter(id -> !groups.table(rule.deviceId()).containsKey(id))
                .isPresent();
    }

    private void change(FlowRule rule, boolean add) {
        if (add && lacksGroup(rule)) {
            return;
        }
        operations.incrementAndGet();
        synchronized (this) {
            Set<FlowRule> table = tables.computeIfAbsent(rule.deviceId(), device -> new HashSet<>());
            table.remove(rule);
            if (add) {
                table.add(new DefaultFlowRule(rule));
            }
            onChange.run();
        }
        if (!add) {
            core.flowRemoved(new DefaultFlowEntry(rule));
        }
    }

    @Override
    public void applyFlowRule(FlowRule... rules) {
        for (FlowRule rule : rules) {
            FlowRule plain = new DefaultFlowRule(rule);
            later(rule.deviceId(), () -> change(plain, true));
        }
    }

    @Override
    public void removeFlowRule(FlowRule... rules) {
        for (FlowRule rule : rules) {
            FlowRule plain = new DefaultFlowRule(rule);
            later(rule.deviceId(), () -> change(plain, false));
        }
    }

    /** Reports a switch's table, as a real provider does every 5 s. */
    void poll(DeviceId device) {
        later(
                device,
                () -> core.pushFlowMetrics(
                        device,
                        allRules().stream()
                                .filter(rule -> rule.deviceId().equals(device))
                                .map(DefaultFlowEntry::new)
                                .collect(Collectors.toList())));
    }

    synchronized void wipe(DeviceId device) {
        tables.remove(device);
        groups.table(device).clear();
    }

    boolean isIdle() {
        return channel.getQueue().isEmpty();
    }

    /** The app's own. */
    List<FlowRule> rules() {
        return allRules().stream()
                .filter(rule -> rule.appId() == Controller.APP.id())
                .collect(Collectors.toList());
    }

    synchronized List<FlowRule> allRules() {
        return tables.values().stream().flatMap(Set::stream).collect(Collectors.toList());
    }

    /** Follows an IPv4 packet through the tables. */
    Trace trace(Endpoint from, Endpoint to) {
        return trace(from, to, from.location());
    }

    /** The same for a packet that comes in by this port. */
    Trace trace(Endpoint from, Endpoint to, ConnectPoint entry) {
        return trace(from, to, entry, fabric::isUp);
    }

    /** The same if only these ports were up. */
    synchronized Trace trace(Endpoint from, Endpoint to, ConnectPoint entry, Predicate<ConnectPoint> isUp) {
        Trace trace = new Trace();
        ConnectPoint at = entry;
        Set<ConnectPoint> visited = new HashSet<>();
        while (visited.add(at)) {
            FlowRule rule = match(from, to, at);
            if (rule == null) {
                return trace.ending("no rule");
            }
            trace.rules.add(rule);
            ConnectPoint out = exits(rule, at).stream()
                    .filter(exit -> groupOf(rule).isEmpty() || isUp.test(exit))
                    .findFirst()
                    .orElse(null);
            if (out == null || !cables.containsKey(out)) {
                return trace.ending(out == null ? "dropped" : out.equals(to.location()) ? "delivered" : "misdelivered");
            }
            at = cables.get(out);
            trace.links.add(out + "-" + at);
        }
        return trace.ending("loop");
    }

    /** All the rules and links that a packet can meet, whichever ports are down. It ends in "loop" if it can go round. */
    synchronized Trace everyWay(Endpoint from, Endpoint to) {
        Trace trace = new Trace().ending("");
        explore(from, to, List.of(from.location()), trace);
        return trace;
    }

    private void explore(Endpoint from, Endpoint to, List<ConnectPoint> entries, Trace trace) {
        FlowRule rule = match(from, to, entries.getLast());
        if (rule != null) {
            trace.rules.add(rule);
            for (ConnectPoint out : exits(rule, entries.getLast())) {
                ConnectPoint next = cables.get(out);
                if (next != null && entries.contains(next)) {
                    trace.end = "loop";
                } else if (next != null) {
                    trace.links.add(out + "-" + next);
                    explore(
                            from,
                            to,
                            Stream.concat(entries.stream(), Stream.of(next)).toList(),
                            trace);
                }
            }
        }
    }

    private FlowRule match(Endpoint from, Endpoint to, ConnectPoint at) {
        TrafficSelector packet = DefaultTrafficSelector.builder()
                .matchInPort(at.port())
                .matchEthSrc(from.host().mac())
                .matchEthDst(to.host().mac())
                .matchVlanId(from.host().vlanId())
                .matchEthType(Ethernet.TYPE_IPV4)
                .matchIPSrc(from.ip().toIpPrefix())
                .matchIPDst(to.ip().toIpPrefix())
                .build();
        return tables.getOrDefault(at.deviceId(), Set.of()).stream()
                .filter(candidate ->
                        packet.criteria().containsAll(candidate.selector().criteria()))
                .max(Comparator.comparingInt(FlowRule::priority))
                .orElse(null);
    }

    /** In the order of preference. A packet goes back to its own port only if that is asked for by name. */
    private List<ConnectPoint> exits(FlowRule rule, ConnectPoint entry) {
        return groupOf(rule)
                .map(id -> Stream.ofNullable(groups.table(rule.deviceId()).get(id))
                        .flatMap(group -> group.buckets().buckets().stream())
                        .map(GroupBucket::treatment))
                .orElseGet(() -> Stream.of(rule.treatment()))
                .flatMap(actions -> actions.allInstructions().stream())
                .filter(OutputInstruction.class::isInstance)
                .map(action -> ((OutputInstruction) action).port())
                .filter(port -> !port.equals(entry.port()))
                .map(port -> port.equals(PortNumber.IN_PORT) ? entry : new ConnectPoint(entry.deviceId(), port))
                .toList();
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }

    /** Where a packet went. */
    static final class Trace {
        final List<String> links = new ArrayList<>();
        final List<FlowRule> rules = new ArrayList<>();
        String end;

        Trace ending(String how) {
            end = how;
            return this;
        }
    }

    /** ONOS's test store skips a repeated addition and renumbers batches; its real store does neither. */
    public static final class Store extends SimpleFlowRuleStore {
        @Override
        public void storeBatch(FlowRuleBatchOperation batch) {
            for (FlowRuleBatchEntry entry : batch.getOperations()) {
                if (entry.operator() == FlowRuleBatchEntry.FlowRuleOperation.REMOVE) {
                    deleteFlowRule(entry.target());
                } else {
                    removeFlowRule(new DefaultFlowEntry(entry.target()));
                    storeFlowRule(entry.target());
                }
            }
            notifyDelegate(FlowRuleBatchEvent.requested(
                    new FlowRuleBatchRequest(batch.id(), new HashSet<>(batch.getOperations())), batch.deviceId()));
        }
    }
}
