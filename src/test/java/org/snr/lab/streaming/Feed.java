package org.snr.lab.streaming;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.snr.json.Json;
import org.snr.lab.Lab;

/** A running {@code org.snr.ads.Referee}, which sends one run's events and judges the counts. */
final class Feed {
    private static final String ENDED = "ended";

    /** The arguments of the job that reads this feed. */
    final List<String> query;

    private final Path log;

    /** Returns once the topic is there. The folder's name is the topic's. */
    Feed(Lab lab, Path folder, Experiment experiment, int rate, Duration patience) {
        query = List.of(
                lab.controllerIp(),
                folder.getFileName().toString(),
                String.valueOf(experiment.partitions()),
                String.valueOf(experiment.windowMs),
                String.valueOf(experiment.triggerMs));
        log = folder.resolve("referee.log");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\"; echo " + ENDED, "referee"));
        command.addAll(experiment.java());
        command.addAll(List.of(
                "-cp",
                Testbed.JAR + ":" + Testbed.MODULE.resolve("kafka/target/dependency/*"),
                "org.snr.ads.Referee",
                String.valueOf(rate),
                String.valueOf(1000L * experiment.warmUpSeconds),
                String.valueOf(1000L * experiment.seconds),
                String.valueOf(patience.toMillis()),
                String.valueOf(1000L * experiment.backlogSeconds)));
        command.addAll(query);
        lab.besideController().spawn(log, command.toArray(String[]::new));
        line("ready");
    }

    /** Waits until the job has caught up, and then gives the clock's times between which it is measured. */
    void onceMeasuring(BiConsumer<Long, Long> listener) {
        String[] words = line("measuring |result ").split(" ");
        if (words[0].equals("measuring")) {
            listener.accept(Long.valueOf(words[1]), Long.valueOf(words[2]));
        }
    }

    ObjectNode result() {
        return (ObjectNode) Json.parse(line("result ").substring("result ".length()));
    }

    /** The referee limits its own waits. */
    private String line(String start) {
        return Lab.await("the referee")
                .forever()
                .until(() -> find(Files.readAllLines(log), start), Optional::isPresent)
                .orElseThrow();
    }

    private static Optional<String> find(List<String> lines, String start) {
        Optional<String> found =
                lines.stream().filter(line -> line.matches("(" + start + ").*")).findFirst();
        if (found.isEmpty() && lines.contains(ENDED)) {
            throw new IllegalStateException("the referee has failed:\n" + String.join("\n", lines));
        }
        return found;
    }
}
