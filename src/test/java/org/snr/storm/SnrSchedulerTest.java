package org.snr.storm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class SnrSchedulerTest {
    private static final Map<String, Object> DEFAULTS = Utils.readDefaultConfig();

    private static TopologyDetails topology(String id, int workers, Object hosts) {
        Map<String, Object> conf = new HashMap<>(DEFAULTS);
        conf.put("topology.name", id);
        conf.put(Confinement.HOSTS, hosts);
        Map<ExecutorDetails, String> executors = new HashMap<>();
        for (int task = 1; task <= 6; task++) {
            executors.put(new ExecutorDetails(task, task), "bolt");
        }
        return new TopologyDetails(
                id, conf, new StormTopology(Map.of(), Map.of(), Map.of()), workers, executors, "user");
    }

    /** One round of scheduling on hosts of two slots each. */
    private static Cluster schedule(
            List<String> hosts, Map<String, SchedulerAssignment> earlier, TopologyDetails... all) {
        Map<String, SupervisorDetails> supervisors = new HashMap<>();
        for (String host : hosts) {
            supervisors.put("id-" + host, new SupervisorDetails("id-" + host, host, null, List.of(6700, 6701)));
        }
        Topologies topologies = new Topologies(all);
        Cluster cluster = new Cluster(
                new Nimbus.StandaloneINimbus(),
                new ResourceMetrics(new StormMetricsRegistry()),
                supervisors,
                earlier,
                topologies,
                DEFAULTS);
        SnrScheduler scheduler = new SnrScheduler();
        scheduler.prepare(DEFAULTS, new StormMetricsRegistry());
        scheduler.schedule(topologies, cluster);
        return cluster;
    }

    private static List<String> hosts(Cluster cluster, String topology) {
        return cluster.getUsedSlotsByTopologyId(topology).stream()
                .map(slot -> cluster.getHost(slot.getNodeId()))
                .sorted()
                .collect(Collectors.toList());
    }

    @Test
    void confinesPlacedTopologiesAndLeavesOthersToStorm() {
        TopologyDetails placed = topology("placed", 3, Map.of("b", 2L, "d", 1L));
        Cluster cluster = schedule(List.of("a", "b", "c", "d"), Map.of(), placed, topology("plain", 2, null));

        assertThat(hosts(cluster, "placed")).containsExactly("b", "b", "d");
        assertThat(cluster.getUnassignedExecutors(placed)).isEmpty();
        assertThat(hosts(cluster, "plain")).containsExactly("a", "c");
    }

    @Test
    void neverFallsBackToAnotherHostAndReturnsWhenItsOwnDoes() {
        TopologyDetails placed = topology("placed", 2, Map.of("a", 1, "b", 1));
        Cluster none = schedule(List.of("c"), Map.of(), placed);
        assertThat(hosts(none, "placed")).isEmpty();
        assertThat(none.getStatus("placed")).isEqualTo("Not scheduled: too few free slots on [a, b]");

        Cluster some = schedule(List.of("a", "c"), Map.of(), placed);
        assertThat(hosts(some, "placed")).containsExactly("a");
        assertThat(some.getUnassignedExecutors(placed)).isEmpty();

        assertThat(hosts(schedule(List.of("a", "b", "c"), some.getAssignments(), placed), "placed"))
                .containsExactly("a", "b");
    }

    @Test
    void aMalformedSettingStopsOnlyItsOwnTopology() {
        for (Object hosts : Set.of("a", Map.of("a", "one"), Map.of("a", -1))) {
            Cluster cluster = schedule(List.of("a"), Map.of(), topology("odd", 1, hosts), topology("plain", 1, null));
            assertThat(hosts(cluster, "odd")).isEmpty();
            assertThat(cluster.getStatus("odd")).contains("must map host names");
            assertThat(hosts(cluster, "plain")).containsExactly("a");
        }
    }

    @Test
    void aSupervisorThatNimbusHasBlacklistedIsUsedOnceItIsBack() {
        TopologyDetails placed = topology("placed", 2, Map.of("a", 1, "b", 1));
        Cluster cluster = schedule(List.of("a"), Map.of(), placed);
        Cluster back = schedule(List.of("a", "b"), Map.of());
        Cluster shunning = new Cluster(
                new Nimbus.StandaloneINimbus(),
                new ResourceMetrics(new StormMetricsRegistry()),
                back.getSupervisors(),
                cluster.getAssignments(),
                new Topologies(placed),
                DEFAULTS);
        shunning.blacklistHost("b");

        Confinement.schedule(placed, shunning);

        assertThat(hosts(shunning, "placed")).containsExactly("a", "b");
    }
}
