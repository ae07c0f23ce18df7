package org.snr.engine;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.snr.engine.journal.Daemon;
import org.snr.engine.journal.Progress;
import org.snr.json.Json;

/**
 * Stands in for Flink where a test is about failures around it. Its daemons are real processes that only sleep, and its
 * REST API lists those that are alive. The lab's tests run the real engines.
 */
final class MockFlink implements AutoCloseable {
    static final String BASE_CONFIGURATION = "rest:\n  bind-address: localhost\nrest.port: 1\nfs.kept: yes\n";

    final Path home;
    /** The body of each request to run the job. */
    final List<JsonNode> submissions = new CopyOnWriteArrayList<>();
    /** The addresses whose workers never register. */
    final Set<String> mute = ConcurrentHashMap.newKeySet();
    /** A job with this argument is refused. */
    volatile String badArgument;

    /** A job with this argument starts, and is then refused for starting another. */
    static final String TWO_JOBS = "two-jobs";

    private final Set<Daemon> daemons = ConcurrentHashMap.newKeySet();
    private final Map<String, String> jobs = new ConcurrentHashMap<>();
    private final Set<String> savepoints = ConcurrentHashMap.newKeySet();
    private HttpServer api;

    MockFlink(Path home) throws IOException {
        this.home = home;
        Files.createFile(Files.createDirectories(home.resolve("lib")).resolve("flink-dist-1.20.0.jar"));
        Files.writeString(Files.createDirectory(home.resolve("conf")).resolve("config.yaml"), BASE_CONFIGURATION);
        Path bin = Files.createDirectory(home.resolve("bin"));
        // Like Flink's own, it leaves its options unquoted, and replaces the keys that they name.
        Files.writeString(
                bin.resolve("config-parser-utils.sh"),
                "for option in $4; do\n"
                        + "  key=${option%%=*}; key=${key#-D}; value=${option#*=}; [ $option = -flatten ] && continue\n"
                        + "  kept=$(grep -v \"^$key:\" \"$1/config.yaml\")\n"
                        + "  printf \"%s\\n%s: '%s'\\n\" \"$kept\" $key \"${value//\\'/\\'\\'}\" > \"$1/config.yaml\"\n"
                        + "done\n");
        for (String script : List.of("jobmanager.sh", "taskmanager.sh")) {
            Files.writeString(
                    bin.resolve(script),
                    "#!/bin/sh\n"
                            + "echo started >> starts\n"
                            + "echo 'looking for the master with password=hunter2'\n"
                            + "if grep -q crash conf/config.yaml; then echo 'no memory left' >&2; exit 1; fi\n"
                            + "sleep 600 9>&- &\n"
                            + "exec sleep 600\n");
            Files.setPosixFilePermissions(bin.resolve(script), PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** Learns of the daemons that are about to start, and opens the API where the master will be looked for. */
    synchronized void observe(Progress progress) {
        if (progress.target == null) {
            return;
        }
        daemons.addAll(progress.target.daemons);
        if (api == null) {
            Daemon master = progress.target.master();
            try {
                api = HttpServer.create(new InetSocketAddress(master.address, master.port("api")), 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            api.createContext("/", this::answer);
            api.start();
        }
    }

    Set<Daemon> daemons() {
        return daemons;
    }

    /** The marks of every process that a daemon has started, children included. */
    List<String> processes() {
        Set<String> marks =
                daemons.stream().map(daemon -> "SNR_DAEMON=" + daemon.id).collect(Collectors.toSet());
        return ProcessHandle.allProcesses()
                .flatMap(process -> environment(process).stream())
                .filter(marks::contains)
                .collect(Collectors.toList());
    }

    private static List<String> environment(ProcessHandle process) {
        try {
            return List.of(Files.readString(Path.of("/proc/" + process.pid() + "/environ"), StandardCharsets.ISO_8859_1)
                    .split("\0"));
        } catch (IOException goneOrForeign) {
            return List.of();
        }
    }

    List<Daemon> liveWorkers() {
        List<String> live = processes();
        return daemons.stream()
                .filter(daemon -> daemon.role == Daemon.Role.WORKER)
                .filter(daemon -> live.contains("SNR_DAEMON=" + daemon.id))
                .filter(daemon -> Files.exists(Path.of(daemon.folder(), "starts")))
                .collect(Collectors.toList());
    }

    /** Kills the daemon with its keeper, as a reboot does. */
    void powerOff(Daemon daemon) {
        String mark = "SNR_DAEMON=" + daemon.id;
        await().until(() -> {
            ProcessHandle.allProcesses()
                    .filter(process -> environment(process).contains(mark))
                    .forEach(ProcessHandle::destroyForcibly);
            return !processes().contains(mark);
        });
    }

    void endJobs(String state) {
        jobs.replaceAll((id, before) -> state);
    }

    void forgetJobs() {
        jobs.clear();
    }

    long runningJobs() {
        return jobs.values().stream().filter("RUNNING"::equals).count();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String[] path = exchange.getRequestURI().getPath().substring(1).split("/");
        String last = path[path.length - 1];
        byte[] body = exchange.getRequestBody().readAllBytes();
        ObjectNode reply = Json.mapper().createObjectNode();
        int status = 200;
        if (last.equals("taskmanagers")) {
            ArrayNode workers = reply.putArray("taskmanagers");
            liveWorkers().stream()
                    .filter(worker -> !mute.contains(worker.address))
                    .forEach(worker -> workers.addObject()
                            .put("path", "pekko.tcp://flink@" + worker.address + ":" + worker.port("worker") + "/user")
                            .put("slotsNumber", worker.slots)
                            .put("freeSlots", worker.slots));
        } else if (last.equals("overview")) {
            ArrayNode all = reply.putArray("jobs");
            jobs.forEach((id, state) -> all.addObject().put("jid", id).put("state", state));
        } else if (last.equals("run")) {
            JsonNode request = Json.mapper().readTree(body);
            submissions.add(request);
            if (request.at("/programArgsList/0").asText().equals(badArgument)) {
                status = 400;
                reply.putArray("errors").add("Could not run\n\tat Flink\nCaused by: no such table\n\tat Job");
            } else {
                jobs.put(request.get("jobId").asText(), "RUNNING");
                if (request.at("/programArgsList/0").asText().equals(TWO_JOBS)) {
                    status = 400;
                    reply.putArray("errors").add("Cannot have more than one execute() or executeAsync() call");
                }
            }
        } else if (path[0].equals("jars")) {
            reply.put("filename", "/upload/job.jar");
        } else if (!jobs.containsKey(path[1]) || path.length == 4 && !savepoints.contains(last)) {
            status = 404;
        } else if (last.equals("stop")) {
            savepoints.add(Json.mapper().readTree(body).get("triggerId").asText());
            jobs.put(path[1], "FINISHED");
        } else if (path.length == 4) {
            reply.putObject("status").put("id", "COMPLETED");
            reply.putObject("operation").put("location", "file:/saved/" + path[1]);
        } else if (exchange.getRequestMethod().equals("PATCH")) {
            jobs.put(path[1], "CANCELED");
        }
        byte[] bytes = Json.mapper().writeValueAsBytes(reply);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    @Override
    public synchronized void close() {
        if (api != null) {
            api.stop(0);
        }
    }
}
