package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.onos.control.Controller.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.snr.engine.journal.Journal;
import org.snr.json.Json;
import org.snr.onos.store.PlacementStore;

class JournalFencingTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    @Test
    void aDeposedLeaderCannotWriteOverItsSuccessor() {
        try (PlacementStore store = new PlacementStore(onos.peers, Runnable::run, event -> {})) {
            Journal old = store.journal("etl");
            old.read();
            old.write(Json.object().put("by", "old"));
            Journal successor = store.journal("etl");
            successor.read();
            successor.write(Json.object().put("by", "successor"));

            assertThatThrownBy(() -> old.write(Json.object())).isInstanceOf(Journal.Unavailable.class);
            assertThat(store.journal("etl").read().get("by").asText()).isEqualTo("successor");
        }
    }

    @Test
    void aChangeWhoseRecordFailsIsToldAgainAndNotGivenUp() throws IOException {
        List<Long> sequences = new CopyOnWriteArrayList<>();
        HttpServer listener = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        listener.createContext("/", exchange -> {
            sequences.add(Json.parse(exchange.getRequestBody().readAllBytes())
                    .get("sequence")
                    .asLong());
            if (sequences.size() == 1) {
                onos.peers.map("snr-journals").remove("etl");
            }
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        listener.start();
        try {
            onos.configure(
                    "apps",
                    "org.snr",
                    "clusters",
                    "{'hook': {'kind': 'webhook', 'url': 'http://127.0.0.1:"
                            + listener.getAddress().getPort() + "'}}");
            onos.place("etl", "--workers 2 --cluster hook");

            await(() -> assertThat(onos.app().get("etl").untold()).isEmpty());
            assertThat(sequences).containsExactly(1L, 1L);
            assertThat(onos.app().report("etl").toJson().get("state").asText()).isEqualTo("DONE");
        } finally {
            listener.stop(0);
        }
    }
}
