package org.snr.engine.workflow;

import org.snr.engine.driver.Driver;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.ChangePhase;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Progress;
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
    private final DaemonStopper stopper;
    private final JobMover job;

    public Workflow(StepRecorder recorder, Hosts hosts) {
        this.recorder = recorder;
        this.hosts = hosts;
        progress = recorder.progress;
        stopper = new DaemonStopper(recorder, hosts);
        job = new JobMover(recorder, hosts, stopper);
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
            stopper.retire("stop what was left behind", progress.current, progress.current);
            converge(progress.current, null);
            progress.end(progress.current);
            return;
        }
        recorder.step("check the hosts", () -> planner.prepare(hosts, progress.current, progress.toStop));
        progress.begin(wanted);
        reachTarget();
    }

    /** Ends with no target: it has become the current deployment, or has been rolled back. */
    private void reachTarget() throws EngineException, InterruptedException {
        if (progress.rollbackCause().isEmpty()) {
            try {
                converge(progress.target, progress.current);
                Deployment earlier = progress.current;
                progress.end(progress.target);
                JobJar.drop(earlier, progress.current, hosts);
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
                job.cancel();
            } else if (progress.phase() == ChangePhase.RESTORING || job.jobIs(JobPhase.DRAINING)) {
                converge(earlier, failed);
            } else if (failed.hasKeepers() && earlier.daemons.contains(failed.master())) {
                Fence.raise(earlier, hosts);
            }
        } catch (EngineException e) {
            outcome = "The rollback failed too: " + e.getMessage();
            if (job.jobIs(JobPhase.SHIFTING)) {
                progress.enter(JobPhase.RUNNING);
            }
        }
        if (progress.run != null && progress.run.deployment.equals(failed.id)) {
            // Kept on record, so that a removal can still find a job that an external master would not give up.
            progress.current = failed.cluster() instanceof Cluster.External ? failed : earlier;
            if (progress.current != failed) {
                job.forgetRun(failed);
            }
        }
        progress.enter(ChangePhase.DISCARDING);
        String left = stopper.retire("stop what was started", failed, progress.current);
        JobJar.drop(failed, progress.current, hosts);
        return left.isEmpty() ? outcome : outcome + "\n" + left;
    }

    private void converge(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        ServerStarter servers = new ServerStarter(wanted, hosts);
        boolean started = wanted.cluster() instanceof Cluster.Started;
        if (started) {
            if (stopper.isListed(wanted.master())) {
                stopper.stopListed("stop the master that was given up");
            }
            recorder.step("start the master and the workers", () -> {
                Fence.widen(wanted, other, hosts);
                return servers.start();
            });
            recorder.step(
                    "wait for the workers", () -> servers.awaitWorkers(other == null && progress.toStop.isEmpty()));
        }
        JobJar.keep(wanted, hosts);
        if (progress.run != null) {
            job.release(wanted, other);
        }
        if (other != null) {
            if (!other.serversNotIn(wanted).isEmpty()) {
                progress.touch();
            }
            stopper.retire("stop the old daemons", other, wanted);
            if (started) {
                recorder.step("wait until only the chosen workers are listed", () -> servers.awaitWorkers(true));
            }
        }
        Fence.raise(wanted, hosts);
        if (wanted.hasJob()) {
            job.submit(
                    wanted,
                    other != null
                            && other.hasJob()
                            && !other.runsSameAs(wanted)
                            && progress.rollbackCause().isEmpty());
        }
        if (!started) {
            recorder.step("check the registered workers", () -> {
                RegisteredWorkers.require(wanted, hosts);
                return String.join(", ", wanted.slotsByHost().keySet());
            });
        }
    }

    /** Whether the job has ended badly, so that only a removal or a new request can follow. */
    public boolean hasFailedJob() throws InterruptedException {
        return progress.target == null && job.jobIs(JobPhase.RUNNING) && job.hasFailed(progress.current);
    }

    /**
     * Stops the job and every daemon in the journal, which keeps where the job's state is. What cannot be reached stays
     * on record for the next call.
     */
    public void remove(boolean discardState) throws EngineException, InterruptedException {
        if (discardState) {
            progress.savepoint = null;
        } else if (progress.run != null) {
            saveState(progress.deploymentOfRun());
        }
        try {
            job.cancel();
        } catch (EngineException e) {
            if (progress.deploymentOfRun().cluster() instanceof Cluster.External) {
                throw e;
            }
            // The job ends with its daemons.
            job.forgetRun(progress.deploymentOfRun());
        }
        for (Deployment deployment : new Deployment[] {progress.target, progress.current}) {
            if (deployment != null) {
                deployment.servers().forEach(daemon -> stopper.list(deployment, daemon));
                JobJar.drop(deployment, null, hosts);
            }
        }
        progress.end(null);
        stopper.stopListed("stop the daemons");
    }

    private void saveState(Deployment at) throws EngineException, InterruptedException {
        if (job.jobIs(JobPhase.SUBMITTING)
                || job.jobIs(JobPhase.FINISHED)
                || !Driver.of(at.cluster()).keepsState(at)) {
            return;
        }
        try {
            if (!job.answers(at)) {
                throw new EngineException("the master at " + at.masterUrl() + " does not answer");
            }
            if (job.jobIs(JobPhase.SHIFTING)) {
                progress.enter(JobPhase.RUNNING);
            }
            progress.enter(JobPhase.DRAINING);
            job.drain(at, at);
        } catch (EngineException e) {
            throw new EngineException(
                    e.getMessage() + "\nTo remove the placement without saving its state, add --discard-state."
                            + at.stateDir()
                                    .map(folder -> " Its checkpoints stay below " + folder + ".")
                                    .orElse(""),
                    e);
        }
    }
}
