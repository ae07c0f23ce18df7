package org.snr.lab.spanedge;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.engines.Engine;
import org.snr.lab.engines.NimbusApi;

/**
 * A Storm cluster in the lab: a supervisor at every site, and Nimbus, ZooKeeper and Redis at the first. Nothing but
 * the app forwards, so whatever works here was steered on the plug-in's word.
 */
final class StormLab implements AutoCloseable {
    static final String CHEAP_JVM = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m";

    private static final int NIMBUS_PORT = 6627;

    final Lab lab;
    final Host master;
    final Path folder;
    final Path job = Path.of("mininet/spanedge/target/snr-readings.jar").toAbsolutePath();

    private final String home;
    private final int tupleTimeoutSecs;
    private final Map<String, Integer> supervisors = new HashMap<>();
    private NimbusApi api;

    StormLab(String name, Path topology, int tupleTimeoutSecs) throws IOException {
        this.tupleTimeoutSecs = tupleTimeoutSecs;
        home = Engine.STORM.home().toString();
        Engine.build("mininet/spanedge");
        lab = Lab.start(name, topology, "--management");
        master = lab.hosts().get(0);
        folder = Files.createTempDirectory(lab.logs(), "storm");
    }

    /** Apart from the constructor, so that a failure here still lets the caller close the lab. */
    void start() throws IOException {
        Files.writeString(folder.resolve("login"), "onos:" + lab.password());
        for (Host host : lab.hosts()) {
            Files.writeString(
                    Files.createDirectory(folder.resolve(host.site())).resolve("storm.yaml"),
                    Json.mapper().writeValueAsString(settings(host)));
            host.run("sysctl", "-w", "net.ipv4.tcp_congestion_control=reno").succeeded();
        }
        master.spawn(folder.resolve("redis.out"), "redis-server", "--save", "", "--protected-mode", "no");
        spawn(master, "zookeeper", "-Dzookeeper.forceSync=no", "org.apache.storm.command.DevZookeeper");
        spawn(master, "nimbus", "org.apache.storm.daemon.nimbus.Nimbus");
        api = new NimbusApi(master, NIMBUS_PORT);
        Lab.await("the routes that the plug-in asks for, from Nimbus to every site")
                .until(() -> lab.rest("GET", "snr/placements/storm-" + master.site(), null)
                                .status()
                        == 200);
        lab.hosts().forEach(host -> startSupervisor(host.site()));
        Lab.await("every supervisor")
                .ignoreExceptions()
                .until(() -> api.ask(nimbus -> nimbus.getClusterInfo().get_supervisors_size()) == supervisors.size());
    }

    /** YAML takes JSON. Time-outs are short where a test waits for them, and long where a loaded machine needs it. */
    private Map<String, Object> settings(Host host) {
        Map<String, Object> conf = new TreeMap<>();
        conf.put("storm.local.hostname", host.ip());
        conf.put("storm.local.dir", folder.resolve(host.site()).resolve("data").toString());
        conf.put("storm.log.dir", folder.resolve(host.site()).toString());
        conf.put("storm.metricstore.rocksdb.location", folder.resolve("metrics").toString());
        // A supervisor fetches the job's jar in pieces of this size, one for each round trip.
        conf.put("storm.blobstore.inputstream.buffer.size.bytes", 768 << 10);
        conf.put("storm.zookeeper.servers", List.of(master.ip()));
        conf.put("dev.zookeeper.path", folder.resolve("zookeeper").toString());
        conf.put("nimbus.seeds", List.of(master.ip()));
        conf.put("storm.scheduler", "org.snr.storm.SnrScheduler");
        conf.put("supervisor.scheduler.meta", Map.of("snr.site", host.site()));
        conf.put("snr.controller.url", "http://controller:8181");
        conf.put("snr.controller.credentials", folder.resolve("login").toString());
        conf.put("snr.nimbus.site", master.site());
        conf.put("snr.refresh.secs", 1);
        conf.put("storm.zookeeper.session.timeout", 10_000);
        conf.put("nimbus.monitor.freq.secs", 1);
        conf.put("nimbus.task.launch.secs", 600);
        conf.put("supervisor.worker.start.timeout.secs", 600);
        conf.put("supervisor.monitor.frequency.secs", 1);
        conf.put("supervisor.worker.shutdown.sleep.secs", 1);
        conf.put("task.refresh.poll.secs", 2);
        conf.put("topology.message.timeout.secs", tupleTimeoutSecs);
        conf.put("worker.childopts", CHEAP_JVM);
        conf.put("topology.worker.logwriter.childopts", CHEAP_JVM);
        // Idle executors spin by default, and here all of them share one machine.
        for (String kind : List.of("spout", "bolt", "backpressure")) {
            conf.put("topology." + kind + ".wait.progressive.level1.count", 0);
            conf.put("topology." + kind + ".wait.progressive.level2.count", 0);
        }
        return conf;
    }

    /** Storm's class path and this host's configuration, before the given options, class and arguments. */
    private List<String> java(Host host, String log, String extraJar, List<String> rest) {
        Path own = folder.resolve(host.site());
        String javaHome = Lab.javaHome();
        List<String> argv = new ArrayList<>(
                List.of("env", "STORM_CONF_DIR=" + own, "JAVA_HOME=" + javaHome, javaHome + "/bin/java"));
        argv.addAll(List.of(CHEAP_JVM.split(" ")));
        argv.addAll(List.of(
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + own,
                "-Djava.io.tmpdir=" + own,
                "-Dlogfile.name=" + log + ".log",
                "-Dlog4j.configurationFile=" + home + "/log4j2/cluster.xml",
                "-cp",
                home + "/lib/*:" + own + ":" + extraJar));
        argv.addAll(rest);
        return argv;
    }

    private int spawn(Host host, String log, String... rest) {
        return host.spawn(
                folder.resolve(host.site()).resolve(log + ".out"),
                java(host, log, Engine.artifact("storm"), List.of(rest)).toArray(String[]::new));
    }

    void startSupervisor(String site) {
        supervisors.put(site, spawn(lab.host(site), "supervisor", "org.apache.storm.daemon.supervisor.Supervisor"));
    }

    /** Ends the site's supervisor and its workers at once. */
    void killSite(String site) {
        kill(supervisors.remove(site));
    }

    void kill(int group) {
        master.run("kill", "-KILL", "--", "-" + group).succeeded();
    }

    void submit(List<String> arguments) {
        List<String> rest = new ArrayList<>(List.of("-Dstorm.jar=" + job, "org.snr.readings.Readings"));
        rest.addAll(arguments);
        master.run(java(master, "submit", job.toString(), rest).toArray(String[]::new))
                .succeeded();
    }

    void killTopology(String name) {
        KillOptions atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        api.ask(nimbus -> {
            nimbus.killTopologyWithOpts(name, atOnce);
            return null;
        });
        Lab.await("the end of " + name)
                .until(() -> api.ask(Nimbus.Client::getTopologySummaries).isEmpty());
    }

    String status(String topology) {
        return api.ask(nimbus -> nimbus.getTopologySummaryByName(topology).get_sched_status());
    }

    /** By component: each executor's site and port, as Nimbus has them. */
    Map<String, Set<String>> executors(String topology) {
        Map<String, String> sites = new HashMap<>();
        lab.hosts().forEach(host -> sites.put(host.ip(), host.site()));
        Map<String, Set<String>> places = new TreeMap<>();
        for (ExecutorSummary executor :
                api.ask(nimbus -> nimbus.getTopologyInfoByName(topology).get_executors())) {
            places.computeIfAbsent(executor.get_component_id(), component -> new TreeSet<>())
                    .add(sites.get(executor.get_host()) + ":" + executor.get_port());
        }
        return places;
    }

    /** How many workers the site's supervisor has started so far. */
    long launches(String site) {
        try {
            return Files.readAllLines(folder.resolve(site).resolve("supervisor.log")).stream()
                    .filter(line -> line.contains("Launching worker with assignment"))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each site's labels in the app's configuration. */
    JsonNode sites() {
        return lab.get("v1/network/configuration/apps/org.snr/sites");
    }

    @Override
    public void close() {
        lab.close();
    }
}
