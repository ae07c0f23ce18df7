package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sites in one subnet, and what the app promises whatever the addresses are. */
class SteeringIT extends SteeringScenario {
    private static final Duration BRIEFLY = Duration.ofSeconds(1);
    private static final String SETTINGS = "apps/org.snr/settings";
    /** These tests expect certain sites and rules. Delays measured on a busy machine, and detours that follow later, would change those. */
    private static final Map<String, Object> FIXED = Map.of("maxProbesPerSecond", 0, "failover", false);

    private static final String SITES = "apps/org.snr/sites";
    private static final String REQUEST_BODY = "{\"name\": \"etl\", \"workers\": 3, \"weights\": {\"delay\": 1}}";

    @Override
    Lab startLab() {
        Lab started = Lab.start("steering", SIX);
        started.configure(SETTINGS, FIXED).succeeded();
        return started;
    }

    @Test
    void theControllerChoosesAsTheCommandLineDoes() {
        JsonNode online = place("etl", BEST_THREE);
        JsonNode offline = lab.besideController()
                .run("sh", "-c", "java -jar target/snr-*-cli.jar place " + SIX + " --json " + BEST_THREE)
                .json();

        assertThat(online.get("workers")).extracting(JsonNode::asText).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(new Traffic(lab, online).path("a", "c")).containsExactly("a", "x", "b", "c");
        Lab.await("the figures, once an earlier test's load has passed").untilAsserted(() -> {
            JsonNode now = lab.get("snr/placements/etl");
            for (String figure :
                    List.of("master", "meanDelayMs", "maxDelayMs", "minBandwidthMbps", "totalCostPerGb", "score")) {
                assertThat(now.get(figure)).as(figure).isEqualTo(offline.get(figure));
            }
        });
    }

    @Test
    void withNoClusterNamedItSaysThatNoMasterWasNotified() {
        assertThat(lab.console("snr-place " + BEST_THREE).succeeded().text())
                .containsIgnoringCase("no master was notified");
    }

    @Test
    void otherSitesStayCutOff() {
        place("etl", BEST_THREE);

        assertThat(lab.host("a").reaches(lab.host("d"), BRIEFLY)).isFalse();
        assertThat(lab.host("d").reaches(lab.host("c"), BRIEFLY)).isFalse();
    }

    @Test
    void itsRulesWinOverReactiveForwardingWhichKeepsTheOtherTraffic() {
        Host a = lab.host("a");
        lab.forwarding(true);
        try {
            assertThat(a.reaches(lab.host("b"), Duration.ofSeconds(30))).isTrue();
            assertThat(Traffic.roundTripMs(a, lab.host("b")))
                    .as("over the direct link")
                    .isGreaterThan(58);

            Traffic traffic = new Traffic(lab, place("etl", BEST_THREE));

            traffic.assertRoundTripsAsPredicted();
            traffic.assertOnChosenLinksOnly();
            assertThat(a.reaches(lab.host("e"), Duration.ofSeconds(30))).isTrue();
            assertThat(lab.host("d").reaches(lab.host("e"), Duration.ofSeconds(30)))
                    .isTrue();
        } finally {
            lab.forwarding(false);
        }
    }

    @Test
    void aSwitchThatRefusesARuleIsNamedAndEverythingIsRolledBack() {
        Shell x = lab.onSwitch("x");
        String limit = "flow_limit=" + (lab.flows("x").size() + 1);
        x.run(
                        "ovs-vsctl",
                        "--id=@table",
                        "create",
                        "Flow_Table",
                        limit,
                        "overflow_policy=refuse",
                        "--",
                        "set",
                        "Bridge",
                        x.name(),
                        "flow_tables=0=@table")
                .succeeded();
        try {
            assertRefused(lab.console("snr-place full --cluster " + Listener.CLUSTER + " " + BEST_THREE), "switch x ");
            awaitRules(idleRules);
        } finally {
            x.run("ovs-vsctl", "clear", "Bridge", x.name(), "flow_tables").succeeded();
        }
        assertNothingPlaced();
        assertThat(listener.notices("full")).isEmpty();
        new Traffic(lab, place("full", BEST_THREE)).assertReachable();
    }

    @Test
    void aSwitchThatDoesNotAnswerIsNamedAndEverythingIsRolledBack() {
        lab.configure(SETTINGS, Map.of("maxProbesPerSecond", 0, "failover", false, "confirmTimeoutMs", 2000))
                .succeeded();
        lab.changeSwitch("x", "pause");
        try {
            assertRefused(lab.console("snr-place silent " + BEST_THREE), "switch x ");
        } finally {
            lab.changeSwitch("x", "resume");
            lab.configure(SETTINGS, FIXED).succeeded();
            lab.settle();
        }
        awaitRules(idleRules);
        assertNothingPlaced();
    }

    @Test
    void aSharedPairKeepsItsRulesUntilItsLastPlacementGoes() {
        Traffic pair = new Traffic(lab, place("pair", "--workers 2 --weights delay=1 --require a,b"));
        Set<String> ofPair = rules();
        Traffic three = new Traffic(lab, place("three", BEST_THREE));
        Set<String> ofBoth = rules();

        lab.console("snr-remove pair").succeeded();
        three.assertReachable();
        assertThat(rules()).isEqualTo(ofBoth);

        place("pair", "--workers 2 --weights delay=1 --require a,b");
        lab.console("snr-remove three").succeeded();
        awaitRules(ofPair);
        pair.assertReachable();
        assertThat(lab.host("a").reaches(lab.host("c"), BRIEFLY)).isFalse();
    }

    @Test
    void aRequestThatNeedsAnotherRouteForASharedPairIsRefused() {
        place("fast", "--workers 2 --weights delay=1 --require b,c");
        Set<String> before = rules();

        // The pair's route is the direct link of 50 Mbit/s, and the way round has 100 less its load.
        assertRefused(lab.console("snr-place wide --workers 2 --require b,c --min-bandwidth 80"), "fast");
        assertThat(rules()).isEqualTo(before);
    }

    @Test
    void theSameRequestAgainChangesNothing() {
        String options = BEST_THREE + " --cluster " + Listener.CLUSTER;
        JsonNode first = place("twice", options);
        Set<String> before = rules();
        Lab.await("the rules to age, and the master to be told")
                .until(() ->
                        youngestRuleSeconds() > 1 && !listener.notices("twice").isEmpty());
        double age = youngestRuleSeconds();

        JsonNode second = place("twice", options);

        assertThat(second.get("changed").asBoolean()).isFalse();
        assertThat(linksOf(second)).isEqualTo(linksOf(first));
        assertThat(rules()).isEqualTo(before);
        assertThat(youngestRuleSeconds()).as("no rule was written again").isGreaterThan(age);
        assertThat(listener.notices("twice")).hasSize(1);
    }

    @Test
    void restPlacesShowsAndRemovesLikeTheConsole() {
        JsonNode placed = lab.rest("POST", "snr/placements", REQUEST_BODY).json();

        assertThat(placed.get("state").asText()).isEqualTo("ACTIVE");
        new Traffic(lab, placed).assertReachable();
        assertThat(linksOf(lab.get("snr/placements/etl")))
                .isEqualTo(linksOf(placed))
                .isEqualTo(linksOf(lab.console("snr-show etl --json").json()));
        assertThat(lab.console("snr-list").text()).contains("etl", "ACTIVE");

        lab.rest("DELETE", "snr/placements/etl", null).succeeded();
        awaitRules(idleRules);
        assertThat(lab.rest("GET", "snr/placements/etl", null).status()).isEqualTo(404);
    }

    @Test
    void restNeedsALoginAndChangesNeedAnAdministrator() {
        String guest = "guest:" + lab.password();
        for (String login : Arrays.asList(null, "onos:wrong")) {
            assertThat(lab.restAs(login, "GET", "snr/network", null).status()).isEqualTo(401);
            assertThat(lab.restAs(login, "POST", "snr/placements", REQUEST_BODY).status())
                    .isEqualTo(401);
        }
        assertThat(lab.restAs(guest, "GET", "snr/placements", null).status()).isEqualTo(200);
        assertThat(lab.restAs(guest, "POST", "snr/placements", REQUEST_BODY).status())
                .isEqualTo(403);
        assertNothingPlaced();

        place("etl", BEST_THREE);
        assertThat(lab.restAs(guest, "DELETE", "snr/placements/etl", null).status())
                .isEqualTo(403);
        assertThat(lab.get("snr/placements/etl").get("state").asText()).isEqualTo("ACTIVE");
    }

    @Test
    void theNetworkShowsEachDirectionsValues() {
        Map<String, JsonNode> links = new HashMap<>();
        lab.get("snr/network")
                .get("links")
                .forEach(link -> links.put(
                        link.get("source").asText() + link.get("target").asText(), link));

        assertThat(links).hasSize(lab.links().size());
        assertThat(links.get("bc").get("delay_ms").asDouble()).isEqualTo(4);
        assertThat(links.get("cb").get("delay_ms").asDouble()).isEqualTo(8);
        assertThat(links.get("de").get("cost_per_gb").asDouble()).isEqualTo(0.1);
        assertThat(lab.console("snr-network").succeeded().text()).contains("onos link", "snr config");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "snr-place --workers 6                                 | 5",
                "snr-place --workers 0                                 | workers",
                "snr-place --workers many                              | many",
                "snr-place --workers 3 --weights delay=-1,cost=2       | -1",
                "snr-place --workers 3 --weights delay=0,cost=0        | weight",
                "snr-place --workers 3 --require atlantis              | atlantis",
                "snr-place --workers 3 --strategy lucky                | lucky",
                "snr-place --workers 3 --cluster nowhere               | nowhere",
                "snr-show missing                                      | missing",
                "snr-remove missing                                    | missing"
            })
    void aBadCommandGetsOneLineAndChangesNothing(String command, String cause) {
        assertRefused(lab.console(command), cause);
        assertNothingPlaced();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"workers\": 6}                              | 422 | 5",
                "{\"workers\": 3, \"weights\": {\"delay\": -1}} | 400 | -1",
                "{\"workers\": 3, \"colour\": \"red\"}          | 400 | colour",
                "{\"workers\":                                 | 400 | line"
            })
    void aBadBodyGetsOneLineAndChangesNothing(String body, int status, String cause) {
        Outcome answer = lab.rest("POST", "snr/placements", body);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(Session.parse(answer.out()).get("message").asText())
                .contains(cause)
                .doesNotContain("Exception");
        assertNothingPlaced();
    }

    @Test
    void moreWorkersThanAreConnectedAreRefused() {
        lab.link("d", "e", false);
        lab.link("a", "e", false);
        try {
            Lab.await("the app to lose the links")
                    .until(() -> lab.get("snr/network").get("links").size()
                            == lab.links().size() - 4);
            assertRefused(lab.console("snr-place --workers 5"), "5", "4");
            assertNothingPlaced();
        } finally {
            lab.link("d", "e", true);
            lab.link("a", "e", true);
            lab.settle();
        }
    }

    @Test
    void aHostWithoutAnIpv4AddressIsRefused() {
        JsonNode sites = lab.get("v1/network/configuration/" + SITES);
        ObjectNode more = sites.deepCopy();
        more.putObject("mute").put("mac", "02:00:00:00:99:99").put("location", lab.device("e") + "/1");
        lab.configure(SITES, more).succeeded();
        try {
            Lab.await("the refusal")
                    .untilAsserted(
                            () -> assertRefused(lab.console("snr-place --workers 2 --require mute"), "mute", "IPv4"));
            assertNothingPlaced();
        } finally {
            lab.configure(SITES, sites).succeeded();
        }
    }

    @Test
    void invalidConfigurationIsRefusedAndTheOldOneStays() {
        String link = "links/" + lab.links().get(0).get("key").asText().replace("/", "%2F") + "/snr";
        JsonNode before = lab.get("v1/network/configuration");

        Outcome price = lab.configure(link, Map.of("costPerGb", -1));
        Outcome address = lab.configure(SITES, Map.of("a", Map.of("mac", "not a MAC")));

        assertThat(List.of(price.status(), address.status())).containsOnly(400);
        assertThat(price.text()).contains("costPerGb").doesNotContain("Exception");
        assertThat(address.text()).contains("not a MAC").doesNotContain("Exception");
        assertThat(lab.get("v1/network/configuration")).isEqualTo(before);
    }

    /** The routes without their figures, of which the bandwidth follows the measured load. */
    private static List<JsonNode> linksOf(JsonNode placement) {
        return placement.get("routes").findValues("links");
    }

    private void assertNothingPlaced() {
        assertThat(lab.get("snr/placements").get("placements")).isEmpty();
        assertThat(rules()).isEqualTo(idleRules);
    }

    private double youngestRuleSeconds() {
        return lab.nodes().stream()
                .flatMap(node -> lab.flows(node).stream())
                .mapToDouble(rule -> Double.parseDouble(rule.replaceAll(".*duration=([0-9.]+)s.*", "$1")))
                .min()
                .orElseThrow();
    }
}
