package org.snr.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.json.Json;
import org.snr.spanedge.Cases;
import org.snr.storm.topology.SpanEdge;
import org.snr.storm.topology.Topologies;
import org.snr.topology.json.NodeLinkJson;

/** The plug-in against a stand-in for the app that can be made to fail. The lab's tests use the real one. */
class ControllerLinkTest {
    private final RoundsOfNimbus nimbus = new RoundsOfNimbus();
    private final Map<String, JsonNode> held = new ConcurrentHashMap<>();
    private final CountDownLatch hanging = new CountDownLatch(1);
    private final Cases wan = new Cases()
            .site("core", 9, "tier=hub")
            .site("near", 9, "tier=hub")
            .site("a", 9, "sources=temperatureSpout")
            .site("b", 9, "sources=temperatureSpout")
            .join("a", "near", 5)
            .join("b", "near", 5)
            .join("core", "near", 20);
    private HttpServer server;
    private volatile String mode = "up";

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/onos/snr/", this::serve);
        server.start();
        nimbus.conf.putAll(Map.of(
                "storm.local.dir",
                folder.toString(),
                "snr.controller.url",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "snr.controller.credentials",
                Files.writeString(folder.resolve("login"), "u:p\n").toString(),
                "snr.nimbus.site",
                "core",
                "snr.refresh.secs",
                0.02));
        List.of("core", "near", "a", "b").forEach(site -> nimbus.supervisor(site, 2));
        nimbus.start();
    }

    @AfterEach
    void stop() {
        nimbus.close();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        String name = Path.of(exchange.getRequestURI().getPath()).getFileName().toString();
        String method = exchange.getRequestMethod();
        if (mode.equals("hung")) {
            hanging.countDown();
        } else if (mode.equals("down")
                || !"Basic dTpw".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            answer(exchange, 503, "away");
        } else if (method.equals("GET")) {
            answer(exchange, 200, NodeLinkJson.write(wan.network()).toString());
        } else if (method.equals("DELETE")) {
            answer(exchange, held.remove(name) == null ? 404 : 200, "{}");
        } else if (mode.equals("clash")
                && name.equals("storm-t")
                && pairs("storm-core").contains("[\"core\",\"near\"]")) {
            answer(exchange, 409, "the pair has a route");
        } else {
            held.put(name, Json.parse(exchange.getRequestBody().readAllBytes()));
            answer(exchange, 200, "{\"unrouted\": []}");
        }
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private String pairs(String name) {
        return held.getOrDefault(name, Json.object()).path("pairs").toString();
    }

    private void submit() {
        nimbus.submit("t", SpanEdge.prepare(Topologies.slides(2).createTopology(), new HashMap<>()), Map.of());
    }

    private void await(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> {
                    nimbus.round("t");
                    assertion.run();
                });
    }

    @Test
    void reportsNimbusAndEachTopologyAndWithdrawsOneThatEndedWhileNimbusWasDown() {
        submit();
        await(() -> assertThat(pairs("storm-t")).isEqualTo("[[\"a\",\"b\"],[\"a\",\"near\"],[\"b\",\"near\"]]"));
        assertThat(pairs("storm-core")).isEqualTo("[[\"a\",\"core\"],[\"b\",\"core\"],[\"core\",\"near\"]]");
        assertThat(held.get("storm-t").get("slots")).hasToString("{\"a\":1,\"b\":1,\"near\":2}");

        nimbus.kill("t");
        nimbus.start();
        await(() -> assertThat(held).containsOnlyKeys("storm-core"));
    }

    @Test
    void schedulesOnTheLastViewAndCatchesUpWhenTheControllerReturnsEmpty() {
        submit();
        await(() -> assertThat(held).containsKey("storm-t"));
        mode = "down";
        nimbus.killSite("near");
        await(() -> assertThat(nimbus.round("t")).contains("G1 at core", "Using the last view of the network"));

        held.clear();
        mode = "up";
        await(() -> assertThat(pairs("storm-t")).contains("[\"a\",\"core\"]"));
        assertThat(held).containsKey("storm-core");
    }

    @Test
    void aHangingControllerHoldsUpNoRound() throws InterruptedException {
        submit();
        await(() -> assertThat(held).containsKey("storm-t"));
        mode = "hung";
        assertThat(hanging.await(1, TimeUnit.MINUTES)).isTrue();
        nimbus.killSite("near");

        // Had the round waited for the request to time out, the status would tell of the failure.
        assertThat(nimbus.round("t")).isEqualTo("Scheduled: L1 at a, b; G1 at core");
    }

    @Test
    void nimbusGivesWayWhereATopologyNeedsAnotherRouteForTheSamePair() {
        mode = "clash";
        nimbus.supervisor("near", 1);
        submit();

        await(() -> {
            assertThat(pairs("storm-t")).contains("[\"core\",\"near\"]");
            assertThat(pairs("storm-core")).contains("[\"core\",\"near\"]");
        });
    }

    @Test
    void nimbusDoesNotStartOnHalfAConfiguration() {
        nimbus.conf.remove("snr.nimbus.site");

        assertThatThrownBy(nimbus::start).hasMessageContaining("needs snr.nimbus.site");
    }
}
