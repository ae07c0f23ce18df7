package org.snr.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
import org.snr.engine.journal.Progress;
import org.snr.engine.spec.Secrets;
import org.snr.json.JsonValues;

/** What a deployment's master says at this moment, held against the placement. */
public final class ClusterHealth {
    private final Set<String> workers = new TreeSet<>();
    private final List<String> problems = new ArrayList<>();
    private String job;

    ClusterHealth(Progress progress, Hosts hosts) throws InterruptedException {
        Deployment deployment = progress.current;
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
                Master.Status status = progress.run.phase() == JobPhase.FINISHED
                        ? new Master.Status(Master.Status.State.FINISHED, "FINISHED")
                        : Driver.masterOf(progress.deploymentOfRun(), hosts).status(progress.run);
                job = Secrets.hide(status.detail);
                if (status.state != Master.Status.State.RUNNING && status.state != Master.Status.State.FINISHED) {
                    problems.add("the job is not running");
                }
            }
        } catch (IOException | EngineException e) {
            problems.add("the master at " + deployment.masterUrl() + " does not answer: " + e.getMessage());
        }
    }

    public boolean isSound() {
        return problems.isEmpty();
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("Registered workers: " + String.join(", ", workers)));
        if (job != null) {
            lines.add("Job state: " + job);
        }
        problems.forEach(problem -> lines.add("Problem: " + problem));
        return Report.plain(lines);
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonValues.object().put("job", job);
        workers.forEach(json.putArray("workers")::add);
        problems.forEach(json.putArray("problems")::add);
        return json;
    }
}
