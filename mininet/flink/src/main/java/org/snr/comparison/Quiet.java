package org.snr.comparison;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Waits until the cluster in this process has nothing left to do. It asks Linux, since Java still shows a thread as
 * waiting when it has been woken and has not had its turn.
 */
final class Quiet {
    /** One look can miss work that passes from a thread not yet looked at to one that was. */
    private static final int LOOKS = 3;

    private Quiet() {}

    static void await() throws IOException, InterruptedException {
        String own = Files.readSymbolicLink(Path.of("/proc/thread-self"))
                .getFileName()
                .toString();
        for (int quiet = 0; quiet < LOOKS; quiet++) {
            for (File thread : new File("/proc/self/task")
                    .listFiles(other -> !other.getName().equals(own))) {
                while (isBusy(thread)) {
                    quiet = -1;
                    Thread.sleep(2);
                }
            }
        }
    }

    private static boolean isBusy(File thread) {
        try (InputStream file = new FileInputStream(new File(thread, "stat"))) {
            byte[] start = new byte[64];
            String stat = new String(start, 0, Math.max(0, file.read(start)), StandardCharsets.ISO_8859_1);
            return !stat.contains("CompilerThre") && (stat.contains(") R ") || stat.contains(") D "));
        } catch (IOException ended) {
            return false;
        }
    }
}
