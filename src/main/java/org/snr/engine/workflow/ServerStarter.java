package org.snr.engine.workflow;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import org.snr.engine.driver.Driver;
import org.snr.engine.host.DaemonKeys;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.DaemonState;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.http.KeyRing;

/** Starts one deployment's master and workers, and waits until they have found each other. */
final class ServerStarter {
    private static final long CHECK_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Deployment deployment;
    private final Hosts hosts;
    private final Driver driver;
    private final Set<String> withoutCron = new ConcurrentSkipListSet<>();
    private long nextCheckNanos;
    /** The daemon whose log tells why a wait goes on. */
    private Daemon awaited;

    ServerStarter(Deployment deployment, Hosts hosts) {
        this.deployment = deployment;
        this.hosts = hosts;
        driver = Driver.of(deployment.cluster());
    }

    /** Starts whatever is not running. */
    String start() throws EngineException, InterruptedException {
        List<Daemon> rest = deployment.servers();
        if (deployment.isClosed()) {
            shareKeys();
        }
        // A master that was started before may be held back until a worker listens.
        if (driver.startsMasterFirst()
                && isNew(deployment.process(deployment.master(), hosts).state())) {
            start(deployment.master());
            await(List.of(deployment.master()), false);
            rest.remove(deployment.master());
        }
        hosts.each(rest, this::start);
        return deployment.masterUrl()
                + (withoutCron.isEmpty()
                        ? ""
                        : "; no crontab can be written at " + String.join(", ", withoutCron)
                                + ", so after a reboot the daemons there wait for SNR");
    }

    private static boolean isNew(DaemonState master) {
        return master.ended().isPresent() && !master.needsKeeper();
    }

    private void shareKeys() throws EngineException, InterruptedException {
        DaemonProcess master = deployment.process(deployment.master(), hosts);
        Optional<KeyRing> brought = deployment.cluster().security().keys();
        try {
            if (brought.isEmpty()) {
                DaemonKeys.make(master, deployment.host(deployment.master()));
            } else {
                DaemonKeys.give(master, brought.get().toFiles());
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new EngineException("the cluster's keys cannot be used: " + e.getMessage(), e);
        }
        Map<String, byte[]> keys = DaemonKeys.read(master);
        hosts.each(deployment.servers(), daemon -> DaemonKeys.give(deployment.process(daemon, hosts), keys));
    }

    private void start(Daemon daemon) throws EngineException, InterruptedException {
        if (!deployment.process(daemon, hosts).start(driver.launch(deployment, daemon, null))) {
            withoutCron.add(daemon.site);
        }
    }

    /** Waits until the master lists every worker and, if so asked, no other. */
    String awaitWorkers(boolean exactly) throws EngineException, InterruptedException {
        await(deployment.servers(), exactly);
        return String.join(", ", deployment.slotsByHost().keySet());
    }

    private void await(List<Daemon> servers, boolean exactly) throws EngineException, InterruptedException {
        nextCheckNanos = System.nanoTime() + CHECK_INTERVAL_NANOS / 4;
        try {
            Poller.await(deployment.cluster().timeout(), () -> missing(servers, exactly));
        } catch (Poller.TimedOut e) {
            throw deployment.process(awaited, hosts).failure(e.getMessage());
        }
    }

    /** Null once the master lists the workers among these. It fails early if one of them has ended. */
    private String missing(List<Daemon> servers, boolean exactly)
            throws IOException, EngineException, InterruptedException {
        if (System.nanoTime() > nextCheckNanos) {
            hosts.each(servers, daemon -> {
                DaemonProcess process = deployment.process(daemon, hosts);
                DaemonState state = process.state();
                if (state.ended().isPresent() || state.keepsCrashing()) {
                    throw process.failure("the " + daemon.role + " ended");
                }
            });
            nextCheckNanos = System.nanoTime() + CHECK_INTERVAL_NANOS;
        }
        awaited = deployment.master();
        Set<String> listed = new TreeSet<>();
        Driver.masterOf(deployment, hosts).workers().forEach(worker -> listed.add(worker.name));
        for (Daemon daemon : servers) {
            if (daemon.role == Role.WORKER && !listed.remove(driver.registeredAs(daemon))) {
                awaited = daemon;
                return "the worker has not registered with " + deployment.masterUrl();
            }
        }
        return exactly && !listed.isEmpty() ? "the master also lists " + listed : null;
    }
}
