package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.link;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.flow.FlowRule;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.store.StoredForm;

/** The switches get round a failure by themselves. */
class FailoverTest {
    /** The way from s1 to s4 over s2 and s3 takes 3 ms. The only other leaves from s1, takes 20 ms, and passes s5. */
    private static final int[][] RING = {{1, 2, 1}, {2, 3, 1}, {3, 4, 1}, {1, 5, 10}, {5, 4, 10}};

    private static final String ENDS = "--workers 2 --require s1,s4 --weights delay=1";

    @AutoClose
    private final Controller onos = new Controller().withGroups(5);

    private Map<String, Endpoint> hosts;

    FailoverTest() {
        onos.build(5, RING);
        IntStream.rangeClosed(1, 5)
                .forEach(site -> onos.site(site, "'labels': {'region': '" + (site < 5 ? "eu" : "us") + "'}"));
    }

    private void placeProtected(String options) {
        hosts = onos.place("etl", ENDS + options).placement().endpoints();
        awaitProtected(6);
    }

    private void awaitProtected(int links) {
        onos.awaitSkipping(() -> assertThat(etl().protection().links()).hasSize(links));
    }

    private NamedPlacement etl() {
        return onos.app().get("etl");
    }

    /** How a packet from s1 to s4 fares, by the ports that are up now. */
    private String fate() {
        Switches.Trace trace = onos.switches.trace(hosts.get("s1"), hosts.get("s4"));
        boolean whole = trace.links.stream()
                .allMatch(id -> onos.fabric.isUp(LinkIds.parse(id).orElseThrow().src()));
        return whole ? trace.end : "lost";
    }

    @Test
    void withNoControllerPacketsTurnBackAndTakeTheOtherWay() {
        placeProtected("");
        assertThat(etl().protection().worstDelayMs()).hasValue(24);
        assertThat(StoredForm.read(StoredForm.write(etl())).protection()).isEqualTo(etl().protection());
        onos.stopNode();

        onos.fabric.setCable(3, 4, false);

        assertThat(onos.switches.trace(hosts.get("s1"), hosts.get("s4")).links)
                .containsExactly(link(1, 2), link(2, 3), link(3, 2), link(2, 1), link(1, 5), link(5, 4));
        assertThat(fate()).isEqualTo("delivered");
        onos.fabric.setCable(5, 4, false);
        assertThat(fate()).isEqualTo("lost");
    }

    @Test
    void aControllerThatReturnsToACutSettlesWithoutLosingAPacket() {
        placeProtected("");
        onos.withRealTimes().stopNode();
        onos.fabric.setCable(3, 4, false);
        Set<String> fates = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> fates.add(fate());

        onos.startNode();

        onos.awaitSkipping(() -> assertThat(onos.path("etl", "s1", "s4")).containsExactly("s1", "s5", "s4"));
        onos.awaitSkipping(onos::assertExactRules);
        assertThat(fates).containsExactly("delivered");
    }

    @Test
    void aRunningControllerSettlesWithoutLosingAPacket() {
        onos.withRealTimes();
        placeProtected("");
        Set<String> fates = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> fates.add(fate());

        onos.fabric.setCable(2, 3, false);

        onos.awaitSkipping(() -> assertThat(onos.path("etl", "s1", "s4")).containsExactly("s1", "s5", "s4"));
        onos.awaitSkipping(onos::assertExactRules);
        assertThat(fates).containsExactly("delivered");
        awaitProtected(0);
    }

    @Test
    void aDetourMayBreakTheDelayLimitButNeverTheRegion() {
        placeProtected(" --max-delay 5");
        onos.fabric.setCable(2, 3, false);
        onos.awaitDegraded("etl", "no working route");
        assertThat(fate()).isEqualTo("delivered");
        onos.fabric.setCable(2, 3, true);
        onos.awaitLinks();

        onos.place("private", ENDS + " --within region=eu");

        assertThat(onos.switches.everyWay(hosts.get("s1"), hosts.get("s4")).links)
                .containsExactly(link(1, 2), link(2, 3), link(3, 4));
        awaitProtected(0);
    }

    @Test
    void aDetourKeepsToTheBandwidthWhereItCan() {
        onos.fabric.lay(1, 4);
        onos.configure("links", link(1, 4), "snr", "{'delayMs': 5, 'bandwidthMbps': 10}");
        onos.awaitLinks();
        placeProtected(" --min-bandwidth 50");
        assertThat(onos.switches.everyWay(hosts.get("s1"), hosts.get("s4")).links)
                .contains(link(1, 5))
                .doesNotContain(link(1, 4));

        onos.fabric.setCable(1, 5, false);

        onos.awaitSkipping(() -> assertThat(onos.switches.everyWay(hosts.get("s1"), hosts.get("s4")).links)
                .contains(link(1, 4)));
    }

    @Test
    void aSwitchThatRestartsEmptyGetsItsGroupsAgain() {
        placeProtected("");
        List<FlowRule> before = onos.switches.rules();

        onos.fabric.disconnect(1);
        onos.switches.wipe(device(1));
        onos.fabric.connect(1);

        onos.awaitSkipping(() -> assertThat(onos.switches.rules())
                .usingElementComparator((one, other) -> one.exactMatch(other) ? 0 : 1)
                .containsExactlyInAnyOrderElementsOf(before));
        awaitProtected(6);
    }

    @Test
    void aSwitchWithoutGroupsOrRoomCostsOnlyTheProtection() {
        onos.groups.capable.remove(device(2));
        hosts = onos.place("etl", ENDS).placement().endpoints();
        awaitProtected(4);
        assertThat(etl().protection().links()).doesNotContain(link(2, 3), link(2, 1));
        onos.app().remove("etl", false);
        onos.awaitSkipping(() -> assertThat(onos.switches.rules()).isEmpty());

        onos.switches.refusing.add(device(5));
        onos.place("etl", ENDS);

        // The routes have ten rules, and the rest are their detours'.
        onos.awaitSkipping(() -> assertThat(onos.switches.rules()).hasSizeGreaterThan(10));
        assertThat(etl().state()).isEqualTo(ACTIVE);
        assertThat(etl().protection().links()).isEmpty();
        assertThat(fate()).isEqualTo("delivered");
    }

    @Test
    void theGroupsGoWithTheLastPlacementOrWithTheSetting() {
        placeProtected("");
        onos.configure("apps", "org.snr", "settings", "{'failover': false, 'maxProbesPerSecond': 0}");
        onos.awaitSkipping(() -> assertThat(onos.groups.all()).isEmpty());
        onos.assertExactRules();

        onos.set("drainMs", 0);
        awaitProtected(6);
        onos.app().remove("etl", false);

        Controller.await(() -> assertThat(onos.groups.all()).isEmpty());
    }
}
