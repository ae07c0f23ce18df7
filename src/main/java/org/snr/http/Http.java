package org.snr.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProxySelector;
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
import javax.net.ssl.SSLContext;
import org.snr.json.JsonValues;

/** Requests to one HTTP server. Redirects are not followed, so nothing goes where the operator did not point. */
public final class Http {
    private static final HttpClient DIRECT =
            builder(HttpClient.Builder.NO_PROXY).build();

    private final HttpClient client;
    private final String base;
    private final Duration timeout;
    private final String authorization;

    /** Uses no proxy. The time-out covers a whole exchange. */
    public Http(URI base, Duration timeout) {
        this(base, timeout, DIRECT, null);
    }

    public Http(URI base, Duration timeout, ProxySelector proxies) {
        this(base, timeout, builder(proxies).build(), null);
    }

    /** Uses no proxy. The keys, and the value of the Authorization header, may each be null. */
    public Http(URI base, Duration timeout, SSLContext keys, String authorization) {
        this(
                base,
                timeout,
                keys == null
                        ? DIRECT
                        : builder(HttpClient.Builder.NO_PROXY).sslContext(keys).build(),
                authorization);
    }

    private Http(URI base, Duration timeout, HttpClient client, String authorization) {
        this.authorization = authorization;
        this.base = base.toString();
        this.timeout = timeout;
        this.client = client;
    }

    private static HttpClient.Builder builder(ProxySelector proxies) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(proxies)
                .connectTimeout(Duration.ofSeconds(10));
    }

    /** The server answered, with a status other than success. */
    public static final class Refusal extends IOException {
        private static final long serialVersionUID = 1L;

        public final int status;
        public final String body;

        Refusal(int status, String body) {
            super("HTTP status " + status);
            this.status = status;
            this.body = body;
        }
    }

    /** @param body null for none */
    public HttpRequest.Builder request(String method, String path, JsonNode body) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(path.isEmpty() ? base : base.replaceFirst("/$", "") + path));
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        return body == null
                ? request.method(method, HttpRequest.BodyPublishers.noBody())
                : request.header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body.toString()));
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return JsonValues.parse(send(request("GET", path, null).GET()));
    }

    public String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        // A request's own time-out ends at the headers; this one covers a body that stalls too.
        CompletableFuture<HttpResponse<String>> answer =
                client.sendAsync(request.timeout(timeout).build(), HttpResponse.BodyHandlers.ofString());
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
