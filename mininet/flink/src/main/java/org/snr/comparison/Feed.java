package org.snr.comparison;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;

/** A source in the cluster's own process, which emits just what it is told to, when it is told. It has no splits. */
final class Feed implements Source<RowData, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private static final Set<Reader> READERS = ConcurrentHashMap.newKeySet();

    private static final long serialVersionUID = 1L;
    private static final NumberSequenceSource NUMBERS = new NumberSequenceSource(0, 1);

    private final String table;

    Feed(String table) {
        this.table = table;
    }

    /** Has each of the table's readers do this, in the reader's own thread. */
    static void tell(String table, Function<Integer, Order> orderForSubtask) {
        for (Reader reader : READERS) {
            if (reader.table.equals(table)) {
                reader.take(orderForSubtask.apply(reader.subtask));
            }
        }
    }

    interface Order {
        Order END = output -> {};

        void carryOut(ReaderOutput<RowData> output);
    }

    static final class Reader implements SourceReader<RowData, NumberSequenceSplit> {
        private final String table;
        private final int subtask;
        private final ConcurrentLinkedQueue<Order> orders = new ConcurrentLinkedQueue<>();
        private CompletableFuture<Void> available = new CompletableFuture<>();

        Reader(String table, int subtask) {
            this.table = table;
            this.subtask = subtask;
            READERS.add(this);
        }

        synchronized void take(Order order) {
            orders.add(order);
            available.complete(null);
        }

        @Override
        public InputStatus pollNext(ReaderOutput<RowData> output) {
            for (Order order = orders.poll(); order != null; order = orders.poll()) {
                if (order == Order.END) {
                    return InputStatus.END_OF_INPUT;
                }
                order.carryOut(output);
            }
            return InputStatus.NOTHING_AVAILABLE;
        }

        @Override
        public synchronized CompletableFuture<Void> isAvailable() {
            available = orders.isEmpty() && available.isDone() ? new CompletableFuture<>() : available;
            return available;
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {
            READERS.remove(this);
        }
    }

    @Override
    public SourceReader<RowData, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return new Reader(table, context.getIndexOfSubtask());
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context) {
        return NUMBERS.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> saved) {
        return NUMBERS.restoreEnumerator(context, saved);
    }

    @Override
    public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
        return NUMBERS.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Collection<NumberSequenceSplit>> getEnumeratorCheckpointSerializer() {
        return NUMBERS.getEnumeratorCheckpointSerializer();
    }
}
