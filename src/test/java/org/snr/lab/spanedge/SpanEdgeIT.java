package org.snr.lab.spanedge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.snr.lab.Lab;

/** One Storm cluster, one job: first the evaluation, then failures of the running topology, in order. */
@Tag("spanedge")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SpanEdgeIT {
    private static final Path GRAPH = Path.of("examples/edge-job.json").toAbsolutePath();
    private static final int WARM_UP = 800;
    private static final int MEASURED = 4000;
    private static final int PER_FAILURE = 2400;

    private static StormLab storm;
    private static Workload workload;
    private static Evaluation evaluation;
    private static int released = WARM_UP + MEASURED;

    @BeforeAll
    static void start() throws IOException {
        storm = new StormLab("spanedge", Path.of("src/test/resources/lab/edges.json"), 10);
        storm.start();
        workload = new Workload(storm);
        evaluation = new Evaluation(storm, workload, List.of("default", "central", "spanedge"), WARM_UP, MEASURED);
    }

    @AfterAll
    static void stop() {
        if (storm != null) {
            storm.close();
        }
    }

    private static Set<String> sitesOf(String component) {
        return storm.executors("spanedge").get(component).stream()
                .map(slot -> slot.split(":")[0])
                .collect(Collectors.toSet());
    }

    @Test
    @Order(1)
    void executorsAreWhereThePlanSays() throws IOException {
        JsonNode plan = storm.lab
                .rest("POST", "snr/schedule", "{\"graph\": " + Files.readString(GRAPH) + "}")
                .json();
        Map<String, List<String>> components = Map.of(
                "L1", List.of("readA", "summaryA", "siteA"),
                "L2", List.of("readB", "summaryB", "siteB"),
                "G1", List.of("total", "__acker"));

        assertThat(plan.get("groups")).hasSize(3);
        for (JsonNode group : plan.get("groups")) {
            List<String> planned = new ArrayList<>();
            group.get("sites").forEach(site -> planned.add(site.asText()));
            for (String component : components.get(group.get("name").asText())) {
                assertThat(sitesOf(component)).as(component).containsExactlyInAnyOrderElementsOf(planned);
            }
        }
        assertThat(workload.notes("reader"))
                .as("where the spouts find themselves")
                .isEqualTo(Map.of("A-e1", "e1", "A-e2", "e2", "B-e2", "e2"));
        assertThat(storm.status("spanedge")).isEqualTo("Scheduled: L1 at e1, e2; L2 at e2; G1 at near");
        assertThat(storm.lab.console("snr-schedule --json " + GRAPH).json().get("groups"))
                .isEqualTo(plan.get("groups"));
        assertThat(storm.lab
                        .console("snr-schedule --exclude near " + GRAPH)
                        .succeeded()
                        .text())
                .containsPattern("G1 +global +1 +core");
    }

    @Test
    @Order(2)
    void theResourcesRefuseViewersAndBadInput() {
        String assignment = "{\"master\": \"e1\", \"slots\": {\"e1\": 0, \"nowhere\": 0}, \"pairs\": []}";

        assertThat(storm.lab
                        .restAs("guest:" + storm.lab.password(), "PUT", "snr/assignments/x", assignment)
                        .status())
                .isEqualTo(403);
        assertThat(storm.lab.rest("PUT", "snr/assignments/x", assignment).toString())
                .startsWith("400")
                .contains("unknown site nowhere");
        assertThat(storm.lab.rest("POST", "snr/schedule", "{}").status()).isEqualTo(400);
    }

    @Test
    @Order(3)
    void globalResultsEqualThoseOfTheOtherRuns() {
        assertThat(evaluation.runs.get("spanedge").totals)
                .hasSize(3)
                .isEqualTo(evaluation.runs.get("central").totals)
                .isEqualTo(evaluation.runs.get("default").totals);
    }

    @Test
    @Order(4)
    void neitherRawTuplesNorTheirAcknowledgementsCrossTheWan() {
        long raw = (long) MEASURED * Workload.READING_BYTES;
        Map<List<String>, Long> central = evaluation.runs.get("central").bytesByLink;
        Map<List<String>, Long> edge = evaluation.runs.get("spanedge").bytesByLink;

        // The summaries are a twentieth. As much again covers headers, acknowledgements, state and heartbeats.
        Map.of("e1", raw, "e2", 2 * raw).forEach((spoke, yielded) -> {
            assertThat(central.get(List.of(spoke, "near"))).isGreaterThan(yielded);
            assertThat(edge.keySet().stream()
                            .filter(link -> link.get(0).equals(spoke))
                            .mapToLong(edge::get)
                            .sum())
                    .as("bytes out of " + spoke)
                    .isBetween(yielded / 20, yielded / 10);
        });
    }

    /** Lets more readings flow, and returns once some of them are acknowledged and others are on their way. */
    private static void resume() {
        int before = released;
        released += PER_FAILURE;
        workload.release(released);
        Lab.await("new acknowledgements").until(() -> workload.least("offset") > before);
    }

    /** A spout never reads again what was acknowledged, so a lost effect would leave a total short for good. */
    private static void assertNothingWasLost() {
        workload.awaitAll(released);
        assertThat(workload.notes("global")).isEqualTo(workload.notes("site"));
    }

    @Test
    @Order(5)
    void aKilledHubsStateFollowsItsGroupAndTheSpokesRunOn() {
        List<Long> launches = List.of(storm.launches("e1"), storm.launches("e2"));
        resume();
        storm.killSite("near");

        assertNothingWasLost();
        assertThat(sitesOf("total")).containsExactly("core");
        assertThat(List.of(storm.launches("e1"), storm.launches("e2")))
                .isEqualTo(launches)
                .doesNotContain(0L);
    }

    @Test
    @Order(6)
    void aMovedSourcesStateFollowsItAndNoOtherGroupRestarts() {
        List<Long> launches = List.of(storm.launches("e1"), storm.launches("e2"), storm.launches("core"));
        resume();
        workload.moveSensor("B-e2", "e3");
        JsonNode sites = storm.sites();
        ((ObjectNode) sites.at("/e2/labels")).put("sources", "A");
        ((ObjectNode) sites.at("/e3/labels")).put("sources", "B");
        storm.lab.configure("apps/org.snr/sites", sites).succeeded();

        assertNothingWasLost();
        assertThat(sitesOf("siteB")).containsExactly("e3");
        assertThat(List.of(storm.launches("e1"), storm.launches("e2"), storm.launches("core")))
                .isEqualTo(launches);
    }

    @Test
    @Order(7)
    void checkpointsGoOnWithoutADeadSpokeWhichCatchesUpOnItsReturn() {
        resume();
        storm.killSite("e3");
        Lab.await("the spoke to be missed")
                .until(() -> storm.status("spanedge").contains("L2 waits for a supervisor at e3"));
        Lab.await("the other origins to be acknowledged")
                .until(() -> workload.notes("offset").entrySet().stream()
                        .allMatch(offset -> offset.getKey().startsWith("B")
                                || offset.getValue().equals("" + released)));

        storm.startSupervisor("e3");
        assertNothingWasLost();
        assertThat(sitesOf("siteB")).containsExactly("e3");
    }

    @Test
    @Order(8)
    void aKilledTopologysRoutesGo() {
        workload.end("spanedge");

        Lab.await("Nimbus's own placement alone")
                .untilAsserted(() -> assertThat(storm.lab.get("snr/placements").findValuesAsText("name"))
                        .containsExactly("storm-core"));
    }
}
