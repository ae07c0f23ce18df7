package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.lab.engines.PlacementRequests.LONGEST_WAIT;
import static org.snr.lab.engines.PlacementRequests.jobId;
import static org.snr.lab.engines.PlacementRequests.succeeded;
import static org.snr.lab.engines.PlacementRequests.url;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.snr.json.Json;
import org.snr.lab.Lab;
import org.snr.lab.Release;

/** The released app is replaced by this one while it runs a Flink job. */
@Tag("engines")
class FlinkUpgradeTrial {
    private static final Path TOPOLOGY = Path.of("src/test/resources/lab/six.json");

    @Test
    void theJobRunsOnOpenAndIsClosedWithItsStateByItsNextMove() throws IOException {
        try (Lab lab = Lab.startBare(
                "flink-upgrade",
                TOPOLOGY,
                "--management",
                "--app",
                Release.oar().toString())) {
            Engine.prepare(lab);
            Path folder = Files.createTempDirectory(lab.logs(), "run");
            Counts counts = new Counts(lab, folder.resolve("results"));
            PlacementRequests requests = new PlacementRequests(lab);
            requests.configure(Map.of("prod", Engine.FLINK.started(lab, folder)));
            ObjectNode job = Json.object().put("job", Engine.JAR).put("jobClass", Engine.FLINK.jobClass);
            job.putArray("jobArg").add(counts.folder().toString());
            JsonNode released = succeeded(requests.place("etl", "prod", List.of("b", "c", "d"), job));
            counts.assertProgressOnlyAt(List.of("b", "c", "d"));

            lab.install();
            lab.settle();

            JsonNode upgraded = succeeded(requests.outcome("etl"));
            assertThat(upgraded.get("cluster")
                            .<ObjectNode>deepCopy()
                            .without(List.of("security", "uiCommand", "warning"))
                            .toString())
                    .isEqualTo(released.get("cluster").toString());
            assertThat(upgraded.get("state").asText()).isEqualTo("ACTIVE");
            assertThat(lab.console("snr-show etl").text()).contains("Security: open", "Its next change closes it");
            assertThat(Engine.FLINK.jobs(lab, folder, url(released))).containsExactly(jobId(released));
            counts.assertProgressOnlyAt(List.of("b", "c", "d"));
            assertThat(Capture.during(lab, lab.host("c"), () -> counts.awaitMore(200))
                            .contains(Capture.MARKER))
                    .as("whether the open cluster's records can be read on the wire")
                    .isTrue();

            JsonNode moved = succeeded(requests.place("etl", "prod", List.of("a", "c", "d"), job));
            assertThat(moved.at("/cluster/security").asText()).isEqualTo("closed");
            assertThat(Engine.FLINK.jobs(lab, folder, url(moved))).containsExactly(jobId(moved));
            counts.assertProgressOnlyAt(List.of("a", "c", "d"));
            counts.assertExact();
            assertThat(Capture.during(lab, lab.host("c"), () -> counts.awaitMore(200)))
                    .doesNotContain(Capture.MARKER);

            lab.console(LONGEST_WAIT, "snr-remove etl").succeeded();
            Lab.await("the last process to end")
                    .untilAsserted(() -> assertThat(lab.besideController()
                                    .run("ps", "-eww", "-o", "args")
                                    .out()
                                    .lines())
                            .noneMatch(command -> command.contains(folder.toString())));
        }
    }
}
