package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.snr.api.StreamGraphJson;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.TopologyWriter.Format;
import org.snr.topology.json.NodeLinkJson;

class ConversionTest extends FileFixture {
    private static final int ROUNDS = 60;
    private static final List<String> NAMES = List.of(
            "0",
            "007",
            "aws:eu-west-1",
            "=SUM(A1)",
            "'=x",
            "-5",
            "#1",
            "a,b;c",
            "say \"hi\"",
            "<&amp;>",
            "S\u00e3o Paulo",
            "\u6771\u4eac \ud83d\uddfc",
            "] [");

    /** With awkward names, parallel and one-way links, zeros and unknown values, in one city so that any delay can be. */
    private static Network random(Random random) {
        Function<Integer, String> name = bound -> NAMES.get(random.nextInt(bound));
        int size = 2 + random.nextInt(NAMES.size() - 1);
        List<Node> nodes = new ArrayList<>();
        for (String id : NAMES.subList(0, size)) {
            Node node = Node.site(id)
                    .withSite(nodes.isEmpty() || random.nextInt(4) > 0)
                    .withLabel(name.apply(NAMES.size()));
            node = random.nextBoolean()
                    ? node
                    : node.withSlots(random.nextInt(9))
                            .withCoordinates(new Coordinates(random.nextInt(500) / 1e3, -random.nextDouble() / 2));
            nodes.add(
                    random.nextBoolean()
                            ? node
                            : node.withLabels(Map.of("region", name.apply(size), "name", "x", "K 8/s", "a=b;c")));
        }
        boolean symmetric = random.nextBoolean();
        List<Link> links = new ArrayList<>();
        while (links.size() < 2 * size) {
            Link link = Link.of("link" + links.size(), name.apply(size), name.apply(size));
            for (Criterion criterion : Criterion.values()) {
                double amount = random.nextBoolean()
                        ? random.nextInt(3) * 1.125
                        : random.nextDouble() * Math.pow(10, random.nextInt(14) - 7);
                link = criterion == Criterion.DELAY || random.nextBoolean()
                        ? link.with(criterion, Value.of(amount, Origin.FILE))
                        : link;
            }
            if (!link.from().equals(link.to())) {
                links.addAll(symmetric ? List.of(link, link.reversed("back" + links.size())) : List.of(link));
            }
        }
        return Network.of("net", nodes, links);
    }

    private String write(Network network, Format format) throws IOException {
        StringWriter text = new StringWriter();
        new TopologyWriter(network, text, notes::add).write(format);
        return text.toString();
    }

    private static List<List<Object>> withoutIds(Network network) {
        return network.links().stream()
                .map(link -> List.<Object>of(
                        link.from(),
                        link.to(),
                        link.value(Criterion.DELAY),
                        link.value(Criterion.BANDWIDTH),
                        link.value(Criterion.COST)))
                .collect(Collectors.toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "GRAPHML", "GML", "CSV", "TSV"})
    void aNetworkComesBack(Format format) throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < ROUNDS; round++) {
            Network network = random(random);
            TopologyFile file = file("n", write(network, format));
            if (format == Format.CSV || format == Format.TSV) {
                Network back = file.withSites(save("sites", write(network, Format.SITES)))
                        .read();
                assertThat(back.nodes()).containsExactlyInAnyOrderElementsOf(network.nodes());
            } else {
                assertThat(file.read().nodes()).isEqualTo(network.nodes());
            }
            assertThat(withoutIds(file.read())).containsExactlyInAnyOrderElementsOf(withoutIds(network));
        }
    }

    @Test
    void jsonKeepsIdsOriginsAgesAndRouting() {
        Instant then = Instant.parse("2025-01-31T12:00:00Z");
        Network network = random(new Random(3)).withDirectRouting();
        List<Link> links = new ArrayList<>(network.links());
        links.set(
                0,
                links.get(0).with(Criterion.DELAY, Value.of(1, Origin.MEASURED).measuredAt(then)));
        Network back = NodeLinkJson.read(NodeLinkJson.write(network.withLinks(links)));
        assertSame(back, network.withLinks(links));
        assertThat(back.routesDirectly()).isTrue();
        assertThat(back.links().get(0).value(Criterion.DELAY).orElseThrow().measuredAt())
                .contains(then);
    }

    @Test
    void aJsonFileKeepsTheIdsAndOriginsThatItLeavesOut() throws IOException {
        Random random = new Random(8);
        for (int round = 0; round < ROUNDS; round++) {
            Network named = random(random);
            Network plain = read("n", write(named, round % 2 == 0 ? Format.GML : Format.ONOS));
            assertSame(read("n", write(named, Format.JSON)), named);
            assertSame(read("n", write(plain, Format.JSON)), plain);
        }
        assertThat(write(read("n.csv", "from,to,delay_ms\na,b,2"), Format.JSON)).doesNotContain("origins", "a->b");
    }

    @Test
    void onosConfigurationKeepsTheSitesAndEveryValue() throws IOException {
        Random random = new Random(4);
        for (int round = 0; round < ROUNDS; round++) {
            Network network = random(random).withNodes(node -> node.withSite(true));
            Network back = read("n", write(network, Format.ONOS));
            assertThat(back.nodes()).isEqualTo(network.nodes());
            assertThat(withoutIds(back))
                    .extracting(link -> link.toString().replace("snr config", "file"))
                    .containsExactlyInAnyOrder(
                            withoutIds(network).stream().map(Object::toString).toArray(String[]::new));
        }
    }

    @Test
    void aMatrixKeepsTheLeastDelayOfEachPair() throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < ROUNDS; round++) {
            Network network = random(random);
            Map<String, Double> least = network.links().stream()
                    .collect(Collectors.toMap(link -> link.from() + "->" + link.to(), Link::delayMs, Math::min));
            least.values().removeIf(delay -> delay == 0);
            Network back = read("n", write(network, Format.MATRIX));
            assertThat(back.links().stream().collect(Collectors.toMap(Link::id, Link::delayMs)))
                    .containsAllEntriesOf(least);
        }
    }

    @Test
    void aFileTooLargeToReadBackIsNoted() throws IOException {
        String label = "x".repeat(InputLimit.TEXT.most);
        for (int sites : List.of(1300, 1400)) {
            List<Node> nodes = IntStream.range(0, sites)
                    .mapToObj(i -> Node.site("s" + i).withLabel(label))
                    .collect(Collectors.toList());
            new TopologyWriter(Network.of("net", nodes, List.of()), Writer.nullWriter(), notes::add).write(Format.JSON);
        }

        assertThat(notes).singleElement().asString().startsWith("this is more than the 128 MB that snr reads");
    }

    @Test
    void namesStayTextInASpreadsheet() throws IOException {
        assertThat(write(read("n.csv", "from,to,delay_ms\n=1+1,@x,2"), Format.CSV))
                .contains("\n'=1+1,'@x,2,");
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedFileIsReadOrRefusedByName(Format format) throws IOException {
        Network network = random(new Random(7));
        Path whole = save("whole", write(network, Format.JSON));
        assertDamageIsReadOrRefused(
                write(network, format),
                file -> (format == Format.SITES ? new TopologyFile(whole).withSites(file) : new TopologyFile(file))
                        .read());
    }

    @Test
    void aDamagedStreamGraphIsReadOrRefusedByName() throws IOException {
        assertDamageIsReadOrRefused(Files.readString(Path.of("examples/edge-job.json")), StreamGraphJson::read);
    }

    private void assertDamageIsReadOrRefused(String whole, Consumer<Path> reader) {
        Random random = new Random(6);
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            int at = random.nextInt(whole.length() - 9);
            String insert = List.of("", "\"", "-", ",", "[", "]", "\n", "null", "9e999", "\0")
                    .get(random.nextInt(10));
            Path file = save("damaged", whole.substring(0, at) + insert + whole.substring(at + random.nextInt(9)));
            try {
                reader.accept(file);
            } catch (BadInputException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
