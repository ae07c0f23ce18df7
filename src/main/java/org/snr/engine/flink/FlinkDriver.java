package org.snr.engine.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.driver.Wan;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Launch;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.SiteHost;
import org.snr.http.KeyRing;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/** A standalone session cluster of Flink 1.20 or 2.x, started by the distribution's own scripts. */
public final class FlinkDriver extends Driver {
    static final String CHECKPOINTS = "execution.checkpointing.dir";
    static final String INTERVAL = "execution.checkpointing.interval";

    /** Only after this does a worker look for its restarted master. The default is 50 s. */
    private static final long HEARTBEAT_TIMEOUT_MS = 12_000;

    private static final long DEFAULT_WATERMARK_MS = 200;

    private static final String PARALLELISM = "parallelism.default";
    private static final String CHECKPOINT_INTERVAL = "10 s";
    private static final String RESOURCES = "external-resources";

    private static final long SEGMENT_BYTES = 32 << 10;
    /** The least network memory that Flink gives a task manager by default. */
    private static final long NETWORK_BYTES = 64 << 20;
    /** The shuffles that buffers are budgeted for, each with a sending and a receiving side. */
    private static final int SHUFFLES = 4;

    private static final int DEFAULT_EXCLUSIVE_BUFFERS = 2;
    private static final int DEFAULT_FLOATING_BUFFERS = 8;

    public FlinkDriver() {
        super(
                "flink",
                "lib/flink-dist*.jar",
                Map.of(
                        Role.MASTER, Map.of("api", 8081, "rpc", 6123, "blob", 6124, "metrics", 6125),
                        Role.WORKER, Map.of("worker", 6122, "data", 6121, "workerMetrics", 6120)),
                "(jobmanager\\.(rpc\\.(address|(bind-)?port)|bind-host)|rest\\.(bind-)?(address|port)|blob\\.server\\.port"
                        + "|taskmanager\\.((bind-)?host|(rpc|data)\\.(bind-)?port|numberOfTaskSlots)|web\\.(submit\\.enable|upload\\.dir)"
                        + "|metrics\\.internal\\.query-service\\.port)");
    }

    @Override
    public void check(Cluster cluster, Job job) {
        for (String key : job.settings().keySet()) {
            if (key.startsWith("env.")) {
                throw new BadInputException("--set " + key + " is refused, because Flink's scripts pass it to a shell;"
                        + " put it in the settings of cluster " + cluster);
            }
        }
        for (Map<String, String> settings : List.of(cluster.settings(), job.settings())) {
            for (String key : settings.keySet()) {
                if (cluster instanceof Cluster.External && key.matches(FlinkMaster.DAEMON_SETTINGS)) {
                    throw new BadInputException("the setting " + key + " is read when Flink starts, and cluster "
                            + cluster + " is running already; set it in the installation");
                }
            }
        }
    }

    @Override
    public void arrange(Deployment deployment, Map<String, String> settings) {
        settings.put(PARALLELISM, deployment.pins == null ? String.valueOf(deployment.totalSlots()) : "1");
        deployment.stateDir().ifPresent(folder -> {
            settings.put(CHECKPOINTS, folder + "/checkpoints");
            settings.put(INTERVAL, CHECKPOINT_INTERVAL);
            settings.put("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
        });
        // By default a job never restarts without checkpoints, and never gives up with them.
        settings.put("restart-strategy.type", "exponential-delay");
        settings.put("restart-strategy.exponential-delay.attempts-before-reset-backoff", "10");
        settings.put("restart-strategy.exponential-delay.max-backoff", "30 s");
        settings.put("restart-strategy.exponential-delay.reset-backoff-threshold", "2 min");
        if (deployment.cluster() instanceof Cluster.Started) {
            // Two refused heartbeats show that a process has died.
            settings.put("heartbeat.interval", "1 s");
            settings.put("heartbeat.timeout", HEARTBEAT_TIMEOUT_MS + " ms");
            // A restarted master waits for the workers to free the slots of its predecessor. The default is 10 s.
            settings.put("taskmanager.slot.timeout", "5 s");
        }
    }

    @Override
    public JsonNode describe(Cluster cluster, Job job, SiteHost host, Hosts hosts)
            throws EngineException, InterruptedException {
        // Of the settings that SNR gives a job, these shape its graph.
        Map<String, String> settings = new TreeMap<>(Map.of(PARALLELISM, "1"));
        cluster.stateDir().ifPresent(folder -> settings.put(INTERVAL, CHECKPOINT_INTERVAL));
        settings.putAll(cluster.settings());
        settings.putAll(job.settings());
        ObjectNode outline = PinnedJar.describe(cluster, job, settings, host, hosts);
        // A move takes a savepoint there, even of a job that has turned its checkpoints off.
        return cluster.stateDir().isPresent() ? outline.put("checkpoints", true) : outline;
    }

    @Override
    public boolean hasLauncher() {
        return true;
    }

    @Override
    public Path pack(Cluster cluster, Job job) {
        return PinnedJar.pack(cluster, job);
    }

    @Override
    public Set<String> unguardedPorts() {
        return Set.of("api");
    }

    @Override
    public void tuneJob(Wan wan, Map<String, String> settings) {
        settings.put("execution.buffer-timeout.interval", flushMs(wan) + " ms");
        // A window closes only when a watermark has followed its last event, by default up to 200 ms later. But each
        // watermark is a packet, and between the sites of a pinned job little else may pass.
        long watermarkMs = wan.carriesPinnedJob
                ? Wan.between(flushMs(wan), wan.thriftyPacketGapMs, DEFAULT_WATERMARK_MS)
                : flushMs(wan);
        settings.put("pipeline.auto-watermark-interval", watermarkMs + " ms");
    }

    /** A pinned job's thin streams may wait longer for fuller packets, but add no more than a quarter to a route's delay. */
    private static long flushMs(Wan wan) {
        double wanted = wan.carriesPinnedJob ? Math.min(wan.thriftyPacketGapMs, wan.roundTripMs / 8) : 0;
        return Wan.between(5, Math.max(wanted, wan.roundTripMs / 20), 100);
    }

    @Override
    public void tuneDaemons(Deployment deployment, Wan wan, String release, Map<String, String> settings) {
        settings.put("pekko.ask.timeout", wan.timeoutMs(10_000, 50) + " ms");
        settings.put("heartbeat.timeout", wan.timeoutMs(HEARTBEAT_TIMEOUT_MS, 50) + " ms");
        // Workers start together with the master; by default one that is early would wait 10 s to try again.
        settings.put("cluster.registration.error-delay", wan.timeoutMs(250, 2) + " ms");

        int mostSlots = deployment.slots.values().stream().reduce(1, Math::max);
        long bytesPerChannel = NETWORK_BYTES / (2L * SHUFFLES * mostSlots * deployment.totalSlots());
        if (release.matches("flink-dist.*-[2-9]\\.\\d+\\..*")) {
            // Flink 2 fixes the number of buffers, so only their size can fill a route.
            double wanted = wan.bytesInFlight / (DEFAULT_EXCLUSIVE_BUFFERS + DEFAULT_FLOATING_BUFFERS);
            long most = bytesPerChannel / (DEFAULT_EXCLUSIVE_BUFFERS + DEFAULT_FLOATING_BUFFERS);
            long bytes = Long.highestOneBit(Wan.between(SEGMENT_BYTES, 2 * wanted - 1, Math.min(most, 1 << 20)));
            settings.put("taskmanager.memory.segment-size", (bytes >> 10) + " kb");
        } else {
            // Every flush spends a credit, however little it sends, and a credit takes a round trip to come back.
            double full = wan.bytesInFlight / SEGMENT_BYTES;
            double credits = DEFAULT_EXCLUSIVE_BUFFERS + Math.max(full, 2 * wan.roundTripMs / flushMs(wan));
            settings.put(
                    "taskmanager.network.memory.buffers-per-channel",
                    String.valueOf(Wan.between(DEFAULT_EXCLUSIVE_BUFFERS, credits, bytesPerChannel / SEGMENT_BYTES)));
            settings.put(
                    "taskmanager.network.memory.floating-buffers-per-gate",
                    String.valueOf(Wan.between(DEFAULT_FLOATING_BUFFERS, full, 256)));
        }
    }

    @Override
    public Map<String, String> restartsOn(Deployment deployment, Role role) {
        Map<String, String> settings = new TreeMap<>(
                role == Role.WORKER ? deployment.settings() : deployment.job().settings());
        settings.keySet()
                .removeIf(key -> !key.matches(FlinkMaster.DAEMON_SETTINGS)
                        || role == Role.MASTER && key.startsWith("taskmanager."));
        if (role == Role.WORKER && deployment.pins != null) {
            settings.put(RESOURCES, deployment.settings().getOrDefault(RESOURCES, ""));
        }
        return settings;
    }

    @Override
    protected Launch script(Launch launch, Deployment deployment, Daemon daemon, String from) {
        Daemon master = deployment.master();
        SiteHost host = deployment.host(daemon);
        Map<String, Object> settings = new TreeMap<>(deployment.clusterSettings());
        settings.putAll(restartsOn(deployment, daemon.role));
        settings.put("jobmanager.rpc.address", master.address);
        settings.put("jobmanager.rpc.port", master.port("rpc"));
        // The base's high-availability store would join this cluster to the installation's own.
        settings.putIfAbsent("high-availability.type", "NONE");
        if (daemon.role == Role.MASTER) {
            settings.put("jobmanager.bind-host", host.bindAddress);
            settings.put("jobmanager.rpc.bind-port", daemon.port("rpc"));
            settings.put("rest.address", daemon.address);
            settings.put("rest.bind-address", deployment.unguardedAddress(daemon));
            settings.put("rest.port", daemon.port("api"));
            settings.put("rest.bind-port", daemon.port("api"));
            settings.put("blob.server.port", daemon.port("blob"));
            settings.put("web.submit.enable", true);
            settings.put("web.upload.dir", daemon.folder() + "/data");
            // By default Flink forgets after an hour how a job has ended. Its timers reach no further than 248 days.
            settings.put("jobstore.expiration-time", Duration.ofDays(200).toSeconds());
        } else {
            settings.put("taskmanager.host", daemon.address);
            settings.put("taskmanager.bind-host", host.bindAddress);
            settings.put("taskmanager.rpc.port", daemon.port("worker"));
            settings.put("taskmanager.data.port", daemon.port("data"));
            settings.put("taskmanager.numberOfTaskSlots", daemon.slots);
            if (deployment.pins != null) {
                String site = PinnedJar.resource(daemon.site);
                settings.put(RESOURCES, (site + ";" + settings.get(RESOURCES)).replaceFirst(";$", ""));
                settings.put("external-resource." + site + ".amount", daemon.slots);
            }
        }
        settings.put(
                "metrics.internal.query-service.port",
                daemon.ports.getOrDefault(daemon.role == Role.MASTER ? "metrics" : "workerMetrics", 0));
        if (deployment.isClosed()) {
            close(settings);
        }
        StringBuilder options = new StringBuilder("-flatten\n");
        settings.forEach((key, value) -> options.append("-D" + key + "=" + value + "\n"));

        launch.files.put("options", options.toString());
        if (daemon.role == Role.MASTER) {
            AgentJar.add(launch, LoopbackRelay.class, host.bindAddress + ":" + daemon.port("blob"));
            AgentJar.add(
                    launch,
                    JobKeeper.class,
                    "http://" + deployment.unguardedAddress(daemon) + ":" + daemon.port("api"));
            launch.line("# Flink runs the jars of its upload folder. Those in jobs outlive its data, for a rollback.")
                    .line("mkdir -p data jobs; ln -sfn ../jobs data/flink-web-upload");
        }
        // Given to the daemon's script, -D would miss the env settings, which the scripts read from the file alone.
        return launch.line("touch conf/config.yaml")
                .line("# Flink merges the options into conf. IFS and -f keep its script from splitting them.")
                .line("bash -fc 'IFS=$(printf \"\\n\\t\"); . \"$2/config-parser-utils.sh\"' merge conf "
                        + HostShell.quote(List.of(host.home + "/bin", host.home + "/lib")) + " \"$(cat options)\"")
                .line("# When it fails, it exits with 0 and puts the cause in place of the configuration.")
                .line("if grep -h -A 99 '^\\[ERROR]' conf/*.yaml; then exit 1; fi")
                .line("mkdir -p logs data")
                .line("export FLINK_CONF_DIR=\"$PWD/conf\" FLINK_LOG_DIR=\"$PWD/logs\" FLINK_PID_DIR=\"$PWD/data\"")
                .export("STD_REDIRECT_TO_FILE", "true")
                .exec(List.of(
                        host.home + (daemon.role == Role.MASTER ? "/bin/jobmanager.sh" : "/bin/taskmanager.sh"),
                        "start-foreground"));
    }

    private static void close(Map<String, Object> settings) {
        String internal = "security.ssl.internal.";
        settings.put(internal + "enabled", true);
        settings.put(internal + "keystore", DaemonKeys.OWN);
        settings.put(internal + "truststore", DaemonKeys.TRUSTED);
        for (String password : List.of("keystore-password", "key-password", "truststore-password")) {
            settings.put(internal + password, KeyRing.PASSWORD);
        }
        settings.put("security.ssl.rest.enabled", false);
        // Flink's default has no forward secrecy, and newer releases of Java refuse it.
        settings.putIfAbsent(
                "security.ssl.algorithms",
                "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256");
    }

    @Override
    public List<String> previewSubmission(Deployment deployment) {
        return List.of(
                "# The job",
                deployment.cluster() instanceof Cluster.Started
                        ? "# Copy " + deployment.jarAsAsked() + " to " + deployment.jarCopy()
                        : "# POST " + deployment.masterUrl() + "/jars/upload with " + deployment.jarAsAsked(),
                "# POST " + deployment.masterUrl() + "/jars/JAR/run "
                        + FlinkMaster.runRequest(
                                deployment, null, deployment.job().resume().orElse(null), JsonValues.object()));
    }

    @Override
    public Master master(Cluster cluster, Deployment deployment, Hosts hosts) {
        return new FlinkMaster(cluster, deployment, hosts);
    }
}
