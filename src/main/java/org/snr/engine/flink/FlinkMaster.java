package org.snr.engine.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.Run;
import org.snr.engine.spec.Cluster;
import org.snr.http.Http;
import org.snr.json.JsonValues;

/** Flink's REST API. A run's tag is its job id, so Flink itself refuses a second submission. */
final class FlinkMaster extends Master {
    /** Settings that daemons read when they start; the others travel with the job. */
    static final String DAEMON_SETTINGS =
            "(taskmanager|jobmanager|pekko|heartbeat|cluster|rest|web|blob|metrics|resourcemanager|slot|env|io)\\..*";

    private static final String RESTORE = "execution.state-recovery.path";
    private static final int NOT_FOUND = 404;

    FlinkMaster(Cluster cluster, Deployment deployment, Hosts hosts) {
        super(cluster, deployment, hosts);
    }

    @Override
    public List<Worker> workers() throws IOException, EngineException, InterruptedException {
        List<Worker> workers = new ArrayList<>();
        for (JsonNode worker : http().get("/taskmanagers").path("taskmanagers")) {
            // Such as pekko.tcp://flink@10.0.0.1:6122/user/rpc/taskmanager_0.
            String name = worker.path("path").asText().replaceFirst(".*@([^/]*)/.*", "$1");
            workers.add(new Worker(
                    name,
                    name.replaceFirst(":\\d+$", ""),
                    worker.path("slotsNumber").asInt(),
                    worker.path("freeSlots").asInt()));
        }
        return workers;
    }

    @Override
    public Optional<String> whyNotConfined() {
        return Optional.of("Flink cannot keep a job to some of a session's task managers");
    }

    static ObjectNode runRequest(Deployment deployment, String savepoint) {
        Map<String, String> settings = deployment.settings();
        settings.keySet().removeIf(key -> key.matches(DAEMON_SETTINGS));
        String asked = settings.remove(RESTORE);
        ObjectNode request = JsonValues.object();
        deployment.job().mainClass().ifPresent(name -> request.put("entryClass", name));
        deployment.job().arguments().forEach(request.putArray("programArgsList")::add);
        Optional.ofNullable(savepoint == null ? asked : savepoint)
                .ifPresent(path -> request.put("savepointPath", path));
        request.set("flinkConfiguration", JsonValues.tree(settings));
        return request;
    }

    @Override
    public void submit(Run run, String savepoint) throws IOException, EngineException, InterruptedException {
        if (status(run).state != Status.State.UNKNOWN) {
            return;
        }
        Http api = http();
        String jar = null;
        try {
            jar = "/jars/" + upload(api, run);
            api.send(api.request(
                    "POST", jar + "/run", runRequest(deployment, savepoint).put("jobId", run.tag)));
        } catch (Http.Refusal e) {
            // An earlier attempt may have been slow rather than lost.
            if (status(run).state == Status.State.UNKNOWN) {
                throw refused("the job", e);
            }
        } finally {
            if (jar != null && !Thread.currentThread().isInterrupted()) {
                api.send(api.request("DELETE", jar, null));
            }
        }
    }

    private String upload(Http api, Run run) throws IOException, InterruptedException {
        Path jar = deployment.jar();
        byte[] head = ("--" + run.tag + "\r\nContent-Disposition: form-data; name=\"jarfile\"; filename=\"job.jar\"\r\n"
                        + "Content-Type: application/x-java-archive\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII);
        byte[] tail = ("\r\n--" + run.tag + "--\r\n").getBytes(StandardCharsets.US_ASCII);
        // Streamed, because a job's jar can be larger than the controller's free heap.
        try (InputStream form = new SequenceInputStream(Collections.enumeration(
                List.of(new ByteArrayInputStream(head), Files.newInputStream(jar), new ByteArrayInputStream(tail))))) {
            long length = head.length + Files.size(jar) + tail.length;
            String stored = JsonValues.parse(api.send(api.request("POST", "/jars/upload", null)
                            .header("Content-Type", "multipart/form-data; boundary=" + run.tag)
                            .POST(BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(() -> form), length))))
                    .path("filename")
                    .asText();
            return stored.substring(stored.lastIndexOf('/') + 1);
        }
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode job = overview(run);
        if (job == null) {
            return new Status(Status.State.UNKNOWN, "the master does not know the job");
        }
        run.jobId = run.tag;
        String state = job.path("state").asText();
        if (state.equals("FINISHED") || state.equals("CANCELED")) {
            return new Status(Status.State.FINISHED, state);
        }
        JsonNode tasks = job.path("tasks");
        int waiting = tasks.path("total").asInt() - tasks.path("running").asInt();
        // The stages of a batch job wait for each other, so one whose tasks are not all scheduled never runs them all.
        boolean staged = tasks.path("finished").asInt() > 0
                || tasks.path("running").asInt() > 0 && tasks.path("created").asInt() > 0;
        if (state.equals("RUNNING") && (waiting == 0 || staged)) {
            return new Status(Status.State.RUNNING, state);
        }
        String detail = state.equals("RUNNING") ? waiting + " of its tasks have not started" : state;
        if (state.equals("FAILED") || state.equals("RESTARTING")) {
            detail += ": "
                    + cause(http().get("/jobs/" + run.tag + "/exceptions")
                            .at("/exceptionHistory/entries/0/stacktrace")
                            .asText());
        }
        return new Status(state.equals("FAILED") ? Status.State.FAILED : Status.State.STARTING, detail);
    }

    @Override
    public String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException {
        String job = "/jobs/" + run.tag;
        String operation = job + "/savepoints/" + run.drainTag();
        if (find(operation) == null) {
            // A job that lost a worker recovers on the new ones first.
            await(() -> {
                Status status = status(run);
                return status.state == Status.State.STARTING ? "the job is not running: " + status.detail : null;
            });
            if (status(run).state != Status.State.RUNNING) {
                return lastSaved(run);
            }
            ObjectNode request = JsonValues.object().put("triggerId", run.drainTag());
            next.stateDir()
                    .or(deployment::stateDir)
                    .ifPresent(folder -> request.put("targetDirectory", folder + "/savepoints"));
            try {
                http().send(http().request("POST", job + "/stop", request));
            } catch (Http.Refusal e) {
                throw new NotDrained(refused("a savepoint", e).getMessage()
                        + "\nGive the cluster a stateDir that every site can write, and ask again.");
            }
        }
        await(() -> {
            String state = http().get(operation).at("/status/id").asText();
            return state.equals("COMPLETED") ? null : "the savepoint is " + state;
        });
        JsonNode outcome = http().get(operation).path("operation");
        if (!outcome.hasNonNull("location")) {
            throw new NotDrained("the savepoint failed: "
                    + cause(outcome.at("/failure-cause/stack-trace").asText()));
        }
        return outcome.get("location").asText();
    }

    /** The newest state of a job that has ended, perhaps by a stop whose answer Flink has since forgotten. */
    private String lastSaved(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode checkpoints = find("/jobs/" + run.tag + "/checkpoints");
        JsonNode newest = null;
        for (String kind : List.of("savepoint", "completed")) {
            JsonNode saved = checkpoints == null ? null : checkpoints.at("/latest/" + kind);
            if (saved != null
                    && saved.path("external_path").asText().contains(":/")
                    && !saved.path("discarded").asBoolean()
                    && (newest == null
                            || saved.path("id").asLong() > newest.path("id").asLong())) {
                newest = saved;
            }
        }
        if (newest == null && status(run).state != Status.State.FINISHED) {
            throw new NotDrained("the job has ended and left no checkpoint (" + status(run).detail
                    + "); to start it afresh, remove the placement and place it again");
        }
        return newest == null ? null : newest.get("external_path").asText();
    }

    @Override
    public void cancel(Run run) throws IOException, EngineException, InterruptedException {
        await(() -> {
            JsonNode job = overview(run);
            String state = job == null ? "CANCELED" : job.path("state").asText();
            if (state.matches("CANCELED|FINISHED|FAILED")) {
                return null;
            }
            Http api = http();
            api.send(api.request("PATCH", "/jobs/" + run.tag + "?mode=cancel", null));
            return "the job is " + state;
        });
    }

    /** Null if the master has no such job. Unlike a job's details, the overview is never cached. */
    private JsonNode overview(Run run) throws IOException, EngineException, InterruptedException {
        for (JsonNode job : http().get("/jobs/overview").path("jobs")) {
            if (job.path("jid").asText().equals(run.tag)) {
                return job;
            }
        }
        return null;
    }

    /** Null if the master has no such thing. */
    private JsonNode find(String path) throws IOException, EngineException, InterruptedException {
        try {
            return http().get(path);
        } catch (Http.Refusal e) {
            if (e.status != NOT_FOUND) {
                throw e;
            }
            return null;
        }
    }

    private static EngineException refused(String what, Http.Refusal refusal) throws IOException {
        JsonNode errors = JsonValues.parse(refusal.body).path("errors");
        return new EngineException("Flink refused " + what + ": "
                + cause(errors.path(errors.size() - 1).asText(refusal.getMessage())));
    }

    /** The innermost message of a stack trace. */
    private static String cause(String trace) {
        return trace.lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .map(line -> line.substring("Caused by: ".length()))
                .orElse(trace.replaceFirst("(?s)\\s*\tat .*", "").replace('\n', ' '));
    }
}
