package org.snr.engine.spark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.engine.driver.Master;
import org.snr.engine.host.DaemonProcess;
import org.snr.engine.host.DaemonState;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.JobPhase;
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
                        worker.path("memoryfree").asLong() < executorMebibytes()
                                ? 0
                                : worker.path("coresfree").asInt()));
            }
        }
        return workers;
    }

    /** What an executor needs, as far as the cluster's settings tell; Spark's default otherwise. */
    private long executorMebibytes() {
        Matcher size = Pattern.compile("(?i)(\\d{1,9})([mg]?)b?")
                .matcher(cluster.settings().getOrDefault("spark.executor.memory", "1g"));
        return size.matches() ? Long.parseLong(size.group(1)) << (size.group(2).equalsIgnoreCase("g") ? 10 : 0) : 1;
    }

    @Override
    public Optional<String> whyNotConfined() {
        return Optional.of("Spark standalone cannot keep an application to some of its workers");
    }

    @Override
    public void submit(Run run) throws IOException, EngineException, InterruptedException {
        if (cluster instanceof Cluster.External) {
            deployment.tuned.put(MASTER_URL, state().path("url").asText());
        }
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        DaemonProcess driver = deployment.process(run.client, hosts);
        DaemonState process = driver.state();
        if (process.needsKeeper()) {
            return new Status(Status.State.STARTING, "the driver is not running");
        } else if (process.ended().isPresent()) {
            return statusWithoutDriver(run, process.ended().getAsInt());
        } else if (process.crashes() > 0 && run.phase() == JobPhase.SUBMITTING) {
            return new Status(Status.State.FAILED, "the driver crashed. " + driver.lastException());
        }
        // Names need not be unique, and each start of the driver has a new id, so the driver itself is asked.
        Http own = new Http(uri(deployment, run.client, "driverUi"), Duration.ofSeconds(5));
        try {
            run.jobId = own.get("/api/v1/applications").at("/0/id").asText(run.jobId);
            // The master grants cores even to executors that cannot start. The driver lists itself too.
            boolean staffed =
                    own.get("/api/v1/applications/" + run.jobId + "/executors").size() > 1;
            return staffed
                    ? new Status(Status.State.RUNNING, "RUNNING")
                    : new Status(Status.State.STARTING, "it has no executor");
        } catch (IOException starting) {
            return new Status(
                    Status.State.STARTING,
                    ("the driver has not registered. " + (process.crashes() > 0 ? driver.lastException() : ""))
                            .strip());
        }
    }

    /** The driver has ended, or runs on another of the controller's machines. */
    private Status statusWithoutDriver(Run run, int exit) throws IOException, EngineException, InterruptedException {
        if (exit < 0 && application(run, "activeapps").isPresent()) {
            return new Status(Status.State.RUNNING, "RUNNING");
        } else if (application(run, "completedapps")
                .filter(app -> app.path("state").asText().equals("KILLED"))
                .isPresent()) {
            return new Status(Status.State.FAILED, "it was killed");
        }
        return exit == 0
                ? new Status(Status.State.FINISHED, "FINISHED")
                : new Status(
                        Status.State.FAILED,
                        ("the driver ended with status " + exit + ". "
                                        + deployment.process(run.client, hosts).lastException())
                                .strip());
    }

    private Optional<JsonNode> application(Run run, String list)
            throws IOException, EngineException, InterruptedException {
        for (JsonNode application : state().path(list)) {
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
                if (from.process(worker, hosts).state().ended().isEmpty()) {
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
        return recover(deployment, run);
    }

    @Override
    public String recover(Deployment lost, Run run) {
        boolean resumed = run.from != null && !lost.job().settings().containsKey(SparkDriver.CHECKPOINTS);
        return resumed ? run.from : lost.settings().get(SparkDriver.CHECKPOINTS);
    }

    @Override
    public void cancel(Run run) throws EngineException, InterruptedException {
        deployment.process(run.client, hosts).stop();
        await(() -> {
            if (run.jobId == null || application(run, "activeapps").isEmpty()) {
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
