package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A controller that stays alive and never becomes ready. */
@Tag("steering")
class StallIT {
    @Test
    void itIsStartedThreeTimesFromNewCopiesAndTheErrorSaysWhatFailed(@TempDir Path onos) throws IOException {
        Files.createDirectories(onos.resolve("karaf/etc"));
        Files.createFile(Files.createDirectories(onos.resolve("karaf/bin")).resolve("karaf"));
        Path service = Files.writeString(
                Files.createDirectories(onos.resolve("bin")).resolve("onos-service"),
                String.join(
                        "\n",
                        "#!/bin/sh",
                        "trap '' QUIT",
                        "cd \"$ONOS_HOME/karaf/data\"",
                        "mkdir state && echo 'started afresh' >>log/karaf.log",
                        "exec sleep infinity\n"));
        Files.setPosixFilePermissions(service, PosixFilePermissions.fromString("rwx------"));
        Path logs = Path.of("target/lab/stall");
        List<String> command = List.of(
                "mininet/lab",
                SteeringScenario.SIX.toString(),
                "--serve",
                "--patience=0.2",
                "--onos=" + onos,
                "--logs=" + logs);

        try (Session session = new Session(command, logs.resolve("lab.log"))) {
            assertThatThrownBy(() -> session.ask("describe", Map.of()))
                    .hasMessageContainingAll(
                            "ONOS stalled 3 times",
                            "GET /onos/v1/applications is answered with nothing",
                            "The end of karaf.log:\nstarted afresh");
        }
        assertThat(Files.readAllLines(logs.resolve("karaf.log"))).hasSize(3);
    }
}
