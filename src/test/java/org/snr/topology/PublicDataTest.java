package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.Verifier;
import org.snr.placement.planner.Planner;

class PublicDataTest {
    private static final Path DATA = Path.of("../shared/data");
    private static final int WORKERS = 4;

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not in " + DATA);
    }

    @Test
    void everyZooNetworkIsTheSameFromGraphMlAndGmlAndGetsAnAnswer() {
        List<Network> zoo = new ArrayList<>();
        for (File file :
                DATA.resolve("topology-zoo/graphml").toFile().listFiles((folder, name) -> name.endsWith(".graphml"))) {
            Network network = TopologyFile.read(file.toPath());
            Network twin = TopologyFile.read(
                    DATA.resolve("topology-zoo/gml").resolve(file.getName().replace(".graphml", ".gml")));
            assertThat(twin.nodes()).as(file.getName()).containsExactlyElementsOf(network.nodes());
            assertThat(twin.links()).as(file.getName()).isEqualTo(network.links());
            assertPlacedOrTrulyRefused(network);
            zoo.add(network);
        }
        assertThat(zoo).hasSize(276);
        assertThat(zoo).filteredOn(network -> network.has(Criterion.BANDWIDTH)).hasSize(115);
        assertThat(zoo)
                .filteredOn(network -> network.nodes().stream()
                        .allMatch(node -> node.coordinates().isPresent()))
                .hasSize(85);
    }

    @Test
    void everyOtherFileGetsAnAnswer() throws IOException {
        try (Stream<Path> files = Files.walk(DATA)) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !file.startsWith(DATA.resolve("topology-zoo")))
                            .filter(file -> !List.of("README.md", "LICENSE")
                                    .contains(file.getFileName().toString())))
                    .hasSizeGreaterThanOrEqualTo(8)
                    .allSatisfy(file -> assertPlacedOrTrulyRefused(TopologyFile.read(file)));
        }
    }

    private static void assertPlacedOrTrulyRefused(Network network) {
        Request request = Request.forWorkers(WORKERS);
        try {
            Verifier.verify(network, request, new Planner(List.of()).place(network, request, new Search()));
        } catch (BadInputException e) {
            assertThat(network.has(Criterion.DELAY))
                    .as("%s: %s", network.name(), e)
                    .isFalse();
        } catch (NoPlacementException e) {
            assertThat(network.sites())
                    .as("%s: %s", network.name(), e)
                    .allMatch(site -> sitesReached(network, site) < WORKERS);
        }
    }

    private static long sitesReached(Network network, Node start) {
        List<String> reached = new ArrayList<>(List.of(start.id()));
        for (int i = 0; i < reached.size(); i++) {
            network.linksFrom(reached.get(i)).stream()
                    .map(Link::to)
                    .filter(id -> !reached.contains(id))
                    .forEach(reached::add);
        }
        return network.sites().stream()
                .filter(site -> reached.contains(site.id()))
                .count();
    }

    @Test
    void readsTopoHubAndTheCloudRegions() {
        Network world = TopologyFile.read(DATA.resolve("topohub/world.json"));
        assertThat(List.of(
                        world.nodes().size(),
                        world.sites().size(),
                        world.links().size()))
                .containsExactly(3815, 1866, 2 * 5189);
        Network cloud = TopologyFile.read(DATA.resolve("cloud-regions.csv"));

        assertThat(cloud.links()).hasSize(60 * 59);
        assertThat(cloud.links().get(0).delayMs()).isEqualTo(248.78 / 2);
        assertThat(cloud.routesDirectly()).isTrue();
    }
}
