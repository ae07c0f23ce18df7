package org.snr.cli.measure;

import static org.snr.engine.host.HostShell.quote;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.HostShell;
import org.snr.engine.host.Hosts;
import org.snr.engine.host.Poller;
import org.snr.engine.spec.SiteHost;

/** One host, and the scripts that measure from it. Each ends with its SSH session, and removes what it has written. */
final class MeasuredHost {
    /** A listener is one command that lasts the whole measurement. */
    private static final Duration LONGEST_COMMAND = Duration.ofHours(12);

    private static final Duration LONGEST_START = Duration.ofMinutes(1);
    private static final Pattern FIGURE = Pattern.compile("(?m)^(\\d+) (?:.*time=)?([\\d.]+(?:E-?\\d+)?)(?: ms)?$");

    final SiteHost host;
    /** Where the others find it; null if that is not known. */
    volatile String address;
    /** Zero until it is known, or listens. */
    volatile int sshPort;

    volatile int listenerPort;

    private final Hosts hosts;
    private final long token;
    private volatile HostShell shell;
    private volatile String listenerFailure;
    private Thread listener;
    private Thread renewal;

    MeasuredHost(SiteHost host, Hosts hosts, long token) {
        this.host = host;
        this.hosts = hosts;
        this.token = token;
    }

    void connect() throws EngineException, InterruptedException {
        try {
            address = InetAddress.getByName(host.address).getHostAddress();
        } catch (UnknownHostException e) {
            // A name that only SSH's configuration knows. The host itself then says at which address it was reached.
            address = null;
        }
        HostShell opened = hosts.shell(
                new SiteHost(host.site, host.address, host.name, host.sshOptions, LONGEST_COMMAND, Map.of()));
        Matcher ends = Pattern.compile("(?m)^ssh \\S+ \\d+ (\\S+) (\\d+)$")
                .matcher(opened.run("echo \"ssh $SSH_CONNECTION\""));
        if (ends.find()) {
            address = address == null ? ends.group(1) : address;
            sshPort = Integer.parseInt(ends.group(2));
        }
        shell = opened;
    }

    boolean isConnected() {
        return shell != null;
    }

    /** The round trips in ms to each peer that answers. There are none where ping is missing or may not be used. */
    Map<MeasuredHost, List<Double>> ping(List<MeasuredHost> peers) throws EngineException, InterruptedException {
        StringBuilder script = new StringBuilder("export LC_ALL=C\n");
        for (int i = 0; i < peers.size(); i++) {
            // Only root may ping faster than this. Each line is written at once, so that lines do not mix.
            script.append("ping -n -c " + TcpProbe.ECHOES + " -i 0.2 -w 5 " + quote(peers.get(i).address)
                    + " 2>/dev/null | while read -r line; do echo \"" + i + " $line\"; done &\n");
        }
        return figures(peers, shell.run(script + "wait\n"));
    }

    /** The round trips in ms to each peer's listener. */
    Map<MeasuredHost, List<Double>> echo(List<MeasuredHost> peers) throws EngineException, InterruptedException {
        return probe("echo", 0, peers, peer -> peer.listenerPort);
    }

    /** The times in ms to open a connection to each peer's SSH port. */
    Map<MeasuredHost, List<Double>> handshake(List<MeasuredHost> peers) throws EngineException, InterruptedException {
        return probe("handshake", 0, peers, peer -> peer.sshPort);
    }

    /** The rates in Mbit/s at which the peer's listener got the bytes; null if it got too few. */
    List<Double> send(MeasuredHost peer, long bytes) throws EngineException, InterruptedException {
        return probe("send", bytes, List.of(peer), same -> peer.listenerPort).get(peer);
    }

    private Map<MeasuredHost, List<Double>> probe(
            String task, long number, List<MeasuredHost> peers, Function<MeasuredHost, Integer> port)
            throws EngineException, InterruptedException {
        List<String> ends = peers.stream()
                .map(peer -> peer.address + "/" + port.apply(peer))
                .collect(Collectors.toList());
        return figures(peers, shell.run(probeScript(task, number, quote(ends))));
    }

    /** The folder is made afresh and privately, so nobody else on the host can put code in it. */
    private String probeScript(String task, long number, String arguments) {
        String file = TcpProbe.class.getName().replace('.', '/') + ".class";
        String java =
                host.javaHome == null ? "\"${JAVA_HOME:+$JAVA_HOME/bin/}java\"" : quote(host.javaHome + "/bin/java");
        try (InputStream code = TcpProbe.class.getResourceAsStream("/" + file)) {
            return "set -e\n"
                    + "command -v " + java + " >/dev/null || { echo 'Java is missing' >&2; exit 1; }\n"
                    + "folder=" + folder(task) + "\n"
                    + "mkdir -m 700 \"$folder\"\n"
                    + "trap 'rm -rf \"$folder\"' EXIT\n"
                    + "trap 'exit 1' HUP INT TERM PIPE\n"
                    + "mkdir -p \"$folder\"/" + Path.of(file).getParent() + "\n"
                    + "base64 -d >\"$folder\"/" + file + " <<'END'\n"
                    + Base64.getEncoder().encodeToString(code.readAllBytes()) + "\nEND\n"
                    + java + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp \"$folder\" "
                    + TcpProbe.class.getName() + " " + task + " " + token + " " + number + " " + arguments
                    + " </dev/null\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hosts may share a folder for temporary files, so the name holds the site's too. */
    private String folder(String task) {
        return "\"${TMPDIR:-/tmp}\"/snr-measure-"
                + UUID.nameUUIDFromBytes((token + task + host.site).getBytes(StandardCharsets.UTF_8));
    }

    private static Map<MeasuredHost, List<Double>> figures(List<MeasuredHost> peers, String output) {
        Map<MeasuredHost, List<Double>> figures = new HashMap<>();
        FIGURE.matcher(output)
                .results()
                .forEach(line -> figures.computeIfAbsent(
                                peers.get(Integer.parseInt(line.group(1))), peer -> new ArrayList<>())
                        .add(Double.valueOf(line.group(2))));
        return figures;
    }

    /** Starts its listener, unless that has been tried. A port of zero is any that is free. */
    void listen(int port) throws EngineException, InterruptedException {
        if (listener != null) {
            return;
        }
        listener = start(() -> runListener(port));
        renewal = start(this::renewLease);
        Poller.await(LONGEST_START, () -> {
            String said = shell.run("echo; cat " + portFile() + " 2>/dev/null || :");
            String last = said.substring(said.lastIndexOf('\n') + 1);
            listenerPort = last.matches("\\d+") ? Integer.parseInt(last) : 0;
            return listenerPort > 0 || listenerFailure != null ? null : host + " does not listen";
        });
        if (listenerFailure != null) {
            throw new EngineException(listenerFailure);
        }
    }

    private void runListener(int port) {
        try {
            shell.run(probeScript("listen", port, portFile()));
        } catch (EngineException e) {
            listenerFailure = e.getMessage().contains("BindException")
                    ? host + ": port " + port + " is taken or not allowed; choose another with --port"
                    : e.getMessage();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void renewLease() {
        try {
            for (listener.join(TcpProbe.LEASE_MS / 5); listener.isAlive(); listener.join(TcpProbe.LEASE_MS / 5)) {
                shell.run("touch -c " + portFile());
            }
        } catch (EngineException e) {
            listenerFailure = e.getMessage();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread start(Runnable work) {
        Thread thread = new Thread(work, "snr-listener");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Ends its commands on this machine, which ends their counterparts on the host. */
    void abandon() {
        if (listener != null) {
            renewal.interrupt();
            listener.interrupt();
        }
    }

    private String portFile() {
        return folder("listen") + "/port";
    }

    /** Returns once its listener has gone. */
    void stopListening() throws EngineException, InterruptedException {
        if (listenerPort > 0) {
            shell.run("rm -f " + portFile());
            listener.join(LONGEST_START.toMillis());
        }
    }
}
