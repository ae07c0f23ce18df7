package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.snr.network.Criterion.BANDWIDTH;
import static org.snr.network.Criterion.COST;
import static org.snr.network.Criterion.DELAY;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.link;
import static org.snr.onos.control.Fabric.port;
import static org.snr.onos.control.Fabric.towards;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.config.NetworkConfigService;
import org.onosproject.net.config.basics.BasicLinkConfig;
import org.snr.network.Criterion;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.FreeCapacity;

class ReadingTheNetworkTest {
    @AutoClose
    private final Controller onos = new Controller();

    private Value value(int from, int to, Criterion criterion) {
        return onos.app()
                .network()
                .link(link(from, to))
                .orElseThrow()
                .value(criterion)
                .orElse(null);
    }

    @Test
    void ownValuesWinOverOnosValuesAndThoseOverPortSpeed() {
        onos.build(3, new int[] {1, 2, -1}, new int[] {2, 3, -1});
        onos.configure("links", link(1, 2), "basic", "{'latency': 3000000000, 'bandwidth': 40}");
        onos.configure("links", link(2, 1), "snr", "{'bandwidthMbps': 0.5, 'costPerGb': 0.02, 'bidirectional': false}");

        assertThat(value(1, 2, DELAY)).isEqualTo(Value.of(3_000, Origin.ONOS_LINK));
        assertThat(value(2, 1, DELAY)).isEqualTo(Value.of(3_000, Origin.ONOS_LINK));
        assertThat(value(1, 2, BANDWIDTH)).isEqualTo(Value.of(40, Origin.ONOS_LINK));
        assertThat(value(2, 1, BANDWIDTH)).isEqualTo(Value.of(0.5, Origin.SNR_CONFIG));
        assertThat(value(2, 3, BANDWIDTH)).isEqualTo(Value.of(Fabric.PORT_MBPS, Origin.PORT_SPEED));
        assertThat(value(2, 3, DELAY)).isEqualTo(Value.of(3_000, Origin.ASSUMED));
        assertThat(value(1, 2, COST)).isEqualTo(Value.of(0.02, Origin.ASSUMED));
    }

    @Test
    void aDeletedValueIsGoneAlthoughOnosKeepsItsAnnotation() {
        onos.build(2, new int[] {1, 2, -1});
        onos.configure("links", link(1, 2), "basic", "{'latency': 5000000}");

        onos.onos
                .get(NetworkConfigService.class)
                .removeConfig(LinkIds.parse(link(1, 2)).orElseThrow(), BasicLinkConfig.class);

        await(() -> assertThat(value(1, 2, DELAY)).isNull());
    }

    @Test
    void withNoSiteDeclaredEachLoneHostIsOne() {
        onos.build(3, new int[] {1, 2, 4}, new int[] {2, 3, 4});
        onos.fabric.see(1, port(1, 1), true);
        onos.fabric.see(3, port(3, 1), true);

        onos.place("etl", "--workers 2");

        assertThat(onos.path("etl", "10.0.0.1", "10.0.0.3"))
                .containsExactly("10.0.0.1", device(2).toString(), "10.0.0.3");
        onos.assertExactRules();
    }

    @Test
    void withNoSiteDeclaredASwitchWithSeveralHostsIsRefused() {
        onos.build(2, new int[] {1, 2, 4});
        onos.fabric.see(1, port(1, 1), true);
        onos.fabric.see(2, port(1, 2), true);

        assertThatThrownBy(() -> onos.place("etl", "--workers 2"))
                .hasMessageStartingWith("switch of:0000000000000001 has several hosts (10.0.0.1, 10.0.0.2)");
    }

    @Test
    void aHostWithoutAnAddressIsRefused() {
        onos.build(2, new int[] {1, 2, 4});
        onos.fabric.see(1, port(1, 1), true);
        onos.fabric.see(2, port(2, 1), false);

        assertThatThrownBy(() -> onos.place("etl", "--workers 2")).hasMessageContaining("without an IPv4 address");
    }

    @Test
    void sitesOnOneSwitchAreNeighbours() {
        onos.withRing().fabric.see(4, port(1, 2), true);

        NamedPlacement placed = onos.place("etl", "--workers 3").placement();

        assertThat(placed.placement().workers()).containsExactlyInAnyOrder("s1", "s2", "s4");
        assertThat(placed.routes().get(new SitePair("s1", "s4")).delayMs()).isZero();
        onos.assertExactRules();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "sites | {'a': {}} | site a: mac is missing",
                "sites | {'a': {'mac': 'zz'}} | is not a MAC address",
                "sites | {'a': {'mac': '00:00:00:00:00:01', 'ip': '::1'}} | is not an IPv4 address",
                "sites | {'a': {'mac': '00:00:00:00:00:01', 'slot': 1}} | unknown field slot",
                "sites | {'a': {'mac': '00:00:00:00:00:01', 'slots': -1}} | slots -1 is not a whole number",
                "sites | {'a': {'mac': '00:00:00:00:00:01', 'location': 'of:1'}} | is not a DEVICE/PORT",
                "sites | {'a': {'mac': '00:00:00:00:00:01'}, 'b': {'mac': '00:00:00:00:00:01'}} | sites a and b both have",
                "settings | {'priority': 70000} | priority 70000 is not a whole number from 1 to 65535",
                "clusters | {'c': {'kind': 'hadoop'}} | cluster c: kind must be"
            })
    void invalidConfigurationIsRefusedWithItsCause(String key, String json, String cause) {
        assertThatThrownBy(() -> onos.configure("apps", "org.snr", key, json)).hasMessageContaining(cause);
    }

    @Test
    void probesMeasureEachDirectionWithoutTheControlChannel() {
        onos.build(2, new int[] {1, 2, -1});
        onos.fabric.delaysMs.putAll(Map.of(
                towards(1, 2), 20.0, towards(2, 1), 5.0, new ConnectPoint(device(1), PortNumber.CONTROLLER), 30.0));
        probe();

        await(() -> {
            assertThat(onos.app().network().isKnownOnEveryLink(DELAY)).isTrue();
            assertThat(value(1, 2, DELAY).amount()).isCloseTo(20, within(1.0));
            assertThat(value(2, 1, DELAY).amount()).isCloseTo(5, within(1.0));
        });
        assertThat(value(1, 2, DELAY).origin()).isEqualTo(Origin.MEASURED);
        assertThat(value(1, 2, DELAY).measuredAt()).isPresent();
    }

    private void probe() {
        onos.set("probeIntervalMs", 20);
        onos.set("maxProbesPerSecond", 1_000);
    }

    @Test
    void aConfiguredDelayStandsUntilProbesContradictIt() {
        onos.build(2, new int[] {1, 2, -1});
        onos.configure("links", link(1, 2), "basic", "{'latency': 10000000}");
        onos.fabric.delaysMs.putAll(Map.of(towards(1, 2), 30.0, towards(2, 1), 10.0));
        probe();

        await(() -> {
            assertThat(value(1, 2, DELAY).origin()).isEqualTo(Origin.MEASURED);
            assertThat(value(2, 1, DELAY)).isEqualTo(Value.of(10, Origin.ONOS_LINK));
        });
    }

    @Test
    void probesFromAHostPortOrFromElsewhereChangeNothing() {
        onos.build(2, new int[] {1, 2, -1});
        onos.fabric.delaysMs.put(towards(1, 2), 25.0);
        onos.fabric.tap = (out, frame) -> {
            if (out.equals(towards(1, 2))) {
                // The real frame at once on a host's port, and a made-up one at once on the right port.
                onos.fabric.punt(port(2, 1), frame);
                byte[] forged = frame.clone();
                forged[20]++;
                onos.fabric.punt(towards(2, 1), forged);
            }
        };
        probe();

        await(() -> {
            assertThat(onos.app().network().isKnownOnEveryLink(DELAY)).isTrue();
            assertThat(value(1, 2, DELAY).amount()).isCloseTo(25, within(1.0));
        });
    }

    @Test
    void aLinkThatDropsSilentlyIsAvoided() {
        onos.withRing().place("etl", "--workers 2");
        AtomicInteger sent = new AtomicInteger();
        onos.fabric.tap = (out, frame) -> sent.addAndGet(out.equals(towards(1, 2)) ? 1 : 0);
        probe();
        await(() -> assertThat(sent).hasValueGreaterThan(10));

        onos.fabric.lossy.add(towards(1, 2));

        await(() -> assertThat(onos.path("etl", "s1", "s2")).containsExactly("s1", "s4", "s3", "s2"));
        onos.awaitExactRules();
    }

    @Test
    void loadCountsInItsOwnDirectionOnly() {
        onos.withRing().fabric.poll(towards(1, 2), 400);

        await(() -> assertThat(value(1, 2, BANDWIDTH).amount()).isEqualTo(600));
        assertThat(value(2, 1, BANDWIDTH).amount()).isEqualTo(1_000);
    }

    @Test
    void aPlacementsOwnTrafficCountsOnlyAgainstOthers() {
        onos.withRing().place("etl", "--workers 2 --rate 100");
        FreeCapacity ledger = new FreeCapacity(
                onos.app()
                        .network()
                        .withLinks(onos.app().network().links().stream()
                                .map(link -> link.with(BANDWIDTH, Value.of(1_000, Origin.FILE)))
                                .collect(Collectors.toList())),
                Map.of(link(1, 2), Value.of(700, Origin.MEASURED)),
                onos.app().placements(),
                pair -> pair.toString().equals("10.0.0.1>10.0.0.2") ? 400 : 0);

        assertThat(ledger.freeFor("etl").link(link(1, 2)).orElseThrow().bandwidthMbps())
                .isEqualTo(700);
        assertThat(ledger.freeFor("other").link(link(1, 2)).orElseThrow().bandwidthMbps())
                .isEqualTo(300);
        assertThat(ledger.freeFor("other").link(link(2, 1)).orElseThrow().bandwidthMbps())
                .isEqualTo(900);
    }

    @Test
    void aPairCountsForNoMoreThanItsLinkCarries() {
        onos.withRing().place("etl", "--workers 2");
        FreeCapacity ledger = new FreeCapacity(
                onos.app().network(),
                Map.of(link(1, 2), Value.of(100, Origin.MEASURED)),
                onos.app().placements(),
                pair -> 50_000);

        assertThat(ledger.freeFor("other").link(link(1, 2)).orElseThrow().bandwidthMbps())
                .isEqualTo(900);
        assertThat(ledger.freeFor("other").link(link(2, 1)).orElseThrow().bandwidthMbps())
                .isEqualTo(1_000);
    }
}
