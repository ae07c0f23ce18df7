package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Requests to one HTTP server. Redirects are not followed, so nothing goes where the operator did not point. */
final class Http {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    private final String base;
    private final Duration timeout;

    Http(URI base, Duration timeout) {
        this.base = base.toString();
        this.timeout = timeout;
    }

    /** The server answered, with a status other than success. */
    static final class Refusal extends IOException {
        private static final long serialVersionUID = 1L;

        final int status;
        final String body;

        Refusal(int status, String body) {
            super("HTTP status " + status);
            this.status = status;
            this.body = body;
        }
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(path.isEmpty() ? base : base.replaceFirst("/$", "") + path));
    }

    HttpRequest.Builder request(String method, String path, JsonNode body) {
        return request(path)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body.toString()));
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return json(request(path));
    }

    JsonNode json(HttpRequest.Builder request) throws IOException, InterruptedException {
        return Ledger.JSON.readTree(send(request));
    }

    String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        // A request's own time-out ends at the headers; this one covers a body that stalls too.
        CompletableFuture<HttpResponse<String>> answer =
                CLIENT.sendAsync(request.timeout(timeout).build(), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                throw new Refusal(response.statusCode(), response.body());
            }
            return response.body();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            String why = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
            throw new IOException(cause instanceof ConnectException ? "cannot connect" : why, cause);
        } catch (TimeoutException e) {
            throw new IOException("request timed out", e);
        } finally {
            answer.cancel(true);
        }
    }
}
