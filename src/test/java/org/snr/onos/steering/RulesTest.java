package org.snr.onos.steering;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onlab.packet.Ip4Address;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.HostId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.group.GroupServiceAdapter;
import org.snr.onos.Detours;
import org.snr.onos.Endpoint;

class RulesTest {
    private static final List<String> LINK = List.of("of:1/7-of:2/8");

    private final Rules rules = new Rules(new DefaultApplicationId(1, "org.snr"), 100);

    private static Endpoint host(int number, String vlan, String gateway) {
        return new Endpoint(
                HostId.hostId("00:00:00:00:00:0" + number + "/" + vlan),
                Ip4Address.valueOf("10.0." + number + ".1"),
                ConnectPoint.deviceConnectPoint("of:" + number + "/1"),
                gateway == null ? null : Ip4Address.valueOf(gateway),
                false,
                null);
    }

    private List<FlowRule> rules(Endpoint from, Endpoint to) {
        return rules.of(Path.along(from, LINK, Detours.NONE, to), new GroupServiceAdapter());
    }

    private static String actions(FlowRule rule) {
        return rule.treatment().allInstructions().toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "None | None | ''",
                "10 | 10 | ''",
                "10 | 20 | 'VLAN_ID:20, '",
                "10 | None | 'VLAN_POP, '",
                "None | 20 | 'VLAN_PUSH:vlan, VLAN_ID:20, '"
            })
    void theLastHopGivesTheReceiversTagAndAddress(String sent, String wanted, String tagging) {
        List<FlowRule> chain = rules(host(1, sent, null), host(2, wanted, null));

        assertThat(chain).hasSize(3);
        assertThat(actions(chain.get(1))).isEqualTo("[OUTPUT:7]");
        assertThat(actions(chain.get(2))).isEqualTo("[" + tagging + "ETH_DST:00:00:00:00:00:02, OUTPUT:1]");
    }

    @Test
    void arpIsAnsweredAboveOnosOwnRequestForIt() {
        FlowRule arp = rules(host(1, "None", null), host(2, "None", null)).get(0);

        assertThat(arp.priority()).isEqualTo(40_001);
        assertThat(actions(arp)).contains("ARP_SHA:00:00:00:00:00:02", "ARP_SPA:10.0.2.1", "OUTPUT:IN_PORT");
    }

    @Test
    void eachRuleHasItsOwnIdAndBelongsToTheApp() {
        List<FlowRule> chain = rules(host(1, "None", null), host(2, "None", null));

        assertThat(chain)
                .allMatch(rule -> rule.appId() == 1)
                .extracting(FlowRule::id)
                .doesNotHaveDuplicates();
    }

    @Test
    void betweenSubnetsNoArpIsTouched() {
        List<FlowRule> chain = rules(host(1, "None", "10.0.1.254"), host(2, "None", "10.0.2.254"));

        assertThat(chain).hasSize(2).allMatch(rule -> rule.priority() == 100);
        assertThat(actions(chain.get(1))).contains("ETH_SRC:" + Rules.ROUTER_MAC);
    }

    @Test
    void aRouteThatItsHostHasLeftDrops() {
        List<FlowRule> chain = rules(host(3, "None", null), host(2, "None", null));

        assertThat(chain).singleElement().extracting(RulesTest::actions).isEqualTo("[NOACTION]");
    }
}
