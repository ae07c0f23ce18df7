package org.snr.engine.spark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.http.Http;

/** The JSON view of a standalone master, and the monitoring API of the job's driver. */
final class SparkMaster extends Master {
    /** The setting that tells the job's driver where an external master takes applications. */
    static final String MASTER_URL = "spark.master";

    SparkMaster(Cluster cluster, Deployment deployment, Hosts hosts) {
        super(cluster, deployment, hosts);
    }

    private JsonNode state() throws IOException, EngineException, InterruptedException {
        return http().get("/json/");
    }

    private static String name(JsonNode worker) {
        return worker.path("host").asText() + ":" + worker.path("port").asInt();
    }

    @Override
    public List<Worker> workers() throws IOException, EngineException, InterruptedException {
        JsonNode state = state();
        if (!state.path("status").asText().equals("ALIVE")) {
            throw new IOException("it is " + state.path("status").asText("no Spark master"));
        }
        List<Worker> workers = new ArrayList<>();
        for (JsonNode worker : state.path("workers")) {
            if (worker.path("state").asText().equals("ALIVE")) {
                workers.add(new Worker(
                        name(worker),
                        worker.path("host").asText(),
                        worker.path("cores").asInt(),
                        worker.path("coresfree").asInt()));
            }
        }
        return workers;
    }

    @Override
    public Optional<String> whyNotConfined() {
        return Optional.of("Spark standalone cannot keep an application to some of its workers");
    }

    @Override
    public void submit(Run run, String savepoint) throws IOException, EngineException, InterruptedException {
        if (cluster instanceof Cluster.External) {
            deployment.tuned.put(MASTER_URL, state().path("url").asText());
        }
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        Optional<JsonNode> application = application(run);
        if (application.isPresent() && application.get().path("cores").asInt() > 0) {
            return new Status(Status.State.RUNNING, "RUNNING");
        }
        OptionalInt ended = deployment.process(run.client, hosts).ended();
        if (ended.isPresent()) {
            return ended.getAsInt() == 0
                    ? new Status(Status.State.FINISHED, "FINISHED")
                    : new Status(Status.State.FAILED, "the driver ended with status " + ended.getAsInt());
        }
        return new Status(
                Status.State.STARTING,
                application.isPresent() ? "it has no executor" : "the driver has not registered");
    }

    /** The job as the master lists it. Names need not be unique, so the driver itself is asked for the id. */
    private Optional<JsonNode> application(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode active = state().path("activeapps");
        if (run.jobId == null && active.size() > 0) {
            try {
                run.jobId = new Http(uri(deployment, run.client, "driverUi"), Duration.ofSeconds(5))
                        .get("/api/v1/applications")
                        .at("/0/id")
                        .asText(null);
            } catch (IOException starting) {
                return Optional.empty();
            }
        }
        for (JsonNode application : active) {
            if (application.path("id").asText().equals(run.jobId)) {
                return Optional.of(application);
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean canShift(Deployment from) {
        // On an external cluster the job's share of cores was fixed when it was submitted.
        return cluster instanceof Cluster.Started || from.totalSlots() == deployment.totalSlots();
    }

    @Override
    public String shift(Run run, Deployment from) throws EngineException, InterruptedException {
        List<Daemon> retiring = from.serversNotIn(deployment);
        try {
            hosts.each(retiring, worker -> {
                if (from.process(worker, hosts).ended().isEmpty()) {
                    from.process(worker, hosts).signal("PWR");
                    // The master goes on counting a decommissioned executor; its worker knows better.
                    Http own = new Http(uri(from, worker, "workerUi"), cluster.timeout());
                    await(() -> own.get("/json/").path("executors").isEmpty() ? null : "an executor still runs");
                }
            });
            return retiring.size() + " decommissioned";
        } catch (EngineException e) {
            // A decommissioned worker cannot be called back, and Spark recomputes whatever is lost with it.
            return "decommissioning was cut short: " + e.getMessage();
        }
    }

    @Override
    public String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException {
        if (deployment.stateDir().isEmpty() && status(run).state == Status.State.RUNNING) {
            throw new NotDrained("this change restarts Spark's driver, and a query without a checkpoint would lose"
                    + " its state; remove the placement, give the cluster a stateDir and place it again");
        }
        cancel(run);
        return null;
    }

    @Override
    public void cancel(Run run) throws EngineException, InterruptedException {
        deployment.process(run.client, hosts).stop();
        await(() -> {
            if (run.jobId == null || application(run).isEmpty()) {
                return null;
            }
            // The driver may be on another of the controller's machines.
            Http api = http();
            try {
                api.send(api.request("POST", "/app/kill/", null)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(BodyPublishers.ofString("terminate=true&id=" + run.jobId)));
            } catch (Http.Refusal e) {
                // Spark redirects to its front page, whether or not it obeyed.
                if (e.status != HttpURLConnection.HTTP_MOVED_TEMP) {
                    throw e;
                }
            }
            return "the application is still active; is spark.ui.killEnabled off on the master?";
        });
    }
}
