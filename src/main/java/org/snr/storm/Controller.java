package org.snr.storm;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.snr.format.Json;
import org.snr.network.BadInputException;

/** The ONOS app's REST API. */
final class Controller {
    static final String URL = "snr.controller.url";
    /** A file, because Storm shows Nimbus's configuration to every client. */
    static final String CREDENTIALS = "snr.controller.credentials";

    private static final int TIMEOUT_SECS = 20;
    private static final int MOST_QUOTED = 300;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI base;
    private final Path credentials;

    Controller(Settings nimbus) {
        String url = nimbus.text(URL).orElseThrow();
        if (!url.matches("https?://[^@\\s]+")) {
            throw new BadInputException(URL + " must be like http://onos:8181, with the password in " + CREDENTIALS);
        }
        base = URI.create(url.replaceFirst("(/onos(/snr)?)?/*$", "") + "/onos/snr/");
        credentials = Path.of(nimbus.text(CREDENTIALS)
                .orElseThrow(() -> new BadInputException(
                        URL + " needs " + CREDENTIALS + ", a file that holds an ONOS admin's USER:PASSWORD")));
    }

    /** @param body null for none */
    JsonNode call(String method, String path, JsonNode body) throws IOException, InterruptedException {
        byte[] secret = Files.readString(credentials).strip().getBytes(StandardCharsets.UTF_8);
        HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(secret))
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (body != null) {
            request.header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofString(body.toString()));
        }
        // A request's own timeout ends with the headers, and a body can hang too.
        CompletableFuture<HttpResponse<String>> pending =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        HttpResponse<String> response;
        try {
            response = pending.get(TIMEOUT_SECS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("no answer from " + base + " (" + (e.getCause() == null ? e : e.getCause()) + ")", e);
        } finally {
            pending.cancel(true);
        }
        String text = response.body();
        if (method.equals("DELETE") && (response.statusCode() / 100 == 2 || response.statusCode() == 404)) {
            return Json.object();
        }
        if (response.statusCode() / 100 != 2) {
            String message = method + " " + response.uri() + " answered " + response.statusCode() + " "
                    + text.substring(0, Math.min(text.length(), MOST_QUOTED)).replaceAll("\\s+", " ");
            throw response.statusCode() == 409 ? new Conflict(message) : new IOException(message);
        }
        return Json.parse(text);
    }

    /** The request clashes with what another placement holds. */
    static final class Conflict extends IOException {
        private static final long serialVersionUID = 1L;

        Conflict(String message) {
            super(message);
        }
    }
}
