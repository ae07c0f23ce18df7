package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.link;
import static org.snr.onos.control.Fabric.port;
import static org.snr.onos.control.Fabric.towards;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.config.ConfigFactory;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.config.basics.BasicDeviceConfig;
import org.onosproject.net.config.basics.SubjectFactories;
import org.onosproject.net.device.DeviceAdminService;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.onos.NamedPlacement;
import org.snr.placement.Search;
import org.snr.topology.TopologyFile;

/** A placement does not stay broken, or bad, when there is a way out. */
class RecoveryTest {
    @AutoClose
    private final Controller onos = new Controller();

    @Test
    void aRebalanceLeavesASiteWhoseSwitchHasStopped() {
        onos.withRing().place("etl", "--workers 2");
        onos.fabric.disconnect(1);
        onos.awaitDegraded("etl", "site s1 is cut off: its switch is not connected");

        NamedPlacement moved = onos.app().rebalance("etl", false, new Search()).placement();

        assertThat(moved.placement().workers()).containsExactlyInAnyOrder("s2", "s3");
        assertThat(moved.state()).isEqualTo(ACTIVE);
        onos.awaitExactRules();
    }

    @Test
    void neitherAChangeNorARemovalWaitsForAHungSwitchThatItLeaves() {
        onos.withRing().set("confirmTimeoutMs", 60_000);
        onos.place("moved", "--workers 2");
        onos.place("removed", "--workers 2 --require s1,s4");
        onos.switches.mute.add(device(1));
        // Its rules are sent again, and never confirmed.
        onos.fabric.disconnect(1);
        onos.fabric.connect(1);
        onos.awaitLinks();

        CompletableFuture<Void> done = CompletableFuture.runAsync(() -> {
            onos.place("moved", "--workers 2 --exclude s1");
            onos.app().remove("removed", false);
        });

        await(() -> assertThat(done).isCompleted());
        assertThat(onos.app().placements())
                .singleElement()
                .satisfies(left -> assertThat(left.placement().workers()).containsExactlyInAnyOrder("s2", "s3"));
    }

    @Test
    void routesThatGainOnlyTogetherReturnToTheWideLink() {
        Network wan = new TopologyFile(Path.of("examples/wan.json")).read();
        ToIntFunction<String> number = id -> wan.indexOf(id) + 1;
        onos.withRealTimes().build(wan.nodes().size());
        wan.nodes().forEach(node -> onos.site(number.applyAsInt(node.id()), ""));
        for (Link link : wan.links()) {
            onos.fabric.lay(number.applyAsInt(link.from()), number.applyAsInt(link.to()));
            onos.configure(
                    "links",
                    link(number.applyAsInt(link.from()), number.applyAsInt(link.to())),
                    "snr",
                    "{'delayMs': " + link.delayMs() + ", 'bandwidthMbps': " + link.bandwidthMbps() + ", 'costPerGb': "
                            + link.costPerGb() + "}");
        }
        onos.awaitLinks();
        DoubleSupplier score = () -> onos.app().get("job").placement().score();
        onos.place("job", "--workers 4");
        assertThat(score.getAsDouble()).isCloseTo(1.125, within(0.001));

        onos.fabric.setCable(number.applyAsInt("london"), number.applyAsInt("amsterdam"), false);
        await(() -> assertThat(score.getAsDouble()).isGreaterThan(1.5));
        onos.fabric.setCable(number.applyAsInt("london"), number.applyAsInt("amsterdam"), true);

        onos.awaitSkipping(() -> assertThat(score.getAsDouble()).isCloseTo(1.125, within(0.001)));
        onos.awaitSkipping(onos::assertExactRules);
    }

    /** From s1 to s2 the way by s3 is fast but abroad, that by s4 cheap but slow, and that by s5 neither. */
    private void shareAPair() {
        onos.build(5);
        for (int[] cable : new int[][] {
            {1, 2, 1, 1}, {1, 3, 2, 9}, {3, 2, 2, 9}, {1, 4, 20, 1}, {4, 2, 20, 1}, {1, 5, 10, 5}, {5, 2, 10, 5}
        }) {
            onos.fabric.lay(cable[0], cable[1]);
            onos.configure(
                    "links",
                    link(cable[0], cable[1]),
                    "snr",
                    "{'delayMs': " + cable[2] + ", 'costPerGb': " + cable[3] + "}");
        }
        for (int site = 1; site <= 5; site++) {
            onos.site(site, site == 3 ? "" : "'labels': {'region': 'eu'}");
        }
        onos.awaitLinks();
        onos.place("cheap", "--workers 2 --require s1,s2 --within region=eu --weights cost=1");
        onos.place("fast", "--workers 2 --require s1,s2 --max-delay 25 --weights delay=1");
    }

    @Test
    void aSharedPairFindsTheRouteThatMeetsBothRequests() {
        shareAPair();

        onos.fabric.setCable(1, 2, false);

        await(() -> assertThat(List.of(onos.path("cheap", "s1", "s2"), onos.path("fast", "s1", "s2")))
                .containsOnly(List.of("s1", "s5", "s2")));
        assertThat(onos.app().placements()).allMatch(placement -> placement.state() == ACTIVE);
        onos.awaitExactRules();
    }

    @Test
    void withNoRouteLeftTheReasonNamesTheLinkAndWhoseConstraintBinds() {
        shareAPair();
        onos.fabric.setCable(1, 5, false);
        onos.fabric.setCable(1, 2, false);

        await(() -> assertThat(onos.app().get("cheap").reason())
                .contains("the link from s1 to s2 is down", "takes 40 ms, above --max-delay 25 of fast"));
    }

    @Test
    void aSiteKeepsItsNameAndPlaceWhileItsSwitchIsDown() {
        onos.onos
                .get(NetworkConfigRegistry.class)
                .registerConfigFactory(
                        new ConfigFactory<>(SubjectFactories.DEVICE_SUBJECT_FACTORY, BasicDeviceConfig.class, "basic") {
                            @Override
                            public BasicDeviceConfig createConfig() {
                                return new BasicDeviceConfig();
                            }
                        });
        onos.configure(
                "devices",
                device(4).toString(),
                "basic",
                "{'name': 'Madrid', 'locType': 'geo', 'latitude': 40.4, 'longitude': -3.7}");
        onos.withRing().place("etl", "--workers 2 --exclude Madrid");
        Node before = onos.app().network().resolve("Madrid");

        onos.fabric.disconnect(4);
        assertThat(onos.app().network().resolve("Madrid")).isEqualTo(before.withSlots(0));
        // As after a restart of the controller.
        onos.onos.get(DeviceAdminService.class).removeDevice(device(4));
        assertThat(onos.app().network().resolve("Madrid")).isEqualTo(before.withSlots(0));

        assertThat(onos.place("etl", "--workers 3 --exclude Madrid").placement().state())
                .isEqualTo(ACTIVE);
    }

    @Test
    void anExcludedSiteThatIsRetiredKeepsNobodyFromChangingThePlacement() {
        onos.withRing().place("etl", "--workers 2 --exclude s4");
        onos.retire(4);

        assertThat(onos.place("etl", "--workers 3 --exclude s4").changed()).isTrue();
        assertThatThrownBy(() -> onos.place("etl", "--workers 3 --exclude s4,s9"))
                .hasMessageContaining("unknown site s9");
    }

    private void silenceTheShortLink() {
        onos.withRing().set("probeIntervalMs", 20);
        onos.set("maxProbesPerSecond", 1_000);
        awaitProbes(10);
        onos.fabric.lossy.add(towards(1, 2));
        await(() -> assertThat(onos.app().network().link(link(1, 2))).isEmpty());
    }

    private void awaitProbes(int count) {
        AtomicInteger sent = new AtomicInteger();
        onos.fabric.tap = (out, frame) -> sent.addAndGet(out.equals(towards(1, 2)) ? 1 : 0);
        await(() -> assertThat(sent).hasValueGreaterThan(count));
    }

    @Test
    void aSilentLinkCountsAsUpOnceProbingIsOffAndIsFoundAgainWhenItIsOn() {
        silenceTheShortLink();

        onos.set("maxProbesPerSecond", 0);
        await(() -> assertThat(onos.app().network().link(link(1, 2))).isPresent());

        onos.set("maxProbesPerSecond", 1_000);
        await(() -> assertThat(onos.app().network().link(link(1, 2))).isEmpty());
    }

    @Test
    void onlyAProbeEndsALinksSilence() {
        silenceTheShortLink();

        onos.clock.skip(Duration.ofHours(1));
        assertThat(onos.app().network().link(link(1, 2))).isEmpty();
        awaitProbes(3);
        assertThat(onos.app().network().link(link(1, 2))).isEmpty();

        onos.fabric.lossy.clear();
        await(() -> assertThat(onos.app().network().link(link(1, 2))).isPresent());
    }

    @Test
    void aLinkThatANewPlanUsedIsNotTakenForUndiscoveredWhenItFails() {
        onos.withRing().set("discoveryMs", 600_000);
        // It fails once the rules are confirmed, before the reconciler has first looked at the network.
        onos.peers.atNextWrite(true, () -> onos.fabric.setCable(1, 2, false));

        onos.place("etl", "--workers 2");

        await(() -> assertThat(onos.path("etl", "s1", "s2")).hasSize(4));
    }

    @Test
    void theReconcilerOutlivesAnError() {
        onos.withRing().place("etl", "--workers 2");
        onos.peers.atNextWrite(false, () -> {
            throw new OutOfMemoryError("thrown by the test");
        });

        onos.fabric.setCable(1, 2, false);

        onos.awaitSkipping(() -> assertThat(onos.path("etl", "s1", "s2")).hasSize(4));
        assertThat(onos.place("more", "--workers 2").changed()).isTrue();
    }

    @Test
    void aHostWhoseSwitchDiesIsNotLookedForWhereItWasDeclared() {
        onos.withRing().place("etl", "--workers 2");
        onos.fabric.see(2, port(3, 2), true);
        await(() -> assertThat(onos.app().get("etl").endpoints().get("s2").location())
                .isEqualTo(port(3, 2)));

        onos.fabric.disconnect(3);

        await(() -> assertThat(onos.app().get("etl").reason())
                .isEqualTo("site s2 is cut off: its switch is not connected"));
    }
}
