package org.snr.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary folder that is deleted when it is closed or when this process ends, even by SIGKILL. */
final class Scratch implements AutoCloseable {
    /** Waits for the end of a pipe from this process. In a session of its own, a signal to our group misses it. */
    private static final String SWEEPER =
            "trap '' HUP INT TERM; exec $(command -v setsid) sh -c 'read -r line; rm -rf \"$0\"' \"$0\"";

    final Path folder;
    private final Process sweeper;

    Scratch() throws IOException {
        // A socket's path is limited to about 100 bytes, which java.io.tmpdir may use up.
        folder = Files.createTempDirectory(Path.of("/tmp"), "snr-ssh");
        sweeper = new ProcessBuilder("sh", "-c", SWEEPER, folder.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @Override
    public void close() {
        try {
            sweeper.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sweeper.onExit().join();
    }
}
