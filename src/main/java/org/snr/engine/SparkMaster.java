package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.snr.engine.Master.Status;
import org.snr.engine.Master.Status.Phase;
import org.snr.http.Http;

/** The JSON view of a standalone master, and the monitoring API of the job's driver. */
final class SparkMaster implements Master {
    private final Endpoint endpoint;

    SparkMaster(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    private JsonNode state() throws IOException, EngineException, InterruptedException {
        return endpoint.http().get("/json/");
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
        if (endpoint.cluster.isRunning()) {
            endpoint.deployment.tuned.put(
                    SparkDriver.MASTER_URL, state().path("url").asText());
        }
        endpoint.processes().start(endpoint.deployment, run.client);
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        Optional<JsonNode> application = application(run);
        if (application.isPresent() && application.get().path("cores").asInt() > 0) {
            return new Status(Phase.RUNNING, "RUNNING");
        }
        OptionalInt ended = endpoint.processes().ended(endpoint.deployment, run.client);
        if (ended.isPresent()) {
            return ended.getAsInt() == 0
                    ? new Status(Phase.FINISHED, "FINISHED")
                    : new Status(Phase.FAILED, "the driver ended with status " + ended.getAsInt());
        }
        return new Status(
                Phase.STARTING, application.isPresent() ? "it has no executor" : "the driver has not registered");
    }

    /** The job as the master lists it. Names need not be unique, so the driver itself is asked for the id. */
    private Optional<JsonNode> application(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode active = state().path("activeapps");
        if (run.jobId == null && active.size() > 0) {
            try {
                run.jobId = new Http(endpoint.uri(run.client, "driverUi"), Duration.ofSeconds(5))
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
        // On a running cluster the job's share of cores was fixed when it was submitted.
        return !endpoint.cluster.isRunning() || from.totalSlots() == endpoint.deployment.totalSlots();
    }

    @Override
    public String shift(Run run, Deployment from) throws EngineException, InterruptedException {
        List<Daemon> retiring = from.serversNotIn(endpoint.deployment);
        Endpoint old = new Endpoint(from.cluster(), from, endpoint.hosts);
        try {
            endpoint.hosts.each(retiring, worker -> {
                if (old.processes().ended(from, worker).isEmpty()) {
                    old.processes().signal(from, worker, "PWR");
                    // The master goes on counting a decommissioned executor; its worker knows better.
                    Http own = new Http(old.uri(worker, "workerUi"), endpoint.cluster.timeout());
                    Patience.await(
                            endpoint.cluster.timeout(),
                            () -> own.get("/json/").path("executors").isEmpty() ? null : "an executor still runs");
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
        if (endpoint.deployment.stateDir().isEmpty() && status(run).phase == Phase.RUNNING) {
            run.draining = null;
            throw new EngineException("this change restarts Spark's driver, and a query without a checkpoint would lose"
                    + " its state; remove the placement, give the cluster a stateDir and place it again");
        }
        cancel(run);
        return null;
    }

    @Override
    public void cancel(Run run) throws EngineException, InterruptedException {
        endpoint.processes().stop(endpoint.deployment, run.client);
        Patience.await(endpoint.cluster.timeout(), () -> {
            if (run.jobId == null || application(run).isEmpty()) {
                return null;
            }
            // The driver may be on another of the controller's machines.
            Http api = endpoint.http();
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
