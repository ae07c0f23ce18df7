package org.snr.onos.control;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.group.GroupService;
import org.onosproject.store.service.StorageService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.snr.onos.NamedPlacement;
import org.snr.onos.steering.Rules;
import org.snr.onos.steering.Steering;
import org.snr.onos.store.PlacementStore;

/**
 * Covers the seconds in which a restarted controller takes switches but has not started the app yet.
 *
 * <p>ONOS's flow store is empty then, and its first poll of a switch, a second after it connects, deletes every rule that
 * the store lacks. This component needs only the flow and group services and what they need themselves, so it starts
 * with them, and gives each switch its stored rules as it connects. The reconciler takes over from there.
 */
@Component(immediate = true, service = Restorer.class)
public class Restorer {
    @Reference
    protected CoreService core;

    @Reference
    protected StorageService storage;

    @Reference
    protected MastershipService mastership;

    @Reference
    protected DeviceService devices;

    @Reference
    protected FlowRuleService flows;

    @Reference
    protected GroupService groups;

    private final DeviceListener listener = event -> {
        if (event.type() == DeviceEvent.Type.DEVICE_ADDED
                || event.type() == DeviceEvent.Type.DEVICE_AVAILABILITY_CHANGED) {
            restore(event.subject().id());
        }
    };
    private volatile Map<DeviceId, List<FlowRule>> stored = Map.of();
    private ApplicationId app;

    @Activate
    public void activate() {
        app = core.registerApplication(Assembly.APP_NAME);
        try (PlacementStore store = new PlacementStore(storage, Runnable::run, event -> {})) {
            store.refresh();
            List<NamedPlacement> steered =
                    store.all().stream().filter(NamedPlacement::isSteered).collect(Collectors.toList());
            // All have one priority, except while the setting changes; the rules of either one are whole.
            Rules rules = new Rules(
                    app,
                    steered.stream().mapToInt(NamedPlacement::priority).max().orElse(0));
            stored = Steering.paths(steered).values().stream()
                    .flatMap(path -> Stream.concat(rules.of(path, groups).stream(), rules.guardsOf(path).stream()))
                    .collect(Collectors.groupingBy(FlowRule::deviceId));
        }
        if (!stored.isEmpty()) {
            devices.addListener(listener);
            stored.keySet().forEach(this::restore);
        }
    }

    /** Where the flow store has rules of the app, a running node of the cluster is in charge of them. */
    private void restore(DeviceId device) {
        List<FlowRule> rules = stored.get(device);
        if (rules != null
                && devices.isAvailable(device)
                && mastership.isLocalMaster(device)
                && StreamSupport.stream(flows.getFlowEntries(device).spliterator(), false)
                        .noneMatch(entry -> entry.appId() == app.id())) {
            flows.applyFlowRules(rules.toArray(FlowRule[]::new));
        }
    }

    /** Also called once the app runs. */
    @Deactivate
    public synchronized void deactivate() {
        if (!stored.isEmpty()) {
            stored = Map.of();
            devices.removeListener(listener);
        }
    }
}
