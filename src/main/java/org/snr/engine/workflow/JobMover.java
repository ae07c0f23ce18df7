package org.snr.engine.workflow;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Daemon.Role;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Progress;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;

/** Submits a placement's job, takes it from one deployment to another, and stops it, with or without its state. */
final class JobMover {
    /** How long a changed job must run before the one that it replaces is let go. */
    private static final Duration TRIAL = Duration.ofSeconds(10);

    private final StepRecorder recorder;
    private final Progress progress;
    private final Hosts hosts;
    private final DaemonStopper stopper;
    private long lastAmissNanos;

    JobMover(StepRecorder recorder, Hosts hosts, DaemonStopper stopper) {
        this.recorder = recorder;
        this.hosts = hosts;
        this.stopper = stopper;
        progress = recorder.progress;
    }

    /** Work that talks to a master. */
    private interface MasterCall {
        String run() throws IOException, EngineException, InterruptedException;
    }

    boolean jobIs(JobPhase phase) {
        return progress.run != null && progress.run.phase() == phase;
    }

    /** Takes the job off the other deployment: onto the wanted one if the engine can, and otherwise to a stop. */
    void release(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        Run run = progress.run;
        boolean arrived = run.deployment.equals(wanted.id);
        if (arrived && jobIs(JobPhase.RUNNING) && hasFailed(wanted)) {
            progress.enter(JobPhase.DRAINING);
        }
        if (arrived && !jobIs(JobPhase.SHIFTING) && !jobIs(JobPhase.DRAINING)) {
            return;
        }
        if (!arrived && !jobIs(JobPhase.FINISHED) && isLost(other, wanted)) {
            takeOver(other, wanted);
            return;
        }
        if (!arrived) {
            Fence.awaitLostWorkers(other, wanted, hosts);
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
                step(
                        "move the job",
                        wanted,
                        () -> Driver.masterOf(wanted, hosts).shift(run, at));
                progress.enter(JobPhase.RUNNING);
            } else if (at.jarDigest == null ? !at.job().equals(wanted.job()) : !at.runsSameAs(wanted)) {
                forgetRun(at);
            }
            run.deployment = wanted.id;
        }
        if (progress.run != null) {
            // The job lives on, with the settings that it started with.
            wanted.tuned = at.tuned;
        }
    }

    /** Whether the master says that the job has ended badly, or has forgotten it. */
    boolean hasFailed(Deployment at) throws InterruptedException {
        try {
            Master.Status.State state = Driver.masterOf(at, hosts).status(progress.run).state;
            return state == Master.Status.State.FAILED || state == Master.Status.State.UNKNOWN;
        } catch (IOException | EngineException silent) {
            return false;
        }
    }

    boolean answers(Deployment at) throws InterruptedException {
        try {
            Driver.masterOf(at, hosts).workers();
            return true;
        } catch (IOException | EngineException silent) {
            return false;
        }
    }

    private boolean isLost(Deployment at, Deployment wanted) throws InterruptedException {
        if (!(at.cluster() instanceof Cluster.Started && wanted.hasKeepers())
                || wanted.daemons.contains(at.master())
                || !Driver.of(at.cluster()).keepsState(at)) {
            return false;
        }
        // Without witnesses it would end in the middle of the move.
        return !isReachable(at) || !answers(at) || Fence.hasLostItsWitnesses(at, hosts);
    }

    private boolean isReachable(Deployment at) throws InterruptedException {
        return Fence.isReachable(at, at.master(), hosts);
    }

    /** Makes sure that the job of a master that does not answer has ended, and finds the state that it has left. */
    private void takeOver(Deployment lost, Deployment wanted) throws EngineException, InterruptedException {
        Run run = progress.run;
        if (!isReachable(lost)) {
            Fence.check(lost, hosts);
        }
        progress.touch();
        Optional.ofNullable(run.client).ifPresent(client -> stopper.list(lost, client));
        String left = stopper.retire("stop the lost master's workers", lost, wanted);
        step("recover the job's state", wanted, () -> {
            Set<String> unreached = Stream.concat(lost.servers().stream(), Stream.ofNullable(run.client))
                    .filter(stopper::isListed)
                    .map(daemon -> daemon.site)
                    .collect(Collectors.toSet());
            if (!unreached.isEmpty()) {
                // A master falls silent without its workers, and workers without their master; together they might go
                // on.
                if (!lost.hasKeepers() || (unreached.contains(lost.masterSite) && unreached.size() > 1)) {
                    throw new EngineException("the job might still run: " + left);
                }
                Fence.awaitSilence(lost);
            }
            progress.savepoint = Driver.masterOf(wanted, hosts).recover(lost, run);
            progress.run = null;
            return Objects.requireNonNullElse(progress.savepoint, "");
        });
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

    void drain(Deployment at, Deployment wanted) throws EngineException, InterruptedException {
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

    /** @param upgrade whether the job replaces another, which can still be put back */
    void submit(Deployment wanted, boolean upgrade) throws EngineException, InterruptedException {
        if (progress.run == null) {
            progress.run = new Run();
            progress.run.deployment = wanted.id;
            progress.run.from = progress.savepoint != null
                    ? progress.savepoint
                    : wanted.job().resume().orElse(null);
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
        boolean fresh = jobIs(JobPhase.SUBMITTING);
        step(fresh ? "submit the job" : "check the job", wanted, () -> {
            if (fresh) {
                // Format 1 has the state in the journal alone.
                run.from = run.from == null ? progress.savepoint : run.from;
                if (wanted.cluster() instanceof Cluster.External) {
                    RegisteredWorkers.requireSpread(wanted, hosts);
                }
                master.submit(run);
            }
            if (run.client != null) {
                DaemonProcess client = wanted.process(run.client, hosts);
                if (fresh) {
                    client.start(Driver.of(wanted.cluster()).launch(wanted, run.client, run.from));
                }
                client.revive();
            }
            Duration trial = fresh && upgrade ? TRIAL : Duration.ZERO;
            lastAmissNanos = System.nanoTime();
            try {
                Poller.await(wanted.cluster().timeout().plus(trial), () -> whyNotStarted(master.status(run), trial));
            } catch (EngineException e) {
                throw run.client == null ? e : wanted.process(run.client, hosts).failure(e.getMessage());
            }
            progress.savepoint = null;
            return jobIs(JobPhase.FINISHED) ? "it has finished" : run.jobId;
        });
    }

    /** Null, with the job's phase brought up to date, once the job has run through its trial or has finished. */
    private String whyNotStarted(Master.Status status, Duration trial) throws EngineException {
        if (status.state == Master.Status.State.STARTING) {
            lastAmissNanos = System.nanoTime();
            return "the job is not running: " + status.detail;
        } else if (status.state == Master.Status.State.FAILED || status.state == Master.Status.State.UNKNOWN) {
            throw new EngineException("the job failed: " + status.detail);
        } else if (status.state == Master.Status.State.RUNNING
                && System.nanoTime() - lastAmissNanos < trial.toNanos()) {
            return "the job has not run for " + trial.toSeconds() + " s on end";
        }
        progress.enter(JobPhase.RUNNING);
        if (status.state == Master.Status.State.FINISHED) {
            progress.enter(JobPhase.FINISHED);
        }
        return null;
    }

    void cancel() throws EngineException, InterruptedException {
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

    void forgetRun(Deployment at) {
        if (progress.run.client != null) {
            stopper.list(at, progress.run.client);
        }
        progress.run = null;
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
