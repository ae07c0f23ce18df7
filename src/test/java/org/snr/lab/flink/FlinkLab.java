package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;
import org.snr.lab.engines.Engine;

/** A lab with the app and a cluster named flink. No other app forwards, so a packet arrives only if SNR steers it. */
final class FlinkLab implements AutoCloseable {
    /** The release that the trials run on. */
    static final Engine ENGINE =
            Engine.valueOf(System.getProperty("engines", "flink").toUpperCase(Locale.ROOT));

    static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    static final Path CONTINENTS =
            Path.of("src/test/resources/lab/continents.json").toAbsolutePath();
    static final String READS = " --reads clicks_us=virginia --reads clicks_eu=dublin --reads clicks_asia=tokyo";
    static final String RATES = " --source-rate clicks_us=20 --source-rate clicks_eu=10 --source-rate clicks_asia=10";

    final Lab lab;
    /** The cluster's jobs and its state are below it. */
    final Path folder;

    final ObjectNode cluster;

    FlinkLab(String name, Path topology, Engine engine) throws IOException {
        lab = Lab.start(name, topology, "--management");
        try {
            Engine.prepare(lab);
            folder = Files.createTempDirectory(lab.logs(), "run");
            cluster = engine.started(lab, folder).put("jobs", folder.toString());
            configure();
        } catch (IOException | RuntimeException | Error e) {
            lab.close();
            throw e;
        }
    }

    void configure() {
        lab.configure("apps/org.snr/clusters", Map.of("flink", cluster)).succeeded();
    }

    /** A command on the console. Neither its answer nor its refusal may show the script's secret. */
    Outcome console(String command) {
        Outcome outcome = lab.console(LONGEST_WAIT, command);
        assertThat(outcome.text()).doesNotContain(Clicks.SECRET);
        return outcome;
    }

    /** Places the script as clicks, and waits until it runs. */
    JsonNode place(String options) {
        console("snr-place clicks --cluster flink --job clicks.sql" + options).succeeded();
        return placement();
    }

    JsonNode placement() {
        JsonNode placement = lab.get("snr/placements/clicks");
        assertThat(placement.toString()).doesNotContain(Clicks.SECRET);
        return placement;
    }

    JsonNode awaitState(String state) {
        return Lab.await("clicks to be " + state)
                .atMost(LONGEST_WAIT)
                .until(this::placement, now -> now.get("state").asText().equals(state));
    }

    /** Over all links and both ways, with headers, heartbeats and link discovery. */
    long wanBytes(Runnable action) {
        return lab.bytesDuring(action).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** By Flink's own word: the sources, aggregates and writers that each site's task manager runs. */
    Map<String, Set<String>> tasksBySite(JsonNode engine) {
        String job = "/jobs/" + engine.get("jobId").asText();
        Map<String, Set<String>> tasks = new TreeMap<>();
        for (JsonNode vertex : ask(engine, job).get("vertices")) {
            String manager = ask(engine, job + "/vertices/" + vertex.get("id").asText())
                    .at("/subtasks/0/taskmanager-id")
                    .asText();
            Stream.concat(
                            Clicks.TABLES.stream(),
                            Stream.of("LocalWindowAggregate", "GlobalWindowAggregate", "FileWriter"))
                    .filter(vertex.get("name").asText()::contains)
                    .forEach(tasks.computeIfAbsent(hostIn(manager).site(), site -> new TreeSet<>())::add);
        }
        return tasks;
    }

    /** Flink's own word, such as RUNNING. */
    String jobState() {
        JsonNode engine = placement().get("cluster");
        return ask(engine, "/jobs/" + engine.get("jobId").asText() + "/status")
                .get("status")
                .asText();
    }

    private Host hostIn(String address) {
        return lab.hosts().stream()
                .filter(host -> address.contains(host.ip() + ":"))
                .findAny()
                .orElseThrow();
    }

    /** The master of a closed cluster answers on its own host's loopback interface alone. */
    private JsonNode ask(JsonNode engine, String path) {
        String master = engine.get("masterUrl").asText();
        String url =
                engine.get("security").asText().equals("open") ? master : master.replaceFirst("//.*:", "//127.0.0.1:");
        return hostIn(master).run("curl", "-fsS", "--noproxy", "*", url + path).json();
    }

    /** At a site that has no other daemon. */
    void killTaskManager(String site) {
        Host host = lab.host(site);
        String listener = host.run("ss", "-Hltnp", "sport != 22").text();
        host.run("kill", "-9", listener.replaceFirst("(?s).*?\"java\",pid=(\\d+).*", "$1"))
                .succeeded();
    }

    @Override
    public void close() {
        lab.close();
    }
}
