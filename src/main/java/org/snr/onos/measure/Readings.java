package org.snr.onos.measure;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.onlab.util.KryoNamespace;
import org.onosproject.store.service.EventuallyConsistentMap;
import org.onosproject.store.service.EventuallyConsistentMapListener;
import org.onosproject.store.service.StorageService;
import org.onosproject.store.service.WallClockTimestamp;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.onos.steering.HostPair;

/** What each node of the cluster has measured on the switches that it masters, shared with all nodes. */
public final class Readings implements AutoCloseable {
    /** An unchanged reading is shared again this often, so that its age stays true. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);
    /** Nobody is measuring a reading as old as this. */
    private static final Duration STALE = Duration.ofMinutes(5);

    private static final double SILENT = -1;
    /** Marks the key of a delay that rests on only a few probes. */
    private static final String EARLY = "early ";

    private final EventuallyConsistentMap<String, String> shared;
    private final Map<String, Value> parsed = new ConcurrentHashMap<>();
    private final EventuallyConsistentMapListener<String, String> listener;

    public Readings(StorageService storage, Runnable onSilence) {
        shared = storage.<String, String>eventuallyConsistentMapBuilder()
                .withName("snr-readings")
                .withSerializer(KryoNamespace.newBuilder().register(String.class))
                .withTimestampProvider((key, value) -> new WallClockTimestamp())
                .build();
        listener = event -> {
            String[] fields = event.value().split(" ");
            Value value = Value.of(Double.parseDouble(fields[0]), Origin.MEASURED)
                    .measuredAt(Instant.ofEpochMilli(Long.parseLong(fields[1])));
            if (!value.equals(parsed.put(event.key(), value)) && value.amount() == SILENT) {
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
        return reading(link).filter(value -> value.amount() != SILENT);
    }

    /** Whether the link used to carry probes and has stopped, although its ports are up. */
    public boolean isSilent(String link) {
        return reading(link).filter(value -> value.amount() == SILENT).isPresent();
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

    private static boolean isOlderThan(Value value, Duration age) {
        return value.measuredAt().orElseThrow().plus(age).isBefore(Instant.now());
    }

    /** A change within the noise keeps the old amount, so that the same request gives the same placement. */
    private void report(String key, double amount, double noise) {
        Value last = parsed.get(key);
        boolean same = last != null && Math.abs(last.amount() - amount) <= noise;
        if (!same || isOlderThan(last, HEARTBEAT)) {
            shared.put(key, (same ? last.amount() : amount) + " " + System.currentTimeMillis());
        }
    }

    @Override
    public void close() {
        shared.removeListener(listener);
        shared.destroy();
    }
}
