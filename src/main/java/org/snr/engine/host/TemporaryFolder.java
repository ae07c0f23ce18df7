package org.snr.engine.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary folder that is deleted when it is closed or when this process ends, even by SIGKILL. */
final class TemporaryFolder implements AutoCloseable {
    /** Waits for the end of a pipe from this process. In a session of its own, a signal to our group misses it. */
    private static final String DELETER =
            "trap '' HUP INT TERM; exec $(command -v setsid) sh -c 'read -r line; rm -rf \"$0\"' \"$0\"";

    final Path folder;
    private final Process deleter;

    TemporaryFolder() throws IOException {
        // A socket's path is limited to about 100 bytes, which java.io.tmpdir may use up.
        folder = Files.createTempDirectory(Path.of("/tmp"), "snr-ssh");
        deleter = new ProcessBuilder("sh", "-c", DELETER, folder.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @Override
    public void close() {
        try {
            deleter.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        deleter.onExit().join();
    }
}
