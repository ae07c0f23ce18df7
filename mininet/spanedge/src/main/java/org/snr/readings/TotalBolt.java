package org.snr.readings;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;

/** Counts and sums each origin's readings, each once, in Storm's state. It notes the totals at every checkpoint. */
final class TotalBolt extends BaseStatefulBolt<KeyValueState<String, byte[]>> {
    private static final long serialVersionUID = 1L;

    private final String kind;
    private transient Notes notes;
    private transient OutputCollector collector;
    private transient KeyValueState<String, byte[]> state;
    private transient Map<String, Total> totals;
    private transient Set<String> changed;

    TotalBolt(String kind) {
        this.kind = kind;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
        notes = new Notes(conf);
        collector = out;
        totals = new HashMap<>();
        changed = new HashSet<>();
    }

    @Override
    public void initState(KeyValueState<String, byte[]> initial) {
        state = initial;
    }

    @Override
    public void execute(Tuple input) {
        String origin = input.getStringByField("origin");
        Total total = totals.computeIfAbsent(origin, key -> new Total(state.get(origin, new byte[Total.HEAD_BYTES])));
        ByteBuffer body = ByteBuffer.wrap(input.getBinaryByField("body"));
        for (int left = body.getInt(); left > 0; left--) {
            total.add(body.getInt(), body.getInt());
        }
        changed.add(origin);
        notes.latency(kind, input.getIntegerByField("number"), input.getLongByField("micros"));
        collector.ack(input);
    }

    @Override
    public void prePrepare(long transaction) {
        for (String origin : changed) {
            Total total = totals.get(origin);
            state.put(origin, total.toBytes());
            notes.replace(kind + "-" + origin, (total.start + total.later.cardinality()) + " " + total.sum);
        }
        changed.clear();
    }

    @Override
    public void preRollback() {
        totals.clear();
        changed.clear();
    }

    /** The readings seen are all those before a start, and some later ones. */
    private static final class Total {
        static final int HEAD_BYTES = Long.BYTES + Integer.BYTES;

        private long sum;
        private int start;
        private BitSet later;

        Total(byte[] stored) {
            ByteBuffer bytes = ByteBuffer.wrap(stored);
            sum = bytes.getLong();
            start = bytes.getInt();
            later = BitSet.valueOf(bytes);
        }

        void add(int number, int value) {
            if (number >= start && !later.get(number - start)) {
                later.set(number - start);
                sum += value;
            }
        }

        byte[] toBytes() {
            int whole = later.nextClearBit(0);
            start += whole;
            later = later.get(whole, Math.max(whole, later.length()));
            byte[] bits = later.toByteArray();
            return ByteBuffer.allocate(HEAD_BYTES + bits.length)
                    .putLong(sum)
                    .putInt(start)
                    .put(bits)
                    .array();
        }
    }
}
