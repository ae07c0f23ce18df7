package org.snr.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A site's host, or its gateway. */
public final class Host extends Shell {
    private static final Pattern ROUND_TRIP = Pattern.compile("time=([0-9.]+) ms");

    private final String site;
    private final JsonNode station;

    Host(Session session, String site, JsonNode station) {
        super(session, station.get("name").asText());
        this.site = site;
        this.station = station;
    }

    /** The node's id in the topology, which is also the site's name in ONOS. */
    public String site() {
        return site;
    }

    public String ip() {
        return station.get("ip").asText();
    }

    public String mac() {
        return station.get("mac").asText();
    }

    /** With {@code --management}: the address at which the controller's side alone reaches this host. */
    public String managementIp() {
        return station.get("management_ip").textValue();
    }

    /** Tells this host the other's MAC address for good, so that it needs no ARP. */
    public void learn(Host other) {
        run("ip", "neigh", "replace", other.ip(), "lladdr", other.mac(), "dev", name() + "-eth0")
                .succeeded();
    }

    /** Whether a ping is answered within the time. */
    public boolean reaches(Host other, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean answered;
        // Ping gives up at an error, as when a check beside this one flushes the gateway's entry from under it.
        do {
            // An earlier failure leaves an ARP entry behind that would hold back the next try.
            run("ip", "neigh", "flush", "dev", name() + "-eth0", "nud", "incomplete", "nud", "failed");
            answered = run("ping", "-n", "-c", "1", "-i", "0.2", "-w", Long.toString(patience.toSeconds()), other.ip())
                            .status()
                    == 0;
        } while (!answered && System.nanoTime() < deadline);
        return answered;
    }

    /** The round trips in milliseconds of those pings that were answered. */
    public List<Double> ping(Host other, int count, Duration interval) {
        String out = run(
                        "ping",
                        "-n",
                        "-W",
                        "2",
                        "-c",
                        Integer.toString(count),
                        "-i",
                        Double.toString(interval.toMillis() / 1e3),
                        other.ip())
                .out();
        return ROUND_TRIP
                .matcher(out)
                .results()
                .map(time -> Double.valueOf(time.group(1)))
                .collect(Collectors.toList());
    }

    /** Returns a port of the test's own 127.0.0.1 that leads to this port of the site's address. */
    public int expose(int port) {
        return session.ask("expose", Map.of("site", site, "port", port)).asInt();
    }

    @Override
    public String toString() {
        return site;
    }
}
