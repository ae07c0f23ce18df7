package org.snr.onos.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.onlab.util.Tools.groupedThreads;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.LinkKey;
import org.onosproject.net.PortNumber;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.cluster.messaging.MessageSubject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.network.Coordinates;
import org.snr.network.Value;
import org.snr.onos.LinkIds;
import org.snr.onos.config.Settings;

/**
 * Measures the one-way delay of each link that ends at a switch which this node masters.
 *
 * <p>A probe goes from the controller to the link's first switch, over the link, and from its second switch back. Half
 * of each switch's own round trip is taken off, and that is timed with a probe which the switch sends straight back.
 * When another node masters the first switch, ONOS relays the probe through it, so the round trip to that node is part
 * of that switch's. Every time is read from this node's clock.
 */
public final class DelayMeter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DelayMeter.class);
    private static final MessageSubject ROUND_TRIP = new MessageSubject("snr-switch-round-trip");
    private static final Duration ANSWER_TIME = Duration.ofSeconds(5);
    /** A link is silent when both its switches have answered this many rounds since it last did. */
    private static final int SILENT_ROUNDS = 3;

    private final LinkService links;
    private final MastershipService mastership;
    private final ClusterCommunicationService cluster;
    private final Readings readings;
    private final Supplier<Settings> settings;
    private final Probes probes;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, groupedThreads("onos/snr", "probes", LOG), new ThreadPoolExecutor.DiscardPolicy());

    private final Map<LinkKey, Trip> linkTrips = new HashMap<>();
    private final Map<DeviceId, Trip> switchTrips = new HashMap<>();
    private final Queue<Runnable> due = new ArrayDeque<>();
    private long round;
    private long gapNanos;

    public DelayMeter(ServiceDirectory services, ApplicationId app, Readings readings, Supplier<Settings> settings) {
        links = services.get(LinkService.class);
        mastership = services.get(MastershipService.class);
        cluster = services.get(ClusterCommunicationService.class);
        this.readings = readings;
        this.settings = settings;
        probes = new Probes(services.get(PacketService.class), app);
        cluster.<DeviceId, String>addSubscriber(
                ROUND_TRIP,
                bytes -> DeviceId.deviceId(new String(bytes, UTF_8)),
                device -> String.valueOf(roundTripMs(device).orElse(Double.NaN)),
                answer -> answer.getBytes(UTF_8),
                thread);
        thread.execute(this::step);
    }

    /** Sends one probe. They are spread over the round, so that none queues behind another. */
    private void step() {
        try {
            if (due.isEmpty()) {
                startRound();
            }
            if (!due.isEmpty()) {
                due.remove().run();
            }
        } catch (RuntimeException | Error e) {
            LOG.warn("A probe could not be sent: {}", e.toString());
        }
        thread.schedule(this::step, gapNanos, TimeUnit.NANOSECONDS);
    }

    private void startRound() {
        Settings now = settings.get();
        gapNanos = now.probeInterval().toNanos();
        round++;
        probes.forgetLost();
        Set<LinkKey> mine = new HashSet<>();
        Set<DeviceId> switches = new HashSet<>();
        for (Link link : links.getActiveLinks()) {
            if (now.maxProbesPerSecond() == 0) {
                readings.reportUnwatched(LinkIds.of(link.src(), link.dst()));
                continue;
            }
            boolean endsHere = mastership.isLocalMaster(link.dst().deviceId());
            if (endsHere) {
                mine.add(LinkKey.linkKey(link));
                switches.add(link.dst().deviceId());
            }
            if (endsHere || mastership.isLocalMaster(link.src().deviceId())) {
                switches.add(link.src().deviceId());
            }
        }
        linkTrips.keySet().retainAll(mine);
        switchTrips.keySet().retainAll(switches);
        switches.forEach(device -> due.add(() -> timeSwitch(device)));
        mine.forEach(link -> due.add(() -> timeLink(link)));
        if (!due.isEmpty()) {
            gapNanos = Math.max(gapNanos / due.size(), TimeUnit.SECONDS.toNanos(1) / now.maxProbesPerSecond());
        }
    }

    private void timeSwitch(DeviceId device) {
        DoubleConsumer onReturn =
                switchTrips.computeIfAbsent(device, key -> new Trip()).start(() -> {});
        NodeId master = mastership.getMasterFor(device);
        if (mastership.isLocalMaster(device)) {
            // ONOS sends a packet-out to CONTROLLER with a max_len of 0, so a switch that buffers would return none of
            // the
            // frame. The rule that the frame meets in the table asks for all of it.
            probes.send(
                    new ConnectPoint(device, PortNumber.TABLE),
                    new ConnectPoint(device, PortNumber.CONTROLLER),
                    onReturn);
        } else if (master != null) {
            long start = System.nanoTime();
            cluster.sendAndReceive(
                            device,
                            ROUND_TRIP,
                            id -> id.toString().getBytes(UTF_8),
                            bytes -> Double.parseDouble(new String(bytes, UTF_8)),
                            master,
                            ANSWER_TIME)
                    .thenAccept(beyondMs -> {
                        if (!beyondMs.isNaN()) {
                            onReturn.accept(beyondMs + (System.nanoTime() - start) / 1e6);
                        }
                    });
        }
    }

    private void timeLink(LinkKey link) {
        Trip trip = linkTrips.computeIfAbsent(link, key -> new Trip());
        Trip first = switchTrips.get(link.src().deviceId());
        Trip second = switchTrips.get(link.dst().deviceId());
        String id = LinkIds.of(link.src(), link.dst());
        long missed = Math.min(first.answered, second.answered) - trip.answered;
        // A slow link has several probes on their way.
        long underWay = (long) (readings.delayMs(id).map(Value::amount).orElse(0.0)
                / settings.get().probeInterval().toMillis());
        if (readings.hasCarriedProbes(id) && missed > SILENT_ROUNDS + underWay) {
            readings.reportSilence(id);
        }
        probes.send(link.src(), link.dst(), trip.start(() -> {
            double delayMs = trip.leastMs() - (first.leastMs() + second.leastMs()) / 2;
            if (!Double.isNaN(delayMs)) {
                readings.reportDelay(
                        id, Math.max(Coordinates.delayMs(0), Math.round(delayMs * 100) / 100.0), trip.samples.isFull());
            }
        }));
    }

    /** The round trip to a switch that this node masters, as long as the switch still answers. */
    private OptionalDouble roundTripMs(DeviceId device) {
        Trip trip = switchTrips.get(device);
        return trip == null || round - trip.answered > 1 ? OptionalDouble.empty() : trip.samples.leastMs();
    }

    @Override
    public void close() {
        cluster.removeSubscriber(ROUND_TRIP);
        probes.close();
        thread.shutdownNow();
    }

    /** The timings of one way through the network. */
    private final class Trip {
        private final Samples samples = new Samples();
        /** The latest round whose probe came back, or the one before its first. */
        private long answered = round - 1;

        /** Gives what takes this round's timing, from any thread. */
        DoubleConsumer start(Runnable then) {
            long sentIn = round;
            return timeMs -> thread.execute(() -> {
                samples.add(timeMs);
                answered = Math.max(answered, sentIn);
                then.run();
            });
        }

        double leastMs() {
            return samples.leastMs().orElse(Double.NaN);
        }
    }
}
