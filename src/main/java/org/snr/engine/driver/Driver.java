package org.snr.engine.driver;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Launch;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.SiteHost;

/** What differs between engines in starting their daemons. It contacts nothing; {@link Master} does. */
public abstract class Driver extends ClusterKind {
    /** How long the master's site runs on without a witness. It outlasts a worker's longest back-off and its start. */
    public static final int MASTER_UNWITNESSED_SECONDS = 45;
    /** The same for a worker elsewhere. It has ended by the time that Nimbus, after 30 s, gives its tasks to another. */
    public static final int WORKER_UNWITNESSED_SECONDS = 20;

    /** A glob that matches one file in every installation, and whose match tells the version. */
    public final String mainJar;
    /** The engine's roles, each with its default ports by their use. */
    public final Map<Role, Map<String, Integer>> ports;
    /** A pattern of the settings that hold addresses, ports and slots, which only the placement may decide. */
    public final String placedSettings;

    protected Driver(String name, String mainJar, Map<Role, Map<String, Integer>> ports, String placedSettings) {
        super(name);
        this.mainJar = mainJar;
        this.ports = ports;
        this.placedSettings = placedSettings;
    }

    /** The cluster is an engine's, not a webhook. */
    public static Driver of(Cluster cluster) {
        return (Driver) cluster.kind();
    }

    public static Master masterOf(Deployment deployment, Hosts hosts) {
        return of(deployment.cluster()).master(deployment.cluster(), deployment, hosts);
    }

    @Override
    public final Set<String> portNames() {
        Set<String> names = new TreeSet<>();
        ports.forEach((role, own) -> names.addAll(role == Role.CLIENT ? Set.of() : own.keySet()));
        return names;
    }

    @Override
    public final boolean hasClient() {
        return ports.containsKey(Role.CLIENT);
    }

    /** Refuses, with a {@code BadInputException}, a job that the cluster could not run as it was asked. */
    public abstract void check(Cluster cluster, Job job);

    /** Adds the settings by which a job fills its slots, keeps its state and can be moved, on any network. */
    public abstract void arrange(Deployment deployment, Map<String, String> settings);

    /** Adds the settings that travel with a job, sized for the placement's routes. */
    public abstract void tuneJob(Wan wan, Map<String, String> settings);

    /**
     * Adds the settings for the daemons that SNR starts, sized likewise.
     *
     * @param release the name that {@link #mainJar} matched, or empty if no host was asked
     */
    public abstract void tuneDaemons(Deployment deployment, Wan wan, String release, Map<String, String> settings);

    /** The settings, besides the cluster's own, that a daemon of this role must be restarted for. */
    public Map<String, String> restartsOn(Deployment deployment, Role role) {
        return Map.of();
    }

    /** Whether a worker that finds no master is slow to try again. */
    public boolean startsMasterFirst() {
        return false;
    }

    /** Whether the job's state outlives its processes. */
    public boolean keepsState(Deployment deployment) {
        return deployment.stateDir().isPresent();
    }

    /** What a crash would lose, if anything. */
    public final Optional<String> warning(Deployment deployment) {
        return deployment.hasJob() && !keepsState(deployment)
                ? Optional.of(
                        "Cluster " + deployment.cluster() + " has no stateDir: a crash or a removal loses the job's"
                                + " state, and the job starts afresh, unless it keeps checkpoints by its own settings.")
                : Optional.empty();
    }

    /** The name of the port on which a worker always listens. */
    public String workerPort() {
        return "worker";
    }

    /**
     * The addresses and ports, at the master's site, of which a worker must reach one to run on. Empty where a worker that
     * is cut off gives up its tasks by itself.
     */
    public List<String> workersWitnesses(Deployment deployment) {
        return List.of();
    }

    /** The ports that the engine cannot protect, by their names. SNR reaches them through SSH. */
    public Set<String> unguardedPorts() {
        return Set.of();
    }

    /** The ports that the other sites connect to, each as a number or a range, and its use. */
    public List<String> portsToAllow(Deployment deployment, Daemon daemon) {
        List<String> allowed = new ArrayList<>();
        daemon.ports.forEach((use, port) -> {
            int last = port + (use.equals("slots") ? daemon.slots - 1 : 0);
            if (!unguardedPorts().contains(use)) {
                allowed.add(port + (last > port ? "-" + last : "") + " (" + use + ")");
            }
        });
        return allowed;
    }

    /** @param from for a client, the saved state that the job starts from; else, or if there is none, null */
    public final Launch launch(Deployment deployment, Daemon daemon, String from) {
        Launch launch = new Launch(deployment.host(daemon));
        if (daemon.role == Role.CLIENT) {
            launch.tries = 1;
            if (deployment.jarDigest == null) {
                launch.uploads.put("job.jar", deployment.jarAsAsked());
            } else {
                launch.line("[ -f job.jar ] || cp " + HostShell.quote(deployment.jarCopy()) + " job.jar");
            }
            if (deployment.isClosed()) {
                launch.line("cp -Rp ../" + deployment.master().id + "/" + DaemonKeys.FOLDER + " .");
            }
        }
        launch.startsAtBoot = deployment.hasKeepers();
        if (deployment.hasKeepers() && daemon.site.equals(deployment.masterSite) && daemon.role != Role.ZOOKEEPER) {
            launch.witnesses = "../" + deployment.master().id + "/" + DaemonProcess.WITNESSES;
            launch.unwitnessedSeconds = MASTER_UNWITNESSED_SECONDS;
        } else if (deployment.hasKeepers() && !workersWitnesses(deployment).isEmpty() && daemon.role == Role.WORKER) {
            launch.files.put(DaemonProcess.WITNESSES, String.join("\n", workersWitnesses(deployment)) + "\n");
            launch.witnesses = DaemonProcess.WITNESSES;
            launch.unwitnessedSeconds = WORKER_UNWITNESSED_SECONDS;
        }
        return script(launch.copyConfiguration(), deployment, daemon, from);
    }

    /** Adds the engine's own part to a launch that has a copy of its configuration, and for a client job.jar. */
    protected abstract Launch script(Launch launch, Deployment deployment, Daemon daemon, String from);

    /** The operators of a job that is to run by its graph, as the installation on this host reads them. */
    public JsonNode describe(Cluster cluster, Job job, SiteHost host, Hosts hosts)
            throws EngineException, InterruptedException {
        throw new UnsupportedOperationException();
    }

    /** Whether it can run a script, and a job by its graph. */
    public boolean hasLauncher() {
        return false;
    }

    /** A temporary file with the job and the launcher, which the caller deletes. The same job gives the same bytes. */
    public Path pack(Cluster cluster, Job job) {
        throw new UnsupportedOperationException();
    }

    /** The requests that submit the job, where no client process does. */
    public List<String> previewSubmission(Deployment deployment) {
        return List.of();
    }

    /** The name under which the master lists this worker. */
    public String registeredAs(Daemon worker) {
        return worker.address + ":" + worker.port("worker");
    }

    /** @param deployment null before there is one, when only the workers of an external cluster are asked for */
    public abstract Master master(Cluster cluster, Deployment deployment, Hosts hosts);
}
