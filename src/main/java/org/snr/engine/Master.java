package org.snr.engine;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.snr.http.Http;

/**
 * An engine's master, through its own API. Every method can be repeated. An {@link IOException} means that the master
 * did not answer, which may pass.
 */
interface Master {
    /** A registered worker. */
    final class Worker {
        final String name;
        final String host;
        final int slots;
        final int freeSlots;

        Worker(String name, String host, int slots, int freeSlots) {
            this.name = name;
            this.host = host;
            this.slots = slots;
            this.freeSlots = freeSlots;
        }
    }

    /** How a job stands. */
    final class Status {
        enum Phase {
            UNKNOWN,
            STARTING,
            RUNNING,
            FINISHED,
            FAILED
        }

        final Phase phase;
        final String detail;

        Status(Phase phase, String detail) {
            this.phase = phase;
            this.detail = detail;
        }
    }

    /** Where a master's API is, from this process. */
    final class Endpoint {
        final Cluster cluster;
        final Hosts hosts;
        /** Null before there is a placement, when only the workers of a running cluster are asked for. */
        final Deployment deployment;

        Endpoint(Cluster cluster, Deployment deployment, Hosts hosts) {
            this.cluster = cluster;
            this.deployment = deployment;
            this.hosts = hosts;
        }

        URI uri() throws EngineException, InterruptedException {
            return cluster.isRunning() ? cluster.url() : uri(deployment.master(), "api");
        }

        URI uri(Daemon daemon, String port) throws EngineException, InterruptedException {
            InetSocketAddress near = hosts.shell(deployment, daemon).reach(daemon.port(port));
            return URI.create("http://" + near.getAddress().getHostAddress() + ":" + near.getPort());
        }

        Http http() throws EngineException, InterruptedException {
            return new Http(uri(), cluster.timeout());
        }

        Processes processes() {
            return new Processes(hosts);
        }
    }

    static Master of(Deployment deployment, Hosts hosts) {
        return deployment.driver().master(new Endpoint(deployment.cluster(), deployment, hosts));
    }

    List<Worker> workers() throws IOException, EngineException, InterruptedException;

    /** Why a job cannot be kept to some of the workers, and what to do about it; empty if it can. */
    Optional<String> whyNotConfined() throws IOException, EngineException, InterruptedException;

    /** Submits the job, unless this run has been submitted. It starts from the savepoint, if that is not null. */
    void submit(Run run, String savepoint) throws IOException, EngineException, InterruptedException;

    /** Also fills in the run's job id. */
    Status status(Run run) throws IOException, EngineException, InterruptedException;

    /** Whether a running job can go from the earlier deployment's workers to this one's without being submitted anew. */
    default boolean canShift(Deployment from) {
        return false;
    }

    /** Takes the job off the workers that this deployment does not have, by the engine's own means. */
    default String shift(Run run, Deployment from) throws IOException, EngineException, InterruptedException {
        throw new UnsupportedOperationException();
    }

    /**
     * Stops the job so that its state survives, and returns the savepoint, or null where the job keeps its state itself.
     * If it fails and the job surely carries on, it clears {@link Run#draining}.
     */
    String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException;

    /** Stops the job at once, if it is there. */
    void cancel(Run run) throws IOException, EngineException, InterruptedException;
}
