package org.snr.engine.workflow;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.snr.engine.driver.Driver;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;

/** Starts one deployment's master and workers, and waits until they have found each other. */
final class ServerStarter {
    private static final long CHECK_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Deployment deployment;
    private final Hosts hosts;
    private final Driver driver;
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
        if (driver.startsMasterFirst()) {
            start(deployment.master());
            await(List.of(deployment.master()), false);
            rest.remove(deployment.master());
        }
        hosts.each(rest, this::start);
        return deployment.masterUrl();
    }

    private void start(Daemon daemon) throws EngineException, InterruptedException {
        deployment.process(daemon, hosts).start(driver.launch(deployment, daemon));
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
                if (process.ended().isPresent()) {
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
