package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lab itself, with no app: other tests are only as good as its links, faults and providers. */
@Tag("steering")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LabIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Lab lab;

    /** Joins a with b, b with c and c with d by ONOS's intents. They take the fewest hops, and do not pass ARP. */
    @BeforeAll
    void start() {
        lab = Lab.startBare("lab", SteeringScenario.SIX, "--management");
        for (String pair : List.of("ab", "bc", "cd")) {
            Host one = lab.host(pair.substring(0, 1));
            Host other = lab.host(pair.substring(1));
            one.learn(other);
            other.learn(one);
            lab.console("add-host-intent " + one.mac() + "/None " + other.mac() + "/None")
                    .succeeded();
        }
    }

    @BeforeEach
    void settle() {
        lab.settle();
        Lab.await("the intents")
                .until(() ->
                        lab.get("v1/intents").findValuesAsText("state").equals(Collections.nCopies(3, "INSTALLED")));
    }

    @AfterAll
    void stop() {
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    @Test
    void eachDirectionHasItsOwnDelay() {
        awaitRoundTrip("b", "c", 4 + 8);
        lab.delay("b", "c", 40);
        awaitRoundTrip("b", "c", 40 + 8);
        lab.delay("b", "c", 4);
    }

    @Test
    void aLinkCarriesItsBandwidthAndNoMore() {
        Host server = lab.host("d");
        server.spawn(lab.logs().resolve("iperf3.log"), "iperf3", "--server");
        Lab.await("a transfer at the link's 9.5 Mbit/s").atMost(PATIENCE).untilAsserted(() -> {
            JsonNode report = lab.host("c")
                    .run("iperf3", "--client", server.ip(), "--time", "2", "--json")
                    .json();
            assertThat(report.at("/end/sum_received/bits_per_second").asDouble())
                    .isBetween(8e6, 9.5e6);
        });
    }

    @Test
    void aLinkThatGoesDownVanishesAndIntentsGoRoundIt() {
        awaitRoundTrip("a", "b", 60);
        try {
            // One at a time: an intent may miss a second failure while it is being compiled for the first.
            lab.link("a", "c", false);
            Lab.await("the link to vanish")
                    .until(() -> lab.get("v1/links").get("links").size()
                            == lab.links().size() - 2);
            lab.link("a", "b", false);

            awaitRoundTrip("a", "b", 10);
        } finally {
            lab.link("a", "b", true);
            lab.link("a", "c", true);
        }
    }

    @Test
    void aSilentDirectionGoesStaleWithItsPortsUp() {
        lab.loss("d", "e", 100);

        Lab.await("the link to go stale")
                .until(() ->
                        lab.get("v1/links").get("links").size() == lab.links().size() - 1);
        assertThat(lab.get("v1/links?direction=EGRESS&device=" + lab.device("d"))
                        .findValuesAsText("device"))
                .doesNotContain(lab.device("e"));
        lab.loss("d", "e", 0);
    }

    @Test
    void aRestartedSwitchGetsItsRulesBack() {
        int rules = lab.flows("d").size();
        lab.changeSwitch("d", "stop");
        Lab.await("ONOS to miss the switch")
                .until(() -> !lab.get("v1/devices/" + lab.device("d"))
                        .get("available")
                        .asBoolean());
        assertThat(lab.host("c").reaches(lab.host("d"), Duration.ofSeconds(1))).isFalse();

        lab.changeSwitch("d", "start");

        settle();
        Lab.await("the rules").until(() -> lab.flows("d").size() == rules);
    }

    @Test
    void groupsReachTheSwitchAndAreConfirmed() {
        String groups = "v1/groups/" + lab.device("x");
        String bucket =
                "{\"type\": \"FAILOVER\", \"watchPort\": \"3\", \"watchGroup\": \"-1\", \"treatment\": {\"instructions\": [{\"type\": \"OUTPUT\", \"port\": \"3\"}]}}";

        lab.rest(
                        "POST",
                        groups,
                        "{\"type\": \"FAILOVER\", \"groupId\": 7, \"appCookie\": \"0x01\", \"buckets\": [" + bucket
                                + "]}")
                .succeeded();

        Lab.await("the group")
                .until(() -> lab.get(groups).at("/groups/0/state").asText().equals("ADDED"));
        Shell x = lab.onSwitch("x");
        assertThat(x.run("ovs-ofctl", "-O", "OpenFlow13", "dump-groups", x.name())
                        .out())
                .contains("type=ff");
    }

    @Test
    void theManagementNetworkJoinsTheControllerToEachHostAndNoHostToAnother() {
        Host e = lab.host("e");

        lab.besideController().run("ping", "-c", "1", "-w", "30", e.ip()).succeeded();
        e.run("ping", "-c", "1", "-w", "30", "controller").succeeded();
        assertThat(lab.host("a")
                        .run("ping", "-c", "1", "-w", "1", e.managementIp())
                        .status())
                .isNotZero();
    }

    /** The second lab runs inside the first, whose list of processes nothing else on the machine disturbs. */
    @ParameterizedTest
    @CsvSource({"Ctrl-C, kill -INT -$1", "killed, kill -KILL $(pgrep -P $1)", "orphaned, kill -KILL $1"})
    void aLabLeavesNothingBehind(String ending, String command) {
        Shell outside = lab.besideController();
        String survey =
                "pgrep -l 'lab|java|ovs|wirefilter|bash'; ip -br link; cat /proc/mounts /etc/hosts; ls /run /run/snr-lab";
        String before = outside.run("sh", "-c", survey).out();
        int parent = outside.spawn(
                lab.logs().resolve(ending + ".log"), "sh", "-c", "mininet/lab " + SteeringScenario.SIX + "; exit");
        Lab.await("its switches")
                .until(() -> outside.run("pgrep", "-c", "ovs-vswitchd").text().equals("12"));

        outside.run("sh", "-c", command, "sh", Integer.toString(parent)).succeeded();

        Lab.await("its end")
                .atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(outside.run("sh", "-c", survey).out()).isEqualTo(before));
    }

    @Test
    void aBadRequestIsAnsweredWithItsCause() {
        assertThatThrownBy(() -> lab.link("a", "d", false)).hasMessageContaining("no link joins a and d");
        assertThatThrownBy(() -> lab.loss("a", "b", 101)).hasMessageContaining("between 0 and 100");
        assertThatThrownBy(() -> lab.move("x", "a")).hasMessageContaining("x is not a site");
    }

    private void awaitRoundTrip(String from, String to, double ms) {
        Lab.await("a round trip of " + ms + " ms")
                .atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Traffic.roundTripMs(lab.host(from), lab.host(to)))
                        .isBetween(ms - 2, ms + 5));
    }
}
