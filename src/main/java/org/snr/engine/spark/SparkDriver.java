package org.snr.engine.spark;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
import org.snr.network.BadInputException;

/** Spark standalone. The job's driver runs in client mode: at the master's site, or here for an external cluster. */
public final class SparkDriver extends Driver {
    static final String CHECKPOINTS = "spark.sql.streaming.checkpointLocation";

    private static final double MEBIBYTE = 1 << 20;
    private static final String BLOCKS = "spark.blockManager.port";
    private static final int DRIVER_TRIES = 6;

    public SparkDriver() {
        super(
                "spark",
                "jars/spark-core*.jar",
                Map.of(
                        Role.MASTER, Map.of("api", 8080, "rpc", 7077),
                        Role.WORKER, Map.of("worker", 7078, "workerUi", 8081),
                        Role.CLIENT, Map.of("driverUi", 4040, "driver", 7079, "driverBlocks", 7080)),
                "spark\\.(master|submit\\.deployMode|driver\\.(host|bindAddress)|ui\\.(port|enabled))");
    }

    @Override
    public Set<String> optionalFiles() {
        return Set.of("plugin");
    }

    @Override
    public Set<String> unguardedPorts() {
        return Set.of("api", "workerUi", "driverUi");
    }

    @Override
    public List<String> portsToAllow(Deployment deployment, Daemon daemon) {
        List<String> allowed = super.portsToAllow(deployment, daemon);
        Map<String, String> settings = deployment.settings();
        String retries = settings.getOrDefault("spark.port.maxRetries", "16");
        if (daemon.role == Role.WORKER && (settings.get(BLOCKS) + " " + retries).matches("\\d{1,5} \\d{1,5}")) {
            // Each executor on a host takes the next free one.
            int first = Integer.parseInt(settings.get(BLOCKS));
            allowed.add(first + "-" + (first + Integer.parseInt(retries)) + " (executors' blocks)");
        }
        return allowed;
    }

    @Override
    public void check(Cluster cluster, Job job) {
        if (cluster instanceof Cluster.Started && cluster.security().hasKeys()) {
            throw new BadInputException("cluster " + cluster + ": Spark's daemons share a secret, which SNR makes, and"
                    + " use no certificates; leave security out");
        }
        if (!cluster.toJson().path("sites").findValues("bindAddress").isEmpty()
                && cluster.file("plugin").filter(Files::isReadable).isEmpty()) {
            throw new BadInputException("cluster " + cluster + ": Spark binds the address that it advertises, so a"
                    + " bindAddress needs plugin, the path of SNR's Storm jar, whose agent changes that");
        }
        if (cluster instanceof Cluster.External
                && job.jar().isPresent()
                && cluster.client().isEmpty()) {
            throw new BadInputException("cluster " + cluster + ": client is missing: Spark's driver runs on SNR's own"
                    + " machine, so name the site that this machine is");
        }
    }

    @Override
    public void arrange(Deployment deployment, Map<String, String> settings) {
        settings.put("spark.default.parallelism", String.valueOf(deployment.totalSlots()));
        // A streaming query never merges its 200 partitions, and each costs round trips in every batch.
        settings.put("spark.sql.shuffle.partitions", String.valueOf(deployment.totalSlots()));
        deployment.stateDir().ifPresent(folder -> settings.put(CHECKPOINTS, folder));
        if (deployment.cluster() instanceof Cluster.External) {
            settings.put("spark.cores.max", String.valueOf(deployment.totalSlots()));
        } else {
            settings.put(BLOCKS, "7100");
            settings.put("spark.decommission.enabled", "true");
            settings.put("spark.storage.decommission.enabled", "true");
        }
    }

    @Override
    public void tuneJob(Wan wan, Map<String, String> settings) {
        settings.put("spark.network.timeout", wan.timeoutMs(120_000, 100) + "ms");
        settings.put("spark.locality.wait", wan.timeoutMs(3000, 10) + "ms");
        // A reducer asks five hosts at once, each for a fifth of this.
        settings.put("spark.reducer.maxSizeInFlight", Wan.between(48, 5 * wan.bytesInFlight / MEBIBYTE, 256) + "m");
        // By default Linux lets one connection have about 4 MiB in flight.
        settings.put(
                "spark.shuffle.io.numConnectionsPerPeer",
                String.valueOf(Wan.between(1, wan.bytesInFlight / (4 * MEBIBYTE), 8)));
    }

    @Override
    public void tuneDaemons(Deployment deployment, Wan wan, String release, Map<String, String> settings) {
        // An executor that has handed over its blocks notices only at the next attempt, by default after 30 s.
        settings.put("spark.storage.decommission.replicationReattemptInterval", wan.timeoutMs(2000, 10) + "ms");
    }

    @Override
    public boolean startsMasterFirst() {
        return true;
    }

    @Override
    protected Launch script(Launch launch, Deployment deployment, Daemon daemon, String from) {
        SiteHost host = deployment.host(daemon);
        Map<String, String> settings =
                daemon.role == Role.CLIENT ? deployment.settings() : deployment.clusterSettings();
        String master = deployment.cluster() instanceof Cluster.External
                ? settings.getOrDefault(SparkMaster.MASTER_URL, "spark://MASTER")
                : "spark://" + deployment.master().address + ":"
                        + deployment.master().port("rpc");
        List<String> command = new ArrayList<>();
        if (daemon.role == Role.CLIENT) {
            Job job = deployment.job();
            // Where an external master has ended the job, perhaps for another controller node, it must stay ended.
            launch.tries = deployment.hasKeepers() ? DRIVER_TRIES : 1;
            if (from != null && !job.settings().containsKey(CHECKPOINTS)) {
                settings.put(CHECKPOINTS, from);
            }
            settings.putIfAbsent("spark.driver.port", String.valueOf(daemon.ports.getOrDefault("driver", 0)));
            settings.putIfAbsent(
                    "spark.driver.blockManager.port", String.valueOf(daemon.ports.getOrDefault("driverBlocks", 0)));
            settings.put("spark.driver.host", daemon.address);
            settings.put("spark.driver.bindAddress", host.bindAddress);
            settings.put("spark.ui.enabled", "true");
            settings.put("spark.ui.port", String.valueOf(daemon.port("driverUi")));
            settings.putIfAbsent("spark.app.name", deployment.name.replaceAll("\\p{Cc}", " "));
            command.addAll(List.of(host.home + "/bin/spark-submit", "--master", master, "--deploy-mode", "client"));
            job.mainClass().ifPresent(name -> command.addAll(List.of("--class", name)));
            command.add("job.jar");
            command.addAll(job.arguments());
        } else {
            // A daemon that moved to the next port would not be where it is looked for.
            settings.put("spark.port.maxRetries", "0");
            // A master that starts again finds its workers and its job here, and not in the installation's store.
            settings.putIfAbsent("spark.deploy.recoveryMode", "FILESYSTEM");
            settings.putIfAbsent("spark.deploy.recoveryDirectory", "data");
            launch.line("mkdir -p data");
            if (!host.bindAddress.equals(host.address)) {
                launch.bindThroughAgent(deployment.cluster().file("plugin").orElseThrow());
            }
            settings.putIfAbsent("spark.master.rest.enabled", "false");
            boolean worker = daemon.role == Role.WORKER;
            command.addAll(List.of(
                    host.home + "/bin/spark-class",
                    worker ? "org.apache.spark.deploy.worker.Worker" : "org.apache.spark.deploy.master.Master",
                    "--host",
                    daemon.address,
                    "--port",
                    String.valueOf(daemon.port(worker ? "worker" : "rpc")),
                    "--webui-port",
                    String.valueOf(daemon.port(worker ? "workerUi" : "api"))));
            if (worker) {
                command.addAll(List.of(
                        "--cores", String.valueOf(daemon.slots), "--work-dir", daemon.folder() + "/data", master));
            }
        }
        if (deployment.isClosed()) {
            close(settings);
        }
        StringBuilder properties = new StringBuilder("\n");
        settings.forEach((key, value) -> properties.append(key + "=" + value.replace("\\", "\\\\") + "\n"));
        launch.files.put("settings.conf", properties.toString());
        launch.line("cat settings.conf >> conf/spark-defaults.conf");
        if (deployment.isClosed()) {
            launch.line("secret=$(sha256sum < " + DaemonKeys.OWN + ")")
                    .line("printf 'spark.authenticate.secret=%s\\n' \"${secret%% *}\" >> conf/spark-defaults.conf")
                    .line("chmod 600 conf/spark-defaults.conf");
        }
        return launch.line("# The web UIs bind the first of these, and everything else the second.")
                .line("printf '\\nSPARK_LOCAL_IP=" + deployment.unguardedAddress(daemon) + "\\nSPARK_LOCAL_HOSTNAME="
                        + daemon.address + "\\n' >> conf/spark-env.sh")
                .line("export SPARK_CONF_DIR=\"$PWD/conf\"")
                .export("SPARK_HOME", host.home)
                .exec(command);
    }

    private static void close(Map<String, String> settings) {
        settings.put("spark.authenticate", "true");
        settings.put("spark.network.crypto.enabled", "true");
        settings.put("spark.network.crypto.saslFallback", "false");
        settings.putIfAbsent("spark.network.crypto.authEngineVersion", "2");
        // The cipher stays AES/CTR: AES/GCM drops each message after the first (SPARK-56227).
        // It takes jobs from anyone.
        settings.put("spark.master.rest.enabled", "false");
    }

    @Override
    public Master master(Cluster cluster, Deployment deployment, Hosts hosts) {
        return new SparkMaster(cluster, deployment, hosts);
    }
}
