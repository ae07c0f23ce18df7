package org.snr.lab.healing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.snr.lab.Lab.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.snr.api.PlacementJson;
import org.snr.json.Json;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.network.Network;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.topology.TopologyFile;

/** A network that ONOS is given no link values for, and on which the controller alone repairs routes. */
@Tag("healing")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HealingIT {
    static final Path TOPOLOGY = Path.of("src/test/resources/lab/healing.csv");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static Lab lab;

    @BeforeAll
    static void start() {
        lab = Lab.start("healing", TOPOLOGY, "--no-link-config");
        lab.configure(
                        "apps/org.snr/settings",
                        Map.of(
                                "rerouteHoldDownMs",
                                1_000,
                                "probeIntervalMs",
                                250,
                                "drainMs",
                                500,
                                "discoveryMs",
                                12_000,
                                "failover",
                                false))
                .succeeded();
        awaitMeasurements();
    }

    @AfterAll
    static void stop() {
        lab.close();
    }

    @AfterEach
    void removePlacements() {
        lab.get("snr/placements")
                .get("placements")
                .forEach(placement -> lab.rest(
                                "DELETE",
                                "snr/placements/" + placement.get("name").asText(),
                                null)
                        .succeeded());
        lab.settle();
    }

    private static JsonNode link(String key) {
        for (JsonNode link : lab.get("snr/network").get("links")) {
            if (link.get("id").asText().equals(key)) {
                return link;
            }
        }
        return Json.object();
    }

    private static String key(String source, String target) {
        for (JsonNode link : lab.links()) {
            if (link.get("source").asText().equals(source)
                    && link.get("target").asText().equals(target)) {
                return link.get("key").asText();
            }
        }
        throw new IllegalArgumentException(source + " is not linked to " + target);
    }

    /** Every delay is measured, to within 1 ms or 5%. */
    private static void awaitMeasurements() {
        await("true measurements").untilAsserted(() -> {
            for (JsonNode emulated : lab.links()) {
                JsonNode seen = link(emulated.get("key").asText());
                double trueMs = emulated.get("delay_ms").asDouble();
                assertThat(seen.path("origins").path("delay_ms").asText()).isEqualTo("measured");
                assertThat(seen.get("delay_ms").asDouble()).isCloseTo(trueMs, within(Math.max(1, 0.05 * trueMs)));
            }
        });
    }

    private static JsonNode place(String options) {
        return lab.console("snr-place etl --json " + options).json();
    }

    private static JsonNode show() {
        return lab.get("snr/placements/etl");
    }

    private static void awaitRoute(String... path) {
        await("the route " + List.of(path)).untilAsserted(() -> {
            JsonNode placement = show();
            assertThat(placement.get("state").asText()).isEqualTo("ACTIVE");
            assertThat(PlacementJson.read(placement).routes())
                    .anyMatch(route -> route.path().equals(List.of(path)));
        });
    }

    private static void assertReaches(String from, String to) {
        Host host = lab.host(from);
        host.run("ip", "neigh", "flush", "all").succeeded();
        assertThat(host.reaches(lab.host(to), PATIENCE))
                .as("%s reaches %s", from, to)
                .isTrue();
    }

    private static Set<String> rules() {
        return Rules.inSwitches(lab);
    }

    @Test
    @Order(1)
    void measuredDelaysGiveAPlacementNearTheTrueOptimum() {
        Network truth = new TopologyFile(TOPOLOGY).read();
        for (int workers = 2; workers <= 4; workers++) {
            Placement chosen = PlacementJson.read(place("--dry-run --workers " + workers));
            Request request = Request.forWorkers(workers).with(Option.WEIGHTS, "delay=1");

            Placement scored = Planner.installed().score(truth, request, chosen.workers(), new Search());

            assertThat(scored.score()).isLessThanOrEqualTo(1.05);
        }
        // Scripts often send the content type with every request.
        assertThat(lab.rest("GET", "snr/network", "").status()).isEqualTo(200);
        assertThat(lab.console("snr-network").text())
                .containsPattern("measured, \\d+ s ago +10000 +port speed, upper bound");
    }

    @Test
    void aPlacementsOwnLoadCountsAgainstOthersAndInItsDirectionOnly() throws IOException {
        lab.configure("links/" + key("a", "b").replace("/", "%2F") + "/snr", Map.of("bandwidthMbps", 20))
                .succeeded();
        String options = "--workers 2 --require a,b --weights delay=1 --routing direct --min-bandwidth 17";
        place(options);

        Pulse.during(
                lab.host("a"),
                lab.host("b"),
                1_000,
                () -> await("the load").untilAsserted(() -> {
                    assertThat(link(key("a", "b")).get("bandwidth_mbps").asDouble())
                            .isBetween(10.0, 15.0);
                    assertThat(link(key("b", "a")).get("bandwidth_mbps").asDouble())
                            .isEqualTo(20);
                    assertThat(lab.console("snr-place other --dry-run " + options)
                                    .text())
                            .contains("--min-bandwidth");
                    assertThat(lab.console("snr-place etl --dry-run --time-limit 5 " + options)
                                    .status())
                            .isZero();
                }));

        lab.rest("DELETE", "v1/network/configuration/links/" + key("a", "b").replace("/", "%2F") + "/snr", null)
                .succeeded();
    }

    @Test
    void aLinkThatFailsOpenlyOrSilentlyIsRoutedAround() {
        place("--workers 2 --require a,b");

        lab.link("a", "b", false);
        awaitRoute("a", "c", "b");
        assertReaches("a", "b");
        lab.link("a", "b", true);
        awaitRoute("a", "b");

        lab.loss("a", "b", 100);
        awaitRoute("a", "c", "b");
        assertReaches("a", "b");
        lab.loss("a", "b", 0);
        awaitRoute("a", "b");
        assertThat(lab.console("metrics SNR.placements.rerouting").text()).containsPattern("count = [1-9]");
    }

    @Test
    void aPlannedRerouteLosesNoPacket() throws IOException {
        place("--workers 2 --require a,d");
        awaitRoute("a", "b", "c", "d");

        Pulse pulse = Pulse.during(lab.host("a"), lab.host("d"), 64, () -> {
            lab.delay("b", "c", 40);
            awaitRoute("a", "c", "d");
            lab.delay("b", "c", 5);
            lab.delay("a", "c", 30);
            awaitRoute("a", "b", "c", "d");
            await("the old rules to go")
                    .until(() -> rules().stream()
                                    .filter(rule -> rule.contains("nw_src=10.0.0.1,"))
                                    .count()
                            == 4);
        });
        lab.delay("a", "c", 9);

        assertThat(pulse.sent).isGreaterThan(1_000);
        assertThat(pulse.lost).isZero();
        awaitMeasurements();
    }

    @Test
    void aLinkThatFlapsFiftyTimesMovesNoWorker() {
        JsonNode workers =
                place("--workers 2 --auto-rebalance 10 --hold-down 60").get("workers");

        for (int flap = 0; flap < 50; flap++) {
            lab.link("a", "b", false);
            if (flap % 10 == 0) {
                awaitRoute("a", "c", "b");
            }
            lab.link("a", "b", true);
        }

        awaitRoute("a", "b");
        assertThat(show().get("workers")).isEqualTo(workers);
        assertThat(show().get("history").findValuesAsText("event"))
                .contains("REROUTED")
                .doesNotContain("MOVED");
    }

    @Test
    void driftIsShownAndRebalanced() {
        place("--workers 2");

        lab.delay("a", "b", 12);
        lab.delay("b", "a", 12);
        await("advice")
                .untilAsserted(() -> assertThat(lab.console("snr-show etl").text())
                        .containsPattern("Drift: moving from a to c would gain 5\\d%"));
        JsonNode moved = lab.console("snr-rebalance etl --json").json();

        assertThat(PlacementJson.read(moved).workers()).containsExactlyInAnyOrder("b", "c");
        assertReaches("b", "c");
        lab.delay("a", "b", 2);
        lab.delay("b", "a", 2);
        awaitMeasurements();
    }

    @Test
    void lostRulesComeBack() {
        place("--workers 3");
        Set<String> before = rules();

        lab.onSwitch("a")
                .run(
                        "ovs-ofctl",
                        "-O",
                        "OpenFlow13",
                        "del-flows",
                        lab.onSwitch("a").name(),
                        "ip")
                .succeeded();
        lab.rest("DELETE", "v1/flows/application/org.snr", null).succeeded();
        await("the deleted rules").until(() -> rules().equals(before));
        lab.changeSwitch("b", "restart");

        await("the restarted switch's rules").ignoreExceptions().until(() -> rules().equals(before));
        awaitRoute("a", "b", "c");
        assertReaches("a", "c");
    }

    /** Late, because the host does not get its first port back. */
    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aHostThatMovesIsFollowed() {
        place("--workers 2 --require a,b");

        lab.move("b", "d");
        await("the new place")
                .until(() -> show().at("/hosts/b/location").asText().startsWith(lab.device("d")));
        assertReaches("a", "b");

        lab.move("b", "b");
        awaitRoute("a", "b");
        assertReaches("b", "a");
    }

    @Test
    void trafficOutlastsTheAppAndPlacementsOutlastAReinstall() throws IOException {
        JsonNode routes = place("--workers 3").findValues("path").get(0);

        Pulse pulse = Pulse.during(lab.host("a"), lab.host("c"), 64, () -> {
            lab.rest("DELETE", "v1/applications/org.snr/active", null).succeeded();
            await("the app to stop")
                    .until(() -> Files.readString(lab.logs().resolve("karaf.log"))
                            .contains("Placement etl stays: the rules of its 6 routes"));
            assertReaches("b", "c");
            lab.install();
            awaitMeasurements();
        });

        assertThat(pulse.lost).isZero();
        assertThat(show().get("state").asText()).isEqualTo("ACTIVE");
        assertThat(show().findValues("path")).contains(routes);
    }

    @Test
    void trafficOutlastsAKilledController() throws IOException {
        place("--workers 3");
        Set<String> before = rules();

        Pulse pulse = Pulse.during(lab.host("a"), lab.host("c"), 64, () -> {
            restartController();
            // ONOS marks a rule ADDED at a poll, the same one that would delete a rule which it does not know.
            await("a poll of every rule")
                    .until(() -> lab.get("v1/flows/application/org.snr")
                            .findValuesAsText("state")
                            .equals(Collections.nCopies(before.size(), "ADDED")));
        });

        assertThat(pulse.lost).isZero();
        assertThat(show().get("history").findValuesAsText("event")).doesNotContain("DEGRADED");
        awaitMeasurements();
        await("the same rules").until(() -> rules().equals(before));
    }

    private static void restartController() {
        lab.killController();
        lab.startController();
        lab.settle();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void randomFaultsAndKillsSettleOnExactlyTheWantedRules() {
        RandomFaults faults = new RandomFaults(lab, 5);
        for (int round = 0; round < 2; round++) {
            faults.strike(12);
            faults.mendWithARequestUnderWay(lab.nodes().get(round));
            restartController();
            await("exactly the wanted rules").untilAsserted(() -> Rules.assertExact(lab));
            awaitMeasurements();
        }
        assertThat(lab.get("snr/placements").get("placements")).isNotEmpty();
    }
}
