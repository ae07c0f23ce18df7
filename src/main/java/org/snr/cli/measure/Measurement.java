package org.snr.cli.measure;

import java.io.IOException;
import java.io.Writer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.engine.host.EngineException;
import org.snr.engine.host.Hosts;
import org.snr.engine.spec.SiteHost;
import org.snr.topology.table.Cells;
import org.snr.view.Text;

/** Measures every ordered pair of some hosts. A host or a pair that fails is named and stays unknown; the rest go on. */
public final class Measurement implements AutoCloseable {
    private static final long BYTES_PER_MEGABYTE = 1_000_000;
    private static final int MOST_NAMED = 10;

    private final Hosts connections = new Hosts();
    private final List<MeasuredHost> hosts = new ArrayList<>();
    private final List<MeasuredPair> pairs = new ArrayList<>();
    private final int port;
    private final Consumer<String> progress;

    /** One way to time the round trips from a host to its peers. */
    private interface Timer {
        Map<MeasuredHost, List<Double>> time(MeasuredHost from, List<MeasuredHost> peers)
                throws EngineException, InterruptedException;
    }

    /** @param port where hosts listen for each other while TCP is needed; zero for any that is free */
    public Measurement(List<SiteHost> sites, int port, Consumer<String> progress) {
        this.port = port;
        this.progress = progress;
        long token = new SecureRandom().nextLong();
        sites.forEach(site -> hosts.add(new MeasuredHost(site, connections, token)));
        hosts.forEach(
                from -> hosts.stream().filter(to -> to != from).forEach(to -> pairs.add(new MeasuredPair(from, to))));
    }

    /** @param megabytes how much to send from each host to each other; zero leaves bandwidth unmeasured */
    public void run(int megabytes) throws EngineException, InterruptedException {
        if (megabytes > 0) {
            progress.accept(String.format(
                    Locale.ROOT,
                    "measuring bandwidth will send up to %,d MB in all: %,d MB from each host to each other",
                    (long) megabytes * pairs.size(),
                    megabytes));
        }
        progress.accept("connecting to " + Text.count(hosts.size(), "host"));
        each(hosts, MeasuredHost::connect);
        if (hosts.stream().noneMatch(MeasuredHost::isConnected)) {
            throw new EngineException("SSH reached none of the hosts");
        }
        time("ping", peer -> peer.address != null, MeasuredHost::ping);
        listen(where(pair -> !pair.isTimed()));
        time("tcp", peer -> peer.listenerPort > 0, MeasuredHost::echo);
        // A firewall that lets nothing else in still lets SSH in.
        time("ssh port", peer -> peer.sshPort > 0, MeasuredHost::handshake);
        if (pairs.stream().noneMatch(MeasuredPair::isTimed)) {
            throw new EngineException("no host reaches another, by ping or by TCP");
        }
        name("nothing answered, so the round trip is unknown", where(pair -> !pair.isTimed()));
        if (megabytes > 0) {
            send(megabytes * BYTES_PER_MEGABYTE);
        }
        each(hosts, MeasuredHost::stopListening);
    }

    private void time(String method, Predicate<MeasuredHost> reachable, Timer timer)
            throws EngineException, InterruptedException {
        List<MeasuredPair> open = where(pair -> !pair.isTimed() && pair.from.isConnected() && reachable.test(pair.to));
        if (open.isEmpty()) {
            return;
        }
        progress.accept("timing " + Text.count(open.size(), "pair") + " by " + method);
        Map<MeasuredHost, List<MeasuredPair>> bySource =
                open.stream().collect(Collectors.groupingBy(pair -> pair.from));
        each(bySource.keySet(), from -> {
            List<MeasuredPair> own = bySource.get(from);
            Map<MeasuredHost, List<Double>> times =
                    timer.time(from, own.stream().map(pair -> pair.to).collect(Collectors.toList()));
            own.forEach(pair -> pair.timed(times.get(pair.to), method));
        });
        progress.accept(where(MeasuredPair::isTimed).size() + " of " + pairs.size() + " pairs are timed");
    }

    private void listen(List<MeasuredPair> wanted) throws EngineException, InterruptedException {
        each(
                wanted.stream()
                        .filter(pair -> pair.from.isConnected() && pair.to.isConnected())
                        .map(pair -> pair.to)
                        .collect(Collectors.toSet()),
                host -> host.listen(port));
    }

    /** One pair at a time, since two transfers that share a link would each get half of it. */
    private void send(long bytes) throws EngineException, InterruptedException {
        listen(where(MeasuredPair::isTimed));
        List<MeasuredPair> open = where(pair -> pair.isTimed() && pair.to.listenerPort > 0);
        for (int i = 0; i < open.size(); i++) {
            progress.accept("sending from " + open.get(i) + " (" + (i + 1) + " of " + open.size() + ")");
            each(List.of(open.get(i)), pair -> pair.carried(pair.from.send(pair.to, bytes)));
        }
        name(
                "the bandwidth is unknown; if a firewall is the cause, name a port that it allows with --port",
                where(pair -> pair.isTimed() && !pair.hasBandwidth()));
    }

    private <T> void each(Collection<T> items, Hosts.Action<T> action) throws EngineException, InterruptedException {
        connections.each(items, item -> {
            try {
                action.on(item);
            } catch (EngineException e) {
                progress.accept(e.getMessage().replaceAll("\\s*\\R\\s*", " "));
            }
        });
    }

    private List<MeasuredPair> where(Predicate<MeasuredPair> test) {
        return pairs.stream().filter(test).collect(Collectors.toList());
    }

    private void name(String trouble, List<MeasuredPair> failed) {
        if (!failed.isEmpty()) {
            progress.accept("for " + Text.count(failed.size(), "pair") + " "
                    + failed.stream()
                            .limit(MOST_NAMED)
                            .map(Object::toString)
                            .collect(Collectors.joining(", ", "(", failed.size() > MOST_NAMED ? ", ...)" : ")"))
                    + ", " + trouble);
        }
    }

    /** Writes a list of links with a row for each ordered pair, in which an unknown value is blank. */
    public void write(Writer out) throws IOException {
        Cells table = new Cells(out, ',');
        table.row(MeasuredPair.COLUMNS);
        pairs.forEach(pair -> table.row(pair.cells()));
        table.flush();
    }

    /** Ends the SSH sessions, and with them whatever still runs on a host. */
    @Override
    public void close() {
        hosts.forEach(MeasuredHost::abandon);
        connections.close();
    }
}
