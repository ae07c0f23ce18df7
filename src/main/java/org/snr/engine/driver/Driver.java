package org.snr.engine.driver;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Launch;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.ClusterKind;
import org.snr.engine.spec.Job;

/** What differs between engines in starting their daemons. It contacts nothing; {@link Master} does. */
public abstract class Driver extends ClusterKind {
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

    public abstract Launch launch(Deployment deployment, Daemon daemon);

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
