package org.snr.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.Config;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A local spout and two tasks of a bolt, with Storm's tuples and the arithmetic of its collectors and ackers. */
class BatchedAcksTest {
    private static final int TUPLES = 1000;

    private final Random random = new Random(1);
    private final Map<Long, Long> trees = new ConcurrentHashMap<>();
    private final Map<Long, Object> messageIds = new HashMap<>();
    private final AtomicInteger toAckers = new AtomicInteger();
    private final List<Tuple> received = new ArrayList<>();
    private final List<Object> acked = new ArrayList<>();
    private final List<Object> failed = new ArrayList<>();
    private final List<Integer> toEmit = new ArrayList<>();
    private final Map<Integer, IBolt> bolts = new HashMap<>();
    private OutputCollector boltOut;
    private ISpout spout;

    private void start(Site site) {
        int spoutTask = site.tasks("raw").get(0);
        TopologyContext context = site.context(spoutTask);
        for (int task : site.tasks("local")) {
            bolts.put(task, new LocalBolt(new UsersBolt(), 1));
            bolts.get(task).prepare(site.conf, site.context(task), new ToAckers());
        }
        CustomStreamGrouping grouping = site.grouping("raw", "default", "local");
        spout = new LocalSpout(new UsersSpout(), Map.of("default", 1), Integer.MAX_VALUE);
        spout.open(site.conf, context, new SpoutOutputCollector(null) {
            @Override
            public List<Integer> emit(String stream, List<Object> values, Object id) {
                long root = random.nextLong();
                List<Integer> targets = grouping.chooseTasks(spoutTask, values);
                for (int target : targets) {
                    MessageId edge = MessageId.makeUnanchored();
                    if (id != null) {
                        edge = MessageId.makeRootId(root, random.nextLong());
                        tellAcker(root, edge.getAnchorsToIds().get(root));
                        messageIds.put(root, id);
                    }
                    bolts.get(target).execute(new TupleImpl(context, values, "raw", spoutTask, stream, edge));
                }
                return targets;
            }
        });
    }

    private static Site site(int maxPending) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("raw", new TestWordSpout()).addConfiguration("local-task", "L");
        builder.setBolt("local", new TestWordCounter(), 2)
                .shuffleGrouping("raw")
                .addConfiguration("local-task", "L");
        Map<String, Object> conf = Topologies.conf("t");
        conf.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, maxPending);
        return new Site(builder, conf).with("raw", 0).with("local", 0, 1);
    }

    @AfterEach
    void stop() {
        bolts.values().forEach(IBolt::cleanup);
    }

    private void tellAcker(long root, long value) {
        toAckers.incrementAndGet();
        trees.merge(root, value, (a, b) -> a ^ b);
    }

    private void emit(int count) {
        for (int id = 0; id < count; id++) {
            toEmit.add(id);
        }
        for (int call = 0; call < count; call++) {
            spout.nextTuple();
        }
    }

    private void awaitTree(long value) {
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> trees.containsValue(value));
    }

    @Test
    void aBatchCompletesOnlyWhenTheHubHasAcknowledgedWhatWasMadeOfIt() {
        start(site(TUPLES));
        emit(TUPLES + 5);
        assertThat(received)
                .as("sent at once, up to the limit on pending tuples")
                .hasSize(TUPLES);

        // What Storm's collector does for a partial result that is anchored to one of them.
        long partial = random.nextLong();
        ((TupleImpl) received.get(7)).updateAckVal(partial);
        received.forEach(boltOut::ack);
        awaitTree(partial);

        assertThat(trees).hasSize(1);
        assertThat(toAckers.get()).isLessThan(TUPLES / 2);
        assertThat(acked).isEmpty();
        messageIds.values().forEach(spout::ack);
        assertThat(acked).hasSize(TUPLES).doesNotHaveDuplicates();
    }

    @Test
    void oneTupleThatIsNotAcknowledgedHoldsItsBatchOpen() {
        start(site(0));
        emit(10);
        spout.deactivate();
        Tuple late = received.remove(3);
        received.forEach(boltOut::ack);
        awaitTree(late.getMessageId().getAnchorsToIds().values().iterator().next());

        boltOut.ack(late);
        awaitTree(0);
    }

    @Test
    void aFailureFailsTheBatchAndItsReplaysAreTrackedOneByOne() {
        start(site(0));
        emit(10);
        Set<Long> roots = received.get(3).getMessageId().getAnchors();
        roots.forEach(root -> spout.fail(messageIds.remove(root)));
        assertThat(failed).hasSize(10);

        received.clear();
        emit(12);
        assertThat(received.stream()
                        .map(tuple -> tuple.getMessageId().getAnchors())
                        .distinct())
                .as("ten replays, and one new batch")
                .hasSize(11)
                .doesNotContain(roots);
    }

    @Test
    void aSpoutOnStandbyIsNeverOpened() {
        start(site(0).with(TaskGroups.STANDBY, 0));
        emit(3);

        assertThat(toEmit).hasSize(3);
        assertThat(received).isEmpty();
    }

    private final class ToAckers extends OutputCollector {
        ToAckers() {
            super(null);
        }

        @Override
        public void ack(Tuple input) {
            input.getMessageId()
                    .getAnchorsToIds()
                    .forEach((root, edge) -> tellAcker(root, edge ^ ((TupleImpl) input).getAckVal()));
        }

        @Override
        public void flush() {}
    }

    private final class UsersSpout extends TestWordSpout {
        private static final long serialVersionUID = 1L;

        private transient SpoutOutputCollector out;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            out = collector;
        }

        @Override
        public void nextTuple() {
            out.emit(new Values("reading"), toEmit.remove(0));
        }

        @Override
        public void ack(Object id) {
            acked.add(id);
        }

        @Override
        public void fail(Object id) {
            failed.add(id);
        }
    }

    private final class UsersBolt implements IBolt {
        private static final long serialVersionUID = 1L;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            boltOut = collector;
        }

        @Override
        public void execute(Tuple input) {
            assertThat(input.getString(0)).isEqualTo("reading");
            received.add(input);
        }

        @Override
        public void cleanup() {}
    }
}
