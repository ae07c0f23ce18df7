package org.snr.storm.topology;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.Thrift;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckPointState;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.spout.ISpout;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/**
 * Makes a topology with local and global tasks ready for SNR's scheduler.
 *
 * <pre>{@code
 * builder.setSpout("temperatureSpout", tSpout, 4).addConfiguration("local-task", "L1");
 * builder.setBolt("localTempBolt", lBolt, 2).shuffleGrouping("temperatureSpout").addConfiguration("local-task", "L1");
 * builder.setBolt("aggregateBolt", aBolt, 4).shuffleGrouping("localTempBolt").addConfiguration("global-task", "G1");
 * StormSubmitter.submitTopology("temperatures", conf, SpanEdge.prepare(builder.createTopology(), conf));
 * }</pre>
 */
public final class SpanEdge {
    /** On a component: its group, which runs at every site that has one of the group's sources. */
    public static final String LOCAL_TASK = "local-task";
    /** On a component: its group, which runs at one hub. */
    public static final String GLOBAL_TASK = "global-task";
    /** On a spout: the kind of source that it reads. A local spout's own id, unless given. */
    public static final String SOURCE_TYPE = "snr.source";
    /** On a spout: the Mbit/s that its source yields at one site. */
    public static final String SOURCE_RATE = "snr.source.mbps";
    /** On a component: the Mbit/s that it sends to each subscriber; for a local one, at one site. */
    public static final String RATE = "snr.output.mbps";
    /** On a global component: how many workers its group takes at the hub. One, unless given. */
    public static final String WORKERS = "snr.group.workers";
    /** On a component: the labels that its group's sites must have, such as {@code region=eu}. */
    public static final String WITHIN = "snr.group.within";
    /** On the topology: for how many milliseconds local acknowledgements gather before they cross the WAN. */
    public static final String ACK_INTERVAL = "snr.ack.interval.ms";
    /** In a supervisor's {@code supervisor.scheduler.meta}: its site. */
    public static final String SITE = "snr.site";

    private static final int DEFAULT_ACK_INTERVAL_MS = 500;

    private SpanEdge() {}

    /**
     * A copy of the topology in which every grouping between local tasks stays inside the site, local tuples are
     * acknowledged in batches, and state belongs to this topology alone.
     *
     * @param conf the configuration that will be submitted; the settings for state are changed in place
     * @throws IllegalArgumentException if the topology could not keep its tuples local or its state safe
     */
    public static StormTopology prepare(StormTopology topology, Map<String, Object> conf) {
        if (!TaskGroups.areDeclaredBy(topology)) {
            throw new IllegalArgumentException("no component has a local-task or a global-task configuration");
        }
        if (topology.get_bolts().containsKey(TaskGroups.STANDBY)) {
            throw new IllegalArgumentException("the topology is prepared already");
        }
        int intervalMs = ObjectReader.getInt(conf.get(ACK_INTERVAL), DEFAULT_ACK_INTERVAL_MS);
        if (intervalMs < 1) {
            throw new IllegalArgumentException(ACK_INTERVAL + " " + intervalMs + " must be above zero");
        }
        StormTopology prepared = topology.deepCopy();
        Set<String> local = new TaskGroups(prepared).local().keySet();
        prepared.get_spouts().forEach((id, spout) -> {
            if (local.contains(id)) {
                ISpout own = unpack(id, spout.get_spout_object(), ISpout.class);
                spout.set_spout_object(pack(new LocalSpout(own, localStreams(topology, id, local), intervalMs)));
            }
        });
        prepared.get_bolts().forEach((id, bolt) -> {
            if (local.contains(id)) {
                bolt.set_bolt_object(pack(new LocalBolt(unpack(id, bolt.get_bolt_object(), IBolt.class), intervalMs)));
                bolt.get_common()
                        .get_inputs()
                        .replaceAll((input, grouping) ->
                                local.contains(input.get_componentId()) ? confine(id, input, grouping) : grouping);
            }
        });
        prepared.put_to_bolts(
                TaskGroups.STANDBY,
                Thrift.prepareSerializedBoltDetails(new HashMap<>(), new Marker(), new HashMap<>(), 1, Map.of()));
        if (prepared.get_spouts().containsKey(CheckpointSpout.CHECKPOINT_COMPONENT_ID)) {
            OwnStateProvider.install(prepared, conf);
            // Checkpoints always cross between workers here, and Storm forgets to tell Kryo of their class.
            Config.registerSerialization(conf, CheckPointState.Action.class);
        }
        return prepared;
    }

    /**
     * The site that this worker runs at, for {@code open} or {@code prepare}. It reads the supervisor's own file, because
     * the configuration that a task is given holds Nimbus's.
     */
    public static Optional<String> site() {
        return Optional.ofNullable((Map<?, ?>) Utils.readStormConfig().get("supervisor.scheduler.meta"))
                .map(meta -> meta.get(SITE))
                .map(Object::toString);
    }

    private static Grouping confine(String bolt, GlobalStreamId input, Grouping grouping) {
        if (grouping.is_set_direct()) {
            throw new IllegalArgumentException(bolt + " takes a direct stream from " + input.get_componentId()
                    + ", which could name a task at another site; use another grouping between local tasks");
        }
        return Grouping.custom_serialized(Utils.javaSerialize(new SiteGrouping(grouping)));
    }

    /** The spout's streams that never leave the site, each with its number of fields. */
    private static Map<String, Integer> localStreams(StormTopology topology, String spout, Set<String> local) {
        Map<String, Integer> widths = new HashMap<>();
        StormCommon.getComponentCommon(topology.get_spouts().get(spout))
                .get_streams()
                .forEach((stream, info) -> {
                    Set<String> subscribers = new HashSet<>();
                    topology.get_bolts().forEach((id, bolt) -> {
                        if (bolt.get_common().get_inputs().containsKey(new GlobalStreamId(spout, stream))) {
                            subscribers.add(id);
                        }
                    });
                    if (!subscribers.isEmpty() && local.containsAll(subscribers) && info.get_output_fields_size() > 0) {
                        widths.put(stream, info.get_output_fields_size());
                    }
                });
        return widths;
    }

    private static <T> T unpack(String id, ComponentObject object, Class<T> type) {
        if (!object.is_set_serialized_java()) {
            throw new IllegalArgumentException(id + " is a local task, so it must be built with TopologyBuilder");
        }
        return Utils.javaDeserialize(object.get_serialized_java(), type);
    }

    private static ComponentObject pack(Object component) {
        return ComponentObject.serialized_java(Utils.javaSerialize(component));
    }

    /** Has no inputs. A spout that finds this task in its own worker knows that it stands by. */
    private static final class Marker implements IBolt {
        private static final long serialVersionUID = 1L;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {}

        @Override
        public void execute(Tuple input) {}

        @Override
        public void cleanup() {}
    }
}
