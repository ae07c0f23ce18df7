package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;

/** What a dry run says of hosts behind NAT and a firewall. */
class NatTest {
    private static String preview(String kind, String fields, Path jobs) throws IOException {
        Files.writeString(jobs.resolve("etl.jar"), "a jar");
        Cluster cluster = Fixtures.cluster("{'kind': '%s', 'home': '/e', 'jobs': '%s'" + fields + "}", kind, jobs);
        return String.join(
                "\n",
                Orchestrator.preview(Fixtures.notice(
                        Notice.Event.PLACED,
                        1,
                        cluster,
                        Job.parse(Map.of(Job.JOB, List.of("etl.jar"))),
                        Fixtures.placement(20, 100, "a", "b"),
                        Map.of("a", "198.51.100.1", "b", "198.51.100.2"))));
    }

    @Test
    void flinkBindsThePrivateAddressAndAdvertisesTheOther(@TempDir Path jobs) throws IOException {
        assertThat(preview("flink", ", 'sites': {'b': {'bindAddress': '10.1.0.2'}}", jobs))
                .contains(
                        "-Dtaskmanager.bind-host=10.1.0.2\n",
                        "-Dtaskmanager.host=198.51.100.2\n",
                        "-Drest.bind-address=127.0.0.1\n")
                .contains("#   b (198.51.100.2): 6121 (data), 6122 (worker), 6120 (workerMetrics)\n");
    }

    @Test
    void sparksDriverAndBlockManagersHaveFixedPortsThatAreListed(@TempDir Path jobs) throws IOException {
        assertThat(preview("spark", "", jobs))
                .contains(
                        "spark.driver.port=7079\n",
                        "spark.driver.blockManager.port=7080\n",
                        "spark.blockManager.port=7100\n")
                .contains(
                        "#   a (198.51.100.1): 7077 (rpc), 7078 (worker), 7100-7116 (executors' blocks), 7079 (driver), 7080 (driverBlocks)\n");
        assertThatThrownBy(() -> preview("spark", ", 'sites': {'b': {'bindAddress': '10.1.0.2'}}", jobs))
                .hasMessageContaining("a bindAddress needs plugin");
    }
}
