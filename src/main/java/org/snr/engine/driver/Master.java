package org.snr.engine.driver;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.MeasuredRates;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.SiteHost;
import org.snr.http.Http;
import org.snr.http.KeyRing;
import org.snr.network.BadInputException;

/**
 * An engine's master, through its own API. Every method can be repeated. An {@link IOException} means that the master
 * did not answer, which may pass.
 */
public abstract class Master {
    protected final Cluster cluster;
    protected final Deployment deployment;
    protected final Hosts hosts;
    private SSLContext keys;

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

    /** Why the job would not fill the slots that are booked for it on these workers; empty if it would. */
    public Optional<String> whyNotSpread(List<Worker> workers)
            throws IOException, EngineException, InterruptedException {
        return Optional.empty();
    }

    /**
     * The master's part in submitting the job, unless this run has been submitted. The run's client, if it has one, is
     * started afterwards.
     */
    public void submit(Run run) throws IOException, EngineException, InterruptedException {}

    /** Also fills in the run's job id. */
    public abstract Status status(Run run) throws IOException, EngineException, InterruptedException;

    /** The rates of a job that runs by its graph; empty until it has run for long enough to tell. */
    public Optional<MeasuredRates> rates(Run run) throws IOException, EngineException, InterruptedException {
        return Optional.empty();
    }

    /** Whether a running job can go from the earlier deployment's workers to this one's without being submitted anew. */
    public boolean canShift(Deployment from) {
        return false;
    }

    /** Takes the job off the workers that this deployment does not have, by the engine's own means. */
    public String shift(Run run, Deployment from) throws IOException, EngineException, InterruptedException {
        throw new UnsupportedOperationException();
    }

    /**
     * Stops the job so that its state survives, and returns where that is, or null where the job keeps it itself.
     * After any failure but {@link NotDrained}, the job may be stopping.
     */
    public abstract String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException;

    /** The newest state that a run has left under another master, which is lost; null if the job keeps it itself. */
    public String recover(Deployment lost, Run run) throws IOException, EngineException, InterruptedException {
        return null;
    }

    /** Stops the job at once, if it is there. */
    public abstract void cancel(Run run) throws IOException, EngineException, InterruptedException;

    /** Where the master's API is, from this process. */
    protected URI uri() throws EngineException, InterruptedException {
        return cluster instanceof Cluster.External
                ? ((Cluster.External) cluster).url()
                : uri(deployment, deployment.master(), "api");
    }

    protected URI uri(Deployment owner, Daemon daemon, String port) throws EngineException, InterruptedException {
        SiteHost host = owner.host(daemon);
        boolean unguarded = Driver.of(cluster).unguardedPorts().contains(port);
        InetSocketAddress near = hosts.shell(host)
                .reach(unguarded ? owner.unguardedAddress(daemon) : host.bindAddress, daemon.port(port));
        return URI.create("http://" + near.getAddress().getHostAddress() + ":" + near.getPort());
    }

    protected Http http() throws EngineException, InterruptedException {
        boolean external = cluster instanceof Cluster.External;
        return new Http(
                uri(),
                hosts.patience(cluster.timeout()),
                external ? keys() : null,
                cluster.security().authorization().orElse(null));
    }

    /** The keys by which SNR proves itself to the master; null if it asks for none. */
    protected SSLContext keys() throws EngineException, InterruptedException {
        try {
            if (keys == null
                    && cluster instanceof Cluster.External
                    && cluster.security().hasKeys()) {
                keys = cluster.security().keys().orElseThrow().context();
            } else if (keys == null && deployment != null && deployment.isClosed()) {
                Map<String, byte[]> files = DaemonKeys.read(deployment.process(deployment.master(), hosts));
                keys = new KeyRing(files.get(KeyRing.OWN_FILE), files.get(KeyRing.TRUSTED_FILE), KeyRing.PASSWORD)
                        .context();
            }
            return keys;
        } catch (IOException | GeneralSecurityException | BadInputException e) {
            throw new EngineException("the keys of cluster " + cluster + " cannot be used: " + e.getMessage(), e);
        }
    }

    /** The innermost message of a stack trace. */
    public static String cause(String trace) {
        return trace.lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .map(line -> line.substring("Caused by: ".length()))
                .orElse(trace.replaceFirst("(?s)\\s*\tat .*", "").replace('\n', ' '));
    }

    protected void await(Poller.Condition condition) throws EngineException, InterruptedException {
        Poller.await(cluster.timeout(), condition);
    }
}
