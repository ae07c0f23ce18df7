package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.lab.engines.PlacementRequests.LONGEST_WAIT;
import static org.snr.lab.engines.PlacementRequests.jobId;
import static org.snr.lab.engines.PlacementRequests.succeeded;
import static org.snr.lab.engines.PlacementRequests.url;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.snr.engine.host.DaemonKeys;
import org.snr.http.KeyRing;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;

/** Real engines on Mininet hosts, started over real sshds by the app in a real ONOS. Only its rules carry their traffic. */
@Tag("engines")
class EnginesIT {
    private static final String HOSTILE = "it's \"$(touch pwned)\" `touch pwned`; * \\ é";
    private static final Path TOPOLOGY = Path.of("src/test/resources/lab/six.json");
    private static final List<String> ALL = List.of("a", "b", "c", "d", "e");

    private static Lab lab;
    private static PlacementRequests requests;

    private Path folder;
    private Counts counts;

    @BeforeAll
    static void boot() {
        lab = Lab.start("engines", TOPOLOGY, "--management");
        Engine.prepare(lab);
        requests = new PlacementRequests(lab);
    }

    @AfterAll
    static void halt() {
        lab.close();
    }

    @BeforeEach
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory(lab.logs(), "run");
        counts = new Counts(lab, folder.resolve("results"));
    }

    @AfterEach
    void removeAllAndFindNoProcess() {
        for (String name : List.of("etl", "base")) {
            if (lab.rest("GET", "snr/placements/" + name, null).status() == 200) {
                lab.console(LONGEST_WAIT, "snr-remove " + name).succeeded();
            }
        }
        // Every process of a deployment names its work folder.
        Lab.await("the last process to end")
                .atMost(Duration.ofSeconds(10))
                .untilAsserted(() -> assertThat(lab.besideController()
                                .run("ps", "-eww", "-o", "args")
                                .out()
                                .lines())
                        .noneMatch(command -> command.contains(folder.toString())));
        for (Host host : lab.hosts()) {
            assertThat(listeners(host)).containsExactly(host.ip() + ":22");
        }
        Lab.await("the temporary files to go").until(() -> temporaryFiles().isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    void startsMovesAndStops(Engine engine) {
        requests.configure(Map.of("prod", engine.started(lab, folder)));

        JsonNode first = succeeded(requests.place("etl", "prod", List.of("b", "c", "d"), job(engine)));
        assertRuns(engine, first);
        assertRight(engine);
        assertThat(counts.sizes()).containsOnlyKeys("b", "c", "d");
        assertThat(counts.folder().resolve("note"))
                .content(StandardCharsets.UTF_8)
                .isEqualTo(HOSTILE);
        assertTrafficOnChosenLinks(first);
        assertThat(temporaryFiles())
                .as("the daemons' temporary files, in their own folders")
                .isNotEmpty();
        for (Host host : lab.hosts()) {
            assertThat(listeners(host)).allMatch(socket -> socket.matches("(" + host.ip() + "|127.0.0.1):\\d+"));
        }
        assertThat(lab.console("snr-show etl").succeeded().text())
                .contains("Master: " + url(first), "Job: " + jobId(first), "wait for the workers");
        assertThat(jobId(succeeded(requests.place("etl", "prod", List.of("b", "c", "d"), job(engine)))))
                .isEqualTo(jobId(first));

        JsonNode second = succeeded(requests.place("etl", "prod", List.of("a", "c", "d"), job(engine)));
        assertThat(url(second)).as("the master, which stays").isEqualTo(url(first));
        assertRuns(engine, second);
        if (engine.kind.equals("flink")) {
            counts.assertExact();
        } else {
            assertThat(jobId(second)).as("the job, which lives on").isEqualTo(jobId(first));
            assertThat(second.at("/cluster/steps").findValuesAsText("detail"))
                    .containsAnyOf("1 decommissioned", "rebalanced");
        }

        if (Engine.named().contains(engine)) {
            if (!engine.kind.equals("flink")) {
                // These two jobs keep no state that could outlive their master, and count afresh.
                counts = new Counts(lab, folder.resolve("afresh"));
            }
            JsonNode third = succeeded(requests.place("etl", "prod", List.of("a", "b"), job(engine)));
            assertThat(url(third)).isNotEqualTo(url(first));
            assertRuns(engine, third);
            assertRight(engine);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FLINK", "SPARK"})
    void aRunningClusterThatCannotConfineRefusesSomeWorkersAndTakesAll(Engine engine) throws IOException {
        String url = runFiveWorkers(engine);

        Outcome refusal = lab.console("snr-place etl --workers 3 --require b,c,d --cluster running");
        assertThat(refusal.status()).isNotZero();
        assertThat(refusal.text())
                .contains("also has workers on " + String.join(", ", addresses(List.of("a", "e"))))
                .contains("cannot keep", "Place on all 5 hosts");
        assertThat(lab.rest("GET", "snr/placements/etl", null).status()).isEqualTo(404);

        Path clusters = Files.writeString(
                folder.resolve("clusters.json"),
                Json.object().set("running", engine.running(lab, folder, url)).toString());
        snr(
                "deploy",
                HOSTILE,
                TOPOLOGY.toAbsolutePath().toString(),
                "--workers=5",
                "--clusters=" + clusters,
                "--job=" + Engine.JAR,
                "--job-class=" + engine.jobClass,
                "--job-arg=" + counts.folder());
        counts.assertProgressOnlyAt(ALL);
        assertRight(engine);
        JsonNode status = snr("status", HOSTILE, "--json").json();
        assertThat(engine.jobs(lab, folder, url))
                .containsExactly(status.at("/engine/jobId").asText());
        if (engine == Engine.SPARK) {
            hideDriver();
        }
        snr("stop", HOSTILE);
        assertLeftAsItWas(engine, url);
    }

    @Test
    void theCommandLineRunsOnTheOperatorsCertificatesRevivesAndResumes() throws IOException {
        String store = folder.resolve("mine.jks").toString();
        lab.besideController()
                .run(
                        "keytool",
                        "-genkeypair",
                        "-dname",
                        "CN=mine",
                        "-keyalg",
                        "RSA",
                        "-storetype",
                        "JKS",
                        "-storepass",
                        "s3cr3t-1",
                        "-keypass",
                        "s3cr3t-1",
                        "-keystore",
                        store)
                .succeeded();
        ObjectNode cluster = Engine.FLINK.started(lab, folder);
        cluster.with("sites").with("b").put("address", lab.host("b").ip());
        cluster.putObject("security")
                .put("keyStore", store)
                .put("trustStore", store)
                .put(
                        "passwordFile",
                        Files.writeString(folder.resolve("password"), "s3cr3t-1\n")
                                .toString());
        Path clusters = Files.writeString(
                folder.resolve("clusters.json"),
                Json.object().set("prod", cluster).toString());
        List<String> deploy = new ArrayList<>(List.of(
                "deploy",
                "etl",
                TOPOLOGY.toAbsolutePath().toString(),
                "--workers=1",
                "--clusters=" + clusters,
                "--job=" + Engine.JAR,
                "--job-class=" + Engine.FLINK.jobClass,
                "--job-arg=" + counts.folder()));

        assertThat(snr(deploy.toArray(String[]::new)).text())
                .contains("Security: closed", "run: ssh -N -L 8081:127.0.0.1:8081 ");
        String keys =
                Engine.daemons(folder, "-worker").get(0).resolve(DaemonKeys.OWN).toString();
        assertThat(lab.besideController()
                        .run("keytool", "-list", "-v", "-storepass", KeyRing.PASSWORD, "-keystore", keys)
                        .text())
                .contains("Owner: CN=mine");
        counts.awaitMore(200);
        String said = snr("stop", "etl").out().strip();
        deploy.add("--resume=" + said.substring(said.indexOf("file:")));
        snr(deploy.toArray(String[]::new));
        counts.awaitMore(200);
        counts.assertExact();

        StatefulJob.powerOff(lab, Engine.daemons(folder, "-master").get(0));
        snr(deploy.toArray(String[]::new));
        counts.awaitMore(200);
        snr("stop", "etl");
        counts.assertExactInTheEnd();
    }

    /** As if another of the controller's machines had started it, so that only Spark's master can end the job. */
    private void hideDriver() throws IOException {
        Path file = folder.resolve("snr")
                .toFile()
                .listFiles((in, name) -> name.endsWith(".json"))[0]
                .toPath();
        JsonNode record = Json.readOwn(file);
        ((ObjectNode) record.at("/journal/run/client")).put("id", "elsewhere");
        Files.writeString(file, record.toString());
    }

    @Test
    void aRunningStormKeepsTheJobOnThreeOfFive() {
        String url = runFiveWorkers(Engine.STORM);

        JsonNode failed = requests.place(
                "etl", "running", List.of("b", "c", "d"), job(Engine.STORM).put("jobClass", "Absent"));
        assertThat(failed.at("/cluster/failure").asText())
                .startsWith("submit the job: ")
                .contains("Could not find or load main class Absent");

        JsonNode placement = succeeded(requests.place("etl", "running", List.of("b", "c", "d"), job(Engine.STORM)));
        counts.assertProgressOnlyAt(List.of("b", "c", "d"));
        assertThat(counts.sizes()).containsOnlyKeys("b", "c", "d");
        assertRight(Engine.STORM);
        assertThat(Engine.STORM.jobs(lab, folder, url)).containsExactly(jobId(placement));

        succeeded(requests.place("etl", "running", List.of("a", "d", "e"), job(Engine.STORM)));
        counts.assertProgressOnlyAt(List.of("a", "d", "e"));

        lab.console(LONGEST_WAIT, "snr-remove etl").succeeded();
        assertLeftAsItWas(Engine.STORM, url);
    }

    @Test
    void aControllerThatIsKilledMidwayFinishesTheDeploymentOnce() {
        requests.configure(Map.of(
                "prod", Engine.FLINK.started(lab, folder).put("client", "e").put("security", "off")));
        requests.ask(
                "etl",
                "prod",
                List.of("b", "c"),
                job(Engine.FLINK).put("source", "a").put("sink", "d"));
        Lab.await("the daemons to start")
                .until(() -> lab.get("snr/placements/etl")
                        .at("/cluster/steps")
                        .findValuesAsText("name")
                        .contains("wait for the workers"));
        lab.killController();
        lab.startController();

        JsonNode placement = succeeded(requests.outcome("etl"));
        assertRuns(Engine.FLINK, placement);
        counts.assertExact();
        assertThat(Engine.get(lab, url(placement) + "/jobs").get("jobs")).hasSize(1);
        assertThat(folder.resolve("work").toFile().list()).hasSize(3);
        lab.settle();
        for (String site : List.of("a", "d", "e")) {
            lab.host(site)
                    .run("curl", "-fsS", "--noproxy", "*", url(placement) + "/overview")
                    .succeeded();
        }
    }

    /** Another placement starts the workers and gives them routes, as an operator would have. */
    private String runFiveWorkers(Engine engine) {
        ObjectNode open = engine.started(lab, folder).put("security", "off");
        requests.configure(Map.of("prod", open));
        String url = url(succeeded(requests.place("base", "prod", ALL, Json.object())));
        requests.configure(Map.of("prod", open, "running", engine.running(lab, folder, url)));
        assertLeftAsItWas(engine, url);
        return url;
    }

    private void assertLeftAsItWas(Engine engine, String url) {
        assertThat(engine.workers(lab, folder, url)).containsExactlyInAnyOrderElementsOf(addresses(ALL));
        assertThat(engine.jobs(lab, folder, url)).isEmpty();
    }

    private void assertRuns(Engine engine, JsonNode placement) {
        List<String> workers = List.of(Json.mapper().convertValue(placement.get("workers"), String[].class));
        assertThat(url(placement))
                .contains("//" + lab.host(placement.get("master").asText()).ip() + ":");
        assertThat(engine.workers(lab, folder, url(placement))).containsExactlyInAnyOrderElementsOf(addresses(workers));
        assertThat(engine.jobs(lab, folder, url(placement))).containsExactly(jobId(placement));
        counts.assertProgressOnlyAt(workers);
    }

    private void assertRight(Engine engine) {
        if (engine.kind.equals("flink")) {
            counts.assertExact();
        } else {
            counts.assertRightInOrder();
        }
    }

    private void assertTrafficOnChosenLinks(JsonNode placement) {
        Set<List<String>> chosen = new HashSet<>();
        for (JsonNode route : placement.get("routes")) {
            JsonNode path = route.get("path");
            for (int hop = 1; hop < path.size(); hop++) {
                chosen.add(List.of(path.get(hop - 1).asText(), path.get(hop).asText()));
            }
        }
        long start = System.nanoTime();
        Map<List<String>, Long> sent = lab.bytesDuring(() -> counts.awaitMore(600));
        // Any link carries the controller's discovery and probes.
        double background = 300 * (1 + (System.nanoTime() - start) / 1e9);

        sent.forEach((link, bytes) -> assertThat(bytes > background)
                .as("whether %s carried the job, of %s", link, sent)
                .isEqualTo(chosen.contains(link)));
    }

    private ObjectNode job(Engine engine) {
        ObjectNode options = Json.object().put("job", Engine.JAR).put("jobClass", engine.jobClass);
        return options.set("jobArg", Json.strings(List.of(counts.folder().toString(), HOSTILE)));
    }

    private Outcome snr(String... arguments) {
        List<String> command = new ArrayList<>(List.of("env", "LC_ALL=C.UTF-8", "XDG_STATE_HOME=" + folder));
        command.addAll(List.of("JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1", "java", "-jar", Engine.artifact("cli")));
        command.addAll(List.of(arguments));
        return lab.besideController().run(LONGEST_WAIT, command).succeeded();
    }

    private List<String> temporaryFiles() {
        return Stream.ofNullable(folder.resolve("work").toFile().listFiles())
                .flatMap(Stream::of)
                .flatMap(daemon -> Stream.ofNullable(new File(daemon, "tmp").list()))
                .flatMap(Stream::of)
                .collect(Collectors.toList());
    }

    private static List<String> listeners(Host host) {
        return host.run("ss", "-Hltn")
                .out()
                .lines()
                .map(line -> line.split(" +")[3].replaceAll("\\[::ffff:|]", ""))
                .collect(Collectors.toList());
    }

    private static List<String> addresses(List<String> sites) {
        return sites.stream().map(site -> lab.host(site).ip()).collect(Collectors.toList());
    }
}
