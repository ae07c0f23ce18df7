package org.snr.storm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/** Notes each start of a Storm worker in its supervisor's folder, since Nimbus cannot tell that a worker keeps crashing. */
final class WorkerLaunches {
    private WorkerLaunches() {}

    /** If this process is a worker, it adds a line of the time in seconds, the topology's id and the worker's port. */
    static void note() throws IOException {
        String file = System.getenv("SNR_LAUNCHES");
        String[] command = System.getProperty("sun.java.command", "").split(" ");
        if (file != null && command[0].equals("org.apache.storm.daemon.worker.Worker")) {
            String port = System.getProperty("worker.port");
            endPredecessor(Path.of(file + "-" + port));
            Files.writeString(
                    Path.of(file),
                    Instant.now().getEpochSecond() + " " + command[1] + " " + port + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    /** A supervisor cannot kill a worker that is too young to have written its process id, which then keeps the port. */
    private static void endPredecessor(Path holder) throws IOException {
        if (Files.exists(holder)) {
            String earlier = Files.readString(holder);
            ProcessHandle.allProcesses()
                    .filter(process -> identity(process).equals(earlier))
                    .forEach(ProcessHandle::destroyForcibly);
        }
        Files.writeString(holder, identity(ProcessHandle.current()));
    }

    private static String identity(ProcessHandle process) {
        return process.pid() + " " + process.info().startInstant().orElse(null);
    }
}
