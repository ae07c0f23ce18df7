package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Controller.order;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.port;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.onosproject.net.config.NetworkConfigService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.snr.json.Json;
import org.snr.onos.Change;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent.Type;
import org.snr.placement.Search;

class HealingTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    private void awaitPath(String... nodes) {
        await(() ->
                assertThat(onos.path("etl", nodes[0], nodes[nodes.length - 1])).containsExactly(nodes));
        onos.awaitExactRules();
    }

    @Test
    void aFailedLinkIsRoutedAroundAndUsedAgainWhenItReturns() {
        onos.place("etl", "--workers 2");

        onos.fabric.setCable(1, 2, false);
        awaitPath("s1", "s4", "s3", "s2");
        assertThat(onos.app().get("etl").placement().meanDelayMs()).isEqualTo(30);
        assertThat(onos.app().get("etl").placement().provenOptimal()).isFalse();

        onos.fabric.setCable(1, 2, true);
        awaitPath("s1", "s2");
        assertThat(onos.app().get("etl").history()).extracting(Change::type).doesNotContain(Type.DEGRADED);
    }

    @Test
    void whatCannotBeRepairedIsDegradedAndRecovers() {
        onos.place("etl", "--workers 2 --max-delay 20");

        onos.fabric.setCable(1, 2, false);
        onos.awaitDegraded("etl", "no working route from s1 to s2");

        onos.fabric.setCable(1, 2, true);
        onos.awaitState("etl", ACTIVE);
        onos.awaitExactRules();
    }

    @Test
    void residencyIsNeverBrokenToRestoreTraffic() {
        for (int site = 1; site <= 3; site++) {
            onos.site(site, "'labels': {'region': 'eu'}");
        }
        onos.place("etl", "--workers 2 --within region=eu");
        int operations = onos.switches.operations.get();

        onos.fabric.setCable(1, 2, false);

        onos.awaitState("etl", DEGRADED);
        assertThat(onos.switches.operations).hasValue(operations);
    }

    @Test
    void aRouteThatComesToLieOutsideItsRegionIsBlocked() {
        for (int site = 1; site <= 3; site++) {
            onos.site(site, "'labels': {'region': 'eu'}");
        }
        Map<String, Endpoint> hosts = onos.place("etl", "--workers 2 --require s1,s3 --within region=eu")
                .placement()
                .endpoints();

        onos.site(2, "'labels': {'region': 'us'}");

        await(() -> assertThat(onos.switches.trace(hosts.get("s1"), hosts.get("s3")).end)
                .isEqualTo("dropped"));
        onos.awaitState("etl", DEGRADED);

        onos.site(4, "'labels': {'region': 'eu'}");
        awaitPath("s1", "s4", "s3");
        onos.awaitState("etl", ACTIVE);
    }

    @Test
    void aRepairKeepsWithinReservedBandwidth() {
        onos.place("big", "--workers 2 --require s3,s4 --weights delay=1 --rate 700");
        onos.place("etl", "--workers 2 --require s1,s2 --weights delay=1 --rate 400");

        onos.fabric.setCable(1, 2, false);
        onos.awaitState("etl", DEGRADED);

        onos.app().remove("big", false);
        awaitPath("s1", "s4", "s3", "s2");
    }

    @Test
    void aHostThatMovesIsFollowed() {
        onos.place("etl", "--workers 2");

        onos.fabric.see(2, port(3, 2), true);

        await(() -> assertThat(onos.app().get("etl").endpoints().get("s2").location())
                .isEqualTo(port(3, 2)));
        onos.awaitExactRules();
        assertThat(onos.app().get("etl").state()).isEqualTo(ACTIVE);
    }

    @Test
    void rulesComeBackAfterDeletionAndAfterAReboot() {
        onos.place("etl", "--workers 3");
        List<FlowRule> before = onos.switches.rules();
        int operations = onos.switches.operations.get();

        onos.onos.get(FlowRuleService.class).removeFlowRules(before.get(0));
        await(() -> assertThat(onos.switches.operations).hasValueGreaterThan(operations + 1));
        onos.awaitExactRules();

        onos.fabric.disconnect(2);
        onos.switches.wipe(device(2));
        onos.awaitState("etl", DEGRADED);
        onos.fabric.connect(2);
        onos.awaitState("etl", ACTIVE);
        await(() -> assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(before));
    }

    @Test
    void aFlappingLinkMovesNoWorkerAndTheRouteOnlyOnce() {
        onos.set("rerouteHoldDownMs", 60_000);
        onos.place("etl", "--workers 2 --auto-rebalance 10 --hold-down 60");
        onos.fabric.setCable(1, 2, false);
        awaitPath("s1", "s4", "s3", "s2");

        for (int flap = 0; flap < 50; flap++) {
            onos.fabric.setCable(1, 2, true);
            onos.awaitLinks();
            onos.fabric.setCable(1, 2, false);
        }

        await(() -> assertThat(onos.app().get("etl").drift()).isPresent());
        assertThat(onos.app().get("etl").generation()).isEqualTo(1);
        assertThat(onos.path("etl", "s1", "s2")).hasSize(4);
    }

    @Test
    void driftIsShownAndRebalancedWithFewMoves() {
        onos.place("etl", "--workers 2");
        assertThat(onos.app().rebalance("etl", false, new Search()).changed()).isFalse();

        onos.delay(1, 2, 18);

        await(() -> assertThat(onos.app().get("etl").drift().map(String::valueOf))
                .contains("moving from s1 to s3 would gain 50%"));
        NamedPlacement moved = onos.app().rebalance("etl", false, new Search()).placement();
        assertThat(moved.placement().workers()).containsExactlyInAnyOrder("s2", "s3");
        assertThat(moved.drift()).isEmpty();
        onos.awaitExactRules();
    }

    @Test
    void aLostSiteIsReplacedUnaskedOnlyWhereTheOrderSaysSo() {
        onos.place("manual", "--workers 2");
        onos.place("auto", "--workers 2 --auto-rebalance 20 --hold-down 0.2");

        onos.fabric.setPort(port(1, 1), false);

        await(() -> assertThat(onos.app().get("auto").placement().workers()).containsExactlyInAnyOrder("s2", "s3"));
        await(() -> assertThat(onos.app().get("manual").drift().map(String::valueOf))
                .contains("moving from s1 to s3 would meet the request again"));
        onos.awaitDegraded("manual", "site s1 is cut off");
        assertThat(onos.app().get("manual").placement().workers()).contains("s1");
    }

    @Test
    void stoppingTheAppLeavesItsRulesAndStartingItRepairsWhatBrokeMeanwhile() {
        onos.place("etl", "--workers 2");
        List<FlowRule> before = onos.switches.rules();

        onos.stopNode();
        onos.fabric.setCable(1, 2, false);
        assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(before);

        onos.startNode();
        awaitPath("s1", "s4", "s3", "s2");
    }

    @Test
    void aRestartedControllerPutsRulesBackBeforeItKnowsAnyLink() {
        onos.set("discoveryMs", 60_000);
        onos.place("etl", "--workers 3");
        List<FlowRule> before = onos.switches.rules();
        loseAllRules();
        onos.fabric.setCable(1, 2, false);

        onos.startNode();
        IntStream.rangeClosed(1, 4).forEach(onos.fabric::connect);

        await(() -> assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(before));
        assertThat(onos.app().get("etl").history()).extracting(Change::type).containsExactly(Type.PLACED);
    }

    @Test
    void aRestartedControllerPutsRulesBackEvenBeforeTheAppRuns() {
        onos.set("priority", 20_000);
        IntStream.rangeClosed(1, 3).forEach(site -> onos.site(site, "'labels': {'region': 'eu'}"));
        onos.place("etl", "--workers 3 --within region=eu");
        List<FlowRule> before = onos.switches.rules();
        loseAllRules();

        onos.onos.start(new Restorer());
        IntStream.rangeClosed(1, 4).forEach(onos.fabric::connect);

        await(() -> assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(before));
    }

    private void loseAllRules() {
        onos.stopNode();
        for (int number = 1; number <= 4; number++) {
            onos.fabric.disconnect(number);
            onos.switches.wipe(device(number));
            onos.onos.get(FlowRuleService.class).purgeFlowRules(device(number));
        }
    }

    @Test
    void anyNodeTakesRequestsAndAnotherTakesOverFromTheLeader() {
        PlacementManager second = onos.startNode();
        second.place("etl", order("--workers 2"), new Search());
        onos.assertExactRules();

        onos.stopNode();
        onos.fabric.setCable(1, 2, false);

        awaitPath("s1", "s4", "s3", "s2");
        second.remove("etl", false);
        assertThat(onos.switches.rules()).isEmpty();
        // ONOS parks the configuration when the app stops on one node; the other has taken it back.
        await(() -> assertThat(onos.onos.get(NetworkConfigService.class).getConfigs(Controller.APP))
                .hasSize(2));
    }

    @Test
    void theMasterHearsOfEveryChangeInOrder() throws IOException {
        List<JsonNode> heard = new CopyOnWriteArrayList<>();
        HttpServer master = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        master.createContext("/", exchange -> {
            heard.add(Json.parse(exchange.getRequestBody().readAllBytes()));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        master.start();
        try {
            onos.configure(
                    "apps",
                    "org.snr",
                    "clusters",
                    "{'hook': {'kind': 'webhook', 'url': 'http://127.0.0.1:"
                            + master.getAddress().getPort() + "/'}}");
            onos.app().awaitMaster(onos.place("etl", "--workers 2 --cluster hook"), line -> {});
            onos.fabric.setPort(port(1, 1), false);
            onos.awaitState("etl", DEGRADED);
            onos.fabric.setPort(port(1, 1), true);
            onos.awaitState("etl", ACTIVE);
            onos.fabric.setCable(1, 2, false);
            awaitPath("s1", "s4", "s3", "s2");
            onos.app().awaitMaster(onos.app().rebalance("etl", false, new Search()), line -> {});
            onos.awaitExactRules();
            onos.app().remove("etl", false);
        } finally {
            master.stop(0);
        }

        assertThat(heard.stream()
                        .map(body -> body.get("sequence") + " "
                                + body.get("event").asText().toUpperCase(Locale.ROOT)))
                .containsExactly("1 PLACED", "2 DEGRADED", "3 RECOVERED", "4 REROUTED", "5 MOVED", "6 REMOVED");
    }
}
