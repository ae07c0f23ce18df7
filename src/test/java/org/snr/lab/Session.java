package org.snr.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A running {@code mininet/lab --serve}, and its line protocol. Any number of threads may ask at once. */
final class Session implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final Path log;
    private final PrintStream requests;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<JsonNode> ended = new CompletableFuture<>();

    Session(List<String> command, Path log) {
        this.log = log;
        try {
            Files.createDirectories(log.getParent());
            process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        requests = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        Thread reader = new Thread(this::readReplies, "lab-replies");
        reader.setDaemon(true);
        reader.start();
    }

    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + text, e);
        }
    }

    /** Sends a command of mininet/snrlab/commands.py, and waits for its result. */
    JsonNode ask(String command, Map<String, ?> arguments) {
        int id = ids.incrementAndGet();
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        waiting.put(id, answer);
        ObjectNode request = JSON.valueToTree(arguments);
        requests.println(request.put("id", id).put("do", command));
        JsonNode reply = answer.applyToEither(ended, Function.identity()).join();
        if (reply.has("error")) {
            throw new IllegalStateException(command + ": " + reply.get("error").asText());
        }
        return reply.get("result");
    }

    @Override
    public void close() {
        requests.close();
        process.onExit().join();
    }

    private void readReplies() {
        try (BufferedReader replies =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            replies.lines()
                    .map(Session::parse)
                    .forEach(reply -> waiting.remove(reply.get("id").asInt()).complete(reply));
            ended.complete(JSON.createObjectNode().put("error", "the lab has ended:\n" + Files.readString(log)));
        } catch (IOException | RuntimeException | AssertionError e) {
            ended.completeExceptionally(e);
        }
    }
}
