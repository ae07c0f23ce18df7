package org.snr.storm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Notes each start of a Storm worker in its supervisor's folder, since Nimbus cannot tell that a worker keeps crashing,
 * nor a new supervisor that a worker of its predecessor has ended.
 */
final class WorkerLaunches {
    private WorkerLaunches() {}

    /** Does what falls to this process, if it is a worker or a supervisor. */
    static void follow() throws IOException {
        String file = System.getenv("SNR_LAUNCHES");
        String[] command = System.getProperty("sun.java.command", "").split(" ");
        if (file != null && command[0].equals("org.apache.storm.daemon.worker.Worker")) {
            note(Path.of(file), command[1], System.getProperty("worker.port"));
        } else if (file != null && command[0].equals("org.apache.storm.daemon.supervisor.Supervisor")) {
            Path launches = Path.of(file);
            try (DirectoryStream<Path> holders =
                    Files.newDirectoryStream(launches.getParent(), launches.getFileName() + "-*")) {
                for (Path holder : holders) {
                    List<String> worker = Files.readAllLines(holder);
                    if (worker.size() == 2) {
                        reportEnd(worker.get(0), Path.of(worker.get(1)));
                    }
                }
            }
        }
    }

    /** Adds a line of the time in seconds, the topology's id and the port. The port's own file gets the process and its folder. */
    private static void note(Path launches, String topology, String port) throws IOException {
        Path holder = Path.of(launches + "-" + port);
        if (Files.exists(holder)) {
            // A supervisor cannot kill a worker that is too young to have written its process id, which then keeps the
            // port.
            Files.readAllLines(holder).stream()
                    .findFirst()
                    .flatMap(WorkerLaunches::process)
                    .ifPresent(ProcessHandle::destroyForcibly);
        }
        Files.write(holder, List.of(identity(ProcessHandle.current()), System.getProperty("user.dir")));
        Files.writeString(
                launches,
                Instant.now().getEpochSecond() + " " + topology + " " + port + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** A supervisor waits 30 s for the next heartbeat of a worker that is not its child, and not at all if it finds none. */
    private static void reportEnd(String identity, Path folder) {
        if (process(identity).isPresent()) {
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> reportEnd(identity, folder));
        } else if (Files.isDirectory(folder.resolve("heartbeats"))) {
            try (DirectoryStream<Path> heartbeats =
                    Files.newDirectoryStream(folder.resolve("heartbeats"), "*.version")) {
                for (Path heartbeat : heartbeats) {
                    Files.deleteIfExists(heartbeat);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static Optional<ProcessHandle> process(String identity) {
        return ProcessHandle.of(Long.parseLong(identity.split(" ")[0]))
                .filter(process -> identity(process).equals(identity));
    }

    private static String identity(ProcessHandle process) {
        return process.pid() + " " + process.info().startInstant().orElse(null);
    }
}
