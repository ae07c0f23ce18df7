package org.snr.engine.storm;

import static org.snr.engine.host.HostShell.quote;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.driver.Wan;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Launch;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.SiteHost;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/**
 * Storm 2.x, with a ZooKeeper of its own at the master's site. Daemons are started as {@code bin/storm} starts them,
 * without its need for Python; settings go in {@code storm.options}, over the installation's storm.yaml.
 */
public final class StormDriver extends Driver {
    private static final long MEBIBYTE = 1 << 20;

    public StormDriver() {
        super(
                "storm",
                "lib/storm-server*.jar",
                Map.of(
                        Role.ZOOKEEPER, Map.of("zookeeper", 2181),
                        Role.MASTER, Map.of("api", StormMaster.DEFAULT_PORT),
                        Role.WORKER, Map.of("supervisor", 6628, "slots", 6700),
                        Role.CLIENT, Map.of()),
                "(nimbus\\.(seeds|thrift\\.port)|storm\\.(scheduler|local\\.(hostname|dir)|zookeeper\\.(servers|port))"
                        + "|supervisor\\.(slots\\.ports|thrift\\.port)|topology\\.workers|snr\\.(hosts|run))");
    }

    @Override
    public URI exampleUrl() {
        return URI.create("thrift://nimbus:" + StormMaster.DEFAULT_PORT);
    }

    @Override
    public Map<String, String> requiredFiles() {
        return Map.of("plugin", "SNR's Storm jar");
    }

    /** A topology keeps its state in a backend of its own. */
    @Override
    public boolean keepsState(Deployment deployment) {
        return true;
    }

    @Override
    public String workerPort() {
        return "supervisor";
    }

    /**
     * A spout would emit for minutes after it was cut off. Nimbus alone will not do, since it waits for the workers in turn.
     * ZooKeeper comes second because it logs each probe as an error.
     */
    @Override
    public List<String> workersWitnesses(Deployment deployment) {
        Daemon nimbus = deployment.master();
        Daemon zookeeper = deployment.daemons(Role.ZOOKEEPER).get(0);
        return List.of(
                nimbus.address + " " + nimbus.port("api"), zookeeper.address + " " + zookeeper.port("zookeeper"));
    }

    @Override
    public void check(Cluster cluster, Job job) {
        if (job.resume().isPresent()) {
            throw new BadInputException(
                    "--resume is for Flink and Spark; a Storm topology finds its state in its own backend");
        }
        Optional<Path> plugin = cluster.file("plugin");
        if (plugin.isPresent() && !Files.isReadable(plugin.get())) {
            throw new BadInputException("cluster " + cluster + ": plugin " + plugin.get() + " cannot be read");
        }
        job.jar().ifPresent(jar -> mainClass(cluster, job));
    }

    private static String mainClass(Cluster cluster, Job job) {
        if (job.mainClass().isPresent()) {
            return job.mainClass().get();
        }
        try (JarFile jar = new JarFile(cluster.jar(job.jar().orElseThrow()).toFile())) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue("Main-Class"))
                    .orElseThrow(() -> new BadInputException(job + " names no main class; give --job-class"));
        } catch (IOException e) {
            throw new BadInputException(job + " is no jar: " + e.getMessage(), e);
        }
    }

    @Override
    public void arrange(Deployment deployment, Map<String, String> settings) {
        // Only these reports show that a worker has started, and by default they are a minute apart.
        if (deployment.cluster() instanceof Cluster.Started) {
            settings.put("executor.metrics.frequency.secs", "3");
        }
    }

    @Override
    public void tuneJob(Wan wan, Map<String, String> settings) {
        long buffer = Wan.between(5 * MEBIBYTE, 2 * wan.bytesInFlight, 64 * MEBIBYTE);
        settings.put("storm.messaging.netty.buffer_size", String.valueOf(buffer));
        settings.put("storm.messaging.netty.min_wait_ms", String.valueOf(wan.timeoutMs(100, 1)));
        settings.put("storm.messaging.netty.max_wait_ms", String.valueOf(wan.timeoutMs(1000, 4)));
    }

    @Override
    public void tuneDaemons(Deployment deployment, Wan wan, String release, Map<String, String> settings) {
        // A supervisor fetches the jar one piece for each round trip, and Thrift frames end at 1 MiB.
        settings.put("storm.blobstore.inputstream.buffer.size.bytes", String.valueOf(768 << 10));
        settings.put("storm.zookeeper.session.timeout", String.valueOf(wan.timeoutMs(20_000, 20)));
        settings.put("storm.zookeeper.connection.timeout", String.valueOf(wan.timeoutMs(15_000, 20)));
        settings.put("supervisor.thrift.socket.timeout.ms", String.valueOf(wan.timeoutMs(5000, 10)));
    }

    @Override
    public String registeredAs(Daemon worker) {
        return StormMaster.name(worker.address, worker.slots);
    }

    @Override
    protected Launch script(Launch launch, Deployment deployment, Daemon daemon, String from) {
        SiteHost host = deployment.host(daemon);
        launch.export("SNR_BIND", host.bindAddress)
                .line("export SNR_KEYS=\"$PWD/" + DaemonKeys.FOLDER + "\" SNR_LAUNCHES=\"$PWD/" + WorkerCrashes.LAUNCHES
                        + "\"")
                .line("mkdir -p logs data")
                .line("if [ -f conf/storm-env.sh ]; then set +e; . conf/storm-env.sh; set -e; fi")
                .line("export STORM_CONF_DIR=\"$PWD/conf\"")
                .line("java=${JAVA_HOME:+$JAVA_HOME/bin/}java");
        if (daemon.role == Role.CLIENT) {
            return client(deployment, daemon, launch);
        }
        String home = host.home;
        launch.line("classpath=" + quote(home + "/lib/*:" + home + "/extlib/*:" + home + "/extlib-daemon/*")
                + ":$STORM_EXT_CLASSPATH:$STORM_EXT_CLASSPATH_DAEMON:$PWD/conf");
        if (daemon.role == Role.ZOOKEEPER) {
            launch.files.put(
                    "zoo.cfg",
                    StormKeys.zookeeperPort(deployment, daemon)
                            + "dataDir=data\ntickTime=2000\nmaxClientCnxns=0\nautopurge.purgeInterval=24\nadmin.enableServer=false\n");
            return launch.line("exec \"$java\" -Xmx256m -cp \"$classpath\" " + logging(daemon, home, "zookeeper")
                    + " org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain ./zoo.cfg");
        }
        boolean nimbus = daemon.role == Role.MASTER;
        String name = nimbus ? "nimbus" : "supervisor";
        Daemon zookeeper = deployment.daemons(Role.ZOOKEEPER).get(0);
        Map<String, Object> settings = new TreeMap<>(deployment.clusterSettings());
        settings.putAll(nimbus(deployment));
        settings.put("storm.zookeeper.servers", List.of(zookeeper.address));
        settings.put("storm.zookeeper.port", zookeeper.port("zookeeper"));
        settings.put("storm.local.hostname", '"' + daemon.address + '"');
        settings.put("storm.local.dir", JsonValues.tree(daemon.folder() + "/data"));
        if (nimbus) {
            settings.put("storm.scheduler", StormMaster.SCHEDULER);
            // By default this store is inside the installation.
            settings.put("storm.metricstore.rocksdb.location", JsonValues.tree(daemon.folder() + "/data/metrics"));
        } else {
            int first = daemon.port("slots");
            settings.put(
                    "supervisor.slots.ports",
                    IntStream.range(first, first + daemon.slots).toArray());
            settings.put("supervisor.thrift.port", daemon.port("supervisor"));
            settings.putIfAbsent("supervisor.scheduler.meta", Map.of("snr.site", daemon.site));
        }
        settings.putAll(StormKeys.settings(deployment, daemon));
        if (deployment.isClosed()) {
            launch.line("export JAVA_TOOL_OPTIONS=\"$JAVA_TOOL_OPTIONS " + StormKeys.ANY_HOST_NAME + "\"");
        }
        launch.line("options=" + quote(options(settings)));
        String childOptions = deployment.cluster().settings().get(name + ".childopts");
        launch.line("childopts="
                + (childOptions != null
                        ? quote(childOptions)
                        : "$(\"$java\" -XX:TieredStopAtLevel=1 -cp \"$classpath\" org.apache.storm.command.ConfigValue "
                                + name + ".childopts | sed -n 's/^VALUE: //p')"));
        return launch.bindThroughAgent(deployment.cluster().file("plugin").orElseThrow())
                .line("set -f")
                .line("exec \"$java\" -server $childopts \"$options\" "
                        + logging(daemon, home, name) + " -Djava.deserialization.disabled=true -cp \"$classpath\""
                        + " org.apache.storm.daemon." + name + (nimbus ? ".Nimbus" : ".Supervisor"));
    }

    private static String logging(Daemon daemon, String home, String name) {
        return quote(List.of(
                "-Dstorm.home=" + home,
                "-Ddaemon.name=" + name,
                "-Dstorm.log.dir=" + daemon.folder() + "/logs",
                "-Dlogfile.name=" + name + ".log",
                "-Dlog4j.configurationFile=" + home + "/log4j2/cluster.xml"));
    }

    private Launch client(Deployment deployment, Daemon daemon, Launch launch) {
        Job job = deployment.job();
        String home = deployment.host(daemon).home;
        // The submitter needs the plug-in's transport.
        String plugin = deployment.isClosed() ? ":../" + deployment.master().id + "/plugin.jar" : "";
        Map<String, Object> settings = new TreeMap<>(deployment.settings());
        settings.putAll(nimbus(deployment));
        settings.putAll(StormKeys.settings(deployment, daemon));
        settings.put(StormMaster.RUN, JsonValues.tree(daemon.id));
        settings.put("topology.workers", deployment.totalSlots());
        settings.put(StormMaster.HOSTS, deployment.slotsByHost());
        List<String> words = new ArrayList<>(List.of(
                options(settings),
                "-Dstorm.home=" + home,
                "-Dstorm.jar=job.jar",
                mainClass(deployment.cluster(), job)));
        words.addAll(job.arguments());
        return launch.line("exec \"$java\" -cp " + quote(home + "/lib-worker/*:" + home + "/extlib/*")
                + "\":$STORM_EXT_CLASSPATH:job.jar:conf" + plugin + "\" " + quote(words));
    }

    private static Map<String, Object> nimbus(Deployment deployment) {
        URI url = URI.create(deployment.masterUrl());
        return Map.of("nimbus.seeds", List.of(url.getHost()), "nimbus.thrift.port", StormMaster.port(url));
    }

    /** As {@code storm -c} passes them: Storm reads each value as JSON if it can, and as text otherwise. */
    private static String options(Map<String, Object> settings) {
        return settings.entrySet().stream()
                .map(setting -> setting.getKey() + "="
                        + URLEncoder.encode(
                                setting.getValue() instanceof String
                                        ? (String) setting.getValue()
                                        : JsonValues.tree(setting.getValue()).toString(),
                                StandardCharsets.UTF_8))
                .collect(Collectors.joining(",", "-Dstorm.options=", ""));
    }

    @Override
    public Master master(Cluster cluster, Deployment deployment, Hosts hosts) {
        return new StormMaster(cluster, deployment, hosts);
    }
}
