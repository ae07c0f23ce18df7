package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.topology.field.Latency;

/** Random networks, written in every shape that is read and with people's usual slips, are never misread. */
class SlipsTest extends FileFixture {
    private static final int ROUNDS = Integer.getInteger("rounds", 60);
    private static final List<String> NAMES =
            List.of("oak", "Malm\u00f6", "eu-west-1", "eu-west-2", "Site A", "Site B", "1a", "10.0.0.7", "aws:us");

    enum Form {
        LIST,
        SPACES,
        MARKDOWN_LIST,
        JSON_RECORDS,
        MATRIX,
        MARKDOWN_MATRIX,
        NESTED_JSON,
        NODE_LINK,
        GRAPHML,
        YED,
        GML,
        ONOS_LINKS
    }

    private final Random random = new Random(14);
    private List<String> names;
    /** In whole ms, and few enough that cells often repeat each other. */
    private int[][] roundTrips;
    /** What a refusal must name, if this file may be refused. */
    private String excuse;

    private String mapping;

    @ParameterizedTest
    @EnumSource
    void aFileGivesItsNetworkOrARefusalThatNamesTheSlip(Form form) {
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            invent();
            String text = write(form).replace("\n", pick("\n", "\r\n"));
            TopologyFile file = file("n", pick("", "\ufeff") + text).withLatency(Latency.RTT);
            Network network;
            try {
                network = (mapping == null ? file : file.withMapping(mapping)).read();
            } catch (BadInputException e) {
                assertThat(excuse).as("%s%n%s", e.getMessage(), text).isNotNull();
                assertThat(e.getMessage()).as(text).contains(excuse);
                continue;
            }
            assertThat(network.links().stream()
                            .map(link ->
                                    Node.composed(network.resolve(link.from()).label() + ">"
                                                    + network.resolve(link.to()).label())
                                            + " " + 2 * link.delayMs()))
                    .as(text)
                    .containsExactlyInAnyOrderElementsOf(expected());
            assertThat(network.nodes()).as(text).hasSameSizeAs(names);
            assertThat(network.routesDirectly()).as(text).isEqualTo(form != Form.ONOS_LINKS);
            read++;
        }
        assertThat(read).isGreaterThan(ROUNDS / 2);
    }

    private void invent() {
        names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        names = names.subList(0, 3 + random.nextInt(4));
        roundTrips = new int[names.size()][names.size()];
        pairs(false).forEach(pair -> {
            roundTrips[pair[0]][pair[1]] = 20 + 10 * random.nextInt(9);
            roundTrips[pair[1]][pair[0]] = roundTrips[pair[0]][pair[1]];
        });
        excuse = null;
        mapping = null;
    }

    private List<String> expected() {
        return pairs(true).stream()
                .map(pair ->
                        names.get(pair[0]) + ">" + names.get(pair[1]) + " " + (double) roundTrips[pair[0]][pair[1]])
                .collect(Collectors.toList());
    }

    private List<int[]> pairs(boolean bothWays) {
        List<int[]> pairs = new ArrayList<>();
        for (int from = 0; from < names.size(); from++) {
            for (int to = bothWays ? 0 : from + 1; to < names.size(); to++) {
                pairs.addAll(from == to ? List.of() : List.of(new int[] {from, to}));
            }
        }
        return pairs;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String name(int node) {
        return Normalizer.normalize(names.get(node), random.nextBoolean() ? Normalizer.Form.NFC : Normalizer.Form.NFD);
    }

    /** The pair's round trip. Where the opposite direction will be there too, it may be a gap or a lost digit. */
    private String value(int[] pair, boolean hasOpposite, int scale) {
        int amount = roundTrips[pair[0]][pair[1]] * scale;
        boolean slips = hasOpposite && pair[0] < pair[1] && random.nextInt(5) == 0;
        return slips ? pick("0", "NaN", String.valueOf(amount / 10)) : String.valueOf(amount);
    }

    private String write(Form form) {
        switch (form) {
            case MATRIX:
                return title() + table(matrix(), pick(",", ";", "\t"));
            case MARKDOWN_MATRIX:
                return markdown(matrix());
            case NESTED_JSON:
                return nested();
            case ONOS_LINKS:
                return onosLinks();
            default:
                return links(form);
        }
    }

    private String title() {
        return pick("", "Pings from east to west, March\n\n", "# exported 2024\n");
    }

    private List<List<String>> matrix() {
        int size = names.size();
        int slip = random.nextInt(10);
        String diagonal = pick("", "0", "-", "1");
        String unit = pick("", " ms");
        List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>(List.of(pick("", "Source", "RTT (ms)")))));
        for (int from = 0; from < size; from++) {
            rows.get(0).add(name(from));
            rows.add(new ArrayList<>(List.of(slip == 0 ? "City " + from + " (" + name(from) + ")" : name(from))));
            for (int to = 0; to < size; to++) {
                String cell = value(new int[] {from, to}, slip == 0 || slip > 5, 1);
                boolean lower = slip == 1 && to < from;
                rows.get(from + 1)
                        .add(from == to ? diagonal : lower ? pick("", "0") : cell.equals("NaN") ? cell : cell + unit);
            }
        }
        if (slip == 2) {
            rows.forEach(row -> row.remove(0));
        } else if (slip == 3) {
            rows.remove(1 + random.nextInt(size));
        } else if (slip == 4) {
            int column = 1 + random.nextInt(size);
            rows.forEach(row -> row.remove(column));
        } else if (slip == 5) {
            excuse = "mistyped";
            rows.get(1 + random.nextInt(size)).set(0, excuse);
        }
        if (slip != 2) {
            Collections.shuffle(rows.subList(1, rows.size()), random);
        }
        return rows;
    }

    private static String table(List<List<String>> rows, String separator) {
        return rows.stream().map(row -> String.join(separator, row)).collect(Collectors.joining("\n", "", "\n"));
    }

    private String markdown(List<List<String>> rows) {
        String bold = pick("", "**");
        List<String> lines = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell.length() < 2 ? cell : bold + cell + bold)
                        .collect(Collectors.joining(" | ", "| ", " |")))
                .collect(Collectors.toList());
        lines.add(1, "|" + pick("---|", " :-: |").repeat(rows.get(0).size()));
        return pick("", "# Latency\n\nFrom our probes, over 30 days.\n\n") + String.join("\n", lines)
                + "\n\nSee also.\n";
    }

    private String nested() {
        String rows = IntStream.range(0, names.size())
                .mapToObj(from -> IntStream.range(0, names.size())
                        .mapToObj(to -> "'" + name(to) + "': " + value(new int[] {from, to}, true, 1))
                        .collect(Collectors.joining(", ", "'" + name(from) + "': {", "}")))
                .collect(Collectors.joining(",\n", "{", "}"));
        return pick(rows, "{'meta': {'unit': 'ms'}, 'data': " + rows + "}").replace('\'', '"');
    }

    private String onosLinks() {
        return pairs(true).stream()
                .map(pair -> String.format(
                        "{'src': {'port': '%d', 'device': '%s'}, 'dst': {'port': '%d', 'device': '%s'},"
                                + " 'annotations': {'latency': '%s'}}",
                        pair[1], names.get(pair[0]), pair[0], names.get(pair[1]), value(pair, false, 1_000_000)))
                .collect(Collectors.joining(",\n", "{'links': [", "]}"))
                .replace('\'', '"');
    }

    /** Rows of source, target and round trip, under a header. */
    private List<List<String>> records(boolean bothWays, boolean sampled) {
        String heading = pick("latency", "rtt_ms", "avgRttUs", "measured_latency_ms", "weight", "avg", "lag_ms");
        if (List.of("weight", "avg", "lag_ms").contains(heading)) {
            mapping = random.nextInt(3) == 0 ? null : heading + "=rtt_ms";
            excuse = mapping == null ? "--map" : null;
        }
        int scale = heading.endsWith("Us") ? 1000 : 1;
        List<List<String>> rows = new ArrayList<>();
        for (int[] pair : pairs(bothWays)) {
            String value = value(pair, bothWays, scale);
            boolean repeats = sampled && random.nextInt(4) == 0;
            for (String sample : repeats ? List.of(value, value, pick("0", "1", "999999")) : List.of(value)) {
                rows.add(List.of(name(pair[0]), name(pair[1]), value.matches("0|NaN") ? value : sample));
            }
        }
        Collections.shuffle(rows, random);
        rows.add(0, List.of(pick("source", "From", "src_region"), pick("target", "To", "dst_region"), heading));
        return rows;
    }

    private String links(Form form) {
        boolean bothWays = form != Form.YED && random.nextBoolean();
        List<List<String>> rows = records(bothWays, form.compareTo(Form.JSON_RECORDS) <= 0);
        String heading = rows.get(0).get(2);
        String record = "{'source': '%s', 'target': '%s', '" + heading + "': %s}";
        String edge = "<edge source='%s' target='%s'><data key='v'>%s</data>";
        String graphMl = "<graphml xmlns:y='y'><key id='v' for='edge' attr.name='" + heading + "'/>"
                + "<key id='g' yfiles.type='edgegraphics'/><graph edgedefault='";
        switch (form) {
            case LIST:
                return title() + table(rows, pick(",", ";", "\t"));
            case SPACES:
                rows.replaceAll(row -> row.stream()
                        .map(cell -> cell.contains(" ") ? '"' + cell + '"' : cell)
                        .collect(Collectors.toList()));
                return table(rows, pick(" ", "   "));
            case MARKDOWN_LIST:
                return markdown(rows);
            case JSON_RECORDS:
                return ("[" + each(rows, record, ",\n") + "]").replace('\'', '"');
            case NODE_LINK:
                return ("{'directed': " + bothWays + ", 'nodes': [" + nodes("{'id': '%s'}", ",") + "], '"
                                + pick("links", "edges") + "': [" + each(rows, record, ",\n") + "]}")
                        .replace('\'', '"');
            case GRAPHML:
                return graphMl + (bothWays ? "" : "un") + "directed'>" + nodes("<node id='%s'/>", "\n")
                        + each(rows, edge + "</edge>", "\n") + "</graph></graphml>";
            case YED:
                return graphMl + "directed'><node id='group' yfiles.foldertype='group'><graph>"
                        + nodes("<node id='%s'/>", "\n") + "</graph></node>"
                        + each(rows, edge + "<data key='g'><y:Arrows source='none' target='none'/></data></edge>", "\n")
                        + "</graph></graphml>";
            default:
                return "graph [ directed " + (bothWays ? 1 : 0) + "\n"
                        + nodes(
                                "node [ id \"%s\" " + pick("", "lat NaN lon NaN", bothWays ? "" : "lat 400 lon 300")
                                        + " ]",
                                "\n")
                        + each(rows, " edge [ source \"%s\" target \"%s\" " + heading + " %s ]", "\n") + "]";
        }
    }

    private String nodes(String format, String separator) {
        return IntStream.range(0, names.size())
                .mapToObj(node -> String.format(format, name(node)))
                .collect(Collectors.joining(separator));
    }

    private static String each(List<List<String>> rows, String format, String separator) {
        return rows.stream()
                .skip(1)
                .map(row -> String.format(format, row.toArray()))
                .collect(Collectors.joining(separator));
    }
}
