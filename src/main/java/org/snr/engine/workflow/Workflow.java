package org.snr.engine.workflow;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.ChangePhase;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Progress;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Notice;

/**
 * Takes an engine from the journal's current deployment to its target:
 *
 * <pre>
 * start the new daemons → wait for them → move or drain the job → stop the old daemons → submit the job
 * </pre>
 *
 * <p>Each step may be repeated, so resuming is running them all again. A first deployment has no old daemons, and a
 * rollback is the same sequence with the two deployments exchanged. {@link ChangePhase} and {@link JobPhase}
 * draw the phases.
 */
public final class Workflow {
    private final StepRecorder recorder;
    private final Progress progress;
    private final Hosts hosts;

    public Workflow(StepRecorder recorder, Hosts hosts) {
        this.recorder = recorder;
        this.hosts = hosts;
        progress = recorder.progress;
    }

    /** Work that talks to a master. */
    private interface MasterCall {
        String run() throws IOException, EngineException, InterruptedException;
    }

    /** @param resumed whether the journal ends in the middle of this same notice */
    public void deploy(Notice notice, boolean resumed) throws EngineException, InterruptedException {
        DeploymentPlanner planner = new DeploymentPlanner(notice);
        Deployment wanted = planner.deployment;
        if (progress.target != null) {
            boolean same = progress.target.asksSameAs(wanted);
            try {
                reachTarget();
                if (same) {
                    return;
                }
            } catch (EngineException e) {
                if (same && resumed) {
                    throw e;
                }
            }
        }
        if (progress.current != null && progress.current.asksSameAs(wanted)) {
            converge(progress.current, null);
            progress.end(progress.current);
            return;
        }
        recorder.step("check the hosts", () -> planner.prepare(hosts, progress.current));
        progress.begin(wanted);
        reachTarget();
    }

    /** Ends with no target: it has become the current deployment, or has been rolled back. */
    private void reachTarget() throws EngineException, InterruptedException {
        if (progress.rollbackCause().isEmpty()) {
            try {
                converge(progress.target, progress.current);
                progress.end(progress.target);
                return;
            } catch (EngineException e) {
                progress.rollBack(e.getMessage());
            }
        }
        String failure = progress.rollbackCause().orElseThrow() + "\n" + rollBack();
        progress.end(progress.current);
        throw new EngineException(failure);
    }

    private String rollBack() throws InterruptedException {
        Deployment failed = progress.target;
        Deployment earlier = progress.current;
        String outcome = earlier == null ? "Rolled back." : "Rolled back to the earlier workers.";
        try {
            if (earlier == null) {
                cancel();
            } else if (progress.phase() == ChangePhase.RESTORING || jobIs(JobPhase.DRAINING)) {
                converge(earlier, failed);
            }
        } catch (EngineException e) {
            outcome = "The rollback failed too: " + e.getMessage();
            if (jobIs(JobPhase.SHIFTING)) {
                progress.enter(JobPhase.RUNNING);
            }
        }
        if (progress.run != null && progress.run.deployment.equals(failed.id)) {
            // Kept on record, so that a removal can still find a job that an external master would not give up.
            progress.current = failed.cluster() instanceof Cluster.External ? failed : earlier;
            if (progress.current != failed) {
                forgetRun(failed);
            }
        }
        progress.enter(ChangePhase.DISCARDING);
        String left = retire("stop what was started", failed, progress.current);
        return left.isEmpty() ? outcome : outcome + "\n" + left;
    }

    private boolean jobIs(JobPhase phase) {
        return progress.run != null && progress.run.phase() == phase;
    }

    private void converge(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        ServerStarter servers = new ServerStarter(wanted, hosts);
        boolean started = wanted.cluster() instanceof Cluster.Started;
        if (started) {
            recorder.step("start the master and the workers", servers::start);
            recorder.step("wait for the workers", () -> servers.awaitWorkers(other == null));
        }
        if (progress.run != null) {
            release(wanted, other);
        }
        if (other != null) {
            if (!other.serversNotIn(wanted).isEmpty()) {
                progress.touch();
            }
            retire("stop the old daemons", other, wanted);
            if (started) {
                recorder.step("wait until only the chosen workers are listed", () -> servers.awaitWorkers(true));
            }
        }
        if (wanted.hasJob()) {
            submit(wanted);
        }
        if (!started) {
            recorder.step("check the registered workers", () -> {
                RegisteredWorkers.require(wanted, hosts);
                return String.join(", ", wanted.slotsByHost().keySet());
            });
        }
    }

    /** Takes the job off the other deployment: onto the wanted one if the engine can, and otherwise to a stop. */
    private void release(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        Run run = progress.run;
        boolean arrived = run.deployment.equals(wanted.id);
        if (arrived && !jobIs(JobPhase.SHIFTING) && !jobIs(JobPhase.DRAINING)) {
            return;
        }
        if (jobIs(JobPhase.SUBMITTING)) {
            cancel();
            return;
        }
        Deployment at = arrived && jobIs(JobPhase.DRAINING) ? wanted : other;
        if (jobIs(JobPhase.RUNNING)) {
            progress.enter(wayOut(wanted, at));
        }
        if (jobIs(JobPhase.DRAINING)) {
            drain(at, wanted);
        } else {
            progress.touch();
            if (jobIs(JobPhase.SHIFTING)) {
                step("move the job", wanted, () -> Driver.masterOf(wanted, hosts)
                        .shift(run, at));
                progress.enter(JobPhase.RUNNING);
            } else if (!at.job().equals(wanted.job())) {
                forgetRun(at);
            }
            run.deployment = wanted.id;
        }
        if (progress.run != null) {
            // The job lives on, with the settings that it started with.
            wanted.tuned = at.tuned;
        }
    }

    /** The phase by which a job that was running gets to the wanted deployment: RUNNING if it need not be touched. */
    private JobPhase wayOut(Deployment wanted, Deployment at) throws EngineException, InterruptedException {
        Master.Status.State state;
        try {
            state = Driver.masterOf(at, hosts).status(progress.run).state;
        } catch (IOException | EngineException e) {
            throw new EngineException("the job cannot be moved with its state, because its master at " + at.masterUrl()
                    + " does not answer: " + e.getMessage());
        }
        if (state == Master.Status.State.FINISHED) {
            return JobPhase.FINISHED;
        } else if (state == Master.Status.State.FAILED || !wanted.canKeepJobOf(at)) {
            return JobPhase.DRAINING;
        } else if (wanted.hasWorkersOf(at)) {
            return JobPhase.RUNNING;
        }
        return Driver.masterOf(wanted, hosts).canShift(at) ? JobPhase.SHIFTING : JobPhase.DRAINING;
    }

    private void drain(Deployment at, Deployment wanted) throws EngineException, InterruptedException {
        step("stop the job gracefully", at, () -> {
            try {
                progress.savepoint = Driver.masterOf(at, hosts).drain(progress.run, wanted);
            } catch (Master.NotDrained e) {
                progress.enter(JobPhase.RUNNING);
                throw e;
            }
            progress.run = null;
            progress.touch();
            return progress.savepoint == null ? "" : progress.savepoint;
        });
    }

    private void submit(Deployment wanted) throws EngineException, InterruptedException {
        if (progress.run == null) {
            progress.run = new Run();
            progress.run.deployment = wanted.id;
            progress.touch();
            for (Daemon client : wanted.daemons(Role.CLIENT)) {
                progress.run.client = client.copy(progress.run.tag.substring(0, 8));
            }
        }
        Run run = progress.run;
        if (jobIs(JobPhase.FINISHED)) {
            return;
        }
        Master master = Driver.masterOf(wanted, hosts);
        step(jobIs(JobPhase.SUBMITTING) ? "submit the job" : "check the job", wanted, () -> {
            if (jobIs(JobPhase.SUBMITTING)) {
                master.submit(run, progress.savepoint);
                if (run.client != null) {
                    wanted.process(run.client, hosts)
                            .start(Driver.of(wanted.cluster()).launch(wanted, run.client));
                }
            }
            try {
                Poller.await(wanted.cluster().timeout(), () -> whyNotStarted(master.status(run)));
            } catch (EngineException e) {
                throw run.client == null ? e : wanted.process(run.client, hosts).failure(e.getMessage());
            }
            progress.savepoint = null;
            return jobIs(JobPhase.FINISHED) ? "it has finished" : run.jobId;
        });
    }

    /** Null, with the job's phase brought up to date, once the job runs or has finished. */
    private String whyNotStarted(Master.Status status) throws EngineException {
        if (status.state == Master.Status.State.STARTING) {
            return "the job is not running: " + status.detail;
        } else if (status.state == Master.Status.State.FAILED || status.state == Master.Status.State.UNKNOWN) {
            throw new EngineException("the job failed: " + status.detail);
        }
        progress.enter(JobPhase.RUNNING);
        if (status.state == Master.Status.State.FINISHED) {
            progress.enter(JobPhase.FINISHED);
        }
        return null;
    }

    /** Stops the job and every daemon in the journal. What cannot be reached stays on record for the next call. */
    public void remove() throws EngineException, InterruptedException {
        try {
            cancel();
        } catch (EngineException e) {
            if (progress.deploymentOfRun().cluster() instanceof Cluster.External) {
                throw e;
            }
            // The job ends with its daemons.
            forgetRun(progress.deploymentOfRun());
        }
        for (Deployment deployment : new Deployment[] {progress.target, progress.current}) {
            if (deployment != null) {
                deployment
                        .serversNotIn(deployment == progress.target ? progress.current : null)
                        .forEach(daemon -> progress.toStop.add(deployment.only(daemon)));
            }
        }
        progress.end(null);
        progress.savepoint = null;
        if (!progress.toStop.isEmpty()) {
            recorder.step("stop the daemons", this::stopListed);
        }
    }

    private void cancel() throws EngineException, InterruptedException {
        Run run = progress.run;
        if (run == null) {
            return;
        }
        Deployment at = progress.deploymentOfRun();
        step("stop the job", at, () -> {
            Master master = Driver.masterOf(at, hosts);
            // Fails at once where the master is gone, rather than after the time-out.
            master.workers();
            master.cancel(run);
            progress.run = null;
            return run.jobId == null ? "" : run.jobId;
        });
    }

    private void forgetRun(Deployment at) {
        if (progress.run.client != null) {
            progress.toStop.add(at.only(progress.run.client));
        }
        progress.run = null;
    }

    /** Stops the daemons that only the old deployment has. A dead host must not block a move: it is reported. */
    private String retire(String name, Deployment old, Deployment kept) throws InterruptedException {
        for (Daemon daemon : old.serversNotIn(kept)) {
            if (progress.toStop.stream().noneMatch(entry -> entry.daemons.contains(daemon))) {
                progress.toStop.add(old.only(daemon));
            }
        }
        progress.toStop.removeIf(entry -> kept != null && kept.daemons.containsAll(entry.daemons));
        try {
            if (!progress.toStop.isEmpty()) {
                recorder.step(name, this::stopListed);
            }
            return "";
        } catch (EngineException e) {
            return e.getMessage();
        }
    }

    private String stopListed() throws EngineException, InterruptedException {
        List<Deployment> stopped = Collections.synchronizedList(new ArrayList<>());
        List<String> failures = new ArrayList<>();
        // Workers go before their master, which they would otherwise spend their shutdown looking for.
        for (List<Role> roles :
                List.of(List.of(Role.CLIENT, Role.WORKER), List.of(Role.MASTER), List.of(Role.ZOOKEEPER))) {
            List<Deployment> batch = new ArrayList<>(progress.toStop);
            batch.removeIf(entry -> !roles.contains(entry.daemons.get(0).role));
            try {
                hosts.each(batch, entry -> {
                    entry.process(entry.daemons.get(0), hosts).stop();
                    stopped.add(entry);
                });
            } catch (EngineException e) {
                failures.add(e.getMessage());
            }
        }
        progress.toStop.removeAll(stopped);
        if (!failures.isEmpty()) {
            throw new EngineException(failures.get(0) + "\nWhat runs there stays on record, and the next change or"
                    + " removal tries again.");
        }
        return stopped.size() + " stopped";
    }

    private void step(String name, Deployment at, MasterCall work) throws EngineException, InterruptedException {
        recorder.step(name, () -> {
            try {
                return work.run();
            } catch (IOException e) {
                throw new EngineException("the master at " + at.masterUrl() + " does not answer: " + e.getMessage(), e);
            }
        });
    }
}
