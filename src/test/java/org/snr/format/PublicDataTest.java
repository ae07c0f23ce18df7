package org.snr.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.snr.network.Criterion;
import org.snr.network.Network;

class PublicDataTest {
    private static final Path DATA = Path.of("../shared/data");

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not in " + DATA);
    }

    @Test
    void everyZooNetworkIsTheSameFromGraphMlAndGml() {
        List<Network> zoo = new ArrayList<>();
        for (File file :
                DATA.resolve("topology-zoo/graphml").toFile().listFiles((folder, name) -> name.endsWith(".graphml"))) {
            Network network = TopologyFile.read(file.toPath());
            Network twin = TopologyFile.read(
                    DATA.resolve("topology-zoo/gml").resolve(file.getName().replace(".graphml", ".gml")));
            assertThat(twin.nodes()).as(file.getName()).containsExactlyElementsOf(network.nodes());
            assertThat(twin.links()).as(file.getName()).isEqualTo(network.links());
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
