package org.snr.engine;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.snr.engine.Daemon.Role;

/** One deployment's master and workers: made ready, started, and waited for. */
final class Fleet {
    private static final long HEALTH_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Deployment deployment;
    private final Hosts hosts;
    private final Processes processes;
    private final Master master;

    Fleet(Deployment deployment, Hosts hosts) {
        this.deployment = deployment;
        this.hosts = hosts;
        processes = new Processes(hosts);
        master = Master.of(deployment, hosts);
    }

    /** Checks the hosts, and settles the settings, folders and ports. It starts nothing. */
    String prepare(Wan wan, Deployment earlier) throws EngineException, InterruptedException {
        Map<String, Daemon> oneAtEachSite = new TreeMap<>();
        deployment.daemons.forEach(daemon -> oneAtEachSite.put(daemon.site, daemon));
        Map<String, Survey> surveys = new ConcurrentHashMap<>();
        hosts.each(
                oneAtEachSite.values(),
                daemon -> surveys.put(
                        daemon.site,
                        Survey.of(hosts.shell(deployment, daemon), deployment.site(daemon), deployment.driver())));
        String release = Optional.ofNullable(surveys.get(deployment.masterSite))
                .map(Survey::release)
                .orElse("");
        deployment.tune(wan, release);
        deployment.inherit(earlier);
        for (Daemon daemon : deployment.daemons) {
            if (daemon.workDir == null) {
                surveys.get(daemon.site).settle(deployment, daemon);
            }
        }
        if (deployment.cluster().isRunning()) {
            Roster roster = requireObedient();
            deployment.slots.keySet().forEach(site -> deployment.hostNames.put(site, roster.host(site)));
        }
        return release.replaceFirst("\\.jar$", "");
    }

    /** Checks that a running cluster has the chosen workers, and would keep a job on them. */
    Roster requireObedient() throws EngineException, InterruptedException {
        Roster roster = new Roster(deployment.cluster(), master, deployment.addresses);
        for (String site : deployment.slots.keySet()) {
            if (!roster.sites().contains(site)) {
                throw new EngineException(
                        deployment.cluster().site(site, deployment.addresses.get(site)) + ": no worker is registered");
            }
        }
        Optional<String> objection = roster.objection(deployment.slots.keySet());
        if (objection.isPresent()) {
            throw new EngineException(objection.get());
        }
        return roster;
    }

    /** Starts whatever is not running. */
    String start() throws EngineException, InterruptedException {
        List<Daemon> rest = deployment.servers();
        if (deployment.driver().startsMasterFirst()) {
            List<Daemon> first = deployment.daemons(Role.MASTER);
            processes.start(deployment, deployment.master());
            await(first, List.of(), false);
            rest.removeAll(first);
        }
        hosts.each(rest, daemon -> processes.start(deployment, daemon));
        return deployment.masterUrl();
    }

    /** Waits until the master lists every worker and, if so asked, no other. */
    String awaitWorkers(boolean exactly) throws EngineException, InterruptedException {
        await(deployment.servers(), deployment.daemons(Role.WORKER), exactly);
        return String.join(", ", deployment.slotsByHost().keySet());
    }

    private void await(Collection<Daemon> watched, List<Daemon> workers, boolean exactly)
            throws EngineException, InterruptedException {
        Registration registration = new Registration(watched, workers, exactly);
        try {
            Patience.await(deployment.cluster().timeout(), registration);
        } catch (Patience.Exhausted e) {
            throw processes.failure(deployment, registration.blamed, e.getMessage());
        }
    }

    /** Holds once the master lists the workers, and fails early if a watched daemon ends. */
    private final class Registration implements Patience.Condition {
        private final Collection<Daemon> watched;
        private final List<Daemon> workers;
        private final boolean exactly;
        private long nextCheckNanos = System.nanoTime() + HEALTH_INTERVAL_NANOS / 4;
        /** Whose log tells why it does not hold. */
        private Daemon blamed;

        Registration(Collection<Daemon> watched, List<Daemon> workers, boolean exactly) {
            this.watched = watched;
            this.workers = workers;
            this.exactly = exactly;
        }

        @Override
        public String missing() throws IOException, EngineException, InterruptedException {
            if (System.nanoTime() > nextCheckNanos) {
                processes.requireAlive(deployment, watched);
                nextCheckNanos = System.nanoTime() + HEALTH_INTERVAL_NANOS;
            }
            blamed = deployment.master();
            Set<String> listed =
                    master.workers().stream().map(worker -> worker.name).collect(Collectors.toCollection(TreeSet::new));
            for (Daemon worker : workers) {
                if (!listed.remove(deployment.driver().registeredAs(worker))) {
                    blamed = worker;
                    return "the worker has not registered with " + deployment.masterUrl();
                }
            }
            return exactly && !listed.isEmpty() ? "the master also lists " + listed : null;
        }
    }
}
