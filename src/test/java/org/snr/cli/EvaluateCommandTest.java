package org.snr.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.placement.Networks;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.topology.TopologyFile;

class EvaluateCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    private Path folder;

    private int run(String... words) {
        out.getBuffer().setLength(0);
        return Main.run(List.of(words), new Console(new PrintWriter(out), new PrintWriter(err)));
    }

    private Path generate(String name, String like, int seed) throws IOException {
        assertThat(run("generate", "--like", like, "--seed", String.valueOf(seed)))
                .isZero();
        return Files.writeString(folder.resolve(name), out.toString());
    }

    private List<NamedCsvRecord> rows(Path results) throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(results.resolve("placements.csv"))) {
            return csv.stream().collect(Collectors.toList());
        }
    }

    @ParameterizedTest
    @CsvSource({"small, 20, 35, 1, 25", "medium, 30, 65, 26, 75", "large, 50, 140, 76, 125"})
    void generatedNetworksAreConnectedAndLikeTable4(String like, int nodes, int links, double least, double most)
            throws IOException {
        Network network = TopologyFile.read(generate("one.graphml", like, 7));

        assertThat(network.links())
                .hasSize(2 * links)
                .extracting(Link::delayMs)
                .allMatch(ms -> ms >= least && ms <= most);
        assertThat(Planner.installed()
                        .place(network, Request.forWorkers(nodes), new Search())
                        .workers())
                .hasSize(nodes);
        assertThat(generate("same.graphml", like, 7)).hasSameTextualContentAs(folder.resolve("one.graphml"));
        assertThat(TopologyFile.read(generate("other.graphml", like, 8)).links())
                .isNotEqualTo(network.links());
    }

    @Test
    void writesEveryPlacementAndKeepsNamesText() throws Exception {
        Path file = generate("=a<b>.graphml", "small", 1);
        Files.writeString(folder.resolve("tiny.csv"), "source,target,delay_ms\na,b,1\n");
        Path results = folder.resolve("results");

        assertThat(run("evaluate", folder.toString(), "--workers", "4,5", "--out", results.toString()))
                .isZero();

        assertThat(out.toString())
                .contains("=a<b>.graphml: 5 workers, one criterion weighing 0.9", "snr, delay on the best routes");
        List<NamedCsvRecord> rows = rows(results);
        // Two counts and three priorities, three strategies, two routings; and a refusal for each count.
        assertThat(rows).hasSize(5 * 3 * 2 + 2);
        assertThat(rows.get(31).getField("refusal")).contains("5 workers");
        Placement snr = Planner.installed()
                .place(TopologyFile.read(file), Networks.request("--workers 4 --strategy snr"), new Search());
        assertThat(rows.get(2).getField("network")).isEqualTo("'=a<b>.graphml");
        assertThat(Double.parseDouble(rows.get(2).getField("mean_delay_ms"))).isEqualTo(snr.meanDelayMs());
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(results.resolve("networks.svg").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("=a<b>.graphml: mean delay (ms)");
    }

    @Test
    void badInputShowsBeforeAnythingIsWritten() {
        Path results = folder.resolve("results");

        assertThat(run("evaluate", "examples/links.csv", "missing.csv", "--out", results.toString()))
                .isEqualTo(2);
        assertThat(run("evaluate", "examples/links.csv", "--workers", "4,many")).isEqualTo(2);
        assertThat(run("evaluate", folder.toString())).isEqualTo(2);

        assertThat(err.toString()).contains("missing.csv", "many", "holds no .graphml");
        assertThat(results).doesNotExist();
    }

    @Test
    void reproducesTheCleanZoo() {
        Path zoo = Path.of("../shared/data/topology-zoo/graphml");
        assumeTrue(Files.isDirectory(zoo), "the Topology Zoo is not in " + zoo);

        assertThat(run("evaluate", zoo.toString(), "--workers", "4", "--weights", "delay=1"))
                .isZero();

        String clean = out.toString().substring(0, out.toString().indexOf("All networks"));
        assertThat(clean).containsPattern("networks +51\\s").containsPattern("default, delay +4.73\\s");
    }
}
