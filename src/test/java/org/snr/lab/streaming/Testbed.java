package org.snr.lab.streaming;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.engines.Engine;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.topology.TopologyFile;

/** One network in the lab, with Kafka and Redis beside the controller, which every host reaches without delay. */
final class Testbed implements AutoCloseable {
    static final Path MODULE = Path.of("mininet/streaming").toAbsolutePath();
    static final Path JAR = MODULE.resolve("target/snr-streaming.jar");

    private static final Map<Engine, String> JOBS =
            Map.of(Engine.FLINK, "FlinkAds", Engine.STORM, "StormAds", Engine.SPARK, "SparkAds");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Experiment experiment;
    private final Network network;
    private final Lab lab;

    Testbed(Path topology, Experiment experiment) {
        this.experiment = experiment;
        network = TopologyFile.read(topology);
        lab = Lab.startBare("streaming", topology, "--management");
        List<String> services = new ArrayList<>(
                List.of(MODULE.resolve("services").toString(), "/run/snr-lab/streaming", lab.controllerIp()));
        services.addAll(experiment.java());
        lab.besideController().spawn(lab.logs().resolve("services.log"), services.toArray(String[]::new));
        // Before the app's first probe, so that every run places by the topology's own delays.
        lab.configure("apps/org.snr/settings", Map.of("maxProbesPerSecond", 0)).succeeded();
        lab.install();
        Engine.prepare(lab);
        for (Host host : lab.hosts()) {
            // The one congestion control that every kernel offers to a namespace.
            host.run("sysctl", "-qw", "net.ipv4.tcp_congestion_control=reno").succeeded();
        }
        Lab.await("Kafka; see " + lab.logs().resolve("services.log"))
                .until(() -> !lab.besideController()
                        .run("ss", "-Hltn", "sport = 9092")
                        .text()
                        .isEmpty());
    }

    static void build() {
        Engine.build(MODULE.toString());
        Engine.build(MODULE.resolve("kafka").toString());
    }

    /** Deploys the query, measures it and removes it. */
    ObjectNode run(Engine engine, Setup setup, int rate) throws IOException {
        Path folder = folder(engine.toString());
        Feed feed = feed(folder, rate, PATIENCE);
        JsonNode placement = place(engine, setup, folder, feed.query);

        long placedAt = System.currentTimeMillis();
        ObjectNode run = Json.object().put("master", placement.get("master").asText());
        run.put("workers", String.join(" ", Json.mapper().convertValue(placement.get("workers"), String[].class)));
        run.set("mean_delay_ms", placement.get("meanDelayMs"));
        run.set("max_delay_ms", placement.get("maxDelayMs"));
        feed.onceMeasuring((fromMs, toMs) -> measure(fromMs, toMs, feed, placement, run));
        run.setAll(feed.result());
        long clearingMs = run.remove("backlog_cleared_at").asLong() - placedAt;
        if (experiment.backlogSeconds > 0 && clearingMs > 0) {
            run.put("backlog_events_per_s", 1000L * rate * experiment.backlogSeconds / clearingMs);
        }
        lab.console(PATIENCE, "snr-remove ads --discard-state").succeeded();
        return run.put(
                "status", run.has("fault") ? "failed" : run.path("saturated").asBoolean() ? "saturated" : "ok");
    }

    /** A new folder for one run's logs. */
    Path folder(String name) throws IOException {
        return Files.createTempDirectory(lab.logs(), name + "-");
    }

    Feed feed(Path folder, int rate, Duration patience) {
        return new Feed(lab, folder, experiment, rate, patience);
    }

    private JsonNode place(Engine engine, Setup setup, Path folder, List<String> query) {
        ObjectNode cluster = engine.started(lab, folder)
                .put("jobs", JAR.getParent().toString())
                .put("wanSettings", setup.hasWanSettings());
        if (setup.isOpen()) {
            cluster.put("security", "off");
        }
        cluster.set("settings", Json.mapper().valueToTree(EngineSettings.of(engine, experiment)));
        lab.configure("apps/org.snr/clusters", Map.of("benchmark", cluster)).succeeded();
        List<String> words = new ArrayList<>(List.of(
                "snr-place ads --cluster benchmark --job " + JAR.getFileName(),
                "--job-class org.snr.ads." + JOBS.get(engine)));
        words.addAll(setup.request(experiment, engine));
        query.forEach(argument -> words.add("--job-arg " + argument));
        lab.console(Duration.ofMinutes(10), String.join(" ", words)).succeeded();
        return lab.get("snr/placements/ads");
    }

    /** The switches' counters are read outside the measured time, because reading them takes the CPU. */
    private void measure(long fromMs, long toMs, Feed feed, JsonNode placement, ObjectNode run) {
        long start = System.nanoTime();
        Map<List<String>, Long> sent = lab.bytesDuring(() -> {
            CpuMeter cpu = CpuMeter.watch(fromMs, toMs);
            run.put("cpu_share", cpu.meanShare()).put("saturated", cpu.saturated());
            feed.result();
        });
        double share = (toMs - fromMs) * 1e6 / (System.nanoTime() - start);
        double bytes = 0;
        double dollars = 0;
        for (List<String> hop : hops(placement)) {
            bytes += share * sent.get(hop);
            dollars += share * sent.get(hop) / 1e9 * costPerGb(hop);
        }
        run.put("wan_bytes", Math.round(bytes)).set("dollars", Json.number(dollars));
    }

    private Set<List<String>> hops(JsonNode placement) {
        Set<List<String>> hops = new HashSet<>();
        for (JsonNode route : placement.get("routes")) {
            JsonNode path = route.get("path");
            for (int hop = 1; hop < path.size(); hop++) {
                hops.add(List.of(node(path.get(hop - 1)), node(path.get(hop))));
            }
        }
        return hops;
    }

    /** ONOS knows a node that only forwards by its device's id. */
    private String node(JsonNode name) {
        return lab.nodes().stream()
                .filter(id -> lab.device(id).equals(name.asText()))
                .findAny()
                .orElse(name.asText());
    }

    /** Of parallel links, the quickest is taken to have carried the traffic. */
    private double costPerGb(List<String> hop) {
        return network.linksFrom(hop.get(0)).stream()
                .filter(link -> link.to().equals(hop.get(1)))
                .min(Comparator.comparingDouble(Link::delayMs))
                .orElseThrow()
                .costPerGb();
    }

    @Override
    public void close() {
        lab.close();
    }
}
