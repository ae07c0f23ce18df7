package org.snr.ads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.kafka.spout.FirstPollOffsetStrategy;
import org.apache.storm.kafka.spout.KafkaSpout;
import org.apache.storm.kafka.spout.KafkaSpoutConfig;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/**
 * The query in Storm, without acknowledgements, as in the paper. Storm's own windows take one watermark for all of a
 * stream's senders, and so would drop a distant site's events. Here a window closes when every partition has left it.
 */
public final class StormAds {
    /** The stream on which a partition says which window it has entered. */
    private static final String PROGRESS = "progress";

    private StormAds() {}

    public static void main(String[] arguments) throws Exception {
        Query query = new Query(arguments);
        KafkaSpoutConfig<String, String> kafka = KafkaSpoutConfig.builder(query.kafka(), query.topic)
                .setProp("group.id", query.topic)
                .setFirstPollOffsetStrategy(FirstPollOffsetStrategy.EARLIEST)
                .setProcessingGuarantee(KafkaSpoutConfig.ProcessingGuarantee.NO_GUARANTEE)
                .setRecordTranslator(
                        record -> new Values(record.partition(), record.value()), new Fields("partition", "json"))
                .build();
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("events", new KafkaSpout<>(kafka), query.partitions);
        topology.setBolt("join", new Join(query), query.partitions).customGrouping("events", new SameWorker());
        topology.setBolt("count", new Count(query), query.partitions)
                .fieldsGrouping("join", new Fields("campaign"))
                .allGrouping("join", PROGRESS);
        Config config = new Config();
        config.setNumAckers(0);
        StormSubmitter.submitTopology("ads", config, topology.createTopology());
    }

    /**
     * Pairs each spout with one bolt of its own worker, so that raw events stay off the WAN, as in the other engines.
     * Storm's local shuffle would do that too, but would reorder a partition.
     */
    private static final class SameWorker implements CustomStreamGrouping {
        private static final long serialVersionUID = 1L;

        private final HashMap<Integer, List<Integer>> bolts = new HashMap<>();

        @Override
        public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targets) {
            List<Integer> spouts = new ArrayList<>(context.getComponentTasks(stream.get_componentId()));
            List<Integer> near = new ArrayList<>(targets);
            spouts.retainAll(context.getThisWorkerTasks());
            near.retainAll(context.getThisWorkerTasks());
            for (int i = 0; i < spouts.size(); i++) {
                bolts.put(spouts.get(i), List.of(near.get(i)));
            }
        }

        @Override
        public List<Integer> chooseTasks(int spout, List<Object> values) {
            return bolts.get(spout);
        }
    }

    private static final class Join extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        private final Query query;
        private final long[] windows;

        Join(Query query) {
            this.query = query;
            windows = new long[query.partitions];
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector out) {
            int partition = tuple.getInteger(0);
            AdEvent event = AdEvent.parse(tuple.getString(1));
            long window = query.windowOf(event.eventTime);
            if (window > windows[partition]) {
                windows[partition] = window;
                out.emit(PROGRESS, new Values(window, partition));
            }
            if (event.isView()) {
                out.emit(new Values(window, query.campaignOf(event)));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("window", "campaign"));
            declarer.declareStream(PROGRESS, new Fields("window", "partition"));
        }
    }

    private static final class Count extends BaseBasicBolt {
        private static final long serialVersionUID = 1L;

        private final Query query;
        private final long[] windows;
        private final TreeMap<Long, Map<String, Long>> open = new TreeMap<>();

        Count(Query query) {
            this.query = query;
            windows = new long[query.partitions];
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector out) {
            long window = tuple.getLong(0);
            if (!tuple.getSourceStreamId().equals(PROGRESS)) {
                open.computeIfAbsent(window, key -> new HashMap<>()).merge(tuple.getString(1), 1L, Long::sum);
                return;
            }
            windows[tuple.getInteger(1)] = window;
            Map<Long, Map<String, Long>> closed =
                    open.headMap(Arrays.stream(windows).min().orElseThrow());
            Store.Batch batch = query.store().batch();
            closed.forEach((end, counts) -> counts.forEach((campaign, views) -> batch.add(end, campaign, views)));
            batch.write();
            closed.clear();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
