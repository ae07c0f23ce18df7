package org.snr.readings;

import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.snr.storm.topology.SpanEdge;

/**
 * Submits the evaluation's stream graph. Each of two source types has a spout, a summary and a running total for its
 * site, and one more total covers all.
 *
 * <p>Arguments: the mode, which is also the topology's name; the folder for {@link Notes}; Redis's host; the number of
 * workers for Storm's default scheduler; and for each source type its sensors' hosts, separated by commas. The modes differ
 * only in where tasks run: {@code spanedge} has local and global tasks, {@code central} only global ones, and {@code
 * default} neither.
 */
public final class Readings {
    private static final int FIRST_PORT = 7001;

    private Readings() {}

    public static void main(String[] arguments) throws TException {
        String mode = arguments[0];
        boolean atEdge = mode.equals("spanedge");
        Map<String, Object> global = mode.equals("default") ? Map.of() : Map.of(SpanEdge.GLOBAL_TASK, "G1");
        TopologyBuilder builder = new TopologyBuilder();
        BoltDeclarer total = builder.setBolt("total", new TotalBolt("global")).addConfigurations(global);
        for (int index = 0; index < 2; index++) {
            String type = List.of("A", "B").get(index);
            List<String> hosts = List.of(arguments[4 + index].split(","));
            Map<String, Object> local = atEdge ? Map.of(SpanEdge.LOCAL_TASK, "L" + (index + 1)) : global;
            builder.setSpout(
                            "read" + type,
                            new SensorSpout(atEdge ? List.of() : hosts, FIRST_PORT + index),
                            hosts.size())
                    .addConfiguration(SpanEdge.SOURCE_TYPE, type)
                    .addConfigurations(local);
            BoltDeclarer summary = builder.setBolt("summary" + type, new SummaryBolt(), hosts.size())
                    .addConfigurations(local);
            if (atEdge) {
                // As in the paper's example. A site has one origin, so this too keeps its readings together.
                summary.shuffleGrouping("read" + type);
            } else {
                summary.fieldsGrouping("read" + type, new Fields("origin"));
            }
            builder.setBolt("site" + type, new TotalBolt("site"), hosts.size())
                    .fieldsGrouping("summary" + type, new Fields("origin"))
                    .addConfigurations(local);
            total.shuffleGrouping("summary" + type);
        }
        Config conf = new Config();
        conf.put(Notes.FOLDER, arguments[1]);
        conf.put(Config.TOPOLOGY_STATE_PROVIDER, "org.apache.storm.redis.state.RedisKeyValueStateProvider");
        conf.put(
                Config.TOPOLOGY_STATE_PROVIDER_CONFIG,
                "{\"jedisPoolConfig\": {\"host\": \"" + arguments[2] + "\", \"port\": 6379, \"timeout\": 20000}}");
        conf.setNumWorkers(Integer.parseInt(arguments[3]));
        conf.setNumAckers(1);
        StormTopology topology = builder.createTopology();
        if (global.isEmpty()) {
            conf.registerSerialization(CheckPointState.Action.class);
        } else {
            topology = SpanEdge.prepare(topology, conf);
        }
        StormSubmitter.submitTopology(mode, conf, topology);
    }
}
