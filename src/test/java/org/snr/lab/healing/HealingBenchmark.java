package org.snr.lab.healing;

import static org.snr.lab.Lab.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.snr.json.Json;
import org.snr.lab.Bundles;
import org.snr.lab.Host;
import org.snr.lab.Lab;
import org.snr.view.Table;

/** Sets the app beside ONOS's own means, interleaved in one run. No build runs it; docs/healing.md has the command. */
class HealingBenchmark {
    private static final int WARM_UP = Integer.getInteger("snr.warmUp", 5);
    private static final int RUNS = Integer.getInteger("snr.runs", 11);

    private static Object[] row(String name, List<? extends Number> samples) {
        double[] sorted =
                samples.stream().mapToDouble(Number::doubleValue).sorted().toArray();
        return new Object[] {name, sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]};
    }

    @Test
    void outage() throws IOException {
        try (Lab lab = Lab.start(
                "outage", HealingIT.TOPOLOGY, "--control-delay", System.getProperty("snr.controlDelay", "25"))) {
            Host a = lab.host("a");
            Host b = lab.host("b");
            // Intents carry no ARP.
            a.learn(b);
            b.learn(a);
            Consumer<Boolean> ports = up -> lab.link("a", "b", up);
            Consumer<Boolean> silently = up -> lab.loss("a", "b", up ? 0 : 100);
            Table table = new Table("Outage in ms", "Median", "Least", "Most");
            race(lab, "ports down", ports, WARM_UP, RUNS, table);
            race(lab, "silent loss", silently, 0, 3, table);
            System.out.println(table);
        }
    }

    private static void race(Lab lab, String fault, Consumer<Boolean> link, int warmUp, int runs, Table table)
            throws IOException {
        List<Integer> app = new ArrayList<>();
        List<Integer> intents = new ArrayList<>();
        for (int run = 0; run < warmUp + runs; run++) {
            lab.rest("POST", "snr/placements", "{\"name\": \"etl\", \"workers\": 2, \"require\": \"a,b\"}")
                    .succeeded();
            await("the detours")
                    .until(() -> lab.get("snr/placements/etl")
                            .at("/protection/unprotectedLinks")
                            .isEmpty());
            app.add(outageMs(lab, link));
            lab.rest("DELETE", "snr/placements/etl", null).succeeded();

            lab.rest("POST", "v1/intents", intent(lab, "a", "b")).succeeded();
            lab.rest("POST", "v1/intents", intent(lab, "b", "a")).succeeded();
            await("the direct route").until(() -> lab.flows("c").stream().noneMatch(rule -> rule.contains("nw_src")));
            intents.add(outageMs(lab, link));
            for (JsonNode intent : lab.get("v1/intents").get("intents")) {
                lab.rest("DELETE", "v1/intents/org.snr/" + intent.get("key").asText(), null)
                        .succeeded();
            }
        }
        table.row(row(fault + ", SNR", app.subList(warmUp, app.size())));
        table.row(row(fault + ", intents", intents.subList(warmUp, intents.size())));
    }

    private static int outageMs(Lab lab, Consumer<Boolean> link) throws IOException {

        Pulse pulse = Pulse.during(lab.host("a"), lab.host("b"), 64, () -> link.accept(false));
        link.accept(true);
        lab.settle();
        await("the link")
                .until(() -> lab.get("snr/network").get("links").size()
                        == lab.links().size());

        return pulse.lost;
    }

    private static String intent(Lab lab, String from, String to) {
        ObjectNode intent = Json.object().put("type", "PointToPointIntent").put("appId", "org.snr");
        intent.putObject("ingressPoint").put("device", lab.device(from)).put("port", "1");
        intent.putObject("egressPoint").put("device", lab.device(to)).put("port", "1");
        intent.putObject("selector")
                .putArray("criteria")
                .add(Json.object().put("type", "ETH_TYPE").put("ethType", "0x800"))
                .add(Json.object()
                        .put("type", "IPV4_SRC")
                        .put("ip", lab.host(from).ip() + "/32"))
                .add(Json.object()
                        .put("type", "IPV4_DST")
                        .put("ip", lab.host(to).ip() + "/32"));
        return intent.toString();
    }

    @Test
    void install() throws IOException {
        try (Lab lab = Lab.start("install", ringWithChords(36))) {
            Bundles.start(lab, InstallRace.class);
            for (int workers : new int[] {8, 32}) {
                List<String> ways = List.of(
                        "Rules", "SNR, until confirmed", "SNR, whole call less the search", "One batch", "Intents");
                List<List<Double>> samples = new ArrayList<>();
                ways.forEach(way -> samples.add(new ArrayList<>()));
                for (int run = -WARM_UP; run < RUNS; run++) {
                    String[] figures = lab.console(Duration.ofMinutes(5), "install-race " + workers)
                            .succeeded()
                            .text()
                            .split(" ");
                    for (int way = 0; way < ways.size() && run >= 0; way++) {
                        samples.get(way).add(Double.valueOf(figures[way]));
                    }
                }
                Table table = new Table(workers + " workers, ms", "Median", "Least", "Most");
                for (int way = 0; way < ways.size(); way++) {
                    table.row(row(ways.get(way), samples.get(way)));
                }
                System.out.println(table);
            }
        }
    }

    private static Path ringWithChords(int nodes) throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>(List.of("source,target,delay_ms"));
        for (int node = 0; node < nodes; node++) {
            rows.add(node + "," + (node + 1) % nodes + "," + (2 + random.nextInt(10)));
            if (node % 2 == 0) {
                rows.add(node + "," + (node + 5 + 2 * random.nextInt(6)) % nodes + "," + (2 + random.nextInt(20)));
            }
        }
        return Files.write(Path.of("target", "ring.csv"), rows);
    }
}
