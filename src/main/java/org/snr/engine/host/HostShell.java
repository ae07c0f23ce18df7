package org.snr.engine.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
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
    private final AtomicLong commands = new AtomicLong();
    private final Map<String, InetSocketAddress> tunnels = new HashMap<>();
    private final UnaryOperator<Duration> patience;
    private Process connection;
    private volatile EngineException unreachable;

    /** @param scratch a private, empty folder */
    HostShell(SiteHost host, Path scratch, UnaryOperator<Duration> patience) {
        this.patience = patience;
        this.host = host;
        this.scratch = scratch;
    }

    /** The text of one of this package's scripts. */
    static String script(String name) {
        try (InputStream script = HostShell.class.getResourceAsStream(name)) {
            return new String(script.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            Path input = Files.writeString(Files.createTempFile(scratch, "in", ""), script);
            try {
                return run("sh -s", input);
            } finally {
                input.toFile().delete();
            }
        } catch (IOException e) {
            throw failure(e.toString());
        }
    }

    /** The last line that the script prints, since a login script may print before it does. */
    public String answer(String script) throws EngineException, InterruptedException {
        String said = run("echo; echo .\n" + script);
        String last = said.substring(said.lastIndexOf('\n') + 1);
        return last.equals(".") ? "" : last;
    }

    /** Runs a command on the contents of a file of this machine. */
    public String run(String command, Path input, String... options) throws EngineException, InterruptedException {
        connect();
        Process process = null;
        Path out = scratch.resolve("out" + commands.incrementAndGet());
        Path errors = Path.of(out + ".err");
        try {
            List<String> all = new ArrayList<>(List.of("-S", socket().toString(), "-oControlMaster=no"));
            all.addAll(List.of(options));
            process = new ProcessBuilder(command(host, command, all.toArray(String[]::new)))
                    .redirectInput(input.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(errors.toFile())
                    .start();
            // Longer than a step's own wait, since stopping a daemon waits on the host.
            Duration usual = host.timeout.plusMinutes(1);
            Duration limit = patience.apply(usual);
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                // The connection may be dead without knowing it yet.
                close();
                EngineException silence = failure("a command did not end in " + limit.toSeconds() + " s");
                if (limit.compareTo(usual) < 0) {
                    // One who is short of time waits for a silent host only once.
                    unreachable = silence;
                }
                throw silence;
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
            out.toFile().delete();
            errors.toFile().delete();
        }
    }

    /** Where this process can reach a port of one of the host's addresses, to which only the site itself may have a route. */
    public synchronized InetSocketAddress reach(String address, int port) throws EngineException, InterruptedException {
        if (host.isLocal()) {
            return new InetSocketAddress(address, port);
        }
        connect();
        String far = address + ":" + port;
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

    void retry() {
        unreachable = null;
    }

    /** The command by which a person reaches a port of the host's loopback interface, as the same port of their own. */
    public static String tunnelCommand(SiteHost host, int port) {
        List<String> words = new ArrayList<>(List.of("ssh", "-N", "-L", port + ":127.0.0.1:" + port));
        words.addAll(host.sshOptions);
        words.add(host.name);
        return quote(words);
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
            long deadline = System.nanoTime()
                    + patience.apply(host.timeout.plusSeconds(15)).toNanos();
            while (!Files.exists(socket())) {
                if (connection.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
                    connection.destroyForcibly();
                    // Remembered, so that a rollback does not wait for the same dead host again and again.
                    String said = read(errors).replaceAll("(?m)^@+\\R|\\r", "");
                    unreachable = failure("SSH failed: " + (said.isEmpty() ? "no answer" : said));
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
