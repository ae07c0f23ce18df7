package org.snr.gui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onlab.packet.MacAddress;
import org.openqa.selenium.OutputType;
import org.snr.json.Json;
import org.snr.lab.Bundles;
import org.snr.lab.Lab;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.TopologyFile;

/**
 * Times the page from a change of the request to the frame that shows its preview, against the lab's controller. The
 * property {@code snr.topology} names a file to use in place of 200 random sites.
 */
class PreviewBenchmark {
    private static final int WARM_UP = 20;
    private static final int RUNS = 40;
    /** The page is marked stale from a change until it has drawn the answer. A timer set in a frame fires after it. */
    private static final String TIME_A_CHANGE = "const [workers, done] = arguments;"
            + "const start = performance.now();"
            + "const field = Object.assign(document.getElementById('count'), {value: workers});"
            + "field.dispatchEvent(new Event('input'));"
            + "new MutationObserver((changes, observer) => {"
            + "  if (!document.body.classList.contains('stale')) {"
            + "    observer.disconnect();"
            + "    requestAnimationFrame(() => setTimeout(() => {"
            + "      const ms = performance.now() - start;"
            + "      setTimeout(() => done(ms), 400);"
            + "    }));"
            + "  }"
            + "}).observe(document.body, {attributes: true});";

    @Test
    void redraw() throws IOException {
        String file = System.getProperty("snr.topology");
        Network network = file == null ? randomWan() : new TopologyFile(Path.of(file)).read();
        try (Lab lab = Lab.start("preview", PageIT.TOPOLOGY);
                Chromium browser = new Chromium()) {
            add(network, lab);
            browser.logIn(lab, "onos");
            List<Double> millis = new ArrayList<>();
            for (int run = 0; run < WARM_UP + RUNS; run++) {
                int workers = 3 + (run + 6) % 10;
                millis.add(((Number) browser.driver.executeAsyncScript(TIME_A_CHANGE, workers)).doubleValue());
                assertThat(browser.workers()).hasSize(workers);
            }
            Files.write(lab.logs().resolve("page.png"), browser.driver.getScreenshotAs(OutputType.BYTES));
            List<Double> warm = millis.stream().skip(WARM_UP).sorted().collect(Collectors.toList());
            System.out.printf(
                    "%s, %d nodes, 3 to 12 workers: median %.0f ms, 95%% %.0f ms, worst %.0f ms; warming up, worst %.0f ms%n",
                    network.name(),
                    network.nodes().size(),
                    warm.get(RUNS / 2),
                    warm.get(RUNS * 95 / 100 - 1),
                    warm.get(RUNS - 1),
                    Collections.max(millis.subList(0, WARM_UP)));
        }
    }

    /** Sites across North America, each joined to the two nearest before it, with all three criteria known. */
    private static Network randomWan() {
        Random random = new Random(1);
        List<Node> nodes = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Coordinates here = new Coordinates(31 + 17 * random.nextDouble(), -120 + 40 * random.nextDouble());
            Node node = Node.site("site-" + i).withCoordinates(here);
            nodes.stream()
                    .sorted(Comparator.comparing(other -> delayMs(node, other)))
                    .limit(2)
                    .forEach(other -> {
                        Link link = Link.of(node.id() + other.id(), node.id(), other.id())
                                .with(Criterion.DELAY, Value.of(delayMs(node, other), Origin.FILE))
                                .with(Criterion.BANDWIDTH, Value.of(100 * (1 + random.nextInt(20)), Origin.FILE))
                                .with(Criterion.COST, Value.of(0.01 * (1 + random.nextInt(10)), Origin.FILE));
                        links.addAll(List.of(link, link.reversed(other.id() + node.id())));
                    });
            nodes.add(node);
        }
        return Network.of("random", nodes, links);
    }

    private static double delayMs(Node one, Node other) {
        return Coordinates.delayMs(
                one.coordinates().orElseThrow().distanceKm(other.coordinates().orElseThrow()));
    }

    /** Puts the network into ONOS, and makes its sites the only ones. */
    private static void add(Network network, Lab lab) throws IOException {
        ObjectNode config = Json.object();
        ObjectNode app = config.putObject("apps").putObject("org.snr");
        app.putObject("settings").put("maxProbesPerSecond", 0);
        IntStream.range(0, network.nodes().size()).forEach(i -> {
            Node node = network.nodes().get(i);
            ObjectNode basic = config.with("devices")
                    .putObject("paper:" + i)
                    .putObject("basic")
                    .put("name", node.label());
            node.coordinates()
                    .ifPresent(at -> basic.put("latitude", at.latitude()).put("longitude", at.longitude()));
            if (node.isSite()) {
                app.with("sites")
                        .putObject("s" + i)
                        .put("mac", MacAddress.valueOf(0x06_0000_0000_00L + i).toString())
                        .put("ip", "10.9." + i / 250 + "." + (1 + i % 250))
                        .put("location", "paper:" + i + "/1");
            }
        });
        Set<String> links = new HashSet<>();
        for (Link link : network.links()) {
            int from = network.indexOf(link.from());
            int to = network.indexOf(link.to());
            String ends = "paper:" + from + "/" + (to + 2) + " paper:" + to + "/" + (from + 2);
            links.add(ends);
            ObjectNode values =
                    config.with("links").putObject(ends.replace(' ', '-')).putObject("snr");
            List<String> fields = List.of("delayMs", "bandwidthMbps", "costPerGb");
            for (Criterion criterion : Criterion.values()) {
                link.value(criterion).ifPresent(value -> values.put(fields.get(criterion.ordinal()), value.amount()));
            }
        }
        lab.configure("", config).succeeded();
        Bundles.start(lab, PaperSwitches.class, Files.write(lab.logs().resolve(PaperSwitches.LINKS), links));
        Lab.await("the links")
                .until(() -> lab.get("snr/network").get("links").size()
                        == lab.links().size() + links.size());
    }
}
