package org.snr.readings;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A run's offsets, results and latencies. All emulated hosts share files and a clock, so these cost no WAN traffic. */
final class Notes {
    static final String FOLDER = "readings.folder";

    private final Path folder;

    Notes(Map<String, Object> conf) {
        folder = Path.of((String) conf.get(FOLDER));
    }

    static long nowMicros() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    Optional<String> read(String name) throws IOException {
        return Files.exists(folder.resolve(name))
                ? Optional.of(Files.readString(folder.resolve(name)))
                : Optional.empty();
    }

    void replace(String name, String text) {
        try {
            Path draft = Files.writeString(folder.resolve("." + UUID.randomUUID()), text);
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a line with a result's last reading, and the microseconds since that was taken. */
    void latency(String kind, int number, long takenMicros) {
        try {
            Files.writeString(
                    folder.resolve("latency-" + kind),
                    number + " " + (nowMicros() - takenMicros) + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
