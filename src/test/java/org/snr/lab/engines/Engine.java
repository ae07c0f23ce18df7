package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologySummary;
import org.snr.engine.host.DaemonKeys;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;

/** A real engine in the lab: its installation, its cluster's configuration, and its master's own word. */
public enum Engine {
    FLINK("flink", "FlinkCount"),
    FLINK2("flink", "FlinkCount"),
    SPARK("spark", "SparkCount"),
    STORM("storm", "StormCount");

    public static final String JAR = "snr-jobs.jar";

    private static final Path JOBS = Path.of("mininet/jobs/target").toAbsolutePath();
    /** Small heaps, and short waits where Storm's defaults only make a test slow. */
    private static final Map<String, Map<String, Object>> SETTINGS = Map.of(
            "flink",
            Map.of("jobmanager.memory.process.size", "700m", "taskmanager.memory.process.size", "1024m"),
            "spark",
            Map.of("spark.driver.memory", "512m", "spark.executor.memory", "512m"),
            "storm",
            Map.of(
                    "nimbus.monitor.freq.secs", 2,
                    "supervisor.monitor.frequency.secs", 1,
                    "supervisor.worker.shutdown.sleep.secs", 1,
                    "topology.message.timeout.secs", 2,
                    "topology.bolt.wait.progressive.level2.count", 0,
                    "topology.bolt.wait.progressive.level3.sleep.millis", 20,
                    "topology.spout.wait.progressive.level3.sleep.millis", 20));

    final String kind;
    final String jobClass;
    private Path home;

    Engine(String kind, String job) {
        this.kind = kind;
        jobClass = "org.snr.jobs." + job;
    }

    /** The engines that the slowest tests run on: those of the system property {@code engines}, or else Flink. */
    public static List<Engine> named() {
        return Stream.of(System.getProperty("engines", "flink").split(","))
                .map(name -> valueOf(name.toUpperCase(Locale.ROOT)))
                .toList();
    }

    /** Builds the jobs, and starts a real sshd on every host of a lab that has {@code --management}. */
    public static void prepare(Lab lab) {
        build("mininet/jobs");
        String sshd = Path.of("mininet/engines/sshd").toAbsolutePath().toString();
        for (Host host : lab.hosts()) {
            host.spawn(lab.logs().resolve("sshd.log"), sshd, keys(lab).toString(), "22", host.ip());
        }
        for (Host host : lab.hosts()) {
            Lab.await("sshd at " + host)
                    .until(() -> !host.run("ss", "-Hltn", "sport = 22").text().isEmpty());
        }
    }

    /** Packages the jobs in one of the lab's own Maven projects. */
    public static void build(String project) {
        outside("mvn", "-B", "-q", "-ntp", "-f", project + "/pom.xml", "package");
    }

    static Path keys(Lab lab) {
        return lab.logs().resolve("ssh");
    }

    private static String outside(String... command) {
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            // Builds this short end before the optimising compiler pays.
            builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
            Process process = builder.start();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            assertThat(process.onExit().join().exitValue()).as(said).isZero();
            return said.substring(said.lastIndexOf('\n') + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Installs the engine on first use. */
    public Path home() {
        if (home == null) {
            home = Path.of(outside("mininet/engines/install", toString()));
        }
        return home;
    }

    private ObjectNode common(Path folder) {
        return Json.object()
                .put("kind", kind)
                .put("home", home().toString())
                .put("javaHome", Lab.javaHome())
                .put("workDir", folder.resolve("work").toString())
                .put("jobs", JOBS.toString())
                .put("stateDir", "file://" + folder.resolve("state"))
                .put("timeoutSeconds", 300);
    }

    /** A cluster that SNR starts over SSH, with its files in the folder. */
    public ObjectNode started(Lab lab, Path folder) {
        ObjectNode cluster = common(folder);
        cluster.set("settings", Json.mapper().valueToTree(SETTINGS.get(kind)));
        cluster.putObject("ssh")
                .put("configFile", "/dev/null")
                .put("identityFile", keys(lab).resolve("id").toString())
                .put("knownHostsFile", keys(lab).resolve("known_hosts").toString());
        if (this == STORM) {
            cluster.put("plugin", artifact("storm"));
        }
        return cluster;
    }

    /** A cluster that is running at the URL. Its client is the controller, outside the WAN. */
    ObjectNode running(Lab lab, Path folder, String url) {
        ObjectNode cluster = common(folder).put("url", url).put("client", "controller");
        cluster.with("sites").with("controller").put("address", lab.controllerIp());
        lab.hosts().forEach(host -> cluster.with("sites").with(host.site()).put("address", host.ip()));
        if (this == SPARK) {
            cluster.set("settings", Json.mapper().valueToTree(SETTINGS.get(kind)));
        }
        return cluster;
    }

    /** The path of the build's jar with this classifier. */
    public static String artifact(String classifier) {
        return System.getProperty("snr.oar").replaceFirst("\\.oar$", "-" + classifier + ".jar");
    }

    /** The address of each worker that the master lists. */
    List<String> workers(Lab lab, Path folder, String url) {
        if (this == STORM) {
            return storm(lab, folder, url).get_supervisors().stream()
                    .map(SupervisorSummary::get_host)
                    .collect(Collectors.toList());
        }
        return this == SPARK
                ? select(get(lab, url + "/json/").get("workers"), "ALIVE", "host")
                : get(lab, url + "/taskmanagers").findValuesAsText("path").stream()
                        .map(path -> path.replaceFirst(".*@(.*):.*", "$1"))
                        .collect(Collectors.toList());
    }

    /** The id of each job that the master runs. */
    List<String> jobs(Lab lab, Path folder, String url) {
        if (this == STORM) {
            return storm(lab, folder, url).get_topologies().stream()
                    .map(TopologySummary::get_id)
                    .collect(Collectors.toList());
        }
        return this == SPARK
                ? select(get(lab, url + "/json/").get("activeapps"), "RUNNING", "id")
                : select(get(lab, url + "/jobs/overview").get("jobs"), "RUNNING", "jid");
    }

    private static List<String> select(JsonNode entries, String state, String field) {
        List<String> values = new ArrayList<>();
        for (JsonNode entry : entries) {
            if (entry.get("state").asText().equals(state)) {
                values.add(entry.get(field).asText());
            }
        }
        return values;
    }

    /** Asks on the master's own host, at whichever address it listens. */
    static JsonNode get(Lab lab, String url) {
        URI uri = URI.create(url);
        Host master = hostAt(lab, uri);
        String listener =
                master.run("ss", "-Hltn", "sport = " + uri.getPort()).text().split(" +")[3];
        return master.run("curl", "-fsS", "--noproxy", "*", "http://" + listener + uri.getPath())
                .json();
    }

    static Host hostAt(Lab lab, URI uri) {
        return lab.hosts().stream()
                .filter(host -> host.ip().equals(uri.getHost()))
                .findAny()
                .orElseThrow();
    }

    /** The folders of the daemons that run for a cluster with its files in this folder, and whose names have the word. */
    static List<Path> daemons(Path folder, String word) {
        return Stream.of(folder.resolve("work").toFile().listFiles())
                .map(File::toPath)
                .filter(daemon -> daemon.getFileName().toString().contains(word))
                .filter(daemon -> Files.exists(daemon.resolve("keep.sh")) && !Files.exists(daemon.resolve("stopped")))
                .sorted()
                .collect(Collectors.toList());
    }

    private static ClusterSummary storm(Lab lab, Path folder, String url) {
        URI nimbus = URI.create(url);
        Path keys = daemons(folder, "-master").get(0).resolve(DaemonKeys.OWN);
        return new NimbusApi(hostAt(lab, nimbus), nimbus.getPort(), Files.exists(keys) ? keys : null)
                .ask(Nimbus.Client::getClusterInfo);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
