package org.snr.onos.measure;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.onlab.packet.Ip4Address;
import org.onlab.util.KryoNamespace;
import org.onosproject.net.HostId;
import org.onosproject.store.service.EventuallyConsistentMap;
import org.onosproject.store.service.EventuallyConsistentMapListener;
import org.onosproject.store.service.StorageService;
import org.onosproject.store.service.WallClockTimestamp;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.onos.ControllerClock;
import org.snr.onos.steering.HostPair;

/** What each node of the cluster has measured on the switches that it masters, shared with all nodes. */
public final class Readings implements AutoCloseable {
    /** An unchanged reading is shared again this often, so that its age stays true. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);
    /** Nobody is measuring a reading as old as this. */
    private static final Duration STALE = Duration.ofMinutes(5);

    private static final double SILENT = -1;
    /** In place of the mark of silence, while nobody probes the link. */
    private static final double UNWATCHED = -2;

    /** Marks the key of a delay that rests on only a few probes. */
    private static final String EARLY = "early ";

    private final EventuallyConsistentMap<String, String> shared;
    private final ControllerClock clock;
    private final Map<String, Value> parsed = new ConcurrentHashMap<>();
    private final EventuallyConsistentMapListener<String, String> listener;

    /** @param onSilence hears when a link or an address falls silent, and when it is heard again */
    public Readings(StorageService storage, ControllerClock clock, Runnable onSilence) {
        this.clock = clock;
        shared = storage.<String, String>eventuallyConsistentMapBuilder()
                .withName("snr-readings")
                .withSerializer(KryoNamespace.newBuilder().register(String.class))
                .withTimestampProvider((key, value) -> new WallClockTimestamp())
                .build();
        listener = event -> {
            String[] fields = event.value().split(" ");
            Value value = Value.of(Double.parseDouble(fields[0]), Origin.MEASURED)
                    .measuredAt(Instant.ofEpochMilli(Long.parseLong(fields[1])));
            Value before = parsed.put(event.key(), value);
            if ((value.amount() == SILENT) != (before != null && before.amount() == SILENT)) {
                onSilence.run();
            }
        };
        shared.addListener(listener);
    }

    /** The delay as soon as there is any estimate of it. */
    public Optional<Value> delayMs(String link) {
        return settledDelayMs(link).or(() -> reading(EARLY + link));
    }

    /** The delay once it rests on enough probes to contradict what an operator typed. */
    public Optional<Value> settledDelayMs(String link) {
        return reading(link).filter(value -> value.amount() >= 0);
    }

    /** Whether the link used to carry probes and has stopped, although its ports are up. Age does not end that. */
    public boolean isSilent(String link) {
        return parsed.containsKey(link) && parsed.get(link).amount() == SILENT;
    }

    /** Whether the host has stopped answering for an address that ONOS still lists for it. */
    public boolean isGivenUp(HostId host, Ip4Address ip) {
        return isSilent(host + " " + ip);
    }

    void reportAddress(HostId host, Ip4Address ip, boolean givenUp) {
        if (givenUp != isGivenUp(host, ip)) {
            report(host + " " + ip, givenUp ? SILENT : 0, 0);
        }
    }

    /** A link that never did may be one that filters them. */
    boolean hasCarriedProbes(String link) {
        return parsed.containsKey(link) || parsed.containsKey(EARLY + link);
    }

    /** Nothing could end the link's silence now, so it no longer counts. */
    void reportUnwatched(String link) {
        if (isSilent(link)) {
            report(link, UNWATCHED, 0);
        }
    }

    /** What the app's rules deliver from one host to another. */
    public double rateMbps(HostPair pair) {
        return reading(pair.toString()).map(Value::amount).orElse(0.0);
    }

    void reportDelay(String link, double delayMs, boolean settled) {
        report(settled || isSilent(link) ? link : EARLY + link, delayMs, Math.max(0.1, 0.01 * delayMs));
    }

    void reportSilence(String link) {
        report(link, SILENT, 0);
    }

    void reportRate(HostPair pair, double rateMbps) {
        if (rateMbps > 0 || rateMbps(pair) > 0) {
            report(pair.toString(), rateMbps, 0.01 * rateMbps);
        }
    }

    private Optional<Value> reading(String key) {
        return Optional.ofNullable(parsed.get(key)).filter(value -> !isOlderThan(value, STALE));
    }

    private boolean isOlderThan(Value value, Duration age) {
        return value.measuredAt().orElseThrow().plus(age).isBefore(clock.now());
    }

    /** A change within the noise keeps the old amount, so that the same request gives the same placement. */
    private void report(String key, double amount, double noise) {
        Value last = parsed.get(key);
        boolean same = last != null && Math.abs(last.amount() - amount) <= noise;
        if (!same || isOlderThan(last, HEARTBEAT)) {
            shared.put(key, (same ? last.amount() : amount) + " " + clock.now().toEpochMilli());
        }
    }

    @Override
    public void close() {
        shared.removeListener(listener);
        shared.destroy();
    }
}
