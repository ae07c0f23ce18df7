package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The released app, built from the project's own history, for tests that upgrade from it. */
public final class Release {
    private static final String COMMIT = "365df51";
    /** The archive gets its name last, so a build that was cut short is never taken for a whole one. */
    private static final String BUILD = "rm -rf \"$1\" && mkdir -p \"$1\" && git archive -o \"$1/source.tar\" \"$0\""
            + " && cd \"$1\" && tar -xf source.tar && JAVA_HOME=\"$2\" mvn -B -q -ntp -Dmaven.test.skip=true package"
            + " && mv target/snr-*.oar snr.oar";

    private Release() {}

    /** The app's archive. It is built on first use and kept under target. A shallow clone lacks the commit. */
    public static synchronized Path oar() {
        Path folder = Path.of("target", "release", COMMIT).toAbsolutePath();
        Path oar = folder.resolve("snr.oar");
        if (Files.notExists(oar)) {
            try {
                Process build = new ProcessBuilder("sh", "-c", BUILD, COMMIT, folder.toString(), Lab.javaHome())
                        .redirectErrorStream(true)
                        .start();
                String said = new String(build.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                assertThat(build.onExit().join().exitValue())
                        .as("building the release %s, which needs the whole git history: %s", COMMIT, said)
                        .isZero();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return oar;
    }
}
