package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.lab.flink.FlinkLab.CONTINENTS;
import static org.snr.lab.flink.FlinkLab.ENGINE;
import static org.snr.lab.flink.FlinkLab.RATES;
import static org.snr.lab.flink.FlinkLab.READS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.snr.json.Json;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;
import org.snr.lab.engines.Engine;

/** A pinned job's second day, which takes too long for every build; docs/flink-jobs.md has the command. */
class PinnedJobTrial {
    private static final String PINNED = READS + RATES + " --writes totals=virginia";
    private static final String PLAIN =
            " --workers 3 --require virginia,dublin,tokyo --slots-per-worker 1 --set parallelism.default=";
    private static final int MANY = 10_000;

    /** Each minute's totals count a click that only the state has carried over from the minute before. */
    @Test
    void stateGoesFromAPlainJobToAPinnedOneAndBack() throws IOException {
        try (FlinkLab flink = new FlinkLab("flink-plain", CONTINENTS, ENGINE)) {
            Clicks clicks = new Clicks(flink.folder);
            assertThat(flink.place(PLAIN + 1).has("schedule")).isFalse();
            clicks.playMinute(10);
            flink.place(PINNED);
            clicks.playMinute(10);
            assertThat(flink.place(PLAIN + 1).has("schedule")).isFalse();
            clicks.playMinute(10);
        }
    }

    @Test
    void sendsFarLessThanOneSiteAndKeepsItsStateThroughAKillAndAMove() throws IOException {
        try (FlinkLab flink = new FlinkLab("flink-bytes", CONTINENTS, ENGINE)) {
            Clicks clicks = new Clicks(flink.folder);
            flink.place(PINNED + " --all-at virginia");
            long oneSite = flink.wanBytes(() -> clicks.playMinute(MANY));
            flink.place(PINNED);
            long pinned = flink.wanBytes(() -> clicks.playMinute(MANY));
            System.out.printf("Bytes at the switches: %,d at one site, and %,d pinned%n", oneSite, pinned);

            flink.killTaskManager("dublin");
            clicks.playMinute(10);
            flink.awaitState("ACTIVE");
            JsonNode moved = flink.place(READS + RATES + " --writes totals=ohio");
            assertThat(flink.tasksBySite(moved.get("cluster")).get("ohio")).contains("FileWriter");
            clicks.playMinute(10);
            assertThat(oneSite).isGreaterThan(20 * pinned);
        }
    }

    @Test
    void theCommandLinePinsAJarWithoutTheController() throws IOException {
        try (FlinkLab flink = new FlinkLab("flink-deploy", CONTINENTS, ENGINE)) {
            flink.lab.forwarding(true);
            flink.cluster.remove("jobs");
            flink.lab
                    .hosts()
                    .forEach(host ->
                            flink.cluster.with("sites").with(host.site()).put("address", host.ip()));
            Path clusters = Files.writeString(
                    flink.folder.resolve("clusters.json"),
                    Json.object().set("prod", flink.cluster).toString());
            Path records = flink.folder.resolve("records");
            Path results = flink.folder.resolve("results");
            String deploy =
                    "deploy counts " + CONTINENTS + " --clusters " + clusters + " --state " + records + " --job "
                            + Path.of("mininet/jobs/target", Engine.JAR).toAbsolutePath()
                            + " --job-class org.snr.jobs.FlinkCount --job-arg " + results + " --writes count=ohio";

            assertThat(snr(flink, deploy + " --reads nothing=dublin").text())
                    .contains("--reads nothing: the job has no such source; it has numbers");
            assertThat(snr(flink, deploy + " --reads numbers=dublin --json")
                            .json()
                            .at("/engine/copies/numbers")
                            .asText())
                    .isEqualTo("dublin");

            // The job names each file of results after the addresses of the host that writes it.
            String[] files = Lab.await("results").until(results.toFile()::list, names -> names.length > 0);
            assertThat(files)
                    .singleElement()
                    .asString()
                    .contains(flink.lab.host("ohio").ip());
            snr(flink, "stop counts --state " + records).succeeded();
        }
    }

    private static Outcome snr(FlinkLab flink, String arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", Engine.artifact("cli")));
        command.addAll(List.of(arguments.split(" ")));
        return flink.lab.besideController().run(FlinkLab.LONGEST_WAIT, command);
    }
}
