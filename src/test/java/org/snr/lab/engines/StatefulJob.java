package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.snr.lab.Host;
import org.snr.lab.Lab;

/** One engine's placement in {@link SecondDayTrial}: a job with state, in a jar of its own. */
final class StatefulJob {
    final Engine engine;
    final String name;
    final Path folder;
    final Path jar;
    final Counts counts;

    /** How long the first request took, from nothing to a running job. */
    Duration startUp;

    private final Lab lab;
    private long early;
    private long earlyLines;

    StatefulJob(Lab lab, Engine engine) throws IOException {
        this.lab = lab;
        this.engine = engine;
        name = engine.toString();
        folder = Files.createTempDirectory(lab.logs(), name + "-");
        jar = Files.copy(Path.of("mininet/jobs/target", Engine.JAR), folder.resolve(Engine.JAR));
        counts = new Counts(lab, folder.resolve("results"));
    }

    /** The console's command that places it on two of the sites a, b and c. */
    String command() {
        String main = Map.of("spark", "org.snr.jobs.SparkStreamCount", "storm", "org.snr.jobs.StormReplay")
                .getOrDefault(engine.kind, engine.jobClass);
        return "snr-place " + name + " --cluster " + name + " --workers 2 --weights delay=1 --exclude d,e --job "
                + Engine.JAR + " --job-class " + main + " --job-arg " + counts.folder();
    }

    JsonNode placement() {
        return lab.get("snr/placements/" + name);
    }

    String state() {
        return placement().get("state").asText();
    }

    Host master() {
        return lab.host(placement().get("master").asText());
    }

    /** The host of the worker that is not at the master's site. */
    Host otherSite() {
        JsonNode workers = placement().get("workers");
        return lab.host(workers.get(workers.get(0).asText().equals(master().site()) ? 1 : 0)
                .asText());
    }

    /** The folder of the last running daemon of this role. */
    Path daemon(String role) {
        List<Path> all = Engine.daemons(folder, "-" + role);
        return all.get(all.size() - 1);
    }

    /** Kills the daemon's own process, and leaves its keeper. */
    void kill(String role) {
        lab.besideController()
                .run("sh", "-c", "kill -s KILL $(cat \"$0/pid\")", daemon(role).toString())
                .succeeded();
    }

    /** Kills the process in which a supervisor runs the topology. */
    void killStormsWorkerProcess() {
        lab.besideController()
                .run(
                        "sh",
                        "-c",
                        "kill -s KILL $(ls \"$0\"/data/workers/*/pids)",
                        daemon("worker").toString())
                .succeeded();
    }

    /** Kills all that the job has on the host, and then runs its lines of the host's crontab, as cron does at boot. */
    void reboot(Host host) {
        String table = host.run(
                        "cat", Engine.keys(lab).resolve("crontab-" + host.ip()).toString())
                .succeeded()
                .out();
        Engine.daemons(folder, "-").stream()
                .filter(daemon -> table.contains(daemon.toString()))
                .forEach(daemon -> powerOff(lab, daemon));
        table.lines()
                .filter(line -> line.contains(folder.toString()))
                .forEach(line -> host.run(
                                "env", "-i", "PATH=/usr/bin:/bin", "sh", "-c", line.substring("@reboot ".length()))
                        .succeeded());
    }

    /** Kills the daemon with its keeper and its children, as a reboot does. */
    static void powerOff(Lab lab, Path daemon) {
        lab.besideController()
                .run(
                        "sh",
                        "-c",
                        "while pids=$(grep -lsxzF \"$0\" /proc/[0-9]*/environ | cut -d/ -f3); [ -n \"$pids\" ];"
                                + " do kill -s KILL $pids; done; flock \"$1/lock\" true",
                        "SNR_DAEMON=" + daemon.getFileName(),
                        daemon.toString());
    }

    void awaitActive() {
        Lab.await(name + " to be ACTIVE")
                .pollInterval(Duration.ofSeconds(1))
                .atMost(PlacementRequests.LONGEST_WAIT)
                .untilAsserted(() -> {
                    JsonNode placement = placement();
                    if (placement.get("state").asText().equals("FAILED")) {
                        throw new IllegalStateException(placement.get("reason").asText());
                    }
                    assertThat(placement.get("state").asText())
                            .as(placement.get("reason").asText())
                            .isEqualTo("ACTIVE");
                });
    }

    /** Waits until the state so far is safe, and remembers what the job must never go back to. */
    void awaitCheckpoint() {
        counts.awaitMore(100);
        early = counts.highest() / 2;
        Lab.await("a checkpoint of " + name).ignoreExceptions().until(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                return files.anyMatch(
                        file -> file.toString().matches(".*/(chk-([2-9]|\\d\\d+)/_metadata|commits/2|offset)"));
            }
        });
        counts.awaitMore(300);
        earlyLines = counts.linesBelow(early);
    }

    /** Waits for new results, and checks that they go on from the job's state. */
    void assertGoesOn() {
        counts.awaitMore(300);
        assertThat(counts.linesBelow(early))
                .as("%s's lines below %d", name, early)
                .isEqualTo(earlyLines);
        if (engine == Engine.SPARK) {
            counts.assertRightInOrder();
        } else {
            counts.assertNoneLost();
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
