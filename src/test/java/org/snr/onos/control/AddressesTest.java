package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.port;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.onos.Change;
import org.snr.onos.Endpoint;

/** Hosts with no configured address, on a ring. Host 2 starts at 10.0.0.20. */
class AddressesTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    AddressesTest() {
        onos.set("probeIntervalMs", 20);
        for (int host = 1; host <= 4; host++) {
            onos.site(host, "'ip': null");
            have(host, "10.0.0." + 10 * host);
        }
    }

    /** The host now has these addresses, and has sent an ARP from the last. */
    private void have(int host, String... addresses) {
        onos.fabric.addresses.put(host, Set.of(addresses));
        onos.fabric.announce(host, port(host, 1), addresses[addresses.length - 1]);
    }

    private String address(String placement, String site) {
        return onos.app().get(placement).endpoints().get(site).ip().toString();
    }

    /** Waits for the next pass that follows the host's event. */
    private void awaitRepair() {
        onos.fabric.setCable(1, 2, false);
        await(() -> assertThat(onos.path("etl", "s1", "s2")).hasSize(4));
    }

    @Test
    void aRunningPlacementKeepsItsAddressWhenTheHostGainsALowerOne() {
        onos.place("etl", "--workers 2");

        have(2, "10.0.0.20", "10.0.0.2");
        awaitRepair();
        assertThat(address("etl", "s2")).isEqualTo("10.0.0.20");
        await(() -> assertThat(onos.fabric.questions).hasValueGreaterThan(10));

        assertThat(address("etl", "s2")).isEqualTo("10.0.0.20");
        assertThat(onos.place("more", "--workers 3")
                        .placement()
                        .endpoints()
                        .get("s2")
                        .ip())
                .hasToString("10.0.0.20");
    }

    @Test
    void aRenumberingIsFollowedUpAndDownAndBackAndShown() {
        onos.place("etl", "--workers 2");
        String last = "10.0.0.20";
        for (String next : List.of("10.0.0.200", "10.0.0.2", "10.0.0.20")) {
            have(2, next);

            await(() -> assertThat(address("etl", "s2")).isEqualTo(next));
            assertThat(onos.app().get("etl").history())
                    .extracting(Change::detail)
                    .contains("site s2 changed its address from " + last + " to " + next);
            onos.awaitExactRules();
            last = next;
        }
    }

    @Test
    void aHostThatWasOffKeepsItsAddressWhicheverItUsesFirst() {
        onos.place("etl", "--workers 2");
        have(2, "10.0.0.20", "10.0.0.2");
        onos.fabric.addresses.remove(2);
        // Another host with two addresses shows how many rounds have passed.
        have(3, "10.0.0.30", "10.0.0.3");
        await(() -> assertThat(onos.fabric.questions).hasValueGreaterThan(24));

        have(2, "10.0.0.20", "10.0.0.2");

        await(() -> assertThat(onos.fabric.questions).hasValueGreaterThan(60));
        assertThat(onos.app().get("etl").history()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"aaa, zzz", "zzz, aaa"})
    void aRetiredSitesAddressGoesToTheSiteThatTakesIt(String retired, String living) {
        onos.place(retired, "--workers 2 --require s1,s2");
        onos.place(living, "--workers 2 --require s3,s2");

        onos.retire(1);
        onos.site(3, "'ip': '10.0.0.10'");

        await(() -> assertThat(address(living, "s3")).isEqualTo("10.0.0.10"));
        await(() -> {
            Map<String, Endpoint> hosts = onos.app().get(living).endpoints();
            assertThat(onos.switches.trace(hosts.get("s3"), hosts.get("s2")).end)
                    .isEqualTo("delivered");
            assertThat(onos.switches.trace(hosts.get("s2"), hosts.get("s3")).end)
                    .isEqualTo("delivered");
        });
        await(() ->
                assertThat(onos.app().get(retired).reason()).isEqualTo("site s1 has lost its address 10.0.0.10 to s3"));
        assertThat(onos.app().get(living).state()).isEqualTo(ACTIVE);
        assertThat(onos.place("new", "--workers 2 --require s3,s4").placement().state())
                .isEqualTo(ACTIVE);
    }

    @Test
    void anAddressThatTwoHostsHaveUsedGoesToTheOneThatAnswers() {
        onos.place("old", "--workers 2 --require s1,s2");
        onos.place("new", "--workers 2 --require s3,s2");

        onos.fabric.addresses.remove(1);
        have(3, "10.0.0.10");

        await(() -> assertThat(address("new", "s3")).isEqualTo("10.0.0.10"));
        onos.awaitState("new", ACTIVE);
        onos.awaitState("old", DEGRADED);
    }
}
