package org.snr.engine;

import java.util.List;
import java.util.Map;
import org.snr.network.BadInputException;

/** What differs between engines in starting their daemons. It contacts nothing; {@link Master} does. */
interface Driver {
    static Driver of(Cluster cluster) {
        switch (cluster.kind()) {
            case FLINK:
                return new FlinkDriver();
            case SPARK:
                return new SparkDriver();
            case STORM:
                return new StormDriver();
            default:
                throw new IllegalArgumentException(cluster.kind() + " is no engine");
        }
    }

    /** A glob that matches one file in every installation, and whose match tells the version. */
    String landmark();

    /** The engine's roles, each with its default ports by their use. */
    Map<Daemon.Role, Map<String, Integer>> ports();

    /** A pattern of the settings that hold addresses, ports and slots, which only the placement may decide. */
    String placedSettings();

    /** Refuses, with {@link BadInputException}, a job that the cluster could not run as it was asked. */
    void check(Cluster cluster, Job job);

    /** The settings by which a job fills its slots, keeps its state and can be moved, on any network. */
    Map<String, String> arrange(Deployment deployment);

    /**
     * Settings sized for the placement's routes.
     *
     * @param release the name that {@link #landmark} matched, or empty if no host was asked
     */
    Map<String, String> tune(Deployment deployment, Wan wan, String release);

    /** The settings, besides the cluster's own, that a daemon of this role must be restarted for. */
    default Map<String, String> restartsOn(Deployment deployment, Daemon.Role role) {
        return Map.of();
    }

    /** Whether a worker that finds no master is slow to try again. */
    default boolean startsMasterFirst() {
        return false;
    }

    Launch launch(Deployment deployment, Daemon daemon);

    /** The requests that submit the job, where no client process does. */
    default List<String> previewSubmission(Deployment deployment) {
        return List.of();
    }

    /** The name under which the master lists this worker. */
    default String registeredAs(Daemon worker) {
        return worker.address + ":" + worker.port("worker");
    }

    /** The master's API. */
    Master master(Master.Endpoint endpoint);
}
