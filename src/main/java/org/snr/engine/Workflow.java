package org.snr.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.snr.engine.Daemon.Role;
import org.snr.engine.Master.Status;
import org.snr.engine.Master.Status.Phase;

/**
 * Takes an engine from the journal's current deployment to its target:
 *
 * <pre>
 * start the new daemons → wait for them → move or drain the job → stop the old daemons → submit the job
 * </pre>
 *
 * <p>Each step may be repeated, so resuming is running them all again. A first deployment has no old daemons, and a
 * rollback is the same sequence with the two deployments exchanged.
 */
final class Workflow {
    private final Ledger ledger;
    private final Hosts hosts;
    private final Processes processes;

    Workflow(Ledger ledger, Hosts hosts) {
        this.ledger = ledger;
        this.hosts = hosts;
        processes = new Processes(hosts);
    }

    /** Work that talks to a master. */
    private interface Conversation {
        String run() throws IOException, EngineException, InterruptedException;
    }

    /** @param resumed whether the journal ends in the middle of this same notice */
    void deploy(Notice notice, boolean resumed) throws EngineException, InterruptedException {
        Deployment wanted = Deployment.of(notice);
        if (ledger.target != null) {
            boolean same = ledger.target.asksSameAs(wanted);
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
        if (ledger.current != null && ledger.current.asksSameAs(wanted)) {
            converge(ledger.current, null);
            return;
        }
        ledger.step(
                "check the hosts", () -> new Fleet(wanted, hosts).prepare(new Wan(notice.placement()), ledger.current));
        ledger.target = wanted;
        reachTarget();
    }

    /** Ends with no target: it has become the current deployment, or has been rolled back. */
    private void reachTarget() throws EngineException, InterruptedException {
        if (ledger.undoing == null) {
            try {
                converge(ledger.target, ledger.current);
                ledger.current = ledger.target;
                ledger.target = null;
                return;
            } catch (EngineException e) {
                ledger.undoing = e.getMessage();
            }
        }
        String failure = ledger.undoing + "\n" + rollBack();
        ledger.target = null;
        ledger.undoing = null;
        throw new EngineException(failure);
    }

    private String rollBack() throws InterruptedException {
        Deployment failed = ledger.target;
        Deployment earlier = ledger.current;
        Run run = ledger.run;
        String outcome = earlier == null ? "Rolled back." : "Rolled back to the earlier workers.";
        try {
            if (earlier == null) {
                cancel();
            } else if (ledger.disturbed || run != null && run.draining != null) {
                converge(earlier, failed);
            }
        } catch (EngineException e) {
            outcome = "The rollback failed too: " + e.getMessage();
            if (run != null) {
                run.shifting = false;
            }
        }
        if (ledger.run != null && ledger.run.deployment.equals(failed.id)) {
            // Kept on record, so that a removal can still find a job that a running master would not give up.
            ledger.current = failed.cluster().isRunning() ? failed : earlier;
            if (ledger.current != failed) {
                forgetRun(failed);
            }
        }
        ledger.disturbed = false;
        String left = retire("stop what was started", failed, ledger.current);
        return left.isEmpty() ? outcome : outcome + "\n" + left;
    }

    private void converge(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        Fleet fleet = new Fleet(wanted, hosts);
        boolean managed = !wanted.cluster().isRunning();
        if (managed) {
            ledger.step("start the master and the workers", fleet::start);
            ledger.step("wait for the workers", () -> fleet.awaitWorkers(other == null));
        }
        if (ledger.run != null) {
            release(wanted, other);
        }
        if (other != null) {
            ledger.disturbed |= !other.serversNotIn(wanted).isEmpty();
            retire("stop the old daemons", other, wanted);
            if (managed) {
                ledger.step("wait until only the chosen workers are listed", () -> fleet.awaitWorkers(true));
            }
        }
        if (wanted.hasJob()) {
            submit(wanted);
        }
        if (!managed) {
            ledger.step("check the registered workers", () -> {
                fleet.requireObedient();
                return String.join(", ", wanted.slotsByHost().keySet());
            });
        }
        ledger.disturbed = false;
    }

    /** Takes the job off the other deployment: onto the wanted one if the engine can, and otherwise to a stop. */
    private void release(Deployment wanted, Deployment other) throws EngineException, InterruptedException {
        Run run = ledger.run;
        boolean arrived = run.deployment.equals(wanted.id);
        if (arrived && !run.shifting && run.draining == null) {
            return;
        }
        Deployment at = arrived && !run.shifting ? wanted : other;
        if (!run.confirmed) {
            cancel();
            return;
        }
        boolean undecided = run.draining == null && !run.shifting;
        Phase phase = undecided && !run.finished ? status(at).phase : Phase.RUNNING;
        run.finished |= phase == Phase.FINISHED;
        boolean stays = undecided && phase != Phase.FAILED && wanted.canKeepJobOf(at);
        if (run.finished || stays && wanted.hasWorkersOf(at)) {
            run.deployment = wanted.id;
            ledger.disturbed = true;
            if (!at.job().equals(wanted.job())) {
                forgetRun(at);
            }
        } else if (run.shifting || stays && Master.of(wanted, hosts).canShift(at)) {
            run.shifting = true;
            ledger.disturbed = true;
            step("move the job", wanted, () -> Master.of(wanted, hosts).shift(run, at));
            run.deployment = wanted.id;
            run.shifting = false;
        } else {
            if (run.draining == null) {
                run.draining = Run.newTag();
            }
            step("stop the job gracefully", at, () -> {
                ledger.savepoint = Master.of(at, hosts).drain(run, wanted);
                ledger.run = null;
                ledger.disturbed = true;
                return ledger.savepoint == null ? "" : ledger.savepoint;
            });
        }
        if (ledger.run != null) {
            // The job lives on, with the settings that it started with.
            wanted.tuned = at.tuned;
        }
    }

    private Status status(Deployment at) throws EngineException, InterruptedException {
        try {
            return Master.of(at, hosts).status(ledger.run);
        } catch (IOException | EngineException e) {
            throw new EngineException("the job cannot be moved with its state, because its master at " + at.masterUrl()
                    + " does not answer: " + e.getMessage());
        }
    }

    private void submit(Deployment wanted) throws EngineException, InterruptedException {
        if (ledger.run == null) {
            ledger.run = new Run();
            ledger.run.deployment = wanted.id;
            ledger.disturbed = true;
            for (Daemon client : wanted.daemons(Role.CLIENT)) {
                ledger.run.client = client.copy(ledger.run.tag.substring(0, 8));
            }
        }
        Run run = ledger.run;
        if (run.finished) {
            return;
        }
        Master master = Master.of(wanted, hosts);
        step(run.confirmed ? "check the job" : "submit the job", wanted, () -> {
            if (!run.confirmed) {
                master.submit(run, ledger.savepoint);
            }
            try {
                Patience.await(wanted.cluster().timeout(), () -> {
                    Status status = master.status(run);
                    if (status.phase == Phase.FAILED || status.phase == Phase.UNKNOWN) {
                        throw new EngineException("the job failed: " + status.detail);
                    }
                    run.finished = status.phase == Phase.FINISHED;
                    return status.phase == Phase.STARTING ? "the job is not running: " + status.detail : null;
                });
            } catch (EngineException e) {
                throw run.client == null ? e : processes.failure(wanted, run.client, e.getMessage());
            }
            run.confirmed = true;
            ledger.savepoint = null;
            return run.finished ? "it has finished" : run.jobId;
        });
    }

    /** Stops the job and every daemon in the journal. What cannot be reached stays on record for the next call. */
    void remove() throws EngineException, InterruptedException {
        try {
            cancel();
        } catch (EngineException e) {
            if (ledger.deploymentOfRun().cluster().isRunning()) {
                throw e;
            }
            // The job ends with its daemons.
            forgetRun(ledger.deploymentOfRun());
        }
        for (Deployment deployment : new Deployment[] {ledger.target, ledger.current}) {
            if (deployment != null) {
                deployment
                        .serversNotIn(deployment == ledger.target ? ledger.current : null)
                        .forEach(daemon -> ledger.strays.add(deployment.only(daemon)));
            }
        }
        ledger.target = null;
        ledger.current = null;
        ledger.undoing = null;
        ledger.savepoint = null;
        ledger.disturbed = false;
        if (!ledger.strays.isEmpty()) {
            ledger.step("stop the daemons", this::stopStrays);
        }
    }

    private void cancel() throws EngineException, InterruptedException {
        Run run = ledger.run;
        if (run == null) {
            return;
        }
        Deployment at = ledger.deploymentOfRun();
        step("stop the job", at, () -> {
            Master master = Master.of(at, hosts);
            // Fails at once where the master is gone, rather than after the time-out.
            master.workers();
            master.cancel(run);
            ledger.run = null;
            return run.jobId == null ? "" : run.jobId;
        });
    }

    private void forgetRun(Deployment at) {
        if (ledger.run.client != null) {
            ledger.strays.add(at.only(ledger.run.client));
        }
        ledger.run = null;
    }

    /** Stops the daemons that only the old deployment has. A dead host must not block a move: it is reported. */
    private String retire(String name, Deployment old, Deployment kept) throws InterruptedException {
        for (Daemon daemon : old.serversNotIn(kept)) {
            if (ledger.strays.stream().noneMatch(stray -> stray.daemons.contains(daemon))) {
                ledger.strays.add(old.only(daemon));
            }
        }
        ledger.strays.removeIf(stray -> kept != null && kept.daemons.containsAll(stray.daemons));
        try {
            if (!ledger.strays.isEmpty()) {
                ledger.step(name, this::stopStrays);
            }
            return "";
        } catch (EngineException e) {
            return e.getMessage();
        }
    }

    private String stopStrays() throws EngineException, InterruptedException {
        List<Deployment> stopped = Collections.synchronizedList(new ArrayList<>());
        List<String> failures = new ArrayList<>();
        // Workers go before their master, which they would otherwise spend their shutdown looking for.
        for (List<Role> roles :
                List.of(List.of(Role.CLIENT, Role.WORKER), List.of(Role.MASTER), List.of(Role.ZOOKEEPER))) {
            List<Deployment> batch = new ArrayList<>(ledger.strays);
            batch.removeIf(stray -> !roles.contains(stray.daemons.get(0).role));
            try {
                hosts.each(batch, stray -> {
                    processes.stop(stray, stray.daemons.get(0));
                    stopped.add(stray);
                });
            } catch (EngineException e) {
                failures.add(e.getMessage());
            }
        }
        ledger.strays.removeAll(stopped);
        if (!failures.isEmpty()) {
            throw new EngineException(failures.get(0) + "\nWhat runs there stays on record, and the next change or"
                    + " removal tries again.");
        }
        return stopped.size() + " stopped";
    }

    private void step(String name, Deployment at, Conversation work) throws EngineException, InterruptedException {
        ledger.step(name, () -> {
            try {
                return work.run();
            } catch (IOException e) {
                throw new EngineException("the master at " + at.masterUrl() + " does not answer: " + e.getMessage(), e);
            }
        });
    }
}
