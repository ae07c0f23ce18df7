package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.store.StoredForm;

/** Sites that share a router's port and MAC address. */
class RoutersTest {
    private static final String ROUTER = "'mac': '" + Fabric.host(1).mac() + "', 'location': '" + Fabric.port(1, 1)
            + "', 'gateway': '192.0.2.254', 'answerGatewayArp': true";

    @AutoClose
    private final Controller onos = new Controller().withRing();

    @Test
    void eachIsKnownByItsAddressAndTheRouterHasItsGatewayAnswered() {
        onos.site(1, ROUTER + ", 'router': '192.0.2.1'");
        onos.site(5, ROUTER + ", 'router': '192.0.2.1'");

        NamedPlacement placement =
                onos.place("etl", "--workers 3 --require s1,s5,s2").placement();

        Map<String, Endpoint> hosts = placement.endpoints();
        for (String site : new String[] {"s1", "s5"}) {
            assertThat(onos.switches.trace(hosts.get(site), hosts.get("s2")).end)
                    .isEqualTo("delivered");
            assertThat(onos.switches.trace(hosts.get("s2"), hosts.get(site)).end)
                    .isEqualTo("delivered");
        }
        assertThat(onos.switches.rules())
                .map(rule -> rule.selector().criteria().toString())
                .filteredOn(match -> match.contains("ARP_TPA:192.0.2.254"))
                .singleElement()
                .asString()
                .contains("ARP_SPA:192.0.2.1");
        assertThat(StoredForm.read(StoredForm.write(placement)).endpoints()).isEqualTo(hosts);
    }

    @Test
    void oneMacAddressWithoutARouterIsTakenForAMistake() {
        assertThatThrownBy(() -> onos.site(5, ROUTER)).hasStackTraceContaining("give both its IPv4 address as router");
    }
}
