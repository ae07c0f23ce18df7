package org.snr.jobs;

import java.util.HashMap;
import java.util.Map;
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

/** {@link Counting} in bolts' memory: it starts again from zero when its workers do. */
public final class StormCount {
    private static final int COUNTERS = 6;

    private StormCount() {}

    public static void main(String[] arguments) throws Exception {
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("numbers", new Numbers());
        topology.setBolt("count", new Count(new Counting(arguments)), COUNTERS)
                .fieldsGrouping("numbers", new Fields("key"));
        Config config = new Config();
        config.setNumAckers(0);
        StormSubmitter.submitTopology("count", config, topology.createTopology());
    }

    private static final class Numbers extends BaseRichSpout {
        private static final long serialVersionUID = 1L;

        private transient SpoutOutputCollector out;
        private long next;
        private long dueMillis;

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            out = collector;
        }

        @Override
        public void nextTuple() {
            if (System.currentTimeMillis() >= dueMillis) {
                dueMillis = System.currentTimeMillis() + 1000L * Counting.KEYS / Counting.PER_SECOND;
                for (long key = 0; key < Counting.KEYS; key++) {
                    out.emit(new Values(key, next++));
                }
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("key", "number"));
        }
    }

    private static final class Count extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        private final Counting results;
        private final HashMap<Long, Long> seen = new HashMap<>();

        Count(Counting results) {
            this.results = results;
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector out) {
            long key = tuple.getLong(0);
            results.record(key, seen.merge(key, 1L, Long::sum), tuple.getLong(1));
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
