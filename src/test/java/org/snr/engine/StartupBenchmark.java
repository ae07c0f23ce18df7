package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.spec.Cluster;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.engines.Engine;

/**
 * What orchestration adds to an engine's own start-up, until the master lists three workers. Run by
 * mininet/engines/benchmark.
 *
 * <p>One side is a whole request to the controller: planning, steering, SSH and the journal. The other runs the same
 * daemons with the same configuration straight on their hosts, over routes that are there already. The two alternate.
 */
class StartupBenchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final String REQUEST = "{'name': 'bench', 'workers': 3, 'require': 'a,b,c', 'wait': true%s}";

    @Test
    void measure() throws Exception {
        try (Lab lab = Lab.start("startup", Path.of("src/test/resources/lab/six.json"), "--management")) {
            Engine.prepare(lab);
            for (String name :
                    System.getProperty("engines", "flink,flink2,spark,storm").split(",")) {
                Engine engine = Engine.valueOf(name.toUpperCase(Locale.ROOT));
                List<Double> placed = new ArrayList<>();
                List<Double> direct = new ArrayList<>();
                for (int round = 0; round <= ROUNDS; round++) {
                    ObjectNode cluster = engine.started(lab, Files.createTempDirectory(lab.logs(), "run"))
                            // A removal deletes the keys, which the daemons that are started alone would need.
                            .put("security", "off");
                    lab.configure("apps/org.snr/clusters", Map.of("prod", cluster))
                            .succeeded();
                    long start = System.nanoTime();
                    JsonNode placement = place(lab, ", 'cluster': 'prod'");
                    placed.add(secondsSince(start));
                    assertThat(placement.at("/cluster/state").asText()).isEqualTo("DONE");
                    lab.console("snr-remove bench").succeeded();

                    place(lab, "");
                    direct.add(startDirectly(lab, cluster, placement));
                    lab.console("snr-remove bench").succeeded();
                }
                // The first round warms the controller and the file cache.
                placed.remove(0);
                direct.remove(0);
                System.out.printf(
                        Locale.ROOT,
                        "%-6s  alone %.2f s  with SNR %.2f s  adds %+.0f%%  (medians of %s and %s; load %s)%n",
                        engine,
                        median(direct),
                        median(placed),
                        100 * (median(placed) / median(direct) - 1),
                        direct,
                        placed,
                        Files.readString(Path.of("/proc/loadavg")).split(" ")[0]);
            }
        }
    }

    private static JsonNode place(Lab lab, String more) {
        return lab.rest(
                        "POST",
                        "snr/placements",
                        Fixtures.json(String.format(REQUEST, more)).toString())
                .json();
    }

    /** Runs the scripts that the request left in the daemons' folders. */
    private static double startDirectly(Lab lab, ObjectNode config, JsonNode placement) throws Exception {
        Host masterHost = lab.host(placement.get("master").asText());
        URI url = URI.create(placement.at("/cluster/masterUrl").asText());
        ObjectNode probe = config.deepCopy().retain("kind", "home");
        Cluster running = Cluster.parse(
                "probe", probe.put("url", url.getScheme() + "://127.0.0.1:" + masterHost.expose(url.getPort())));
        Driver driver = Driver.of(running);
        Master master = driver.master(running, null, null);
        List<Path> folders;
        try (Stream<Path> all = Files.list(Path.of(config.get("workDir").asText()))) {
            // Their names end in the order of their roles, and the workers' in that of the placement.
            folders = all.sorted((one, other) -> last(one) - last(other)).collect(Collectors.toList());
        }
        for (Path folder : config.has("plugin") ? folders : List.<Path>of()) {
            Files.copy(Path.of(config.get("plugin").asText()), folder.resolve("plugin.jar"));
        }

        List<Integer> groups = new ArrayList<>();
        int firstWorker = folders.size() - 3;
        long start = System.nanoTime();
        for (int i = 0; i < folders.size(); i++) {
            if (i == firstWorker && driver.startsMasterFirst()) {
                awaitWorkers(master, 0);
            }
            Host host = i < firstWorker
                    ? masterHost
                    : lab.host(placement.get("workers").get(i - firstWorker).asText());
            groups.add(spawn(host, folders.get(i)));
        }
        awaitWorkers(master, 3);
        double seconds = secondsSince(start);
        for (int group : groups) {
            lab.besideController().run("sh", "-c", "kill -s KILL -- -" + group).succeeded();
        }
        for (Host host : lab.hosts()) {
            Lab.await("the ports to close")
                    .until(() -> host.run("ss", "-Hltn").text().lines().count() == 1);
        }
        return seconds;
    }

    private static int spawn(Host host, Path folder) {
        // The environment of a session of mininet/engines/sshd.
        return host.spawn(
                folder.resolve("direct.log"),
                "env",
                "-i",
                "-C",
                folder.toString(),
                "PATH=/usr/bin:/bin",
                "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData",
                "sh",
                "run.sh");
    }

    private static void awaitWorkers(Master master, int count) {
        Lab.await(count + " workers")
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptions()
                .until(() -> master.workers().size() == count);
    }

    private static char last(Path folder) {
        return folder.toString().charAt(folder.toString().length() - 1);
    }

    private static double secondsSince(long nanos) {
        return Math.round((System.nanoTime() - nanos) / 1e7) / 100.0;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst().orElseThrow();
    }
}
