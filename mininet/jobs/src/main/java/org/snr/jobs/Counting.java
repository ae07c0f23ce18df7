package org.snr.jobs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/**
 * What the counting jobs share. Each counts the numbers 0, 1, 2... by their remainder, and takes the arguments
 * {@code FOLDER [NOTE]}. A task appends lines of {@code key count number} to a file in FOLDER that is named after its
 * host's addresses, so the results also tell where the tasks ran. NOTE is copied to FOLDER/note. While
 * FOLDER/crash exists, every task throws.
 */
final class Counting implements Serializable {
    /** What records carry from site to site, to be looked for on the wire. */
    static final String MARKER = "a-record-of-the-counting-job:";

    static final int KEYS = 20;
    static final int PER_SECOND = 200;
    private static final long serialVersionUID = 1L;

    private final String folder;
    private transient Path file;

    Counting(String[] arguments) throws IOException {
        folder = arguments[0];
        Files.createDirectories(Path.of(folder));
        if (arguments.length > 1) {
            Files.writeString(Path.of(folder, "note"), arguments[1]);
        }
    }

    String folder() {
        return folder;
    }

    void record(long key, long count, long number) {
        if (Files.exists(Path.of(folder, "crash"))) {
            throw new IllegalStateException("the job was told to crash");
        }
        try {
            if (file == null) {
                file = Path.of(folder, addresses() + ".counts");
            }
            Files.writeString(file, key + " " + count + " " + number + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String addresses() throws IOException {
        return NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                .map(InetAddress::getHostAddress)
                .collect(Collectors.joining("_"));
    }
}
