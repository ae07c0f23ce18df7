package org.snr.engine.workflow;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.snr.engine.driver.Driver;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;

/**
 * Keeps two copies of a job from running when the master's site is lost. That site runs the job only while it can
 * connect to a worker at another site, a witness. So once those workers are stopped, it falls silent by itself.
 */
final class Fence {
    /** What keep.sh may take beyond its patience: a pause between rounds, and a time-out for each witness. */
    private static final int ROUND_SECONDS = 5;

    private static final int PROBE_SECONDS = 2;

    private Fence() {}

    /** Each witness's address and port. */
    static List<String> witnesses(Deployment deployment) {
        String port = Driver.of(deployment.cluster()).workerPort();
        return workersElsewhere(deployment).stream()
                .map(worker -> worker.address + " " + worker.port(port))
                .collect(Collectors.toList());
    }

    private static List<Daemon> workersElsewhere(Deployment deployment) {
        List<Daemon> others = deployment.daemons(Role.WORKER);
        others.removeIf(worker -> worker.site.equals(deployment.masterSite));
        return others;
    }

    static boolean isReachable(Deployment deployment, Daemon daemon, Hosts hosts) throws InterruptedException {
        try {
            deployment.process(daemon, hosts).state();
            return true;
        } catch (EngineException lost) {
            return false;
        }
    }

    /** Whether the master has witnesses, and the host of none answers. */
    static boolean hasLostItsWitnesses(Deployment deployment, Hosts hosts) throws InterruptedException {
        for (Daemon witness : workersElsewhere(deployment)) {
            if (isReachable(deployment, witness, hosts)) {
                return false;
            }
        }
        return deployment.witnesses != null && !deployment.witnesses.isEmpty();
    }

    static void raise(Deployment deployment, Hosts hosts) throws EngineException, InterruptedException {
        if (deployment.witnesses != null) {
            deployment.process(deployment.master(), hosts).write(DaemonProcess.WITNESSES, deployment.witnesses);
        }
    }

    /** For the time of a change that keeps the master, the workers before it and after it are all witnesses. */
    static void widen(Deployment wanted, Deployment other, Hosts hosts) throws EngineException, InterruptedException {
        if (wanted.witnesses != null && other != null && other.daemons.contains(wanted.master())) {
            Set<String> all = new LinkedHashSet<>(wanted.witnesses);
            all.addAll(other.witnesses);
            boolean alone = wanted.witnesses.isEmpty() || other.witnesses.isEmpty();
            wanted.process(wanted.master(), hosts).write(DaemonProcess.WITNESSES, alone ? List.of() : List.copyOf(all));
        }
    }

    /** Refuses a deployment whose lost master would not fall silent. */
    static void check(Deployment lost, Hosts hosts) throws EngineException, InterruptedException {
        String wayOut = ", so the job might still run there. Make sure that it does not, remove the placement"
                + " by force, and place it again with --resume";
        if (lost.witnesses == null || lost.witnesses.isEmpty()) {
            throw new EngineException("the master's site " + lost.masterSite + " cannot be reached" + wayOut);
        }
        try {
            hosts.each(
                    workersElsewhere(lost),
                    worker -> lost.process(worker, hosts).state());
        } catch (EngineException e) {
            throw new EngineException(
                    "neither the master's site nor a worker's can be reached" + wayOut + ": " + e.getMessage(), e);
        }
    }

    /** Waits until a master whose witnesses have just been stopped has ended its job. Lost workers give up sooner. */
    static void awaitSilence(Deployment lost) throws InterruptedException {
        TimeUnit.SECONDS.sleep(secondsUntilSilent(Driver.MASTER_UNWITNESSED_SECONDS, lost.witnesses.size()));
    }

    /** Waits until the workers that the job leaves have ended, if they cannot be reached and would not give it up. */
    static void awaitLostWorkers(Deployment old, Deployment wanted, Hosts hosts) throws InterruptedException {
        int witnesses = old.hasKeepers()
                ? Driver.of(old.cluster()).workersWitnesses(old).size()
                : 0;
        if (witnesses == 0) {
            return;
        }
        long silentNanos = System.nanoTime()
                + TimeUnit.SECONDS.toNanos(secondsUntilSilent(Driver.WORKER_UNWITNESSED_SECONDS, witnesses));
        try {
            hosts.each(
                    old.serversNotIn(wanted),
                    daemon -> old.process(daemon, hosts).state());
        } catch (EngineException lost) {
            TimeUnit.NANOSECONDS.sleep(silentNanos - System.nanoTime());
        }
    }

    private static long secondsUntilSilent(int patience, int witnesses) {
        return patience + ROUND_SECONDS + 2L * PROBE_SECONDS * witnesses;
    }
}
