package org.snr.spanedge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.snr.json.Json;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;

/**
 * A seeded job of two to five operators on three or four sites: trees, diamonds, several sinks, splits, groups and
 * residency, with slots and links that are often tight. Values are few and round, so that ties are common.
 */
final class SmallJob {
    final Random random;
    final Network network;
    final ObjectNode json = Json.object();

    private final List<Node> sites = new ArrayList<>();

    private final boolean crowded;

    /** @param crowded for five or six operators on five sites of one to three slots, with direct routes */
    SmallJob(long seed, boolean crowded) {
        this.crowded = crowded;
        random = new Random(new SplittableRandom(seed).nextLong());
        network = drawNetwork();
        drawJob();
    }

    double oneOf(double... values) {
        return values[random.nextInt(values.length)];
    }

    boolean chance(double share) {
        return random.nextDouble() < share;
    }

    private Network drawNetwork() {
        boolean direct = chance(0.5) || crowded;
        boolean priced = chance(0.5);
        boolean tightSlots = chance(0.5);
        boolean tightLinks = chance(0.5);
        for (int site = crowded ? 5 : 3 + random.nextInt(2); site > 0; site--) {
            Map<String, String> labels = new HashMap<>(Map.of("region", chance(0.6) ? "eu" : "us"));
            labels.put("tier", site == 1 || chance(0.5) ? "hub" : "spoke");
            if (priced && chance(0.8)) {
                labels.put(Node.SLOT_PRICE, "" + oneOf(0, 0.01, 0.02, 0.05, 0.1));
            }
            Node node = Node.site("n" + site).withLabels(labels);
            node = crowded ? node.withSlots((int) oneOf(1, 1, 2, 2, 3)) : node;
            sites.add(!crowded && tightSlots && chance(0.9) ? node.withSlots((int) oneOf(0, 1, 1, 2, 2, 2, 3)) : node);
        }
        List<Node> nodes = new ArrayList<>(sites);
        if (!direct && chance(0.3)) {
            nodes.add(Node.forwarder("switch").withLabels(Map.of("region", chance(0.5) ? "eu" : "us")));
        }
        List<Link> links = new ArrayList<>();
        for (Node from : nodes) {
            for (Node to : nodes) {
                int parallel = from == to || !chance(direct ? 0.95 : 2.8 / nodes.size()) ? 0 : chance(0.1) ? 2 : 1;
                for (; parallel > 0; parallel--) {
                    links.add(Link.of(from + ">" + to + "#" + parallel, from.id(), to.id())
                            .with(Criterion.DELAY, Value.of(oneOf(0, 1.1, 2.2, 3.3, 5, 8, 13, 20), Origin.FILE))
                            .with(Criterion.COST, Value.of(oneOf(0, 0.01, 0.02, 0.02, 0.05, 0.09), Origin.FILE))
                            .with(
                                    Criterion.BANDWIDTH,
                                    Value.of(tightLinks ? oneOf(2, 5, 8, 10, 12, 20) : 1000, Origin.FILE)));
                }
            }
        }
        return Network.of("small", nodes, links, direct);
    }

    private Node anySite() {
        return sites.get(random.nextInt(sites.size()));
    }

    private void drawJob() {
        ObjectNode sources = json.putObject("sources");
        ObjectNode operators = json.putObject("operators");
        List<String> unread = new ArrayList<>();
        List<String> earlier = new ArrayList<>();
        int count = crowded ? 5 + random.nextInt(2) : 2 + random.nextInt(4);
        int splittable = 0;
        for (int number = 0; number < count; number++) {
            String name = "op" + number;
            ObjectNode operator = operators.putObject(name);
            boolean reads = number == 0 || sources.size() < 3 && chance(0.3);
            if (reads) {
                operator.put("source", "s" + number);
                drawSource(sources.putObject("s" + number));
            }
            if (!reads || number > 0 && chance(0.2)) {
                operator.set("inputs", inputs(earlier, unread));
            }
            if (chance(0.75)) {
                operator.put("outputRatio", oneOf(0.1, 0.25, 0.5, 1, 1, 2));
            } else {
                operator.put("rateMbps", oneOf(0.5, 1, 3, 6));
            }
            operator.put("slots", chance(0.15) ? 2 : 1).put("exportable", chance(0.35));
            if (chance(0.15)) {
                operator.put("global-task", "G" + random.nextInt(2));
            } else if (!operator.has("inputs") && chance(0.15)) {
                operator.put("local-task", "L");
            } else if (splittable < 2 && chance(0.5)) {
                operator.put("splittable", true);
                splittable++;
            }
            earlier.add(name);
            unread.add(name);
        }
        ObjectNode sinks = json.putObject("sinks");
        for (int sink = chance(0.35) ? 2 : 1; sink > 0; sink--) {
            sinks.putObject("out" + sink).put("site", anySite().id()).set("inputs", inputs(earlier, unread));
        }
    }

    private void drawSource(ObjectNode source) {
        List<Node> at = new ArrayList<>(sites);
        Collections.shuffle(at, random);
        at = at.subList(0, (int) oneOf(1, 1, 2, 2, json.get("sources").size() == 1 ? 3 : 1));
        ArrayNode list = source.put("rateMbps", oneOf(1, 2, 4, 5, 10)).putArray("sites");
        at.forEach(site -> list.add(site.id()));
        String region = at.get(0).labels().get("region");
        if (chance(0.4)
                && at.stream().allMatch(site -> site.labels().get("region").equals(region))) {
            source.put("stayWithin", "region=" + region);
        }
    }

    /** Mostly outputs that nobody reads yet, which makes trees; any other makes a fork. */
    private JsonNode inputs(List<String> earlier, List<String> unread) {
        ObjectNode names = Json.object();
        for (int input = chance(0.45) ? 2 : 1; input > 0; input--) {
            List<String> among = unread.isEmpty() || chance(0.25) ? earlier : unread;
            String name = among.get(random.nextInt(among.size()));
            unread.remove(name);
            names.put(name, oneOf(1, 4));
        }
        return chance(0.1) ? names : Json.strings(names::fieldNames);
    }
}
