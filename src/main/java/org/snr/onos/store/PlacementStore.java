package org.snr.onos.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.onlab.util.KryoNamespace;
import org.onosproject.store.service.ConsistentMap;
import org.onosproject.store.service.MapEventListener;
import org.onosproject.store.service.Serializer;
import org.onosproject.store.service.StorageException;
import org.onosproject.store.service.StorageService;
import org.onosproject.store.service.Versioned;
import org.snr.engine.Report;
import org.snr.engine.journal.Journal;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent;
import org.snr.onos.RefusedException;

/**
 * The placements, and the journals of their clusters. Every node reads a parsed copy in memory; only the leader
 * writes, and only over the version that it knows, so a deposed leader cannot overwrite its successor.
 */
public final class PlacementStore implements AutoCloseable {
    /** Raft takes entries of up to 1 MiB. */
    private static final int LARGEST_BYTES = 1_000_000;

    /** After a name, the key of a removed placement's journal. No name has a space. */
    private static final String REMOVED = " removed";

    private final ConsistentMap<String, byte[]> placements;
    private final ConsistentMap<String, byte[]> journals;
    private final Consumer<PlacementEvent> events;
    private final Map<String, NamedPlacement> copies = new ConcurrentSkipListMap<>();
    private final Map<String, Long> versions = new HashMap<>();
    private final MapEventListener<String, byte[]> listener = event -> heard(event.key(), event.newValue());

    public PlacementStore(StorageService storage, Executor eventThread, Consumer<PlacementEvent> events) {
        placements = map(storage, "snr-placements");
        journals = map(storage, "snr-journals");
        this.events = events;
        placements.addListener(listener, eventThread);
    }

    private static ConsistentMap<String, byte[]> map(StorageService storage, String name) {
        return storage.<String, byte[]>consistentMapBuilder()
                .withName(name)
                .withSerializer(Serializer.using(KryoNamespace.newBuilder()
                        .register(String.class, byte[].class)
                        .build(name)))
                .build();
    }

    /** By name. */
    public List<NamedPlacement> all() {
        return List.copyOf(copies.values());
    }

    public Optional<NamedPlacement> get(String name) {
        return Optional.ofNullable(copies.get(name));
    }

    /** Catches up with all that has been written anywhere. */
    public synchronized void refresh() {
        Set<String> gone = new HashSet<>(copies.keySet());
        for (Map.Entry<String, Versioned<byte[]>> entry : placements.entrySet()) {
            gone.remove(entry.getKey());
            take(entry.getKey(), entry.getValue());
        }
        gone.forEach(name -> take(name, null));
    }

    /** Events may be late, so one that brings news only prompts a look at what the store holds now. */
    private synchronized void heard(String name, Versioned<byte[]> value) {
        if (value == null ? copies.containsKey(name) : value.version() > versions.getOrDefault(name, -1L)) {
            take(name, placements.get(name));
        }
    }

    private void take(String name, Versioned<byte[]> value) {
        if (value == null) {
            versions.remove(name);
            Optional.ofNullable(copies.remove(name))
                    .ifPresent(last -> events.accept(new PlacementEvent(PlacementEvent.Type.REMOVED, last)));
        } else if (value.version() != versions.getOrDefault(name, -1L)) {
            keep(StoredForm.read(unpack(value.value())), value.version());
        }
    }

    private void keep(NamedPlacement placement, long version) {
        versions.put(placement.name(), version);
        NamedPlacement before = copies.put(placement.name(), placement);
        long known = before == null ? 0 : before.sequence();
        placement.history().stream()
                .filter(change -> change.sequence() > known && change.type() != PlacementEvent.Type.REMOVED)
                .forEach(change -> events.accept(new PlacementEvent(change.type(), placement)));
        events.accept(new PlacementEvent(PlacementEvent.Type.UPDATED, placement));
    }

    public synchronized void put(NamedPlacement placement) {
        byte[] bytes = pack(StoredForm.write(placement));
        if (bytes.length > LARGEST_BYTES) {
            throw new RefusedException(
                    RefusedException.Reason.FAILED,
                    "the " + placement.routes().size() + " routes of " + placement.name()
                            + " are more than ONOS's store takes in one entry; use fewer workers");
        }
        String name = placement.name();
        Long known = versions.get(name);
        boolean written =
                known == null ? placements.putIfAbsent(name, bytes) == null : placements.replace(name, known, bytes);
        Versioned<byte[]> stored = placements.get(name);
        if (!written || stored == null || !Arrays.equals(stored.value(), bytes)) {
            throw new IllegalStateException("another node has changed placement " + name);
        }
        keep(placement, stored.version());
    }

    public synchronized void delete(String name) {
        Versioned<byte[]> journal = journals.get(name);
        if (journal != null && unpack(journal.value()).has("savepoint")) {
            journals.put(name + REMOVED, journal.value());
        } else {
            journals.remove(name + REMOVED);
        }
        journals.remove(name);
        if (!placements.remove(name, versions.get(name).longValue())) {
            throw new IllegalStateException("another node has changed placement " + name);
        }
        take(name, null);
    }

    /** Where the state of a removed placement's job is. It tells this once. */
    public Optional<String> takeSavedState(String name) {
        return Optional.ofNullable(journals.remove(name + REMOVED))
                .flatMap(journal ->
                        Report.of((ObjectNode) unpack(journal.value())).savedState());
    }

    /** Where the placement's cluster notes what it has started. It writes only over what it has last read or written. */
    public Journal journal(String name) {
        return new Journal() {
            private Versioned<byte[]> known;

            @Override
            public ObjectNode read() {
                known = stored(() -> journals.get(name));
                return known == null ? Json.object() : (ObjectNode) unpack(known.value());
            }

            @Override
            public void write(ObjectNode json) {
                byte[] bytes = pack(json);
                boolean written = stored(() -> known == null
                        ? journals.putIfAbsent(name, bytes) == null
                        : journals.replace(name, known.version(), bytes));
                Versioned<byte[]> now = stored(() -> journals.get(name));
                if (!written || now == null || !Arrays.equals(now.value(), bytes)) {
                    throw new Unavailable("another process has written the journal of " + name, null);
                }
                known = now;
            }
        };
    }

    private static <T> T stored(Supplier<T> access) {
        try {
            return access.get();
        } catch (StorageException e) {
            throw new Journal.Unavailable("the store failed: " + e, e);
        }
    }

    /** Routes repeat their links' ids over and over, so they shrink more than tenfold. */
    private static byte[] pack(JsonNode json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            Json.mapper().writeValue(out, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static JsonNode unpack(byte[] bytes) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return Json.parse(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        placements.removeListener(listener);
    }
}
