package org.snr.engine.host;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.snr.engine.spec.SiteHost;

/**
 * Runs scripts on one host: over a shared OpenSSH connection, or, to submit to an external cluster, on this machine.
 * Scripts travel on standard input, so the remote login shell never reads a user's text.
 */
public final class HostShell implements AutoCloseable {
    /** These come first on the command line, so that no configuration file can weaken or break them. */
    private static final List<String> SSH = List.of(
            "ssh",
            "-T",
            "-oBatchMode=yes",
            "-oStrictHostKeyChecking=yes",
            "-oUpdateHostKeys=no",
            "-oForwardAgent=no",
            "-oForwardX11=no",
            "-oRemoteCommand=none",
            "-oGatewayPorts=no",
            "-oControlPersist=no",
            "-oConnectTimeout=15",
            "-oServerAliveInterval=10",
            "-oLogLevel=ERROR");

    private final SiteHost host;
    private final Path scratch;
    private final Map<String, InetSocketAddress> tunnels = new HashMap<>();
    private Process connection;
    private EngineException unreachable;

    /** @param scratch a private, empty folder */
    HostShell(SiteHost host, Path scratch) {
        this.host = host;
        this.scratch = scratch;
    }

    /** The text as one word of a POSIX shell. */
    public static String quote(String text) {
        return text.matches("[\\w/.:,+@%-][\\w/.:,+@%=-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    public static String quote(List<String> words) {
        return words.stream().map(HostShell::quote).collect(Collectors.joining(" "));
    }

    /** The command that runs a command on this host. */
    static List<String> command(SiteHost host, String command, String... options) {
        if (host.isLocal()) {
            return List.of("sh", "-c", command);
        }
        List<String> words = new ArrayList<>(SSH);
        words.addAll(host.sshOptions);
        words.addAll(List.of(options));
        words.addAll(List.of("--", host.name, command));
        return words;
    }

    /** Returns the script's output. If it fails, what it wrote to standard error is the message. */
    public String run(String script) throws EngineException, InterruptedException {
        try {
            return run("sh -s", Files.writeString(Files.createTempFile(scratch, "in", ""), script));
        } catch (IOException e) {
            throw failure(e.toString());
        }
    }

    String run(String command, Path input, String... options) throws EngineException, InterruptedException {
        connect();
        Process process = null;
        try {
            Path out = Files.createTempFile(scratch, "out", "");
            Path errors = Files.createTempFile(scratch, "err", "");
            List<String> all = new ArrayList<>(List.of("-S", socket().toString(), "-oControlMaster=no"));
            all.addAll(List.of(options));
            process = new ProcessBuilder(command(host, command, all.toArray(String[]::new)))
                    .redirectInput(input.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(errors.toFile())
                    .start();
            // Longer than a step's own wait, since stopping a daemon waits on the host.
            Duration limit = host.timeout.plusMinutes(1);
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw failure("a command did not end in " + limit.toSeconds() + " s");
            }
            if (process.exitValue() != 0) {
                String said = read(errors);
                throw failure(said.isEmpty() ? "a command ended with status " + process.exitValue() : said);
            }
            return read(out);
        } catch (IOException e) {
            throw failure(e.getMessage());
        } finally {
            if (process != null) {
                process.destroyForcibly();
            }
        }
    }

    /** Where this process can reach a port of the site's address, to which only the site itself may have a route. */
    public synchronized InetSocketAddress reach(int port) throws EngineException, InterruptedException {
        if (host.isLocal()) {
            return new InetSocketAddress(host.address, port);
        }
        connect();
        String far = host.address + ":" + port;
        if (!tunnels.containsKey(far)) {
            InetSocketAddress near;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
                near = (InetSocketAddress) free.getLocalSocketAddress();
            } catch (IOException e) {
                throw failure("no local port is free for a tunnel: " + e.getMessage());
            }
            run("", Path.of("/dev/null"), "-O", "forward", "-L", "127.0.0.1:" + near.getPort() + ":" + far);
            tunnels.put(far, near);
        }
        return tunnels.get(far);
    }

    private Path socket() {
        return scratch.resolve("socket");
    }

    /** The connection runs {@code cat} on a pipe from this process, so it ends with this process, however that ends. */
    private synchronized void connect() throws EngineException, InterruptedException {
        if (unreachable != null) {
            throw unreachable;
        }
        if (host.isLocal() || connection != null && connection.isAlive()) {
            return;
        }
        tunnels.clear();
        try {
            Files.deleteIfExists(socket());
            Path errors = scratch.resolve("connection");
            connection = new ProcessBuilder(command(host, "cat", "-M", "-S", socket().toString()))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(errors.toFile())
                    .start();
            long deadline = System.nanoTime() + host.timeout.plusSeconds(15).toNanos();
            while (!Files.exists(socket())) {
                if (connection.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
                    connection.destroyForcibly();
                    // Remembered, so that a rollback does not wait for the same dead host again and again.
                    unreachable = failure("SSH failed: " + read(errors).replaceAll("(?m)^@+\\R|\\r", ""));
                    throw unreachable;
                }
            }
        } catch (IOException e) {
            throw failure("OpenSSH's ssh is needed on SNR's machine: " + e.getMessage());
        }
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
    }

    EngineException failure(String cause) {
        return new EngineException((host.isLocal() ? "SNR's own machine" : host) + ": " + cause);
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.destroyForcibly();
        }
    }
}
