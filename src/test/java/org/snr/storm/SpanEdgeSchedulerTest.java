package org.snr.storm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.spanedge.Cases;
import org.snr.storm.topology.SpanEdge;
import org.snr.storm.topology.Topologies;
import org.snr.topology.json.NodeLinkJson;

class SpanEdgeSchedulerTest {
    private static final String SOURCE = "sources=temperatureSpout";

    private final RoundsOfNimbus nimbus = new RoundsOfNimbus();
    private final Cases wan = new Cases()
            .site("near", 9, "tier=hub", "region=us")
            .site("far", 9, "tier=hub", "region=eu")
            .site("a", 9, SOURCE)
            .site("b", 9, SOURCE)
            .site("c", 9)
            .join("a", "near", 5)
            .join("b", "near", 5)
            .join("c", "near", 5)
            .join("a", "far", 20)
            .join("b", "far", 20)
            .join("c", "far", 20);

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        save();
        nimbus.conf.put("storm.local.dir", folder.toString());
        nimbus.conf.put("snr.topology.file", folder.resolve("wan.json").toString());
        nimbus.conf.put("snr.refresh.secs", 0.02);
        nimbus.conf.put("nimbus.task.launch.secs", 600);
        List.of("near", "far", "a", "b", "c").forEach(site -> nimbus.supervisor(site, 3));
        nimbus.start();
    }

    @AfterEach
    void stop() {
        nimbus.close();
    }

    private void save() throws IOException {
        Path draft = Files.writeString(
                folder.resolve("draft"), NodeLinkJson.write(wan.network()).toString());
        Files.move(draft, folder.resolve("wan.json"), StandardCopyOption.ATOMIC_MOVE);
    }

    private void submit(TopologyBuilder builder, Map<String, Object> settings) {
        Map<String, Object> conf = new HashMap<>(settings);
        nimbus.submit("t", SpanEdge.prepare(builder.createTopology(), conf), conf);
    }

    private Map<String, Set<String>> await(String status) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(nimbus.round("t")).contains(status));
        assertThat(nimbus.workers("t").isEmpty() || nimbus.isWhole("t")).isTrue();
        return nimbus.workers("t");
    }

    private Map<String, Set<String>> run(int sites, Map<String, Object> settings) {
        submit(Topologies.slides(sites), settings);
        return await("Scheduled: L1 at a, b; G1 at near");
    }

    private static List<String> components(Set<String> worker) {
        return worker.stream().map(executor -> executor.split(" ")[0]).collect(Collectors.toList());
    }

    private static Set<String> only(Map<String, Set<String>> workers, String site) {
        List<String> slots = workers.keySet().stream()
                .filter(slot -> slot.startsWith(site + ":"))
                .collect(Collectors.toList());
        assertThat(slots).hasSize(1);
        return workers.get(slots.get(0));
    }

    @Test
    void theSlidesExampleRunsAtItsSourcesAndTheNearestHubAndStaysPut() {
        Map<String, Set<String>> workers = run(2, Map.of("topology.workers", 9, "topology.acker.executors", 1));

        assertThat(workers).containsOnlyKeys("a:6700", "b:6700", "near:6700", "near:6701");
        for (String spoke : List.of("a", "b")) {
            assertThat(components(only(workers, spoke)))
                    .containsExactly("localTempBolt", "temperatureSpout", "temperatureSpout");
        }
        assertThat(components(workers.get("near:6700"))).hasSize(5).containsOnly("__acker", "aggregateBolt");
        assertThat(await("Scheduled")).isEqualTo(workers);
    }

    @Test
    void otherTopologiesGoToStormsSchedulerWhichLeavesARefusedOneAlone() {
        TopologyBuilder plain = new TopologyBuilder();
        plain.setSpout("words", new TestWordSpout(), 5);
        nimbus.submit("plain", plain.createTopology(), Map.of("topology.workers", 5));
        submit(Topologies.slides(1), Map.of());

        assertThat(await("Not scheduled: L1 has sources at 2 sites, but localTempBolt has executors for 1"))
                .isEmpty();
        assertThat(nimbus.workers("plain")).containsOnlyKeys("a:6700", "b:6700", "c:6700", "far:6700", "near:6700");
    }

    @Test
    void aTopologyThatIsConfinedToHostsKeepsItsGroupsWithinThem() {
        submit(Topologies.slides(2), Map.of("snr.hosts", Map.of("a", 1, "b", 1, "far", 1)));

        assertThat(await("L1 at a, b; G1 at far").keySet()).noneMatch(slot -> slot.startsWith("near"));
    }

    @Test
    void refusalsAreInTheStatus() {
        nimbus.submit("t", Topologies.slides(2).createTopology(), Map.of());
        assertThat(await("submit SpanEdge.prepare(topology, conf)")).isEmpty();
        submit(Topologies.slides(2), Map.of("snr.weights", Map.of("speed", 1)));
        assertThat(await("Not scheduled: --weights speed=1 is not")).isEmpty();
        submit(Topologies.slides(2), Map.of());
        nimbus.supervisor("b", 0);
        assertThat(await("Not scheduled: L1 needs a free slot at b")).isEmpty();
    }

    @Test
    void aNewSourceTakesASpareReplicaAndNoOtherGroupRestarts() throws IOException {
        Map<String, Set<String>> before = run(3, Map.of());
        wan.site("c", 9, SOURCE);
        save();
        Map<String, Set<String>> after = await("L1 at a, b, c");

        assertThat(before.remove("near:6701")).containsAll(only(after, "c"));
        assertThat(after).containsAllEntriesOf(before);
    }

    @Test
    void aSourceTooManyStopsNothing() throws IOException {
        Map<String, Set<String>> before = run(2, Map.of());
        wan.site("c", 9, SOURCE);
        save();

        assertThat(await("none is left for c")).isEqualTo(before);
    }

    @Test
    void aMovedSourceTakesItsOwnTasksAlong() throws IOException {
        Map<String, Set<String>> expected = run(3, Map.of());
        wan.site("a", 9).site("c", 9, SOURCE);
        save();
        expected.put("c:6700", expected.remove("a:6700"));

        assertThat(await("L1 at b, c")).isEqualTo(expected);
    }

    @Test
    void deadSpokesGetTheirOwnTasksBackDespiteTheBlacklistAndARestartOfNimbus() throws IOException {
        run(2, Map.of());
        // Now the replicas are not in the order of their sites.
        wan.site("a", 9).site("c", 9, SOURCE);
        save();
        Map<String, Set<String>> before = await("L1 at b, c");
        nimbus.killSite("b");
        nimbus.killSite("c");
        assertThat(await("L1 waits for a supervisor at b")).containsEntry("near:6700", before.get("near:6700"));
        nimbus.start();
        nimbus.supervisor("c", 3);
        assertThat(only(await("L1 at c;"), "c")).isEqualTo(only(before, "c"));

        nimbus.killSite("c");
        for (int round = 0; round < 5; round++) {
            await("L1 at no site");
        }
        nimbus.supervisor("b", 3);
        nimbus.supervisor("c", 3);
        assertThat(await("L1 at b, c"))
                .containsEntry("b:6700", only(before, "b"))
                .containsEntry("c:6700", only(before, "c"));
    }

    @Test
    void aDeadHubsGroupsMoveAndTheSpokesRunOn() {
        Map<String, Set<String>> expected = run(2, Map.of());
        nimbus.killSite("near");
        expected.put("far:6700", expected.remove("near:6700"));
        expected.put("far:6701", expected.remove("near:6701"));
        assertThat(await("G1 at far")).isEqualTo(expected);

        nimbus.supervisor("near", 3);
        assertThat(await("G1 will move to near if the network stays as it is")).isEqualTo(expected);

        nimbus.killSite("near");
        nimbus.killSite("far");
        assertThat(await("Not scheduled: the global groups need 1 slots")).isEmpty();
    }

    @Test
    void aWorkerOutlivesItsSupervisorUnlessItMayNeverHaveStarted() {
        Map<String, Set<String>> before = run(2, Map.of());
        nimbus.stopSupervisor("a");
        assertThat(await("L1 at b;")).doesNotContainKey("a:6700");

        nimbus.start();
        await("L1 at b;");
        nimbus.stopSupervisor("b");
        assertThat(await("L1 at b;")).containsEntry("b:6700", before.get("b:6700"));
    }

    @Test
    void driftMovesAGroupOnlyWhenTheGainIsClear() throws IOException {
        Map<String, Set<String>> before = run(2, Map.of("snr.drift.hold.secs", 0, "snr.weights", "delay=1"));
        wan.join("a", "near", 22).join("b", "near", 22).site("c", 9, SOURCE);
        save();
        assertThat(await("none is left for c")).isEqualTo(before);

        wan.join("a", "near", 60).join("b", "near", 60).join("c", "near", 60);
        save();
        assertThat(await("G1 at far"))
                .containsEntry("a:6700", before.get("a:6700"))
                .containsEntry("far:6700", before.get("near:6700"));
    }

    @Test
    void aBrokenFileLeavesTheLastViewEvenAfterARestart() throws IOException {
        run(2, Map.of());
        Files.writeString(folder.resolve("wan.json"), "{\"nodes\": [");
        await("Using the last view of the network");
        nimbus.start();
        nimbus.killSite("near");

        assertThat(await("G1 at far")).containsKey("far:6700");
    }

    @Test
    void joinedLocalGroupsShareAWorkerAndASpoutRunsOnlyAtItsSource() throws IOException {
        wan.site("b", 9, SOURCE + ",wind");
        save();
        TopologyBuilder builder = Topologies.slides(2);
        builder.setSpout("gusts", new TestWordSpout(), 2)
                .addConfigurations(Map.of("local-task", "L2", "snr.source", "wind"));
        builder.setBolt("join", new TestWordCounter(), 2)
                .shuffleGrouping("gusts")
                .shuffleGrouping("localTempBolt")
                .addConfiguration("local-task", "L2");
        builder.setBolt("archive", new TestWordCounter(), 3)
                .shuffleGrouping("aggregateBolt")
                .addConfigurations(
                        Map.of("global-task", "G2", "snr.group.within", "region=eu", "snr.group.workers", 2));
        nimbus.start();
        submit(builder, Map.of());
        Awaitility.await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(() -> {
            nimbus.round("t");
            return nimbus.workers("t").getOrDefault("b:6700", Set.of()).size() == 5;
        });
        Map<String, Set<String>> workers = await("L1+L2 at a, b");

        assertThat(components(only(workers, "a"))).contains("join").doesNotContain("gusts");
        assertThat(components(only(workers, "b"))).contains("join", "gusts");
        assertThat(workers.keySet())
                .filteredOn(slot -> components(workers.get(slot)).contains("archive"))
                .hasSize(2)
                .allMatch(slot -> slot.startsWith("far:"));
    }

    @Test
    void withoutGlobalTasksOrASpareSlotTheAckersStillGetAHub() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("temperatureSpout", new TestWordSpout(), 3).addConfiguration("local-task", "L1");
        nimbus.supervisor("near", 1);
        nimbus.stopSupervisor("far");
        submit(builder, Map.of());

        assertThat(components(only(await("L1 at a, b"), "near")))
                .containsExactly("$standby", "__acker", "temperatureSpout");
    }
}
