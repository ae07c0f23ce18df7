package org.snr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.api.PlacementJson;
import org.snr.engine.Report;
import org.snr.json.Json;

class DeployCommandTest {
    private static final String NAME = "../it's $(odd)";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    private Path folder;

    private int run(String... arguments) {
        out.getBuffer().setLength(0);
        List<String> all = new ArrayList<>(List.of(arguments));
        all.add("--state=" + folder.resolve("state"));
        return Main.run(all, new Console(new PrintWriter(out), new PrintWriter(err)));
    }

    private int deploy(String clusters, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("clusters.json"), clusters.replace('\'', '"'));
        List<String> all = new ArrayList<>(List.of("deploy", NAME, "examples/links.csv", "--clusters=" + file));
        all.addAll(List.of(options));
        return run(all.toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "flink, '', /opt/e/bin/taskmanager.sh start-foreground, /jars/JAR/run",
        "spark, '', org.apache.spark.deploy.worker.Worker, --class Etl job.jar --day",
        "storm, ', ''plugin'': ''/dev/null''', org.apache.storm.daemon.supervisor.Supervisor, Etl --day"
    })
    void aDryRunPrintsEveryCommandForTheClustersSitesAndChangesNothing(
            String kind, String more, String worker, String submission) throws IOException {
        String clusters = "{'prod': {'kind': '" + kind + "', 'home': '/opt/e'" + more
                + ", 'sites': {'madrid': {'address': '192.0.2.1'}, 'warsaw': {'address': '192.0.2.2', 'host': 'w'}}}}";

        int status =
                deploy(clusters, "--workers=2", "--dry-run", "--job=pom.xml", "--job-class=Etl", "--job-arg=--day");

        assertThat(status).as("%s", err).isZero();
        assertThat(out.toString())
                .contains("# The worker at site madrid (192.0.2.1)", "-oStrictHostKeyChecking=yes", " -- w 'sh -s' <<")
                .contains(worker, submission);
        assertThat(folder.resolve("state")).doesNotExist();
        assertThat(deploy(clusters, "--workers=3", "--dry-run")).isEqualTo(3);
    }

    @Test
    void remembersADeploymentUntilItIsStopped() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        HttpServer listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/", exchange -> {
            var body = Json.parse(exchange.getRequestBody().readAllBytes());
            heard.add(body.get("sequence") + " " + body.get("event").asText() + " "
                    + body.at("/placement/workers").size());
            exchange.sendResponseHeaders(204, -1);
        });
        listener.start();
        try {
            String clusters = "{'hook': {'kind': 'webhook', 'url': 'http://127.0.0.1:"
                    + listener.getAddress().getPort() + "'}}";
            assertThat(deploy(clusters, "--workers=2")).as("%s", err).isZero();
            assertThat(deploy(clusters, "--workers=3")).isZero();
            assertThat(run("status")).isZero();
            assertThat(out.toString()).contains("Deployment " + NAME, "notice 2 (MOVED): done");
            assertThat(run("stop", NAME)).isZero();
        } finally {
            listener.stop(0);
        }
        assertThat(heard).containsExactly("1 PLACED 2", "2 MOVED 3", "3 REMOVED 3");
        assertThat(run("status", NAME)).isEqualTo(2);
        assertThat(err.toString()).contains("there is no deployment " + NAME);
    }

    @Test
    void opensWhatTheReleaseWroteAndRefusesWhatItDoesNotUnderstand() throws IOException {
        Path old = Path.of("src/test/resources/stored/format-1/deployments/fe8927df-7669-3ae6-aeeb-5e5e2b52c6a3.json");
        ObjectNode stored = (ObjectNode) Json.readOwn(old);
        // So that no host is asked: the master is unknown until the first deployment ends.
        stored.with("journal").set("target", stored.with("journal").remove("current"));
        Path file = Files.createDirectory(folder.resolve("state")).resolve(old.getFileName());
        Files.writeString(file, stored.toString());

        run("status", "etl", "--json");
        JsonNode status = Json.parse(out.toString());
        assertThat(status.get("placement")).isEqualTo(stored.get("placement"));
        assertThat(PlacementJson.read(status.get("placement")).workers()).containsExactly("madrid", "warsaw");
        assertThat(status.at("/engine/jobId")).isEqualTo(stored.at("/journal/run/jobId"));
        assertThat(Report.of((ObjectNode) Json.readOwn(old).get("journal")).lines())
                .contains("Master: http://10.0.0.1:8081");

        Files.writeString(file, stored.deepCopy().put("keys", 1).toString());
        assertThat(run("status", "etl")).isEqualTo(2);
        Files.writeString(file, stored.put("version", 2).toString());
        assertThat(run("status", "etl")).isEqualTo(2);
        assertThat(err.toString()).contains("has the unknown key keys", "a newer SNR wrote");
    }

    @Test
    void saysWhatIsWrongWithTheClustersFile() throws IOException {
        assertThat(deploy("{'kind': 'flink'}", "--workers=2")).isEqualTo(2);
        assertThat(deploy("{'one': {}, 'two': {}}", "--workers=2")).isEqualTo(2);
        assertThat(deploy("{'one': {'kind': 'flink', 'home': '/f'}}", "--workers=2"))
                .isEqualTo(3);
        assertThat(err.toString())
                .contains(
                        "must hold each cluster under its name", "one, two", "no site has both an address and a home");
    }
}
