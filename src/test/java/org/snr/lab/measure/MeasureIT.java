package org.snr.lab.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.topology.TopologyFile;

/** {@code bin/snr measure} over real sshds, on ten hosts that each have one link to a hub. */
@Tag("engines")
class MeasureIT {
    private static final String SNR = Path.of("bin/snr").toAbsolutePath().toString();
    private static final Path TOPOLOGY =
            Path.of("src/test/resources/lab/star.json").toAbsolutePath();
    private static final String FIREWALL = "ipproto tcp sport 7001 blackhole";

    @TempDir
    private static Path folder;

    private static Lab lab;
    private static Network truth;

    @BeforeAll
    static void boot() throws IOException, InterruptedException {
        // The launcher's first run prepares its jar, which is no part of a measurement.
        assertThat(new ProcessBuilder(SNR, "--version").start().waitFor()).isZero();
        truth = TopologyFile.read(TOPOLOGY);
        lab = Lab.startBare("measure", TOPOLOGY, "--management");
        lab.forwarding(true);
        Path keys = lab.logs().resolve("ssh").toAbsolutePath();
        String sshd = Path.of("mininet/engines/sshd").toAbsolutePath().toString();
        StringBuilder config = new StringBuilder(
                "IdentityFile " + keys.resolve("id") + "\nUserKnownHostsFile " + keys.resolve("known_hosts") + "\n");
        for (Host host : lab.hosts()) {
            host.spawn(lab.logs().resolve("sshd.log"), sshd, keys.toString(), "22", host.ip());
            config.append("Host alias-" + host.site() + "\n  HostName " + host.ip() + "\n");
        }
        Files.writeString(folder.resolve("ssh_config"), config);
        for (Host host : lab.hosts()) {
            Lab.await("sshd at " + host)
                    .until(() -> !host.run("ss", "-Hltn", "sport = 22").text().isEmpty());
        }
    }

    @AfterAll
    static void halt() {
        lab.close();
    }

    @AfterEach
    void nothingIsLeftOnAnyHost() {
        assertThat(isProbing()).isFalse();
        Lab.await("their folders to go")
                .until(() -> !lab.host("a")
                        .run("sh", "-c", "ls \"${TMPDIR:-/tmp}\"")
                        .out()
                        .contains("snr-measure-"));
        lab.hosts().forEach(host -> ignorePing(host.site(), false));
    }

    /** The lab's hosts share one table of processes. */
    private static boolean isProbing() {
        String processes = lab.host("a").run("ps", "-eo", "args", "-ww").out();
        return processes.contains("TcpProbe") || processes.contains("ping -n");
    }

    private static void ignorePing(String site, boolean ignore) {
        lab.host(site)
                .run("sysctl", "net.ipv4.icmp_echo_ignore_all=" + (ignore ? 1 : 0))
                .succeeded();
    }

    /** The lab forwards a pair's first packets through its controller, which makes them slower than the true round trip. */
    private static void layPaths() {
        String all = String.join(" ", lab.hosts().stream().map(Host::ip).toList());
        String script = "for ip in " + all + "; do ping -n -q -c 5 -i 1 -W 2 $ip & done; wait";
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            lab.hosts().forEach(host -> threads.execute(() -> host.run("sh", "-c", script)));
        }
    }

    private static Outcome snr(String... words) {
        List<String> argv = new ArrayList<>(List.of(SNR));
        argv.addAll(List.of(words));
        return lab.besideController().run(Duration.ofMinutes(2), argv);
    }

    private static String[] measuring(String sites, String... more) {
        List<String> words = new ArrayList<>(
                List.of("measure", "--ssh-config", folder.resolve("ssh_config").toString()));
        Arrays.stream(sites.split(""))
                .forEach(site -> words.add(site + "=" + lab.host(site).ip()));
        words.addAll(List.of(more));
        return words.toArray(String[]::new);
    }

    private static Network network(Outcome measured) throws IOException {
        return TopologyFile.read(Files.writeString(
                folder.resolve("measured.csv"), measured.succeeded().out()));
    }

    private static double trueRoundTripMs(Link link) {
        return 2
                * (truth.linksFrom(link.from()).get(0).delayMs()
                        + truth.linksFrom(link.to()).get(0).delayMs());
    }

    private static void assertTrueToLife(Link link) {
        double expected = trueRoundTripMs(link);
        assertThat(2 * link.delayMs()).as(link.id()).isCloseTo(expected, within(Math.max(1, 0.05 * expected)));
        assertThat(link.value(Criterion.DELAY).orElseThrow().measuredAt()).isPresent();
    }

    private static JsonNode workers(Path topology) {
        return snr("place", topology.toString(), "--workers", "4", "--weights", "delay=1", "--json")
                .json()
                .get("workers");
    }

    @Test
    void tenHostsTakeUnderHalfAMinuteAndPlaceAsTheTrueNetworkDoes() throws IOException {
        layPaths();
        ignorePing("c", true);
        ignorePing("h", true);
        ObjectNode clusters = Json.object();
        ObjectNode cluster = clusters.putObject("prod").put("kind", "flink").put("home", "/opt/flink");
        cluster.putObject("ssh").put("configFile", folder.resolve("ssh_config").toString());
        lab.hosts().forEach(host -> cluster.with("sites").putObject(host.site()).put("address", host.ip()));
        Path described = Files.writeString(folder.resolve("clusters.json"), clusters.toString());
        Path file = folder.resolve("ten.csv");

        Instant start = Instant.now();
        Outcome outcome = snr("measure", "--clusters", described.toString(), "--out", file.toString())
                .succeeded();
        Duration taken = Duration.between(start, Instant.now());

        Files.writeString(
                lab.logs().resolve("measured.txt"), taken + "\n" + outcome.text() + "\n" + Files.readString(file));
        Network measured = TopologyFile.read(file);
        assertThat(measured.links()).hasSize(90).allSatisfy(MeasureIT::assertTrueToLife);
        assertThat(measured.has(Criterion.BANDWIDTH)).isFalse();
        assertThat(outcome.text()).contains("timing 90 pairs by ping", "timing 18 pairs by tcp");
        assertThat(workers(file)).containsExactlyInAnyOrderElementsOf(workers(TOPOLOGY));
        assertThat(taken).isLessThan(Duration.ofSeconds(30));
    }

    @Test
    void bandwidthIsMeasuredWhenAskedForAndAnnouncedFirst() throws IOException {
        Outcome outcome = snr(measuring("a", "b=alias-b", "--bandwidth", "4"));
        Files.writeString(lab.logs().resolve("bandwidth.txt"), outcome.text());
        assertThat(network(outcome).links())
                .hasSize(2)
                .allSatisfy(link -> assertThat(link.bandwidthMbps()).isBetween(8.0, 10.5));
        assertThat(outcome.text()).containsSubsequence("will send up to 8 MB", "connecting");
    }

    @Test
    void theSshPortServesWhereAllElseIsFiltered() throws IOException {
        ignorePing("b", true);
        lab.host("b").run(("ip rule add " + FIREWALL).split(" ")).succeeded();
        try {
            Outcome outcome = snr(measuring("ab", "--port", "7001"));
            Files.writeString(lab.logs().resolve("handshakes.txt"), outcome.text());
            assertThat(network(outcome).links()).allSatisfy(MeasureIT::assertTrueToLife);
            assertThat(outcome.out()).containsOnlyOnce("ssh port");
        } finally {
            lab.host("b").run(("ip rule del " + FIREWALL).split(" "));
        }
    }

    @Test
    void anUnreachablePairIsUnknown() throws IOException {
        lab.loss("j", "hub", 100);
        try {
            Outcome outcome = snr(measuring("abj"));
            assertThat(network(outcome).links())
                    .filteredOn(link -> link.knows(Criterion.DELAY))
                    .extracting(Link::id)
                    .containsExactly("a->b", "b->a");
            assertThat(outcome.text()).contains("a to j", "the round trip is unknown");
        } finally {
            lab.loss("j", "hub", 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "KILL"})
    void aSignalEndsTheProbes(String signal) {
        List<String> argv = new ArrayList<>(List.of("env", "--default-signal", SNR));
        argv.addAll(List.of(measuring("abd", "--bandwidth", "100")));
        Path log = lab.logs().resolve(signal + ".log");
        int process = lab.besideController().spawn(log, argv.toArray(String[]::new));
        Lab.await("a transfer").until(() -> Files.readString(log).contains("sending from") && isProbing());

        lab.besideController()
                .run("kill", "-" + signal, Integer.toString(process))
                .succeeded();

        Lab.await("the probes to end")
                .atMost(Duration.ofSeconds(signal.equals("INT") ? 8 : 60))
                .until(() -> !isProbing());
    }
}
