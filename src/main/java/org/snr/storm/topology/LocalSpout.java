package org.snr.storm.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Time;

/**
 * A user's spout at a spoke. In the standby worker it is never opened.
 *
 * <p>Storm picks an acker by a tuple's random root id, so tracking each raw tuple would cost more WAN traffic than
 * sending it. Here only a batch's opening {@link Bracket} has a message id. The tuples follow at once, untracked, and
 * {@link LocalBolt} grafts them onto the bracket's tree. When that tree completes or fails, so does each of them.
 */
final class LocalSpout implements ISpout, ICredentialsListener {
    private static final long serialVersionUID = 1L;
    /** A spout need not replay what failed, so the memory of failures is bounded. */
    private static final int MOST_SUSPECTS = 100_000;

    private final ISpout spout;
    private final HashMap<String, Integer> widths;
    private final long intervalNanos;
    private transient Collector collector;
    private transient int maxPending;

    /** @param widths the streams to batch, each with its number of fields */
    LocalSpout(ISpout spout, Map<String, Integer> widths, int intervalMs) {
        this.spout = spout;
        this.widths = new HashMap<>(widths);
        this.intervalNanos = TimeUnit.MILLISECONDS.toNanos(intervalMs);
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
        if (Collections.disjoint(context.getThisWorkerTasks(), context.getComponentTasks(TaskGroups.STANDBY))) {
            int limit = ObjectReader.getInt(conf.get(Config.TOPOLOGY_MAX_SPOUT_PENDING), 0);
            maxPending = limit > 0 ? limit : Integer.MAX_VALUE;
            collector = new Collector(out, StormCommon.hasAckers(conf) ? widths : Map.of());
            // SpoutOutputCollector's overloads go straight to its delegate, so overriding one would miss the others.
            spout.open(conf, context, new SpoutOutputCollector(collector));
        }
    }

    private boolean isAtSource() {
        return collector != null;
    }

    @Override
    public void nextTuple() {
        if (isAtSource()) {
            // Storm counts batches against the limit, and the user meant tuples.
            if (collector.pending < maxPending) {
                spout.nextTuple();
            }
            collector.closeBatches(collector.pending >= maxPending);
        }
    }

    @Override
    public void ack(Object batch) {
        collector.settle((Batch) batch).forEach(spout::ack);
    }

    @Override
    public void fail(Object batch) {
        List<Object> ids = collector.settle((Batch) batch);
        if (collector.suspects.size() > MOST_SUSPECTS) {
            collector.suspects.clear();
        }
        collector.suspects.addAll(ids);
        ids.forEach(spout::fail);
    }

    @Override
    public void activate() {
        if (isAtSource()) {
            spout.activate();
        }
    }

    @Override
    public void deactivate() {
        if (isAtSource()) {
            spout.deactivate();
            collector.closeBatches(true);
        }
    }

    @Override
    public void close() {
        if (isAtSource()) {
            spout.close();
        }
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        if (spout instanceof ICredentialsListener) {
            ((ICredentialsListener) spout).setCredentials(credentials);
        }
    }

    /** The user's message ids under one tree of Storm's. */
    private static final class Batch {
        private final String stream;
        private final long openedNanos = Time.nanoTime();
        private final List<Object> ids = new ArrayList<>();

        Batch(String stream) {
            this.stream = stream;
        }
    }

    private final class Collector extends SpoutOutputCollector {
        private final Map<String, Integer> batched;
        private final Map<String, Batch> open = new HashMap<>();
        /** Replays are tracked one by one, or a tuple that always fails would take each new batch down with it. */
        private final Set<Object> suspects = new HashSet<>();

        private long pending;

        Collector(SpoutOutputCollector out, Map<String, Integer> batched) {
            super(out);
            this.batched = batched;
        }

        @Override
        public List<Integer> emit(String stream, List<Object> values, Object id) {
            if (id == null || !batched.containsKey(stream) || !suspects.isEmpty() && suspects.remove(id)) {
                return super.emit(stream, values, alone(stream, id));
            }
            Batch batch = open.get(stream);
            if (batch == null) {
                batch = new Batch(stream);
                open.put(stream, batch);
                super.emit(stream, Bracket.OPEN.values(batched.get(stream)), batch);
            }
            batch.ids.add(id);
            pending++;
            return super.emit(stream, values, null);
        }

        @Override
        public void emitDirect(int task, String stream, List<Object> values, Object id) {
            super.emitDirect(task, stream, values, alone(stream, id));
        }

        @Override
        public long getPendingCount() {
            return pending;
        }

        private Batch alone(String stream, Object id) {
            if (id == null) {
                return null;
            }
            Batch batch = new Batch(stream);
            batch.ids.add(id);
            pending++;
            return batch;
        }

        void closeBatches(boolean early) {
            if (!open.isEmpty()) {
                long now = Time.nanoTime();
                open.values().removeIf(batch -> {
                    boolean due = early || now - batch.openedNanos >= intervalNanos;
                    if (due) {
                        emitClose(batch);
                    }
                    return due;
                });
            }
        }

        private void emitClose(Batch batch) {
            super.emit(batch.stream, Bracket.CLOSE.values(batched.get(batch.stream)), null);
        }

        /** Storm has ruled on the batch, which a failure can do while it is still open. */
        List<Object> settle(Batch batch) {
            if (open.remove(batch.stream, batch)) {
                emitClose(batch);
            }
            pending -= batch.ids.size();
            return batch.ids;
        }
    }
}
