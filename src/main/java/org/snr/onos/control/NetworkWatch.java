package org.snr.onos.control;

import org.onosproject.event.Event;
import org.onosproject.event.EventListener;
import org.onosproject.event.ListenerService;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.topology.TopologyService;
import org.snr.onos.steering.Overrides;

/** Turns ONOS's events into wake-ups for the reconciler. It does nothing else on ONOS's event threads. */
final class NetworkWatch {
    private final Context context;

    private NetworkWatch(Context context) {
        this.context = context;
    }

    /** Listens until the context is closed. */
    static void start(Context context, Leader leader) {
        NetworkWatch watch = new NetworkWatch(context);
        watch.listen(context.services.get(LinkService.class), event -> context.networkChanged());
        watch.listen(context.services.get(TopologyService.class), event -> context.networkChanged());
        watch.listen(context.services.get(HostService.class), event -> context.networkChanged());
        watch.listen(context.services.get(DeviceService.class), event -> {
            if (event.type() == DeviceEvent.Type.DEVICE_ADDED
                    || event.type() == DeviceEvent.Type.DEVICE_AVAILABILITY_CHANGED) {
                leader.switchConnected(event.subject().id());
            }
            if (event.type() != DeviceEvent.Type.PORT_STATS_UPDATED) {
                context.networkChanged();
            }
        });
        watch.listen(context.services.get(FlowRuleService.class), event -> {
            FlowRule rule = event.subject();
            boolean removed = event.type() == FlowRuleEvent.Type.RULE_REMOVED;
            if (rule.appId() == context.app.id()
                    ? removed
                    : event.type() != FlowRuleEvent.Type.RULE_UPDATED
                            && Overrides.outranks(
                                    rule, context.config.settings().priority())) {
                leader.rulesChanged(rule.deviceId());
            }
        });
    }

    private <E extends Event<?, ?>, L extends EventListener<E>> void listen(ListenerService<E, L> service, L listener) {
        service.addListener(listener);
        context.keep(() -> service.removeListener(listener));
    }
}
