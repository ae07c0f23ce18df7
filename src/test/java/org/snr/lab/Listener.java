package org.snr.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A stream processor's master, of the kind that takes a webhook: declared to ONOS as a cluster, it keeps the bodies. */
public final class Listener implements AutoCloseable {
    public static final String CLUSTER = "listener";

    private final HttpServer server;
    private final List<JsonNode> notices = new CopyOnWriteArrayList<>();

    public Listener(Lab lab) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            notices.add(Session.JSON.readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        String url = "http://127.0.0.1:" + lab.reach(server.getAddress().getPort()) + "/placements";
        lab.configure("apps/org.snr/clusters", Map.of(CLUSTER, Map.of("kind", "webhook", "url", url)))
                .succeeded();
        Lab.await("the app to know the cluster")
                .until(() -> lab.console("snr-place --workers 1 --dry-run --cluster " + CLUSTER)
                                .status()
                        == 0);
    }

    /** The bodies so far about a placement, in their order of arrival. */
    public List<JsonNode> notices(String placement) {
        return notices.stream()
                .filter(notice -> notice.path("name").asText().equals(placement))
                .collect(Collectors.toList());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
