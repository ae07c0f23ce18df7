package org.snr.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TemporaryFolderTest {
    @Test
    void goesWhenItIsClosed() throws IOException {
        Path folder;
        try (TemporaryFolder scratch = new TemporaryFolder()) {
            folder = scratch.folder;
            Files.createFile(Files.createDirectory(folder.resolve("host")).resolve("socket"));
        }
        assertThat(folder).doesNotExist();
    }

    @Test
    void goesWhenItsOwnerIsKilled() throws IOException {
        String java = System.getProperty("java.home") + "/bin/java";
        Process owner =
                new ProcessBuilder(java, "-cp", "target/classes:target/test-classes", Owner.class.getName()).start();
        Path folder;
        try (BufferedReader said =
                new BufferedReader(new InputStreamReader(owner.getInputStream(), StandardCharsets.UTF_8))) {
            folder = Path.of(said.readLine());
            assertThat(folder).isDirectory();
        } finally {
            owner.destroyForcibly();
        }
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(folder));
    }

    /** Names its folder, and never closes it. */
    static final class Owner {
        private Owner() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println(new TemporaryFolder().folder);
            System.in.read();
        }
    }
}
