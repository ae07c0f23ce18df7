package org.snr.onos.control;

import static org.onlab.util.Tools.groupedThreads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.onlab.metrics.MetricsService;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.Event;
import org.onosproject.event.EventListener;
import org.onosproject.event.ListenerService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.group.GroupService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.service.StorageService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.ControllerClock;
import org.snr.onos.PlacementEvent;
import org.snr.onos.capacity.CapacityReader;
import org.snr.onos.config.Configuration;
import org.snr.onos.measure.AddressChecker;
import org.snr.onos.measure.DelayMeter;
import org.snr.onos.measure.LoadMeter;
import org.snr.onos.measure.Readings;
import org.snr.onos.planning.Placer;
import org.snr.onos.reconcile.Leader;
import org.snr.onos.reconcile.Meters;
import org.snr.onos.reconcile.Reconciler;
import org.snr.onos.reconcile.ReconcilerThread;
import org.snr.onos.repair.Repair;
import org.snr.onos.steering.Auditor;
import org.snr.onos.steering.Groups;
import org.snr.onos.steering.Installer;
import org.snr.onos.steering.OffRouteFilter;
import org.snr.onos.steering.Overrides;
import org.snr.onos.steering.Steering;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.topology.NetworkReader;
import org.snr.placement.planner.Planner;

/** Makes and joins the parts that every node has while the app is active, and closes them in the opposite order. */
final class Assembly implements AutoCloseable {
    static final String APP_NAME = "org.snr";
    private static final Logger LOG = LoggerFactory.getLogger(Assembly.class);

    final Configuration config;
    final PlacementStore store;
    final CapacityReader reader;
    final Leader leader;
    final Placer placer;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Assembly(
            ServiceDirectory services,
            ControllerClock clock,
            Supplier<Planner> planner,
            Consumer<PlacementEvent> events) {
        long startedAtMs = clock.nowMs();
        ReconcilerThread loop = new ReconcilerThread(clock);
        CoreService core = services.get(CoreService.class);
        StorageService storage = services.get(StorageService.class);
        PacketService packets = services.get(PacketService.class);
        FlowRuleService flows = services.get(FlowRuleService.class);
        DeviceService devices = services.get(DeviceService.class);
        ApplicationId app = core.registerApplication(APP_NAME);
        // Its tasks are bounded by their owners: one audit, one drift check, and one notice for each placement.
        ExecutorService background = Executors.newCachedThreadPool(groupedThreads("onos/snr", "background-%d", LOG));
        keep(background::shutdownNow);
        try {
            config = keep(new Configuration(services.get(NetworkConfigRegistry.class), app, loop::networkChanged));
            store = keep(new PlacementStore(storage, loop, events));
            store.refresh();
            Readings readings = keep(new Readings(storage, clock, loop::networkChanged));
            LoadMeter loads = keep(new LoadMeter(services, app, readings));
            keep(new DelayMeter(services, app, readings, config::settings));
            reader = new CapacityReader(new NetworkReader(services, config, readings, loads), readings);
            keep(new AddressChecker(
                    packets,
                    services.get(MastershipService.class),
                    readings,
                    config::settings,
                    () -> reader.learntAddresses(store.all())));
            keep(new OffRouteFilter(packets, store::all));
            Meters meters = keep(new Meters(services.get(MetricsService.class), store::all));
            leader = new Leader(
                    services.get(LeadershipService.class),
                    services.get(ClusterCommunicationService.class),
                    services.get(ClusterService.class).getLocalNode().id(),
                    loop,
                    store);
            placer = new Placer(store, reader, config, planner, meters.planning, leader::admit);
            watch(services, app, loop);
            leader.start(() -> {
                Steering steering = new Steering(
                        new Installer(
                                flows,
                                new Groups(services.get(GroupService.class), app, background, loop::wake),
                                devices,
                                app,
                                clock,
                                loop::wake),
                        new Auditor(flows, devices, app, background, loop),
                        new Overrides(core));
                return new Reconciler(
                        store,
                        reader,
                        config::settings,
                        steering,
                        new Repair(startedAtMs),
                        placer,
                        meters,
                        loop,
                        background);
            });
            keep(leader);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** ONOS's events only wake the reconciler; nothing else happens on ONOS's event threads. */
    private void watch(ServiceDirectory services, ApplicationId app, ReconcilerThread loop) {
        listen(services.get(LinkService.class), event -> loop.networkChanged());
        listen(services.get(TopologyService.class), event -> loop.networkChanged());
        listen(services.get(HostService.class), event -> loop.networkChanged());
        listen(services.get(DeviceService.class), event -> {
            if (event.type() == DeviceEvent.Type.DEVICE_ADDED
                    || event.type() == DeviceEvent.Type.DEVICE_AVAILABILITY_CHANGED) {
                leader.switchConnected(event.subject().id());
            }
            if (event.type() != DeviceEvent.Type.PORT_STATS_UPDATED) {
                loop.networkChanged();
            }
        });
        listen(services.get(FlowRuleService.class), event -> {
            FlowRule rule = event.subject();
            if (rule.appId() == app.id()
                    ? event.type() == FlowRuleEvent.Type.RULE_REMOVED
                    : event.type() != FlowRuleEvent.Type.RULE_UPDATED
                            && Overrides.outranks(rule, config.settings().priority())) {
                leader.rulesChanged(rule.deviceId());
            }
        });
    }

    private <E extends Event<?, ?>, L extends EventListener<E>> void listen(ListenerService<E, L> service, L listener) {
        service.addListener(listener);
        keep(() -> service.removeListener(listener));
    }

    private <T extends AutoCloseable> T keep(T part) {
        opened.push(part);
        return part;
    }

    @Override
    public void close() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the app did not stop cleanly", e);
            }
        }
    }
}
