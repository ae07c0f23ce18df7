package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;
import org.snr.lab.engines.Engine;

/** An SQL script that runs by its graph across an emulated WAN. */
@Tag("flink-jobs")
class PinnedJobIT {
    private static final Path TOPOLOGY =
            Path.of("src/test/resources/lab/continents.json").toAbsolutePath();
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final String READS = "--reads clicks_us=virginia --reads clicks_eu=dublin --reads clicks_asia=tokyo"
            + " --source-rate clicks_us=20 --source-rate clicks_eu=10 --source-rate clicks_asia=10";
    private static final String RESIDENCY = " --stay-within clicks_eu=region=eu --exportable LocalWindowAggregate";
    private static final int MANY = 10_000;

    private static Lab lab;
    private Path folder;

    @BeforeAll
    static void startLab() {
        lab = Lab.startBare("flink-jobs", TOPOLOGY, "--management");
        Engine.prepare(lab);
    }

    @AfterAll
    static void closeLab() {
        lab.close();
    }

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory(lab.logs(), "run");
    }

    @Test
    void aDeployedScriptSendsLittleAndKeepsItsStateThroughAKillAndAMove() throws IOException {
        lab.forwarding(true);
        ObjectNode cluster = Engine.FLINK.started(lab, folder).without("jobs");
        lab.hosts().forEach(host -> cluster.with("sites").with(host.site()).put("address", host.ip()));
        Files.writeString(
                folder.resolve("clusters.json"),
                Json.object().set("prod", cluster).toString());
        Clicks clicks = new Clicks(folder.resolve("pinned"));
        Path jobFile = folder.resolve("job.json");
        assertThat(snr("deploy counts " + TOPOLOGY + " --dry-run --clusters " + folder.resolve("clusters.json")
                                + " --job "
                                + Path.of("mininet/jobs/target", Engine.JAR).toAbsolutePath()
                                + " --job-class org.snr.jobs.FlinkCount --job-arg " + folder
                                + " --reads nothing=dublin")
                        .text())
                .contains("--reads nothing: the job has no such source; it has ");

        JsonNode deployed = deploy(clicks, "--writes totals=virginia --save-job " + jobFile + RESIDENCY);
        assertThat(snr("schedule " + TOPOLOGY + " " + jobFile + " --json")
                        .json()
                        .get("dollarsPerMonth"))
                .isEqualTo(deployed.at("/schedule/dollarsPerMonth"));
        assertThat(tasksBySite(
                        deployed.at("/engine/masterUrl").asText(),
                        deployed.at("/engine/jobId").asText()))
                .isEqualTo(Map.of(
                        "virginia", Set.of("clicks_us", "LocalWindowAggregate", "GlobalWindowAggregate", "FileWriter"),
                        "dublin", Set.of("clicks_eu", "LocalWindowAggregate"),
                        "tokyo", Set.of("clicks_asia", "LocalWindowAggregate")));
        assertThat(lab.host("ohio").run("ss", "-Hltn", "sport != 22").text()).isEmpty();
        long pinned = wanBytes(clicks);

        System.out.printf("Bytes at the switches, pinned: %,d%n", pinned);
        assertThat(pinned)
                .as("for 400,000 rows of over 20 bytes at the remote sites")
                .isLessThan(2_400_000);

        killTaskManager(lab.host("dublin"));
        clicks.playMinute(10);
        JsonNode moved = deploy(clicks, "--writes totals=ohio" + RESIDENCY);
        assertThat(moved.at("/engine/copies/totals").asText()).isEqualTo("ohio");
        clicks.playMinute(10);
        try (Stream<Path> records = Files.list(folder.resolve("records"))) {
            for (Path record : records.toList()) {
                assertThat(record).content().doesNotContain(Clicks.SECRET);
            }
        }
        snr("stop clicks --discard-state --state " + folder.resolve("records")).succeeded();
    }

    private JsonNode deploy(Clicks clicks, String options) {
        Outcome outcome = snr("deploy clicks " + TOPOLOGY + " --json --clusters " + folder.resolve("clusters.json")
                + " --state " + folder.resolve("records") + " --job " + clicks.script + " " + READS + " " + options);
        assertThat(outcome.text()).doesNotContain(Clicks.SECRET);
        return outcome.json();
    }

    private static Outcome snr(String arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", Engine.artifact("cli")));
        command.addAll(List.of(arguments.split(" ")));
        return lab.besideController().run(LONGEST_WAIT, command);
    }

    /** Over all links and both ways, with headers, heartbeats and link discovery. */
    private static long wanBytes(Clicks clicks) {
        return lab.bytesDuring(() -> clicks.playMinute(MANY)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** By Flink's own word: the sources, aggregates and writers that each site's task manager runs. */
    private static Map<String, Set<String>> tasksBySite(String master, String job) {
        Map<String, Set<String>> tasks = new TreeMap<>();
        for (JsonNode vertex : ask(master, "/jobs/" + job).get("vertices")) {
            String manager = ask(
                            master,
                            "/jobs/" + job + "/vertices/" + vertex.get("id").asText())
                    .at("/subtasks/0/taskmanager-id")
                    .asText();
            Host host = lab.hosts().stream()
                    .filter(each -> manager.startsWith(each.ip() + ":"))
                    .findAny()
                    .orElseThrow();
            Stream.concat(
                            Clicks.TABLES.stream(),
                            Stream.of("LocalWindowAggregate", "GlobalWindowAggregate", "FileWriter"))
                    .filter(vertex.get("name").asText()::contains)
                    .forEach(tasks.computeIfAbsent(host.site(), site -> new TreeSet<>())::add);
        }
        return tasks;
    }

    /** The master answers on its own host's loopback interface alone. */
    private static JsonNode ask(String master, String path) {
        String url = master.replaceFirst("//.*:", "//127.0.0.1:") + path;
        return lab.host("virginia").run("curl", "-fsS", "--noproxy", "*", url).json();
    }

    private static void killTaskManager(Host host) {
        String listener = host.run("ss", "-Hltnp", "sport != 22").text();
        host.run("kill", "-9", listener.replaceFirst("(?s).*?\"java\",pid=(\\d+).*", "$1"))
                .succeeded();
    }
}
