package org.snr.onos.control;

import static org.onlab.util.Tools.groupedThreads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.onlab.metrics.MetricsService;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.packet.PacketService;
import org.onosproject.store.service.StorageService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.onos.ControllerClock;
import org.snr.onos.PlacementEvent;
import org.snr.onos.config.Configuration;
import org.snr.onos.measure.AddressChecker;
import org.snr.onos.measure.DelayMeter;
import org.snr.onos.measure.LoadMeter;
import org.snr.onos.measure.Readings;
import org.snr.onos.steering.OffRouteFilter;
import org.snr.onos.store.PlacementStore;
import org.snr.onos.topology.NetworkReader;

/** What every node has from the app's activation to its deactivation, leader or not. */
final class Context implements AutoCloseable {
    static final String APP_NAME = "org.snr";

    private static final Logger LOG = LoggerFactory.getLogger(Context.class);

    final ControllerClock clock;
    final long startedAtMs;
    final Loop loop;
    final ServiceDirectory services;
    final ApplicationId app;
    /** Its tasks are bounded by their owners: one audit, one drift check, and one notice for each placement. */
    final ExecutorService background;

    final Configuration config;
    final PlacementStore store;
    final Survey survey;
    final Meters meters;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private volatile boolean networkChanged;

    Context(ServiceDirectory services, ControllerClock clock, Consumer<PlacementEvent> events) {
        this.clock = clock;
        startedAtMs = clock.nowMs();
        loop = new Loop(clock);
        this.services = services;
        app = services.get(CoreService.class).registerApplication(APP_NAME);
        background = Executors.newCachedThreadPool(groupedThreads("onos/snr", "background-%d", LOG));
        keep(background::shutdownNow);
        try {
            StorageService storage = services.get(StorageService.class);
            config = keep(new Configuration(services.get(NetworkConfigRegistry.class), app, this::networkChanged));
            store = keep(new PlacementStore(storage, loop, events));
            store.refresh();
            Readings readings = keep(new Readings(storage, clock, this::networkChanged));
            LoadMeter loads = keep(new LoadMeter(services, app, readings));
            keep(new DelayMeter(services, app, readings, config::settings));
            survey = new Survey(new NetworkReader(services, config, readings, loads), readings);
            PacketService packets = services.get(PacketService.class);
            keep(new AddressChecker(
                    packets,
                    services.get(MastershipService.class),
                    readings,
                    config::settings,
                    () -> survey.learntAddresses(store.all())));
            keep(new OffRouteFilter(packets, store::all));
            meters = keep(new Meters(services.get(MetricsService.class), store::all));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Closes the part with the context, before all that came before it. */
    <T extends AutoCloseable> T keep(T part) {
        opened.push(part);
        return part;
    }

    /** Says, from any thread, that routes may have broken. */
    void networkChanged() {
        networkChanged = true;
        loop.wake();
    }

    /** Whether that has been said since the last call. Read the network after it, not before. */
    boolean takeNetworkChange() {
        boolean changed = networkChanged;
        if (changed) {
            networkChanged = false;
        }
        return changed;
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
