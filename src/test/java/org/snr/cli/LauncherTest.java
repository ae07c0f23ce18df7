package org.snr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script {@code bin/snr}, in a checkout of its own, with stand-ins for Maven and Java. */
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        write(checkout.resolve("bin/snr"), Files.readString(Path.of("bin/snr")));
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("src/main/java/org/snr/A.java"), "");
        write(folder.resolve("bin/java"), "#!/bin/bash\nprintf '%s\\n' \"$@\"");
        write(
                folder.resolve("bin/mvn"),
                "#!/bin/bash\necho built >> builds\nwhile [ \"$1\" != -f ]; do shift; done\n"
                        + "cd \"${2%/*}\" && ! grep -rq broken src && mkdir target && touch target/snr-1-cli.jar");
        Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("bin/snr"));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", "./link"));
        command.addAll(List.of(arguments));
        ProcessBuilder process =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        process.environment().put("JAVA_HOME", folder.toString());
        process.environment().put("SNR_CLASSPATH", "mine.jar");
        process.environment().merge("PATH", folder.resolve("bin") + ":", (old, first) -> first + old);
        return process.start();
    }

    private static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void runsAtOnceShareOneBuildAndGetTheirArguments() throws IOException {
        for (Process run : List.of(start("place", "a b", "*"), start("place", "a b", "*"))) {
            assertThat(output(run))
                    .endsWith("my checkout/target/cli/snr.jar:mine.jar\norg.snr.cli.Main\nplace\na b\n*\n");
        }
        assertThat(output(start())).doesNotContain("building");
        assertThat(folder.resolve("builds")).hasContent("built");
    }

    @Test
    void aStaleJarNeverRuns() throws IOException, InterruptedException {
        assertThat(start().waitFor()).isZero();
        Files.setLastModifiedTime(checkout.resolve("target/cli/snr.jar"), FileTime.fromMillis(0));
        write(checkout.resolve("src/main/java/org/snr/A.java"), "broken");
        Process run = start();
        assertThat(output(run)).contains("the build failed").doesNotContain("org.snr.cli.Main");
        assertThat(run.waitFor()).isEqualTo(1);
    }

    @Test
    void anUnpackedArchiveNeedsNoBuild() throws IOException {
        Files.delete(checkout.resolve("pom.xml"));
        write(checkout.resolve("lib/snr.jar"), "");
        assertThat(output(start())).contains("my checkout/lib/snr.jar");
        assertThat(folder.resolve("builds")).doesNotExist();
    }
}
