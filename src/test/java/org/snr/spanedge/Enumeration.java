package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.snr.job.Group;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Weights;

/** The score of every choice of hubs for one of {@link Cases}' graphs, from its definition and with no shared code. */
final class Enumeration {
    final Map<Map<String, String>, Double> scores = new HashMap<>();

    private final StreamGraph graph;
    private final Network network;

    /** Bandwidth may have a weight only where the network routes directly. */
    Enumeration(StreamGraph graph, Network network, Weights weights) {
        this.graph = graph;
        this.network = network;
        List<Map<String, String>> choices = choices();
        double[][] hops = distances(link -> 1);
        choices.removeIf(choice -> Double.isInfinite(mean(choice, hops)));
        Map<Criterion, Double> ideals = new HashMap<>();
        for (Criterion criterion : weights.criteria()) {
            double[][] distances = distances(link -> amount(link, criterion));
            ideals.put(
                    criterion,
                    choices.stream()
                            .mapToDouble(choice -> mean(choice, distances))
                            .min()
                            .orElse(1));
        }
        double[][] blended = distances(link -> weights.criteria().stream()
                .mapToDouble(criterion -> weights.get(criterion) * amount(link, criterion) / ideals.get(criterion))
                .sum());
        choices.forEach(choice -> scores.put(choice, mean(choice, blended)));
    }

    private static double amount(Link link, Criterion criterion) {
        return criterion == Criterion.BANDWIDTH ? 1 / link.bandwidthMbps() : link.amount(criterion);
    }

    double best() {
        return scores.values().stream().min(Double::compare).orElseThrow();
    }

    private List<Map<String, String>> choices() {
        List<Map<String, String>> choices = new ArrayList<>(List.of(Map.of()));
        for (Group group : graph.groups()) {
            if (group.isLocal()) {
                continue;
            }
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> choice : choices) {
                for (Node hub : network.nodes()) {
                    Map<String, String> next = new HashMap<>(choice);
                    next.put(group.name(), hub.id());
                    int taken = next.keySet().stream()
                            .filter(name -> next.get(name).equals(hub.id()))
                            .mapToInt(name -> graph.operator(name).orElseThrow().slots())
                            .sum();
                    if (hub.id().startsWith("h")
                            && group.mayRunAt(hub)
                            && taken <= hub.slots().orElseThrow()) {
                        longer.add(next);
                    }
                }
            }
            choices = longer;
        }
        return choices;
    }

    /** Floyd and Warshall. */
    private double[][] distances(ToDoubleFunction<Link> length) {
        int count = network.nodes().size();
        double[][] distances = new double[count][count];
        for (int node = 0; node < count; node++) {
            Arrays.fill(distances[node], Double.POSITIVE_INFINITY);
            distances[node][node] = 0;
        }
        for (Link link : network.links()) {
            distances[network.indexOf(link.from())][network.indexOf(link.to())] = length.applyAsDouble(link);
        }
        for (int via = 0; via < count && !network.routesDirectly(); via++) {
            for (double[] from : distances) {
                for (int to = 0; to < count; to++) {
                    from[to] = Math.min(from[to], from[via] + distances[via][to]);
                }
            }
        }
        return distances;
    }

    List<String> sites(String operator, Map<String, String> choice) {
        return choice.containsKey(operator)
                ? List.of(choice.get(operator))
                : network.nodes().stream()
                        .filter(node ->
                                node.labels().getOrDefault("sources", "").contains("t" + operator.substring(1)))
                        .map(Node::id)
                        .collect(Collectors.toList());
    }

    private double mean(Map<String, String> choice, double[][] distances) {
        double largest = graph.streams().stream()
                .mapToDouble(Stream::rateMbps)
                .filter(Double::isFinite)
                .max()
                .orElse(1);
        double sum = 0;
        double rates = 0;
        for (Stream stream : graph.streams()) {
            double rate = Double.isNaN(stream.rateMbps()) ? largest : stream.rateMbps();
            for (String from : sites(stream.from(), choice)) {
                for (String to : sites(stream.to(), choice)) {
                    sum += rate * distances[network.indexOf(from)][network.indexOf(to)];
                    rates += rate;
                }
            }
        }
        return sum / rates;
    }
}
