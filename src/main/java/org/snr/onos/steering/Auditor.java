package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRuleService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads ONOS's flow store: the app's rules for {@link Installer#audit}, and the others' for {@link Overrides}. In a
 * cluster that asks other nodes, which may be dead, so the reading is done off the reconciler's thread.
 */
public final class Auditor {
    private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);

    /** Another node's switches send no events here, so all are read this often. */
    private static final long PERIOD_MS = 5_000;

    private final FlowRuleService flows;
    private final DeviceService devices;
    private final short app;
    private final Executor background;
    private final Executor loop;
    private final Set<DeviceId> suspects = ConcurrentHashMap.newKeySet();
    private boolean reading;
    private long allDueAtMs = Long.MIN_VALUE;
    private int lastPriority;

    public Auditor(
            FlowRuleService flows, DeviceService devices, ApplicationId app, Executor background, Executor loop) {
        this.flows = flows;
        this.devices = devices;
        this.app = app.id();
        this.background = background;
        this.loop = loop;
    }

    /** Asks, from any thread, for a switch to be read in the next audit. */
    public void suspect(DeviceId device) {
        suspects.add(device);
    }

    public void auditIfDue(Installer installer, Overrides overrides, int priority, long nowMs) {
        if (nowMs >= allDueAtMs || priority != lastPriority) {
            allDueAtMs = nowMs + PERIOD_MS;
            lastPriority = priority;
            devices.getAvailableDevices().forEach(device -> suspects.add(device.id()));
        }
        if (reading || suspects.isEmpty()) {
            return;
        }
        reading = true;
        List<DeviceId> chosen = new ArrayList<>(suspects);
        chosen.forEach(suspects::remove);
        Map<DeviceId, List<FlowEntry>> own = new HashMap<>();
        Map<DeviceId, List<FlowEntry>> outranking = new HashMap<>();
        CompletableFuture.runAsync(
                        () -> chosen.forEach(device -> read(device).ifPresent(entries -> {
                            own.put(device, those(entries, entry -> entry.appId() == app));
                            outranking.put(
                                    device,
                                    those(
                                            entries,
                                            entry -> entry.appId() != app && Overrides.outranks(entry, priority)));
                        })),
                        background)
                .whenCompleteAsync(
                        (done, error) -> {
                            reading = false;
                            installer.audit(own, nowMs);
                            outranking.forEach(overrides::saw);
                        },
                        loop);
    }

    private Optional<Iterable<FlowEntry>> read(DeviceId device) {
        try {
            return devices.isAvailable(device) ? Optional.of(flows.getFlowEntries(device)) : Optional.empty();
        } catch (RuntimeException e) {
            LOG.debug("The rules of {} cannot be read now: {}", device, e.toString());
            return Optional.empty();
        }
    }

    private static List<FlowEntry> those(Iterable<FlowEntry> entries, Predicate<FlowEntry> wanted) {
        return StreamSupport.stream(entries.spliterator(), false)
                .filter(entry -> entry.state() != FlowEntry.FlowEntryState.PENDING_REMOVE
                        && entry.state() != FlowEntry.FlowEntryState.REMOVED)
                .filter(wanted)
                .collect(Collectors.toList());
    }
}
