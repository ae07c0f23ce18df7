package org.snr.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.spec.SiteHost;

class LaunchTest {
    @Test
    void aJvmKeepsItsTemporaryFilesInTheDaemonsFolder(@TempDir Path work) throws IOException {
        Path folder = Files.createDirectory(work.toRealPath().resolve("it's \"$(here)\" \\ *"));
        String script = new Launch(new SiteHost("a", "192.0.2.1", "a", null, Duration.ZERO, Map.of()))
                .line("cd /")
                .exec(List.of(System.getProperty("java.home") + "/bin/java", "-XshowSettings:properties", "-version"))
                .script();

        Process jvm = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .start();

        assertThat(new String(jvm.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("java.io.tmpdir = " + folder.resolve("tmp") + "\n");
        assertThat(folder.resolve("tmp")).isDirectory();
    }
}
