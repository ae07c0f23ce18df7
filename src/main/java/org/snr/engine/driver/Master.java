package org.snr.engine.driver;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.http.Http;

/**
 * An engine's master, through its own API. Every method can be repeated. An {@link IOException} means that the master
 * did not answer, which may pass.
 */
public abstract class Master {
    protected final Cluster cluster;
    protected final Deployment deployment;
    protected final Hosts hosts;

    /** A registered worker. */
    public static final class Worker {
        public final String name;
        public final String host;
        public final int slots;
        public final int freeSlots;

        public Worker(String name, String host, int slots, int freeSlots) {
            this.name = name;
            this.host = host;
            this.slots = slots;
            this.freeSlots = freeSlots;
        }
    }

    /** How a job stands, in the master's eyes. */
    public static final class Status {
        public enum State {
            UNKNOWN,
            STARTING,
            RUNNING,
            FINISHED,
            FAILED
        }

        public final State state;
        public final String detail;

        public Status(State state, String detail) {
            this.state = state;
            this.detail = detail;
        }
    }

    /** The job was not stopped with its state, and no request to do so is under way. */
    public static final class NotDrained extends EngineException {
        private static final long serialVersionUID = 1L;

        public NotDrained(String message) {
            super(message);
        }
    }

    protected Master(Cluster cluster, Deployment deployment, Hosts hosts) {
        this.cluster = cluster;
        this.deployment = deployment;
        this.hosts = hosts;
    }

    public abstract List<Worker> workers() throws IOException, EngineException, InterruptedException;

    /** Why a job cannot be kept to some of the workers, and what to do about it; empty if it can. */
    public abstract Optional<String> whyNotConfined() throws IOException, EngineException, InterruptedException;

    /**
     * The master's part in submitting the job, unless this run has been submitted. The run's client, if it has one, is
     * started afterwards. The job starts from the savepoint, if that is not null.
     */
    public void submit(Run run, String savepoint) throws IOException, EngineException, InterruptedException {}

    /** Also fills in the run's job id. */
    public abstract Status status(Run run) throws IOException, EngineException, InterruptedException;

    /** Whether a running job can go from the earlier deployment's workers to this one's without being submitted anew. */
    public boolean canShift(Deployment from) {
        return false;
    }

    /** Takes the job off the workers that this deployment does not have, by the engine's own means. */
    public String shift(Run run, Deployment from) throws IOException, EngineException, InterruptedException {
        throw new UnsupportedOperationException();
    }

    /**
     * Stops the job so that its state survives, and returns the savepoint, or null where the job keeps its state itself.
     * After any failure but {@link NotDrained}, the job may be stopping.
     */
    public abstract String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException;

    /** Stops the job at once, if it is there. */
    public abstract void cancel(Run run) throws IOException, EngineException, InterruptedException;

    /** Where the master's API is, from this process. */
    protected URI uri() throws EngineException, InterruptedException {
        return cluster instanceof Cluster.External
                ? ((Cluster.External) cluster).url()
                : uri(deployment, deployment.master(), "api");
    }

    protected URI uri(Deployment owner, Daemon daemon, String port) throws EngineException, InterruptedException {
        InetSocketAddress near = hosts.shell(owner.host(daemon)).reach(daemon.port(port));
        return URI.create("http://" + near.getAddress().getHostAddress() + ":" + near.getPort());
    }

    protected Http http() throws EngineException, InterruptedException {
        return new Http(uri(), cluster.timeout());
    }

    protected void await(Poller.Condition condition) throws EngineException, InterruptedException {
        Poller.await(cluster.timeout(), condition);
    }
}
