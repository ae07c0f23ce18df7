package org.snr.engine.flink;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java agent for Flink's master. Without a high-availability store, a master that starts again has forgotten its job.
 * This submits the job anew, from its newest checkpoint. It also finds checkpoints for SNR, which cannot read the
 * state's file system. The class travels alone, so it may use nothing else of SNR, and Flink only by reflection.
 */
public final class JobKeeper {
    /** Lines of the job's id, its jar, the folder of its checkpoints, the request that ran it, and its slots. */
    static final String JOB = "data/job";
    /** Flink's answer that told of the job's end, or that refused to run it again. */
    static final String ENDED = "data/ended";
    /** A folder of checkpoints, to be answered with = and the newest in it, if any, or with ! and a cause. */
    static final String QUESTION = "data/question";

    static final String ANSWER = "data/answer";

    /** Where the checkpoints really go, since a job's code can choose another folder. */
    private static final String SEEN = "data/checkpoints-";

    private static final int PAUSE_MS = 250;
    private static final int PAUSES_BETWEEN_LOOKS = 8;

    private static final long LONGEST_WAIT_NANOS = 90_000_000_000L;

    private final long startNanos = System.nanoTime();
    private final String api;

    private JobKeeper(String api) {
        this.api = api;
    }

    public static void premain(String api) {
        boolean lost = Files.exists(Path.of(JOB));
        Thread thread = new Thread(() -> new JobKeeper(api).run(lost), "snr-job-keeper");
        thread.setDaemon(true);
        thread.start();
    }

    private void run(boolean lost) {
        boolean up = false;
        boolean toSubmit = lost;
        String lastFailure = "";
        for (long round = 0; ; round++) {
            try {
                Thread.sleep(PAUSE_MS);
                // Flink's file systems are configured by the time that its API answers.
                up = up || call("/overview", null) != null;
                answer();
                if (round % PAUSES_BETWEEN_LOOKS == 0 || toSubmit) {
                    List<String> job = Files.exists(Path.of(JOB)) ? Files.readAllLines(Path.of(JOB)) : List.of();
                    if (!job.isEmpty() && !follow(job.get(0)) && toSubmit) {
                        if (!workersAreFree(job.get(4))) {
                            continue;
                        }
                        submit(job);
                    }
                    toSubmit = false;
                }
            } catch (IOException | ReflectiveOperationException e) {
                if (up && !e.toString().equals(lastFailure)) {
                    lastFailure = e.toString();
                    System.err.println("The job's keeper will try again after " + e + ", caused by " + e.getCause());
                }
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Notes where the job keeps its checkpoints, lets go of it once it has ended, and tells whether Flink has it. */
    private boolean follow(String id) throws IOException {
        if (!call("/jobs/overview", null).contains(id)) {
            return false;
        }
        String status = call("/jobs/" + id + "/status", null);
        if (status.matches(".*\"(FINISHED|CANCELED|FAILED)\".*")) {
            if (Files.readString(Path.of(JOB)).startsWith(id)) {
                write(ENDED, status);
                Files.delete(Path.of(JOB));
            }
        } else if (!Files.exists(Path.of(SEEN + id))) {
            Matcher saved = Pattern.compile("\"external_path\":\"([^\"\\\\]*/" + id + ")/chk-")
                    .matcher(call("/jobs/" + id + "/checkpoints", null));
            if (saved.find()) {
                write(SEEN + id, saved.group(1));
            }
        }
        return true;
    }

    /**
     * A worker that still holds a slot for the job refuses the jar of a new submission under the same id, again and again.
     * A worker that never returns is not waited for.
     */
    private boolean workersAreFree(String slots) throws IOException {
        return call("/overview", null).matches(".*\"slots-available\":" + slots + "\\D.*")
                || System.nanoTime() - startNanos > LONGEST_WAIT_NANOS;
    }

    private void submit(List<String> job) throws IOException, ReflectiveOperationException {
        String newest = newest(job.get(2));
        String request = job.get(3);
        if (!newest.isEmpty()) {
            // The savepoint that the job first started from, if any, is the request's last field.
            request = request.replaceFirst("(,\"savepointPath\":\"([^\"\\\\]|\\\\.)*\")?}$", "")
                    + ",\"savepointPath\":\"" + newest.replace("\\", "\\\\").replace("\"", "\\\"") + "\"}";
        }
        System.err.println("Submitting job " + job.get(0) + " again" + (newest.isEmpty() ? "" : ", from " + newest));
        String answer = call("/jars/" + job.get(1) + "/run", request);
        if (!follow(job.get(0))) {
            write(ENDED, answer);
            Files.delete(Path.of(JOB));
        }
    }

    private static void answer() throws IOException {
        if (Files.exists(Path.of(QUESTION))) {
            String folder = Files.readString(Path.of(QUESTION)).strip();
            Files.delete(Path.of(QUESTION));
            try {
                write(ANSWER, "=" + newest(folder));
            } catch (ReflectiveOperationException e) {
                write(ANSWER, "!" + e.getCause());
            }
        }
    }

    /** The complete checkpoint with the highest number in a job's folder, which ends in its id; or the empty text. */
    private static String newest(String asked) throws IOException, ReflectiveOperationException {
        Path seen = Path.of(SEEN + asked.substring(asked.lastIndexOf('/') + 1));
        String folder = Files.exists(seen) ? Files.readString(seen) : asked;
        if (folder.startsWith("/")) {
            return "";
        }
        Class<?> path = Class.forName("org.apache.flink.core.fs.Path");
        Class<?> system = Class.forName("org.apache.flink.core.fs.FileSystem");
        Class<?> status = Class.forName("org.apache.flink.core.fs.FileStatus");
        Object root = path.getConstructor(String.class).newInstance(folder);
        Object files = path.getMethod("getFileSystem").invoke(root);
        long highest = -1;
        if ((Boolean) system.getMethod("exists", path).invoke(files, root)) {
            for (Object entry : (Object[]) system.getMethod("listStatus", path).invoke(files, root)) {
                Object child = status.getMethod("getPath").invoke(entry);
                Matcher name = Pattern.compile(".*/chk-(\\d+)").matcher(child.toString());
                Object metadata = path.getConstructor(path, String.class).newInstance(child, "_metadata");
                if (name.matches() && (Boolean) system.getMethod("exists", path).invoke(files, metadata)) {
                    highest = Math.max(highest, Long.parseLong(name.group(1)));
                }
            }
        }
        return highest < 0 ? "" : folder + "/chk-" + highest;
    }

    private static void write(String file, String text) throws IOException {
        Files.move(Files.writeString(Path.of(file + ".new"), text), Path.of(file), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The answer to a GET, which must succeed, or to a POST of the body. */
    private String call(String path, String body) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(api + path).toURL().openConnection(Proxy.NO_PROXY);
        if (body != null) {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
        }
        boolean refused = body != null && connection.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream answer = refused ? connection.getErrorStream() : connection.getInputStream()) {
            return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
