package org.snr.lab.engines;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snr.lab.Host;
import org.snr.lab.Lab;

/** The packets that a host sends to the WAN and gets from it. */
final class Capture {
    /** What the lab's counting jobs put in their records. */
    static final String MARKER = "a-record-of-the-counting-job:";

    private Capture() {}

    /** The packets' bytes while the action runs, each as one character. */
    static String during(Lab lab, Host host, Runnable action) throws IOException {
        Path file = Files.createTempFile(lab.logs(), "capture", "");
        int group = host.spawn(
                lab.logs().resolve("capture.log"), "socat", "-u", "INTERFACE:" + host.name() + "-eth0", "OPEN:" + file);
        Lab.await("the first packet").until(() -> Files.size(file) > 0);
        action.run();
        host.run("kill", "--", "-" + group).succeeded();
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
