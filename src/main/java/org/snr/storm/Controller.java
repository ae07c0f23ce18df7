package org.snr.storm;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.snr.http.Http;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** The ONOS app's REST API. */
final class Controller {
    static final String URL = "snr.controller.url";
    /** A file, because Storm shows Nimbus's configuration to every client. */
    static final String CREDENTIALS = "snr.controller.credentials";

    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int MOST_QUOTED = 300;

    private final Http http;
    private final URI base;
    private final Path credentials;

    Controller(StormSettings nimbus) {
        String url = nimbus.text(URL).orElseThrow();
        if (!url.matches("https?://[^@\\s]+")) {
            throw new BadInputException(URL + " must be like http://onos:8181, with the password in " + CREDENTIALS);
        }
        base = URI.create(url.replaceFirst("(/onos(/snr)?)?/*$", "") + "/onos/snr/");
        http = new Http(base, TIMEOUT, ProxySelector.getDefault());
        credentials = Path.of(nimbus.text(CREDENTIALS)
                .orElseThrow(() -> new BadInputException(
                        URL + " needs " + CREDENTIALS + ", a file that holds an ONOS admin's USER:PASSWORD")));
    }

    /** @param body null for none */
    JsonNode call(String method, String path, JsonNode body) throws IOException, InterruptedException {
        byte[] secret = Files.readString(credentials).strip().getBytes(StandardCharsets.UTF_8);
        try {
            String answer = http.send(http.request(method, "/" + path, body)
                    .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(secret)));
            return method.equals("DELETE") ? Json.object() : Json.parse(answer);
        } catch (Http.Refusal e) {
            if (method.equals("DELETE") && e.status == 404) {
                return Json.object();
            }
            String message = method + " " + base + path + " answered " + e.status + " "
                    + e.body.substring(0, Math.min(e.body.length(), MOST_QUOTED))
                            .replaceAll("\\s+", " ");
            throw e.status == 409 ? new Conflict(message) : new IOException(message);
        } catch (IOException e) {
            throw new IOException("no answer from " + base + " (" + e.getMessage() + ")", e);
        }
    }

    /** The request clashes with what another placement holds. */
    static final class Conflict extends IOException {
        private static final long serialVersionUID = 1L;

        Conflict(String message) {
            super(message);
        }
    }
}
