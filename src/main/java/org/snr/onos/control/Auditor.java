package org.snr.onos.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRuleService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.steering.Installer;

/**
 * Reads the app's rules from ONOS's flow store for {@link Installer#audit}. In a cluster that asks other nodes, which
 * may be dead, so the reading is done off the reconciler's thread.
 */
final class Auditor {
    private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);
    /** Another node's switches send no events here, so all are read this often. */
    private static final long PERIOD_MS = 5_000;

    private final FlowRuleService flows;
    private final DeviceService devices;
    private final short app;
    private final Executor background;
    private final Loop loop;
    private final Set<DeviceId> suspects = ConcurrentHashMap.newKeySet();
    private boolean reading;
    private long allDueAtMs = Installer.nowMs();

    Auditor(FlowRuleService flows, DeviceService devices, ApplicationId app, Executor background, Loop loop) {
        this.flows = flows;
        this.devices = devices;
        this.app = app.id();
        this.background = background;
        this.loop = loop;
    }

    /** Asks, from any thread, for a switch to be read soon. */
    void suspect(DeviceId device) {
        suspects.add(device);
        loop.wake();
    }

    void auditIfDue(Installer installer) {
        long now = Installer.nowMs();
        if (now >= allDueAtMs) {
            allDueAtMs = now + PERIOD_MS;
            devices.getAvailableDevices().forEach(device -> suspects.add(device.id()));
        }
        if (reading || suspects.isEmpty()) {
            return;
        }
        reading = true;
        List<DeviceId> chosen = new ArrayList<>(suspects);
        chosen.forEach(suspects::remove);
        CompletableFuture.supplyAsync(() -> read(chosen), background)
                .thenAcceptAsync(
                        stored -> {
                            reading = false;
                            installer.audit(stored, now);
                        },
                        loop);
    }

    private Map<DeviceId, List<FlowEntry>> read(List<DeviceId> chosen) {
        Map<DeviceId, List<FlowEntry>> stored = new HashMap<>();
        for (DeviceId device : chosen) {
            try {
                if (devices.isAvailable(device)) {
                    List<FlowEntry> own = new ArrayList<>();
                    flows.getFlowEntries(device).forEach(entry -> {
                        if (entry.appId() == app
                                && entry.state() != FlowEntry.FlowEntryState.PENDING_REMOVE
                                && entry.state() != FlowEntry.FlowEntryState.REMOVED) {
                            own.add(entry);
                        }
                    });
                    stored.put(device, own);
                }
            } catch (RuntimeException e) {
                LOG.debug("The rules of {} cannot be read now: {}", device, e.toString());
            }
        }
        return stored;
    }
}
