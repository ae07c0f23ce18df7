package org.snr.jobs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.TreeSet;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * Writes each of {@link Counting}'s numbers at least once, with a count of 0. Like a consumer of a queue, its spout
 * stores the first number that is not acknowledged, here in FOLDER/offset, and goes on from there.
 */
public final class StormReplay {
    private static final int WRITERS = 4;

    private StormReplay() {}

    public static void main(String[] arguments) throws Exception {
        Counting results = new Counting(arguments);
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("numbers", new Numbers(results.folder()));
        topology.setBolt("write", new Write(results), WRITERS).fieldsGrouping("numbers", new Fields("number"));
        Config config = new Config();
        config.setMaxSpoutPending(Counting.PER_SECOND);
        StormSubmitter.submitTopology("replay", config, topology.createTopology());
    }

    private static final class Numbers extends BaseRichSpout {
        private static final long serialVersionUID = 1L;

        private final String folder;
        private final TreeSet<Long> pending = new TreeSet<>();
        private transient SpoutOutputCollector out;
        private long next = -1;
        private long dueMillis;

        Numbers(String folder) {
            this.folder = folder;
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            out = collector;
        }

        @Override
        public void nextTuple() {
            if (System.currentTimeMillis() < dueMillis) {
                return;
            }
            dueMillis = System.currentTimeMillis() + 1000L * Counting.KEYS / Counting.PER_SECOND;
            Path offset = Path.of(folder, "offset");
            try {
                if (next < 0) {
                    next = Files.exists(offset) ? Long.parseLong(Files.readString(offset)) : 0;
                }
                Path draft = Files.writeString(
                        Path.of(folder, "offset.new"), String.valueOf(pending.isEmpty() ? next : pending.first()));
                Files.move(draft, offset, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            for (int i = 0; i < Counting.KEYS; i++) {
                pending.add(next);
                emit(next++);
            }
        }

        private void emit(Object number) {
            out.emit(new Values(number, Counting.MARKER), number);
        }

        @Override
        public void ack(Object number) {
            pending.remove(number);
        }

        @Override
        public void fail(Object number) {
            emit(number);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("number", "marker"));
        }
    }

    private static final class Write extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        private final Counting results;

        Write(Counting results) {
            this.results = results;
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector out) {
            results.record(tuple.getLong(0) % Counting.KEYS, 0, tuple.getLong(0));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
