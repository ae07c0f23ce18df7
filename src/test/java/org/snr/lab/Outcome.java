package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;

/** How a program, a console command or a REST request ended. */
public final class Outcome {
    private final int status;
    private final String out;
    private final String err;
    private HttpHeaders headers;

    Outcome(int status, String out, String err) {
        this.status = status;
        this.out = out;
        this.err = err;
    }

    Outcome(HttpResponse<String> response) {
        this(response.statusCode(), response.body(), "");
        headers = response.headers();
    }

    Outcome(JsonNode reply) {
        this(
                reply.get("status").asInt(),
                reply.get("out").asText(),
                reply.get("err").asText());
    }

    /** The exit status, or the HTTP status. */
    public int status() {
        return status;
    }

    /** A header of the response. */
    public String header(String name) {
        return headers.firstValue(name).orElseThrow();
    }

    /** Standard output, or the response's body. */
    public String out() {
        return out;
    }

    /** Standard output and standard error, without a terminal's colours. */
    public String text() {
        return (out + err).replaceAll("\u001b\\[[0-9;]*m", "").strip();
    }

    /** Fails the test unless the exit status is 0 or the HTTP status is one of success. */
    public Outcome succeeded() {
        assertThat(status).as("status, after %s", text()).isIn(0, 200, 201, 202, 204);
        return this;
    }

    /** The output of a success, parsed. */
    public JsonNode json() {
        return Session.parse(succeeded().out);
    }

    @Override
    public String toString() {
        return status + ": " + text();
    }
}
