package org.snr.onos.measure;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.onlab.osgi.ServiceDirectory;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.device.PortStatistics;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleListener;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.instructions.Instruction;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.onos.steering.HostPair;

/** Reads, from the counters that ONOS polls anyway, what leaves each port and what each steered pair delivers. */
public final class LoadMeter implements AutoCloseable {
    /** Discovery, probes and heartbeats stay below this, and count as no load. */
    private static final double IDLE_MBPS = 0.05;

    private final DeviceService devices;
    private final FlowRuleService flows;
    private final Readings readings;
    private final short app;
    private final Map<ConnectPoint, Value> loads = new ConcurrentHashMap<>();
    private final Map<FlowRule, FlowEntry> lastPolled = new ConcurrentHashMap<>();
    /** A detour may end in a rule of its own, so a pair can have several that deliver. */
    private final Map<HostPair, Map<FlowRule, Double>> rates = new ConcurrentHashMap<>();

    private final DeviceListener deviceListener = this::portsPolled;
    private final FlowRuleListener flowListener = this::rulePolled;

    public LoadMeter(ServiceDirectory services, ApplicationId app, Readings readings) {
        devices = services.get(DeviceService.class);
        flows = services.get(FlowRuleService.class);
        this.readings = readings;
        this.app = app.id();
        devices.addListener(deviceListener);
        flows.addListener(flowListener);
    }

    /** What the port sent between the last two polls; empty if it was idle. */
    public Optional<Value> loadMbps(ConnectPoint port) {
        return Optional.ofNullable(loads.get(port));
    }

    private void portsPolled(DeviceEvent event) {
        if (event.type() != DeviceEvent.Type.PORT_STATS_UPDATED) {
            return;
        }
        for (PortStatistics delta :
                devices.getPortDeltaStatistics(event.subject().id())) {
            ConnectPoint port = new ConnectPoint(event.subject().id(), delta.portNumber());
            double load = mbps(delta.bytesSent(), delta.durationSec() + delta.durationNano() / 1e9);
            if (load > 0) {
                loads.put(port, Value.of(load, Origin.MEASURED).measuredAt(Instant.now()));
            } else {
                loads.remove(port);
            }
        }
    }

    private void rulePolled(FlowRuleEvent event) {
        FlowRule rule = event.subject();
        if (rule.appId() != app || !(rule instanceof FlowEntry) || !delivers(rule)) {
            return;
        }
        if (event.type() == FlowRuleEvent.Type.RULE_REMOVED) {
            lastPolled.remove(rule);
            report(rule, 0);
        } else if (event.type() == FlowRuleEvent.Type.RULE_ADDED || event.type() == FlowRuleEvent.Type.RULE_UPDATED) {
            FlowEntry now = (FlowEntry) rule;
            Optional<FlowEntry> before = Optional.ofNullable(lastPolled.put(rule, now));
            long bytes = now.bytes() - before.map(FlowEntry::bytes).orElse(0L);
            double seconds = ageSeconds(now) - before.map(LoadMeter::ageSeconds).orElse(0.0);
            if (seconds > 0) {
                report(rule, mbps(bytes, seconds));
            }
        }
    }

    private void report(FlowRule rule, double mbps) {
        HostPair.of(rule).ifPresent(pair -> {
            Map<FlowRule, Double> busy = rates.computeIfAbsent(pair, key -> new HashMap<>());
            busy.compute(rule, (key, old) -> mbps > 0 ? mbps : null);
            readings.reportRate(
                    pair,
                    busy.values().stream().mapToDouble(Double::doubleValue).sum());
            rates.remove(pair, Map.of());
        });
    }

    /** Only a route's last rule rewrites an IPv4 packet. */
    private static boolean delivers(FlowRule rule) {
        return rule.treatment().allInstructions().stream()
                        .anyMatch(action -> action.type() == Instruction.Type.L2MODIFICATION)
                && rule.selector().criteria().contains(Criteria.matchEthType(Ethernet.TYPE_IPV4));
    }

    private static double ageSeconds(FlowEntry entry) {
        return entry.life(TimeUnit.MILLISECONDS) / 1e3;
    }

    private static double mbps(long bytes, double seconds) {
        double rate = bytes * 8 / 1e6 / seconds;
        return seconds > 0 && rate >= IDLE_MBPS ? rate : 0;
    }

    @Override
    public void close() {
        devices.removeListener(deviceListener);
        flows.removeListener(flowListener);
    }
}
