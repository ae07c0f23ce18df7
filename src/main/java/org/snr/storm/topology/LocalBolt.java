package org.snr.storm.topology;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

/**
 * A user's bolt at a spoke. It grafts a {@link LocalSpout}'s tuples onto their batch's tree, and sends the ackers one
 * sum for each tree in place of one message for each tuple.
 *
 * <p>An acker keeps the XOR of all edges made and acknowledged, and a tree is complete when that is zero. XOR does not
 * mind order or grouping, so gathering acknowledgements can delay completion but never fake it.
 */
final class LocalBolt implements IBolt, ICredentialsListener {
    private static final long serialVersionUID = 1L;
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor(job -> {
        Thread thread = new Thread(job, "snr-acks");
        thread.setDaemon(true);
        return thread;
    });

    private final IBolt bolt;
    private final int intervalMs;
    private transient Collector collector;
    private transient Future<?> sending;
    /** The opening bracket of the current batch, by source task and stream. */
    private transient Map<Integer, Map<String, TupleImpl>> brackets;

    LocalBolt(IBolt bolt, int intervalMs) {
        this.bolt = bolt;
        this.intervalMs = intervalMs;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
        brackets = new HashMap<>();
        collector = new Collector(out);
        bolt.prepare(conf, context, collector);
        sending = TIMER.scheduleWithFixedDelay(collector::send, intervalMs, intervalMs, TimeUnit.MILLISECONDS);
    }

    @Override
    public void execute(Tuple input) {
        Map<String, TupleImpl> open = brackets.computeIfAbsent(input.getSourceTask(), task -> new HashMap<>());
        String stream = input.getSourceStreamId();
        Bracket bracket = Bracket.of(input.getValues());
        if (bracket == Bracket.OPEN) {
            open.put(stream, (TupleImpl) input);
        } else if (bracket == Bracket.CLOSE) {
            collector.gather(open.remove(stream));
        } else if (open.containsKey(stream) && input.getMessageId().getAnchors().isEmpty()) {
            bolt.execute(graft(input, open.get(stream)));
        } else {
            bolt.execute(input);
        }
    }

    /** The tuple as it would be had this bolt emitted it to itself, anchored to the bracket. */
    private static Tuple graft(Tuple input, TupleImpl bracket) {
        long root = bracket.getMessageId().getAnchors().iterator().next();
        long edge = MessageId.generateId(ThreadLocalRandom.current());
        bracket.updateAckVal(edge);
        return copy(input, MessageId.makeRootId(root, edge), true);
    }

    private static Tuple copy(Tuple tuple, MessageId id, boolean sampled) {
        TupleImpl copy = new TupleImpl(
                tuple.getContext(),
                tuple.getValues(),
                tuple.getSourceComponent(),
                tuple.getSourceTask(),
                tuple.getSourceStreamId(),
                id);
        Long sampleStartMs = ((TupleImpl) tuple).getProcessSampleStartTime();
        if (sampled && sampleStartMs != null) {
            copy.setProcessSampleStartTime(sampleStartMs);
        }
        return copy;
    }

    @Override
    public void cleanup() {
        if (sending != null) {
            sending.cancel(false);
        }
        bolt.cleanup();
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        if (bolt instanceof ICredentialsListener) {
            ((ICredentialsListener) bolt).setCredentials(credentials);
        }
    }

    private static final class Collector extends OutputCollector {
        private Map<Long, Long> sums = new HashMap<>();
        private Tuple latest;

        Collector(OutputCollector out) {
            super(out);
        }

        @Override
        public void ack(Tuple input) {
            gather((TupleImpl) input);
            // Reaches no acker, but keeps Storm's statistics and hooks right.
            super.ack(copy(input, MessageId.makeUnanchored(), true));
        }

        synchronized void gather(TupleImpl input) {
            input.getMessageId()
                    .getAnchorsToIds()
                    .forEach((root, edge) -> sums.merge(root, edge ^ input.getAckVal(), (a, b) -> a ^ b));
            latest = input;
        }

        /** A tuple whose edges are the sums so far, or null. */
        private synchronized Tuple drain() {
            if (sums.isEmpty()) {
                return null;
            }
            Tuple carrier = copy(latest, MessageId.makeId(sums), false);
            sums = new HashMap<>();
            return carrier;
        }

        void send() {
            try {
                Tuple carrier = drain();
                if (carrier != null) {
                    super.ack(carrier);
                    flush();
                }
            } catch (RuntimeException e) {
                // These trees time out and are replayed. An exception would end the timer for good.
                reportError(e);
            }
        }
    }
}
