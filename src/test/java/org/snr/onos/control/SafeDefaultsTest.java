package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.ip;
import static org.snr.onos.control.Fabric.port;
import static org.snr.onos.control.Fabric.towards;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.config.NetworkConfigService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.topology.impl.TopologyManager;
import org.snr.json.Json;
import org.snr.onos.Change;
import org.snr.onos.Endpoint;

/** On a ring whose fourth site is abroad, beside other apps and other users. */
class SafeDefaultsTest {
    private static final String CONFINED = "--workers 2 --require s1,s3 --within region=eu";

    @AutoClose
    private final Controller onos = new Controller().withRing();

    SafeDefaultsTest() {
        for (int site = 1; site <= 3; site++) {
            onos.site(site, "'labels': {'region': 'eu'}");
        }
    }

    private Switches.Trace trace(ConnectPoint entry) {
        Map<String, Endpoint> hosts = onos.app().get("etl").endpoints();
        return onos.switches.trace(hosts.get("s1"), hosts.get("s3"), entry);
    }

    @Test
    void aConfinedPacketWhoseRuleIsGoneIsDropped() {
        onos.forward(1, 1, 3, 4);
        onos.place("etl", CONFINED);
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> ends.add(trace(port(1, 1)).end);

        onos.onos
                .get(FlowRuleService.class)
                .removeFlowRules(trace(port(1, 1)).rules.get(0));

        await(() -> assertThat(ends).containsExactlyInAnyOrder("dropped", "delivered"));
    }

    @Test
    void aConfinedPacketOffItsRouteIsDroppedAtEveryBorderAndOneThatAppearsLater() {
        onos.fabric.connect(5);
        onos.fabric.lay(2, 5);
        onos.site(5, "'labels': {'region': 'eu'}");
        onos.awaitLinks();
        onos.place("etl", CONFINED);
        assertThat(List.of(trace(port(1, 2)).end, trace(port(2, 2)).end, trace(port(3, 2)).end))
                .containsOnly("dropped");
        assertThat(trace(port(5, 2)).end).isEqualTo("no rule");

        onos.fabric.lay(5, 4);
        await(() -> assertThat(trace(port(5, 2)).end).isEqualTo("dropped"));

        onos.fabric.disconnect(5);
        onos.switches.wipe(device(5));
        onos.fabric.connect(5);
        await(() -> assertThat(trace(port(5, 2)).end).isEqualTo("dropped"));
        assertThat(onos.app().get("etl").history()).hasSize(1);
        onos.app().remove("etl", false);
        await(() -> assertThat(onos.switches.rules()).isEmpty());
    }

    @Test
    void aConfinedPacketThatReachesTheControllerIsKeptFromOtherApps() {
        onos.place("etl", CONFINED);

        assertThat(onos.fabric.punt(port(4, 2), packet(1, 3))).isTrue();
        assertThat(onos.fabric.punt(port(4, 2), packet(1, 2))).isFalse();
    }

    private static byte[] packet(int from, int to) {
        return new Ethernet()
                .setSourceMACAddress(Fabric.host(from).mac())
                .setDestinationMACAddress(Fabric.host(to).mac())
                .setEtherType(Ethernet.TYPE_IPV4)
                .setPayload(new IPv4().setSourceAddress(ip(from)).setDestinationAddress(ip(to)))
                .serialize();
    }

    @Test
    void aBrokenRouteThatComesToLieOutsideItsRegionIsBlockedToo() {
        onos.place("etl", CONFINED);
        onos.fabric.disconnect(3);
        onos.awaitState("etl", DEGRADED);

        onos.site(2, "'labels': {'region': 'us'}");

        await(() -> assertThat(trace(port(1, 1)).links).isEmpty());
    }

    @Test
    void adviceThatIsOlderThanABlockNeverLiftsIt() {
        onos.withRealTimes().site(4, "'labels': {'region': 'eu'}");
        onos.place("etl", CONFINED + " --weights delay=1");
        onos.clock.skip(Duration.ofMinutes(1));
        onos.set("rerouteHoldDownMs", 86_400_000);
        onos.delay(2, 3, 90);
        onos.place("witness", "--workers 2 --weights delay=1 --require s3,s4");
        // Meanwhile a search advises the way by s4, which the hold-down keeps waiting.
        for (int review = 0; review < 5; review++) {
            awaitReview(review);
        }
        for (int site : List.of(4, 2)) {
            onos.site(site, "'labels': {'region': 'us'}");
        }
        await(() -> assertThat(trace(port(1, 1)).end).isEqualTo("dropped"));
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> ends.add(trace(port(1, 1)).end);

        for (int review = 5; review < 10; review++) {
            awaitReview(review);
        }

        assertThat(ends).doesNotContain("delivered");
    }

    /** Only a review brings a working route's figures up to date. */
    private void awaitReview(int number) {
        onos.delay(3, 4, 10 + number);
        onos.awaitSkipping(() ->
                assertThat(onos.app().get("witness").placement().meanDelayMs()).isEqualTo(10 + number));
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 45_000})
    void aNewPriorityLosesNoConfinedPacket(int priority) {
        onos.place("etl", CONFINED);
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> ends.add(trace(port(1, 1)).end);

        onos.set("priority", priority);

        await(() -> assertThat(onos.switches.rules())
                .allMatch(rule ->
                        rule.priority() == priority || rule.priority() == priority - 1 || rule.priority() == 40_001));
        assertThat(ends).containsExactly("delivered");
    }

    @Test
    void aPriorityThatCannotWorkIsRefused() {
        assertThatThrownBy(() -> onos.set("priority", 5)).hasMessageContaining("priority 5 cannot work");
    }

    @Test
    void suchAPriorityThatWasStoredGivesWayAndTheOtherSettingsStay() {
        onos.stopNode();
        onos.onos
                .get(NetworkConfigService.class)
                .applyConfig("apps", Controller.APP, "settings", Json.parse("{\"priority\": 5, \"maxPlacements\": 1}"));
        onos.startNode();

        await(() -> assertThat(onos.app().network().sites()).hasSize(4));
        onos.place("etl", CONFINED);
        assertThat(trace(port(1, 1)).rules).isNotEmpty().allMatch(rule -> rule.priority() == 10_000);
        assertThatThrownBy(() -> onos.place("more", "--workers 2")).hasMessageContaining("maxPlacements");
    }

    @Test
    void anOperatorsDenyWinsAndThePlacementSaysSo() {
        onos.place("etl", "--workers 2 --require s1,s3");

        FlowRule deny = onos.deny(2, ip(1), ip(3));

        assertThat(trace(port(1, 1)).end).isEqualTo("dropped");
        String cause =
                "the switch of s2 has a rule of org.example.other, at priority 30000, that stops traffic from s1 to s3";
        await(() -> assertThat(onos.app().get("etl").reason()).isEqualTo(cause));
        assertThatThrownBy(() -> onos.place("more", "--workers 3")).hasMessageStartingWith(cause);
        onos.onos.get(FlowRuleService.class).removeFlowRules(deny);
        onos.awaitState("etl", ACTIVE);
    }

    @Test
    void aRuleForSomePortsMattersOnlyIfItCouldLeadOutOfTheRegion() {
        onos.place("etl", CONFINED);
        Supplier<TrafficSelector.Builder> tcp = () -> DefaultTrafficSelector.builder()
                .matchEthType(Ethernet.TYPE_IPV4)
                .matchIPProtocol(IPv4.PROTOCOL_TCP);
        onos.addOtherRule(1, 30_000, tcp.get(), DefaultTrafficTreatment.builder());
        onos.addOtherRule(
                3,
                20_000,
                tcp.get(),
                DefaultTrafficTreatment.builder().setOutput(towards(3, 4).port()));

        await(() -> assertThat(onos.app().get("etl").reason())
                .contains("the switch of s3", "at priority 20000, that diverts"));
        assertThat(onos.app().get("etl").history())
                .extracting(Change::detail)
                .noneMatch(detail -> detail.contains("30000"));
    }

    @Test
    void aSwitchWithoutAGeneralFirstTableIsSentNothingAndItsDriverIsNamed() {
        onos.fabric.connect(5, "Broadcom");
        onos.fabric.lay(1, 5);
        onos.fabric.lay(5, 3);
        onos.delay(1, 5, 0.1);
        onos.delay(5, 3, 0.1);
        onos.site(5, "'labels': {'region': 'eu'}");
        await(() -> assertThat(
                        onos.onos.get(TopologyManager.class).currentTopology().linkCount())
                .isEqualTo(12));

        assertThatThrownBy(() -> onos.place("etl", "--workers 2 --require s5"))
                .hasMessageContaining("its switch has the driver accton-ofdpa3");
        onos.place("etl", CONFINED);

        assertThat(onos.path("etl", "s1", "s3")).containsExactly("s1", "s2", "s3");
        assertThat(onos.switches.rules()).noneMatch(rule -> rule.deviceId().equals(device(5)));
    }

    @Test
    void aChangeSaysWhatItReplaces() {
        onos.place("etl", CONFINED);

        assertThat(onos.place("etl", "--workers 3 --require s1,s3").notes())
                .containsExactly(
                        "This replaces etl on s1, s3. It drops --within region=eu --workers 2. It adds --workers 3.");
    }

    @Test
    void thePlacementsHaveACapThatDoesNotHinderChanges() {
        onos.set("maxPlacements", 2);
        onos.place("a", "--workers 2");
        onos.place("b", "--workers 2");

        assertThatThrownBy(() -> onos.place("c", "--workers 2"))
                .hasMessageStartingWith("there are 2 placements already");
        assertThat(onos.place("b", "--workers 3").changed()).isTrue();
    }
}
