package org.snr.lab.healing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.lab.Lab.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.lab.Outcome;
import org.snr.lab.Release;
import org.snr.lab.Traffic;

/** Real packets judge what a placement says of itself. The lab starts on the released app, with no address configured. */
@Tag("healing")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TrueStatesIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration BRIEFLY = Duration.ofSeconds(1);
    private static final String SITES = "apps/org.snr/sites";

    private static Lab lab;
    private static JsonNode sites;
    private static boolean upgraded;

    @BeforeAll
    static void start() {
        lab = Lab.startBare(
                "true-states",
                Path.of("src/test/resources/lab/regions.json"),
                "--app",
                Release.oar().toString());
        sites = lab.get("v1/network/configuration/" + SITES);
        sites.forEach(site -> ((ObjectNode) site).remove("ip"));
        lab.configure(SITES, sites).succeeded();
        lab.configure("apps/org.snr/settings", Map.of("probeIntervalMs", 250, "drainMs", 500))
                .succeeded();
    }

    @AfterAll
    static void stop() {
        lab.close();
    }

    /** For a test that is run without the first one. */
    @BeforeEach
    void upgradeUnlessThatIsTheTest(TestInfo test) {
        if (!upgraded && !test.getDisplayName().startsWith("anUpgrade")) {
            lab.install();
            lab.settle();
        }
        upgraded = true;
    }

    @AfterEach
    void removePlacements() {
        lab.get("snr/placements")
                .get("placements")
                .forEach(placement -> lab.console(
                                "snr-remove " + placement.get("name").asText())
                        .succeeded());
        lab.settle();
    }

    private static JsonNode place(String name, String options) {
        return lab.console("snr-place " + name + " --json --workers 2 " + options)
                .json();
    }

    private static JsonNode show(String name) {
        return lab.get("snr/placements/" + name);
    }

    private static void awaitState(String name, String state) {
        await(name + " " + state)
                .atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(show(name).get("state").asText()).isEqualTo(state));
    }

    private static void assertReaches(String from, String to) {
        assertThat(lab.host(from).reaches(lab.host(to), PATIENCE))
                .as("%s reaches %s", from, to)
                .isTrue();
    }

    /** Has another app drop one host's packets to another, at the ACL app's priority. Returns the rule's path. */
    private static String deny(String node, String from, String to) {
        String rule = "{'flows': [{'deviceId': '" + lab.device(node)
                + "', 'priority': 30000, 'isPermanent': true, 'treatment': {},"
                + " 'selector': {'criteria': [{'type': 'ETH_TYPE', 'ethType': '0x0800'},"
                + " {'type': 'IPV4_SRC', 'ip': '" + lab.host(from).ip() + "/32'}, {'type': 'IPV4_DST', 'ip': '"
                + lab.host(to).ip() + "/32'}]}}]}";
        String id = lab.rest("POST", "v1/flows?appId=org.example.acl", rule.replace('\'', '"'))
                .json()
                .at("/flows/0/flowId")
                .asText();
        await("the deny").until(() -> lab.flows(node).stream().anyMatch(flow -> flow.contains("priority=30000")));
        return "v1/flows/" + lab.device(node) + "/" + id;
    }

    @Test
    @Order(1)
    void anUpgradeLosesNoPacketAndThenADenyWins() throws IOException {
        place("etl", "--require a,e --within region=eu");
        assertThat(lab.flows("a")).anyMatch(rule -> rule.contains("priority=50000"));

        Pulse pulse = Pulse.during(lab.host("a"), lab.host("e"), 64, () -> {
            lab.install();
            await("the old rules to go")
                    .atMost(PATIENCE)
                    .until(() -> lab.nodes().stream()
                            .flatMap(node -> lab.flows(node).stream())
                            .noneMatch(rule -> rule.contains("priority=50000")));
        });

        assertThat(pulse.lost).isZero();
        assertThat(show("etl").get("history").findValuesAsText("event")).containsExactly("PLACED");
        String deny = deny("a", "a", "e");
        assertThat(lab.host("a").reaches(lab.host("e"), BRIEFLY)).isFalse();
        awaitState("etl", "DEGRADED");
        assertThat(show("etl").get("reason").asText()).startsWith("the switch of a has a rule of org.example.acl");
        lab.rest("DELETE", deny, null).succeeded();
        awaitState("etl", "ACTIVE");
        assertReaches("a", "e");
    }

    @Test
    void aSiteWhoseSwitchHasStoppedIsLeftAndCanStillBeNamed() {
        place("moved", "--require a --weights delay=1 --exclude Umbrella");
        place("changed", "--require a --weights delay=1 --exclude Umbrella");
        lab.changeSwitch("b", "stop");
        try {
            awaitState("moved", "DEGRADED");

            assertThat(lab.console("snr-rebalance moved --json").json().get("workers"))
                    .hasToString("[\"a\",\"e\"]");
            assertThat(lab.console(
                                    "snr-place changed --workers 2 --require a --weights delay=1 --exclude Umbrella,Birch")
                            .succeeded()
                            .text())
                    .contains("changed is ACTIVE", "This replaces changed on a, b. It drops --exclude Umbrella.");
            assertReaches("a", "e");
        } finally {
            lab.changeSwitch("b", "start");
        }
    }

    @Test
    void aSharedPairIsRepairedWithinBothRequests() {
        place("cheap", "--require a,b --within region=eu --weights cost=1");
        place("fast", "--require a,b --max-delay 25 --weights delay=1");
        lab.link("a", "b", false);
        try {
            assertReaches("a", "b");
            await("the third route")
                    .atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(new Traffic(lab, show("fast")).path("a", "b"))
                            .containsExactly("a", "d", "b"));
            awaitState("cheap", "ACTIVE");
        } finally {
            lab.link("a", "b", true);
        }
    }

    private static void ip(Host host, String change, String address) {
        host.run("ip", "address", change, address + "/16", "dev", host.name() + "-eth0")
                .succeeded();
    }

    private static boolean reaches(Host from, String address) {
        return from.run("ping", "-n", "-c", "1", "-W", "1", address).status() == 0;
    }

    /** Puts one address in place of another, and has the host go on calling a peer until that answers. */
    private static void renumber(Host host, String from, String to, Host peer) {
        ip(host, "del", from);
        ip(host, "add", to);
        await(host + " at " + to).atMost(PATIENCE).until(() -> reaches(host, peer.ip()) && reaches(peer, to));
    }

    @Test
    void aSecondAddressMovesNothingAndARenumberingIsFollowed() {
        place("etl", "--require a,f");
        Host f = lab.host("f");
        ip(f, "add", "10.0.0.0");
        f.run("arping", "-c", "1", "-w", "1", "-s", "10.0.0.0", "-I", f.name() + "-eth0", "10.0.200.200");
        await("ONOS to learn it").until(() -> lab.get("v1/hosts").toString().contains("\"10.0.0.0\""));

        assertThat(lab.host("a").ping(f, 20, Duration.ofMillis(100))).hasSize(20);

        ip(f, "del", "10.0.0.0");
        renumber(f, f.ip(), "10.0.9.6", lab.host("a"));
        renumber(f, "10.0.9.6", f.ip(), lab.host("a"));
        await("the events")
                .untilAsserted(() -> assertThat(lab.console("snr-show etl").text())
                        .contains(
                                "site f changed its address from " + f.ip() + " to 10.0.9.6",
                                "from 10.0.9.6 to " + f.ip()));
    }

    @Test
    void aRetiredSitesAddressServesTheSiteThatTakesIt() {
        Host c = lab.host("c");
        Host d = lab.host("d");
        place("aaa", "--require a,c");
        place("zzz", "--require a,d");
        ip(c, "del", c.ip());
        lab.configure(SITES, ((ObjectNode) sites.deepCopy()).without("c")).succeeded();
        try {
            renumber(d, d.ip(), c.ip(), lab.host("a"));

            awaitState("zzz", "ACTIVE");
            assertThat(show("aaa").get("reason").asText()).isEqualTo("site c has lost its address " + c.ip() + " to d");
        } finally {
            renumber(d, c.ip(), d.ip(), lab.host("a"));
            ip(c, "add", c.ip());
            lab.configure(SITES, sites).succeeded();
        }
    }

    @Test
    void aRequestOverRestCanExpectWhatItReplaces() {
        String path = "snr/placements/etl";
        String two = "{\"workers\": 2}";
        Outcome made = lab.rest("PUT", path, two, "If-None-Match", "*");
        assertThat(made.status()).isEqualTo(201);
        String tag = made.header("ETag");
        assertThat(lab.rest("GET", path, null).header("ETag"))
                .isEqualTo(tag)
                .isEqualTo(made.json().get("revision").toString());
        assertThat(lab.rest("POST", "snr/placements", "{\"name\": \"etl\", \"workers\": 4}", "If-None-Match", "*")
                        .status())
                .isEqualTo(412);

        assertThat(lab.rest("PUT", path, "{\"workers\": 3}", "If-Match", tag).status())
                .isEqualTo(200);

        assertThat(List.of(
                        lab.rest("PUT", path, two, "If-Match", tag),
                        lab.rest("POST", path + "/rebalance", "{}", "If-Match", tag),
                        lab.rest("DELETE", path, null, "if-match", tag),
                        lab.rest("PUT", path + "2", two, "If-Match", "*")))
                .extracting(Outcome::status)
                .containsOnly(412);
        assertThat(lab.rest("PUT", path, two, "If-Match", "no quotes").status()).isEqualTo(400);
        assertThat(show("etl").get("workers")).hasSize(3);
    }

    @Test
    void aDryRunOnAnExternalClusterMeetsTheLimitsBeforeAnythingIsAskedOrSearched() {
        // Nothing listens there, so asking the master would give another error.
        lab.configure("apps/org.snr/clusters", Map.of("far", Map.of("kind", "flink", "url", "http://127.0.0.1:9/")))
                .succeeded();

        assertThat(lab.console("snr-place etl --dry-run --workers 2 --cluster far --time-limit 600")
                        .text())
                .contains("more than the controller's limit");
    }

    /** Last, because the host does not get its first port back. */
    @Test
    @Order(Integer.MAX_VALUE)
    void noConfinedPacketLeavesItsRegionThoughAnotherAppForwards() {
        lab.forwarding(true);
        place("etl", "--require a,e --within region=eu");
        // This rule counts what arrives abroad.
        deny("u", "a", "e");
        Host a = lab.host("a");
        a.learn(lab.host("e"));
        int pinging = a.spawn(
                lab.logs().resolve("ping.log"),
                "ping",
                "-q",
                "-n",
                "-i",
                "0.002",
                lab.host("e").ip());
        try {
            lab.onSwitch("a")
                    .run(
                            "ovs-ofctl",
                            "-O",
                            "OpenFlow13",
                            "del-flows",
                            lab.onSwitch("a").name(),
                            "ip,in_port=1")
                    .succeeded();
            assertReaches("a", "e");
            lab.changeSwitch("a", "restart");
            assertReaches("a", "e");
            lab.move("a", "d");
            assertReaches("a", "e");
            lab.move("a", "a");
            assertReaches("a", "e");

        } finally {
            lab.besideController().run("kill", String.valueOf(pinging));
        }

        assertThat(lab.flows("u"))
                .filteredOn(rule -> rule.contains("priority=30000"))
                .singleElement()
                .asString()
                .contains("n_packets=0,");
        assertThat(lab.configure("apps/org.snr/settings", Map.of("priority", 5)).text())
                .contains("priority 5 cannot work");
    }
}
