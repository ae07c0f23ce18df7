package org.snr.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.engine.webhook.Webhook;
import org.snr.json.Json;

class WebhookTest {
    private final Webhook quick = new Webhook(Duration.ofMillis(1));
    private final Fixtures.Memory journal = new Fixtures.Memory();
    private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    private final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    private volatile String authorization;
    private HttpServer listener;

    @BeforeEach
    void listen() throws IOException {
        listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        listener.createContext("/hook", exchange -> {
            bodies.add(Json.mapper().readTree(exchange.getRequestBody()));
            authorization = exchange.getRequestHeaders().getFirst("Authorization");
            exchange.getResponseHeaders().add("Location", "/hook");
            exchange.sendResponseHeaders(Objects.requireNonNullElse(statuses.poll(), 204), -1);
            exchange.close();
        });
        listener.start();
    }

    @AfterEach
    void stop() {
        listener.stop(0);
    }

    private Notice notice(Notice.Event event, long sequence, String more) {
        Cluster cluster = Fixtures.cluster(
                "{'kind': 'webhook', 'url': 'http://127.0.0.1:%d/hook'" + more + "}",
                listener.getAddress().getPort());
        Map<String, String> addresses = Map.of("a", "10.0.0.1", "b", "10.0.0.2", "c", "10.0.0.3");
        return Fixtures.notice(event, sequence, cluster, Job.NONE, Fixtures.placement(5, 100, "a", "b"), addresses);
    }

    @Test
    void postsTheDocumentedBodyOnceForEachNotice() throws Exception {
        Orchestrator.tell(notice(Notice.Event.PLACED, 1, ""), journal);
        Orchestrator.tell(notice(Notice.Event.PLACED, 1, ""), journal);
        Orchestrator.tell(notice(Notice.Event.REROUTED, 2, ""), journal);

        assertThat(bodies).hasSize(2);
        assertThat(bodies.get(0).toString())
                .isEqualTo(Fixtures.json("{'version': 1, 'event': 'PLACED', 'sequence': 1, 'name': 'etl',"
                                + " 'cluster': 'prod', 'reason': '', 'addresses': {'a': '10.0.0.1', 'b': '10.0.0.2'},"
                                + " 'job': {}, 'placement': {'master': 'a'}}")
                        .toString());
        assertThat(journal.report().lines().get(0)).isEqualTo("Cluster prod (webhook), notice 2 (REROUTED): done");
    }

    @Test
    void retriesPassingFailures() throws Exception {
        statuses.addAll(List.of(503, 429));
        assertThat(quick.post(notice(Notice.Event.PLACED, 1, ""))).endsWith("accepted it at attempt 3");
    }

    @Test
    void givesUpAfterFiveAttempts() {
        statuses.addAll(List.of(500, 500, 500, 500, 500, 500));
        assertThatThrownBy(() -> quick.post(notice(Notice.Event.PLACED, 1, "")))
                .hasMessageEndingWith("HTTP status 500 (attempt 5)");
        assertThat(bodies).hasSize(5);
    }

    @Test
    void followsNoRedirectAndReportsTheRefusal() {
        statuses.add(307);
        assertThatThrownBy(() -> Orchestrator.tell(notice(Notice.Event.PLACED, 1, ""), journal))
                .isInstanceOf(EngineException.class);
        assertThat(bodies).hasSize(1);
        assertThat(journal.report().toJson().get("state").asText()).isEqualTo("FAILED");
        assertThat(journal.report().lines()).last().asString().contains("notify the webhook", "HTTP status 307");
    }

    @Test
    void sendsTheTokenAndKeepsItOutOfEverythingElse(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("token"), "\uFEFFs3cr3t\r\n");
        Notice notice = notice(Notice.Event.PLACED, 1, ", 'tokenFile': '" + file + "'");
        Orchestrator.tell(notice, journal);

        assertThat(authorization).isEqualTo("Bearer s3cr3t");
        assertThat(journal.read() + " " + Orchestrator.preview(notice)).doesNotContain("s3cr3t");

        Files.writeString(file, "s3cr3t\nand more");
        assertThatThrownBy(() -> quick.post(notice))
                .hasMessageContaining("must hold one bearer token")
                .hasMessageNotContaining("s3cr3t");
    }
}
