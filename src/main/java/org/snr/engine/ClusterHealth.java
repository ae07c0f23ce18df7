package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.DaemonState;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Secrets;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/** What a deployment's hosts and its master say at this moment, held against the placement. */
public final class ClusterHealth {
    private final Set<String> workers = new TreeSet<>();
    private final List<String> problems = new ArrayList<>();
    private final Set<String> silentSites = ConcurrentHashMap.newKeySet();
    private Master.Status job;

    /**
     * @param revives whether a daemon that has lost its keeper, as in a reboot, is started again
     * @param unwatched how long ago the last look began
     */
    ClusterHealth(Progress progress, Hosts hosts, boolean revives, Duration unwatched) throws InterruptedException {
        Deployment deployment = progress.current;
        askHosts(progress, hosts, revives, unwatched);
        if (silentSites.contains(deployment.masterSite)) {
            return;
        }
        Master master = Driver.masterOf(deployment, hosts);
        try {
            master.workers().forEach(worker -> workers.add(worker.host));
            Set<String> chosen = deployment.slotsByHost().keySet();
            chosen.stream()
                    .filter(host -> !workers.contains(host))
                    .forEach(host -> problems.add("no worker is registered on " + host));
            if (!chosen.containsAll(workers) && master.whyNotConfined().isPresent()) {
                problems.add("workers that were not chosen have registered, and the job could run on them");
            }
            if (progress.run != null) {
                job = progress.run.phase() == JobPhase.FINISHED
                        ? new Master.Status(Master.Status.State.FINISHED, "FINISHED")
                        : Driver.masterOf(progress.deploymentOfRun(), hosts).status(progress.run);
                if (job.state != Master.Status.State.RUNNING && !hasFinished()) {
                    problems.add(failure().orElse("the job is not running: " + jobState()));
                }
            } else if (deployment.hasJob()) {
                problems.add("the job is not running; place it again");
            }
        } catch (IOException | EngineException | BadInputException e) {
            problems.add("the master at " + deployment.masterUrl() + " does not answer: " + e.getMessage());
        }
    }

    private void askHosts(Progress progress, Hosts hosts, boolean revives, Duration unwatched)
            throws InterruptedException {
        Deployment deployment = progress.current;
        List<Daemon> daemons = deployment.servers();
        if (progress.run != null && progress.run.client != null && progress.target == null && deployment.hasKeepers()) {
            daemons.add(progress.run.client);
        }
        Set<String> troubles = Collections.synchronizedSet(new TreeSet<>());
        try {
            hosts.each(daemons, daemon -> {
                try {
                    DaemonProcess process = deployment.process(daemon, hosts);
                    DaemonState state = process.state();
                    // How a client has ended is the job's status.
                    if (daemon.role != Role.CLIENT || state.ended().isEmpty()) {
                        String who = daemon.role == Role.CLIENT ? "job's driver" : daemon.role.toString();
                        state.trouble(unwatched)
                                .ifPresent(trouble ->
                                        troubles.add("the " + who + " at " + deployment.host(daemon) + " " + trouble));
                    }
                    if (revives && state.needsKeeper()) {
                        process.revive();
                    }
                } catch (EngineException e) {
                    silentSites.add(daemon.site);
                    troubles.add(e.getMessage());
                }
            });
        } catch (EngineException e) {
            troubles.add(e.getMessage());
        }
        problems.addAll(troubles);
    }

    private String jobState() {
        return job == null ? null : Secrets.hide(job.detail);
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** Why the job has ended badly, if it has. Nothing will start it again until it is asked for. */
    public Optional<String> failure() {
        return Optional.ofNullable(job)
                .filter(status -> status.state == Master.Status.State.FAILED)
                .map(status -> "the job has failed: " + jobState());
    }

    boolean hasFinished() {
        return job != null && job.state == Master.Status.State.FINISHED;
    }

    public boolean isSound() {
        return problems.isEmpty();
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("Registered workers: " + String.join(", ", workers)));
        if (job != null) {
            lines.add("Job state: " + jobState());
        }
        problems.forEach(problem -> lines.add("Problem: " + problem));
        return Report.plain(lines);
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonValues.object().put("job", jobState());
        workers.forEach(json.putArray("workers")::add);
        problems.forEach(json.putArray("problems")::add);
        return json;
    }
}
