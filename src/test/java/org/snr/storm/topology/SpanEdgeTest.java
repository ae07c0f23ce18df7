package org.snr.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.state.InMemoryKeyValueStateProvider;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.state.State;
import org.apache.storm.state.StateFactory;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class SpanEdgeTest {
    private static final String REDIS = "org.apache.storm.redis.state.RedisKeyValueStateProvider";

    /** One store for all topologies, as a Redis is. */
    public static final class SharedStore extends InMemoryKeyValueStateProvider {
        static final List<String> NAMESPACES = new ArrayList<>();

        @Override
        public State newState(String namespace, Map<String, Object> conf, TopologyContext context) {
            NAMESPACES.add(namespace);
            return super.newState(namespace, conf, context);
        }
    }

    private static final class Stateful extends BaseStatefulBolt<KeyValueState<String, Long>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void initState(KeyValueState<String, Long> state) {}

        @Override
        public void execute(Tuple input) {}
    }

    private static TopologyBuilder stateful() {
        TopologyBuilder builder = Topologies.slides(5);
        builder.setBolt("keeper", new Stateful(), 5)
                .shuffleGrouping("localTempBolt")
                .addConfiguration("local-task", "L1");
        return builder;
    }

    private static Map<String, Object> shared(String name) {
        Map<String, Object> conf = Topologies.conf(name);
        conf.put(Config.TOPOLOGY_STATE_PROVIDER, SharedStore.class.getName());
        return conf;
    }

    @Test
    void shuffleAndFieldsGroupingsUseAllOfTheSitesTasksAndNoOthers() {
        TopologyBuilder builder = Topologies.slides(4);
        builder.setBolt("keyed", new TestWordCounter(), 4)
                .fieldsGrouping("temperatureSpout", new Fields("word"))
                .addConfiguration("local-task", "L1");
        Site site = new Site(builder, Topologies.conf("t"))
                .with("temperatureSpout", 0, 1)
                .with("localTempBolt", 2, 3)
                .with("keyed", 2, 3);
        CustomStreamGrouping shuffle = site.grouping("temperatureSpout", "default", "localTempBolt");
        CustomStreamGrouping one = site.grouping("temperatureSpout", "default", "keyed");
        CustomStreamGrouping other = site.grouping("temperatureSpout", "default", "keyed");
        List<Integer> spouts = site.tasks("temperatureSpout");
        Set<Integer> shuffled = new HashSet<>();
        Set<Integer> keyed = new HashSet<>();
        for (int word = 0; word < 100; word++) {
            Values values = new Values("word" + word);
            shuffled.addAll(shuffle.chooseTasks(spouts.get(0), values));
            keyed.addAll(one.chooseTasks(spouts.get(0), values));
            assertThat(one.chooseTasks(spouts.get(0), values)).isEqualTo(other.chooseTasks(spouts.get(1), values));
        }

        assertThat(shuffled).containsExactlyInAnyOrderElementsOf(site.tasks("localTempBolt"));
        assertThat(keyed).containsExactlyInAnyOrderElementsOf(site.tasks("keyed"));
    }

    @Test
    void aGroupingWithNoTaskAtTheSiteFailsRatherThanLeaveIt() {
        Site site = new Site(Topologies.slides(2), Topologies.conf("t")).with("temperatureSpout", 0);
        CustomStreamGrouping grouping = site.grouping("temperatureSpout", "default", "localTempBolt");

        assertThatThrownBy(() -> grouping.chooseTasks(1, new Values("raw")))
                .hasMessageContaining("may not leave the site");
    }

    @Test
    void aSitesOwnTasksSendAsManyCheckpointsAsItsBoltsWaitFor() {
        Site site =
                new Site(stateful(), shared("t")).with("localTempBolt", 3, 4).with("keeper", 1);
        List<Integer> received = site.tasks("localTempBolt").stream()
                .flatMap(task -> site
                        .grouping("localTempBolt", "$checkpoint", "keeper")
                        .chooseTasks(task, new Values(1L, "PREPARE"))
                        .stream())
                .collect(Collectors.toList());

        assertThat(received).hasSize(5).containsOnly(site.tasks("keeper").get(0));
    }

    @Test
    void stateIsKeyedByTopologyAndSurvivesAShiftOfTaskIds() {
        Map<String, Object> moreAckers = shared("one");
        moreAckers.put(Config.TOPOLOGY_ACKER_EXECUTORS, 3);
        for (Map<String, Object> conf : List.of(shared("one"), moreAckers, shared("two"))) {
            Site site = new Site(stateful(), conf).with("keeper", 2);
            int task = site.tasks("keeper").get(0);
            StateFactory.getState("keeper-" + task, conf, site.context(task));
        }

        assertThat(SharedStore.NAMESPACES).containsExactly("one/keeper/2", "one/keeper/2", "two/keeper/2");
    }

    @Test
    void refusesWhatWouldLoseStateOrLeakTuples() {
        refuses(stateful(), Map.of(), "state in memory would be lost");
        refuses(stateful(), Map.of(Config.TOPOLOGY_STATE_PROVIDER, REDIS), "a Redis of its own");
        refuses(stateful(), Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 0), "not safe without ackers");
        TopologyBuilder direct = Topologies.slides(2);
        direct.setBolt("x", new TestWordCounter())
                .directGrouping("localTempBolt")
                .addConfiguration("local-task", "L1");
        refuses(direct, Map.of(), "could name a task at another site");
        TopologyBuilder both = Topologies.slides(2);
        both.setBolt("x", new TestWordCounter()).addConfigurations(Map.of("local-task", "L1", "global-task", "G1"));
        refuses(both, Map.of(), "x is both a local-task and a global-task");
    }

    private static void refuses(TopologyBuilder builder, Map<String, Object> settings, String message) {
        Map<String, Object> conf = new HashMap<>(settings);
        StormTopology topology = builder.createTopology();
        assertThatThrownBy(() -> SpanEdge.prepare(topology, conf)).hasMessageContaining(message);
        assertThat(conf).isEqualTo(settings);
    }
}
