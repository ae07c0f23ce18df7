package org.snr.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Judges a placement by real packets between its workers. */
public final class Traffic {
    private static final int TRANSFER_BYTES = 200_000;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Lab lab;
    private final Map<List<String>, JsonNode> routes = new LinkedHashMap<>();

    /** The placement is the JSON that every interface answers with. */
    public Traffic(Lab lab, JsonNode placement) {
        this.lab = lab;
        placement
                .get("routes")
                .forEach(route -> routes.put(
                        List.of(route.get("from").asText(), route.get("to").asText()), route));
        int workers = placement.get("workers").size();
        assertThat(routes).hasSize(workers * (workers - 1));
    }

    /** The nodes that the route from one worker to another passes, both ends included. */
    public List<String> path(String from, String to) {
        List<String> path = new ArrayList<>();
        routes.get(List.of(from, to)).get("path").forEach(node -> path.add(node.asText()));
        // To ONOS a switch with no site has only its device id.
        lab.nodes().forEach(node -> Collections.replaceAll(path, lab.device(node), node));
        return path;
    }

    public void assertReachable() {
        forEachPair((from, to) -> assertThat(from.reaches(to, PATIENCE))
                .as("%s reaches %s", from, to)
                .isTrue());
    }

    public void assertCutOff() {
        forEachPair((from, to) -> assertThat(from.reaches(to, Duration.ofSeconds(1)))
                .as("%s reaches %s", from, to)
                .isFalse());
    }

    /** Sends the same amount by TCP for each ordered pair, and finds it on each link as often as routes cross it. */
    public void assertOnChosenLinksOnly() {
        Path log = lab.logs().resolve("socat.log");
        String[] listeners = routes.keySet().stream()
                .map(pair -> pair.get(0))
                .distinct()
                .map(site -> lab.host(site)
                        .spawn(log, "socat", "-t", "60", "TCP-LISTEN:5001,fork,reuseaddr,backlog=64", "EXEC:wc -c"))
                .map(String::valueOf)
                .toArray(String[]::new);
        Map<List<String>, Long> sent;
        try {
            sent = lab.bytesDuring(() -> forEachPair(Traffic::transfer));
        } finally {
            lab.besideController().run("sh", "-c", "kill " + String.join(" ", listeners));
        }
        Map<List<String>, Integer> crossings = new HashMap<>();
        for (List<String> pair : routes.keySet()) {
            List<String> path = path(pair.get(0), pair.get(1));
            IntStream.range(1, path.size())
                    .forEach(hop -> crossings.merge(path.subList(hop - 1, hop + 1), 1, Integer::sum));
        }
        assertThat(sent.keySet()).containsAll(crossings.keySet());
        sent.forEach((link, bytes) -> {
            double expected = crossings.getOrDefault(link, 0);
            // Headers, acknowledgements and repeats come on top. Any link carries the controller's probes.
            double most = expected == 0 ? 0.1 : 1.2 * expected + 0.5;
            assertThat((double) bytes / TRANSFER_BYTES)
                    .as("transfers over %s", link)
                    .isBetween(expected, most);
        });
    }

    /** Round trips must be within 10% and 1 ms a hop of the prediction. Returns the largest error, in milliseconds. */
    public double assertRoundTripsAsPredicted() {
        DoubleAccumulator worst = new DoubleAccumulator(Math::max, 0);
        routes.forEach((pair, there) -> {
            if (pair.get(0).compareTo(pair.get(1)) < 0) {
                JsonNode back = routes.get(List.of(pair.get(1), pair.get(0)));
                double predicted =
                        there.get("delayMs").asDouble() + back.get("delayMs").asDouble();
                double allowed = 0.1 * predicted
                        + Math.min(there.get("links").size(), back.get("links").size());
                // The least of several, because a busy machine only ever adds to a round trip.
                Lab.await("a round trip as predicted").atMost(PATIENCE).untilAsserted(() -> {
                    double measured = roundTripMs(lab.host(pair.get(0)), lab.host(pair.get(1)));
                    assertThat(measured).as("round trip of %s", pair).isCloseTo(predicted, within(allowed));
                    worst.accumulate(Math.abs(measured - predicted));
                });
            }
        });
        return worst.get();
    }

    /** The least of a few round trips, or infinity if none came back. */
    public static double roundTripMs(Host from, Host to) {
        return from.ping(to, 5, Duration.ofMillis(30)).stream()
                .min(Double::compare)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static void transfer(Host from, Host to) {
        String client = "head -c " + TRANSFER_BYTES + " /dev/zero | socat -t 60 - TCP:" + to.ip()
                + ":5001,retry=100,interval=0.1";
        assertThat(from.run("sh", "-c", client).text())
                .as("bytes from %s that %s received", from, to)
                .isEqualTo(Integer.toString(TRANSFER_BYTES));
    }

    private void forEachPair(BiConsumer<Host, Host> check) {
        Executor threadEach = task -> new Thread(task).start();
        CompletableFuture.allOf(routes.keySet().stream()
                        .map(pair -> CompletableFuture.runAsync(
                                () -> check.accept(lab.host(pair.get(0)), lab.host(pair.get(1))), threadEach))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
