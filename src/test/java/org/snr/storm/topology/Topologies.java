package org.snr.storm.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** Topologies for tests, and what Nimbus makes of one when it is submitted. */
public final class Topologies {
    private static final Map<String, Object> DEFAULTS = Utils.readDefaultConfig();

    private Topologies() {}

    /** The example of the paper's slides, with executors for so many sites. */
    public static TopologyBuilder slides(int sites) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("temperatureSpout", new TestWordSpout(), 2 * sites).addConfiguration("local-task", "L1");
        builder.setBolt("localTempBolt", new TestWordCounter(), sites)
                .shuffleGrouping("temperatureSpout")
                .addConfiguration("local-task", "L1");
        builder.setBolt("aggregateBolt", new TestWordCounter(), 4)
                .shuffleGrouping("localTempBolt")
                .addConfiguration("global-task", "G1");
        return builder;
    }

    public static Map<String, Object> conf(String name) {
        Map<String, Object> conf = new HashMap<>(DEFAULTS);
        conf.put(Config.TOPOLOGY_NAME, name);
        return conf;
    }

    /** Gives each executor one task, as Nimbus does, and returns each task's component, Storm's own included. */
    public static Map<Integer, String> tasks(StormTopology topology, Map<String, Object> conf) {
        try {
            for (Object component : StormCommon.allComponents(topology).values()) {
                Map<String, Object> own = StormCommon.componentConf(component);
                own.put(Config.TOPOLOGY_TASKS, StormCommon.numStartExecutors(component));
                StormCommon.getComponentCommon(component).set_json_conf(JSONValue.toJSONString(own));
            }
            return StormCommon.stormTaskInfo(topology, conf);
        } catch (InvalidTopologyException e) {
            throw new AssertionError(e);
        }
    }
}
