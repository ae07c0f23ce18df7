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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.engine.driver.Master;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.journal.Deployment;
import org.snr.engine.journal.MeasuredRates;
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
        for (JsonNode worker : taskManagers()) {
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

    private JsonNode taskManagers() throws IOException, EngineException, InterruptedException {
        return http().get("/taskmanagers").path("taskmanagers");
    }

    @Override
    public Optional<String> whyNotConfined() {
        return Optional.of("Flink cannot keep a job to some of a session's task managers");
    }

    @Override
    public Optional<String> whyNotSpread(List<Worker> workers)
            throws IOException, EngineException, InterruptedException {
        Map<String, Integer> spare = new HashMap<>();
        workers.forEach(worker -> spare.merge(worker.host, worker.freeSlots, Integer::sum));
        deployment.slotsByHost().forEach((host, booked) -> spare.merge(host, -booked, Integer::sum));
        if (spare.size() < 2 || spare.values().stream().allMatch(slots -> slots <= 0)) {
            return Optional.empty();
        }
        for (JsonNode setting : http().get("/jobmanager/config")) {
            if ((setting.path("key").asText() + "=" + setting.path("value").asText())
                    .matches("(?i)taskmanager.load-balance.mode=(SLOTS|TASKS)|cluster.evenly-spread-out-slots=true")) {
                return Optional.empty();
            }
        }
        return Optional.of("Flink would fill one task manager before the next, and leave booked sites idle. Set"
                + " taskmanager.load-balance.mode: SLOTS on its master, or book every free slot");
    }

    /**
     * The savepoint comes last, where {@link JobKeeper} replaces it.
     *
     * @param workers as the master lists them
     */
    static ObjectNode runRequest(Deployment deployment, String jobId, String savepoint, JsonNode workers) {
        Map<String, String> settings = deployment.settings();
        settings.keySet().removeIf(key -> key.matches(DAEMON_SETTINGS));
        String asked = settings.remove(RESTORE);
        ObjectNode request = JsonValues.object();
        Optional.ofNullable(jobId).ifPresent(id -> request.put("jobId", id));
        boolean launched = deployment.needsLauncher();
        (launched ? Optional.of(PinnedJar.MAIN_CLASS) : deployment.job().mainClass())
                .ifPresent(name -> request.put("entryClass", name));
        (launched
                        ? PinnedJar.runArguments(deployment, workers)
                        : deployment.job().arguments())
                .forEach(request.putArray("programArgsList")::add);
        request.set("flinkConfiguration", JsonValues.tree(settings));
        Optional.ofNullable(savepoint == null ? asked : savepoint)
                .ifPresent(path -> request.put("savepointPath", path));
        return request;
    }

    private Optional<KeptJob> kept() {
        return deployment.hasKeepers() ? Optional.of(new KeptJob(deployment, hosts)) : Optional.empty();
    }

    @Override
    public void submit(Run run) throws IOException, EngineException, InterruptedException {
        ObjectNode request = runRequest(deployment, run.tag, run.from, taskManagers());
        boolean unknown = status(run).state == Status.State.UNKNOWN;
        if (kept().isPresent()) {
            String jar = deployment.jarDigest + ".jar";
            if (unknown) {
                start(run, jar, request);
            }
            kept().get().keep(run, jar, request);
        } else if (unknown) {
            String jar = upload(http(), run);
            try {
                start(run, jar, request);
            } finally {
                delete(jar);
            }
        }
    }

    private void start(Run run, String jar, ObjectNode request)
            throws IOException, EngineException, InterruptedException {
        try {
            http().send(http().request("POST", "/jars/" + jar + "/run", request));
        } catch (Http.Refusal e) {
            if (e.body.contains("more than one execute")) {
                throw new EngineException(
                        "the jar starts more than one job, and a placement runs one; place each by"
                                + " itself, or join them, as a StatementSet does for SQL",
                        e);
            }
            // An earlier attempt may have been slow rather than lost.
            if (status(run).state == Status.State.UNKNOWN) {
                throw refused("the job", e);
            }
        }
    }

    private void delete(String jar) throws EngineException, InterruptedException {
        try {
            http().send(http().request("DELETE", "/jars/" + jar, null));
        } catch (IOException leftOver) {
            // Flink empties its upload folder when it ends, and the job is none the worse.
            return;
        }
    }

    private String upload(Http api, Run run) throws IOException, EngineException, InterruptedException {
        Path jar = deployment.jarDigest == null ? deployment.jarAsAsked() : Path.of(deployment.jarCopy());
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
        } catch (Http.Refusal e) {
            throw refused("the jar", e);
        }
    }

    @Override
    public Status status(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode job = overview(run);
        if (job == null) {
            Optional<Status> returning = kept().isPresent() ? kept().get().status(run) : Optional.empty();
            return returning.orElse(new Status(Status.State.UNKNOWN, "the master does not know the job"));
        }
        run.jobId = run.tag;
        String state = job.path("state").asText();
        if (state.equals("FINISHED")) {
            return new Status(Status.State.FINISHED, state);
        } else if (state.equals("CANCELED")) {
            return new Status(Status.State.FAILED, "it was cancelled");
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
    public Optional<MeasuredRates> rates(Run run) throws IOException, EngineException, InterruptedException {
        JsonNode job = overview(run);
        // Any closer look would have every task manager send all its metrics across the WAN.
        return job == null || job.path("duration").asLong() < TaskMetrics.WARM_UP.toMillis()
                ? Optional.empty()
                : new TaskMetrics(http(), run.tag, List.copyOf(deployment.pins.keySet())).read();
    }

    @Override
    public String drain(Run run, Deployment next) throws IOException, EngineException, InterruptedException {
        String job = "/jobs/" + run.tag;
        String operation = job + "/savepoints/" + run.drainTag();
        if (find(operation) == null) {
            if (!runsAgain(run, next)) {
                return abandon(run);
            }
            ObjectNode request = JsonValues.object().put("triggerId", run.drainTag());
            next.stateDir()
                    .or(deployment::stateDir)
                    .ifPresent(folder -> request.put("targetDirectory", folder + "/savepoints"));
            hold();
            try {
                http().send(http().request("POST", job + "/stop", request));
            } catch (Http.Refusal e) {
                throw notDrained(refused("a savepoint", e).getMessage()
                        + "\nGive the cluster a stateDir that every site can write, and ask again.");
            }
        }
        await(() -> {
            String state = http().get(operation).at("/status/id").asText();
            return state.equals("COMPLETED") ? null : "the savepoint is " + state;
        });
        JsonNode outcome = http().get(operation).path("operation");
        if (outcome.hasNonNull("location")) {
            return outcome.get("location").asText();
        }
        String cause = cause(outcome.at("/failure-cause/stack-trace").asText());
        if (takesCheckpoints(deployment) && status(run).state != Status.State.RUNNING) {
            return abandon(run);
        }
        throw notDrained("the savepoint failed: " + cause);
    }

    private static boolean takesCheckpoints(Deployment deployment) {
        return deployment.settings().keySet().containsAll(List.of(FlinkDriver.CHECKPOINTS, FlinkDriver.INTERVAL));
    }

    /** Whether the job runs. One that has lost a worker and has no checkpoints is given the time to recover. */
    private boolean runsAgain(Run run, Deployment next) throws IOException, EngineException, InterruptedException {
        if (!takesCheckpoints(deployment)) {
            await(() -> {
                Status status = status(run);
                return status.state == Status.State.STARTING ? "the job is not running: " + status.detail : null;
            });
        } else if (next != deployment) {
            // A job that is about to be submitted again must be there before it can be cancelled.
            await(() ->
                    status(run).state == Status.State.STARTING && overview(run) == null ? "the job is not back" : null);
        }
        return status(run).state == Status.State.RUNNING;
    }

    private void hold() throws EngineException, InterruptedException {
        if (kept().isPresent()) {
            kept().get().hold();
        }
    }

    private NotDrained notDrained(String cause) throws EngineException, InterruptedException {
        if (kept().isPresent()) {
            kept().get().release();
        }
        return new NotDrained(cause);
    }

    /** Ends a job that cannot take a savepoint, and returns its newest state. */
    private String abandon(Run run) throws IOException, EngineException, InterruptedException {
        Status before = status(run);
        cancel(run);
        String saved = lastSaved(run);
        if (saved != null || before.state == Status.State.FINISHED) {
            return saved;
        } else if (takesCheckpoints(deployment) && kept().isPresent()) {
            return recover(deployment, run);
        } else if (takesCheckpoints(deployment) && before.state != Status.State.UNKNOWN) {
            return run.from;
        }
        throw new NotDrained("the job has ended and left no checkpoint (" + before.detail
                + "); to start it afresh, remove the placement with --discard-state and place it again");
    }

    @Override
    public String recover(Deployment lost, Run run) throws EngineException, InterruptedException {
        Optional<String> newest = kept().orElseThrow().newest(lost, run);
        if (newest.isEmpty() && !takesCheckpoints(lost)) {
            throw new EngineException("the job has left no checkpoint; to start it afresh, remove the placement with"
                    + " --discard-state and place it again");
        }
        return newest.orElse(run.from);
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
        return newest == null ? null : newest.get("external_path").asText();
    }

    @Override
    public void cancel(Run run) throws IOException, EngineException, InterruptedException {
        hold();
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
        return new EngineException("Flink refused " + what + ": " + error(refusal.body, refusal.getMessage()));
    }

    /** The cause that one of Flink's refusals gives. */
    static String error(String body, String otherwise) throws IOException {
        JsonNode errors = JsonValues.parse(body).path("errors");
        return cause(errors.path(errors.size() - 1).asText(otherwise));
    }
}
