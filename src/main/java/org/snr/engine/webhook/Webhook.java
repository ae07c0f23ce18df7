package org.snr.engine.webhook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.snr.engine.host.EngineException;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Notice;
import org.snr.http.Http;
import org.snr.json.JsonValues;

/** Posts notices to a listener, at least once each. The sequence number lets it drop a repeat. */
public final class Webhook {
    private static final int ATTEMPTS = 5;

    private final Duration firstPause;

    /** @param firstPause the wait after the first failure; each later wait is twice as long */
    public Webhook(Duration firstPause) {
        this.firstPause = firstPause;
    }

    public static List<String> preview(Notice notice) {
        return List.of(
                "POST " + notice.cluster.webhook().orElseThrow().url(),
                body(notice).toPrettyString());
    }

    private static ObjectNode body(Notice notice) {
        ObjectNode body = JsonValues.object()
                .put("version", 1)
                .put("event", notice.event.name())
                .put("sequence", notice.sequence)
                .put("name", notice.name)
                .put("cluster", notice.cluster.name())
                .put("reason", notice.reason);
        Set<String> sites = new HashSet<>(notice.placement.workers());
        sites.addAll(notice.placement.sources());
        sites.addAll(notice.placement.sinks());
        Map<String, String> addresses = new TreeMap<>(notice.addressBySite);
        addresses.keySet().retainAll(sites);
        body.set("addresses", JsonValues.tree(addresses));
        body.set("job", JsonValues.tree(notice.job.toOptions()));
        body.set("placement", notice.placementJson);
        return body;
    }

    /** Returns what happened, in words. */
    public String post(Notice notice) throws EngineException, InterruptedException {
        Cluster.External cluster = notice.cluster.webhook().orElseThrow();
        Http listener = new Http(cluster.url(), cluster.timeout());
        HttpRequest.Builder request = listener.request("POST", "", body(notice));
        if (cluster.file("tokenFile").isPresent()) {
            request.header(
                    "Authorization", "Bearer " + token(cluster.file("tokenFile").get()));
        }
        for (int attempt = 1; ; attempt++) {
            try {
                listener.send(request);
                return cluster.url() + " accepted it" + (attempt > 1 ? " at attempt " + attempt : "");
            } catch (IOException e) {
                if (attempt == ATTEMPTS || isFinal(e)) {
                    throw new EngineException(cluster.url() + ": " + e.getMessage() + " (attempt " + attempt + ")", e);
                }
            }
            Thread.sleep(firstPause.toMillis() << (attempt - 1));
        }
    }

    private static boolean isFinal(IOException failure) {
        int status = failure instanceof Http.Refusal ? ((Http.Refusal) failure).status : 500;
        return status < 500 && status != 408 && status != 429;
    }

    private static String token(Path file) throws EngineException {
        try {
            String token = Files.readString(file).replace("\uFEFF", "").strip();
            if (!token.matches("[\\w.~+/=-]+")) {
                throw new EngineException("tokenFile " + file + " must hold one bearer token and nothing else");
            }
            return token;
        } catch (IOException e) {
            throw new EngineException("tokenFile " + file + " cannot be read", e);
        }
    }
}
