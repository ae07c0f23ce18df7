package org.snr.lab.spanedge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;

/** The job under mininet/spanedge: a sensor for each source in the sites' labels, and the runs that read them. */
final class Workload {
    static final int READINGS_PER_SECOND = 400;
    static final int READING_BYTES = 1000;

    private static final List<String> TYPES = List.of("A", "B");

    private final StormLab storm;
    /** By origin, such as {@code A-e1}: its process. */
    private final Map<String, Integer> sensors = new TreeMap<>();

    private final List<String> hostsByType = new ArrayList<>();
    private Path notes;

    Workload(StormLab storm) {
        this.storm = storm;
        release(0);
        var sites = storm.sites();
        for (String type : TYPES) {
            List<Host> hosts = storm.lab.hosts().stream()
                    .filter(host -> sites.at("/" + host.site() + "/labels/sources")
                            .asText()
                            .contains(type))
                    .collect(Collectors.toList());
            hosts.forEach(host -> startSensor(type + "-" + host.site(), host));
            hostsByType.add(hosts.stream().map(Host::ip).collect(Collectors.joining(",")));
        }
    }

    private void startSensor(String origin, Host host) {
        List<String> argv = new ArrayList<>(List.of(Lab.javaHome() + "/bin/java"));
        argv.addAll(List.of(StormLab.CHEAP_JVM.split(" ")));
        argv.addAll(List.of(
                "-cp",
                storm.job.toString(),
                "org.snr.readings.Sensor",
                origin,
                Integer.toString(7001 + TYPES.indexOf(origin.split("-")[0])),
                Integer.toString(READINGS_PER_SECOND),
                storm.folder.resolve("limit").toString()));
        sensors.put(origin, host.spawn(storm.folder.resolve(origin + ".out"), argv.toArray(String[]::new)));
    }

    void moveSensor(String origin, String site) {
        storm.kill(sensors.get(origin));
        startSensor(origin, storm.lab.host(site));
    }

    int origins() {
        return sensors.size();
    }

    /** Starts a run from the first reading. */
    void submit(String mode) throws IOException {
        release(0);
        notes = Files.createDirectory(storm.folder.resolve(mode));
        List<String> sites = storm.lab.hosts().stream().map(Host::site).collect(Collectors.toList());
        if (mode.equals("default")) {
            steerEveryPair(sites);
        }
        List<String> arguments = new ArrayList<>(List.of(mode, notes.toString(), storm.master.ip(), "" + sites.size()));
        arguments.addAll(hostsByType);
        storm.submit(arguments);
    }

    /** Storm's own scheduler reports nothing, so it is given the best routes for whatever it may choose. */
    private void steerEveryPair(List<String> sites) {
        List<List<String>> pairs = new ArrayList<>();
        sites.forEach(one -> sites.forEach(other -> pairs.add(List.of(one, other))));
        Map<String, Integer> slots = sites.stream().collect(Collectors.toMap(site -> site, site -> 0));
        String body = Json.mapper()
                .valueToTree(Map.of("master", storm.master.site(), "slots", slots, "pairs", pairs))
                .toString();
        storm.lab.rest("PUT", "snr/assignments/everywhere", body).succeeded();
    }

    void end(String mode) {
        storm.killTopology(mode);
        if (mode.equals("default")) {
            storm.lab.rest("DELETE", "snr/placements/everywhere", null).succeeded();
        }
    }

    /** Lets every sensor go on, at its steady rate, until it has yielded so many readings. */
    void release(int readings) {
        try {
            Path draft = Files.writeString(storm.folder.resolve("limit.new"), Integer.toString(readings));
            Files.move(draft, storm.folder.resolve("limit"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Until the global totals and each site's count every reading so far, and the spouts have been told. */
    void awaitAll(int readings) {
        Lab.await(readings + " readings of each origin")
                .atMost(Duration.ofMinutes(6))
                .until(() -> least("global") == readings && least("site") == readings && least("offset") == readings);
    }

    /** The least number, over the origins, that leads a kind of note: global, site or offset. */
    int least(String kind) {
        return notes(kind).values().stream()
                .mapToInt(note -> Integer.parseInt(note.split(" ")[0]))
                .min()
                .orElseThrow();
    }

    /** By origin. A total is the count and the sum. */
    Map<String, String> notes(String kind) {
        Map<String, String> found = new TreeMap<>();
        sensors.keySet()
                .forEach(origin -> found.put(
                        origin, lines(kind + "-" + origin).stream().findFirst().orElse("0")));
        return found;
    }

    /** In ascending order, for the local or global results whose last reading has this number or a later one. */
    double[] latenciesMs(String kind, int first) {
        return lines("latency-" + kind).stream()
                .map(line -> line.split(" "))
                .filter(fields -> Integer.parseInt(fields[0]) >= first)
                .mapToDouble(fields -> Long.parseLong(fields[1]) / 1e3)
                .sorted()
                .toArray();
    }

    private List<String> lines(String name) {
        try {
            return Files.exists(notes.resolve(name)) ? Files.readAllLines(notes.resolve(name)) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
