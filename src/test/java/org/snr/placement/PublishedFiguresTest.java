package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.snr.placement.Networks.place;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.search.Components;
import org.snr.topology.TopologyFile;

/** Figures that were worked out independently, by MILP, on the SNR authors' graphs and the Topology Zoo. */
class PublishedFiguresTest {
    private static final Path DATA = Path.of("../shared/data");

    @BeforeEach
    void needsThePublicData() {
        assumeTrue(Files.isDirectory(DATA), "the public data is not in " + DATA);
    }

    @Test
    void theOptimaOfTheAuthorsGraphs() {
        checkOptima("small", 14.7704, 11.3, 3.529);
        checkOptima("medium", 60.4943, 12.7, 2.516);
        checkOptima("large", 124.8054, 13.3, 2.372);
    }

    private static void checkOptima(String graph, double delayMs, double bandwidthMbps, double costPerGb) {
        Network network = TopologyFile.read(DATA.resolve("snr-paper/" + graph + ".graphml"));

        assertThat(place(network, "--workers 8 --weights delay=1").meanDelayMs())
                .isCloseTo(delayMs, within(5e-5));
        assertThat(place(network, "--workers 8 --weights bandwidth=1").minBandwidthMbps())
                .isEqualTo(bandwidthMbps);
        assertThat(place(network, "--workers 8 --weights cost=1").totalCostPerGb())
                .isCloseTo(costPerGb, within(5e-4));
    }

    @Test
    void theHeuristicsRatiosOnTheCleanZoo() throws IOException {
        Map<Path, Network> zoo = cleanZoo();
        List<Network> asListed = new ArrayList<>();
        for (Path file : zoo.keySet()) {
            asListed.add(inFileOrder(zoo.get(file), file));
        }

        assertThat(zoo).hasSize(51);
        checkRatios(zoo.values(), "default", 4.73, 4.70, 3.67, 2.79, 2.26);
        checkRatios(asListed, "snr", 1.72, 1.84, 1.76, 1.66, 1.59);
        // Not an independent figure: it is what docs/results.md reports for the links as they are read.
        checkRatios(zoo.values(), "snr", 1.85, 1.95, 1.79, 1.68, 1.60);
    }

    /** The geometric means of the scores for four to eight workers. */
    private static void checkRatios(Collection<Network> networks, String strategy, double... expected) {
        double[] ratios = new double[5];
        Arrays.setAll(
                ratios,
                i -> Math.exp(networks.stream()
                        .map(network ->
                                place(network, "--weights delay=1 --strategy " + strategy + " --workers " + (4 + i)))
                        .collect(Collectors.averagingDouble(placement -> Math.log(placement.score())))));

        assertThat(ratios).containsExactly(expected, within(0.0051));
    }

    /** Connected, fully located, and of at least 16 nodes. */
    private static Map<Path, Network> cleanZoo() throws IOException {
        Map<Path, Network> clean = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(DATA.resolve("topology-zoo/graphml"))) {
            for (Path file : files.sorted().collect(Collectors.toList())) {
                Network network = TopologyFile.read(file);
                List<Node> nodes = network.nodes();
                if (nodes.size() >= 16
                        && nodes.stream().allMatch(node -> node.coordinates().isPresent())) {
                    Problem problem = Problem.of(network, Request.forWorkers(1), new Search());
                    if (Components.group(problem.graph(), 0, problem.numbers(nodes))
                                    .size()
                            == 1) {
                        clean.put(file, network);
                    }
                }
            }
        }
        return clean;
    }

    /**
     * The Zoo has many equally near neighbours, of which snr takes the one whose link comes first. The figures were
     * made with the links in the files' order, where the reader sorts them.
     */
    private static Network inFileOrder(Network network, Path file) throws IOException {
        List<Set<String>> order = Pattern.compile("<edge source=\"(\\d+)\" target=\"(\\d+)\"")
                .matcher(Files.readString(file))
                .results()
                .map(edge -> Set.copyOf(List.of(edge.group(1), edge.group(2))))
                .collect(Collectors.toList());
        List<Link> links = new ArrayList<>(network.links());
        links.sort(Comparator.comparingInt(link -> order.indexOf(Set.of(link.from(), link.to()))));
        return network.withLinks(links);
    }
}
