package org.snr.topology;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.topology.draft.NodeDraft;
import org.snr.topology.field.Field;
import org.snr.topology.json.NodeLinkJson;
import org.snr.topology.json.OnosConfiguration;
import org.snr.topology.table.Cells;

/** Writes a network in any format that {@link TopologyFile} reads, and says what that format cannot hold. */
public final class TopologyWriter {
    /** Beyond this a matrix is mostly blanks, or more links than can be read back. */
    private static final int MOST_MATRIX_NODES = 2000;

    private static final Pattern GML_NUMBER = Pattern.compile("0|[1-9]\\d{0,8}");

    public enum Format {
        JSON,
        CSV,
        TSV,
        GRAPHML,
        GML,
        MATRIX,
        SITES,
        ONOS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Network network;
    private final Counting out;
    private final Consumer<String> notes;
    /** Unless each link is followed by its mirror image, in which case one row stands for the two. */
    private final boolean directed;

    private final List<Link> rows;

    public TopologyWriter(Network network, Writer out, Consumer<String> notes) {
        this.network = network;
        this.out = new Counting(out);
        this.notes = notes;
        List<Link> links = network.links();
        directed = links.size() % 2 == 1
                || IntStream.range(0, links.size() / 2)
                        .anyMatch(i -> !links.get(2 * i)
                                .reversed(links.get(2 * i + 1).id())
                                .equals(links.get(2 * i + 1)));
        rows = IntStream.range(0, links.size())
                .filter(i -> directed || i % 2 == 0)
                .mapToObj(links::get)
                .collect(Collectors.toList());
    }

    public void write(Format format) throws IOException {
        switch (format) {
            case JSON:
                NodeLinkJson.writeBriefly(network, out);
                break;
            case GRAPHML:
                writeGraphMl();
                break;
            case GML:
                writeGml();
                break;
            case MATRIX:
                writeMatrix();
                break;
            case SITES:
                writeSites();
                break;
            case ONOS:
                notes.accept("switch ids, ports and host addresses are numbered from 1; put in your own");
                out.write(Json.print(OnosConfiguration.write(network)) + "\n");
                break;
            default:
                writeLinkList(format == Format.TSV ? '\t' : ',');
        }
        out.flush();
        if (InputFile.megabytes(out.characters) > InputLimit.MEGABYTES.most) {
            notes.accept("this is more than the " + InputLimit.MEGABYTES.most
                    + " MB that snr reads; --to csv is the smallest");
        }
    }

    private void writeLinkList(char separator) throws IOException {
        noteLostNodeAttributes();
        Set<String> linked = new LinkedHashSet<>();
        Cells table = new Cells(out, separator);
        // Unless a column tells them apart, rows with the same ends are read as samples of one link.
        Map<Object, Integer> uses = new HashMap<>();
        List<Integer> numbers = rows.stream()
                .map(link -> uses.merge(directed ? List.of(link.from(), link.to()) : pair(link), 1, Integer::sum))
                .collect(Collectors.toList());
        List<Object> header =
                List.of("source", "target", "delay_ms", "bandwidth_mbps", "cost_per_gb", "directed", "link");
        int width = header.size() - (uses.size() < rows.size() ? 0 : 1);
        table.row(header.subList(0, width));
        for (int row = 0; row < rows.size(); row++) {
            Link link = rows.get(row);
            List<Object> cells = new ArrayList<>(List.of(link.from(), link.to()));
            Arrays.stream(Criterion.values())
                    .forEach(criterion -> cells.add(link.knows(criterion) ? link.amount(criterion) : null));
            cells.addAll(List.of(directed, numbers.get(row)));
            table.row(cells.subList(0, width));
            linked.addAll(List.of(link.from(), link.to()));
        }
        for (Node node : network.nodes()) {
            if (linked.add(node.id())) {
                // A link to itself is how a list of links can name a node that has none.
                table.row(List.<Object>of(node.id(), node.id(), "", "", "", directed, "")
                        .subList(0, width));
            }
        }
        table.flush();
        long pairs = network.links().stream().mapToLong(this::pair).distinct().count();
        if (linked.size() > 2 && network.routesDirectly() != (pairs == linked.size() * (linked.size() - 1L) / 2)) {
            notes.accept("a table cannot say how to route; plan with --routing " + routing());
        }
    }

    /** One number for a link's two ends, whichever way it goes. */
    private long pair(Link link) {
        long from = network.indexOf(link.from());
        long to = network.indexOf(link.to());
        return Math.min(from, to) * network.nodes().size() + Math.max(from, to);
    }

    private void writeMatrix() throws IOException {
        List<String> ids = network.nodes().stream().map(Node::id).collect(Collectors.toList());
        if (ids.size() > MOST_MATRIX_NODES) {
            throw new BadInputException("a matrix takes at most " + MOST_MATRIX_NODES + " nodes; use --to csv");
        }
        noteLostNodeAttributes();
        notes.accept("a matrix holds only the least known delay of each link; plan with --routing " + routing());
        Cells table = new Cells(out, ',');
        List<Object> header = new ArrayList<>(ids);
        header.add(0, "one-way delay (ms)");
        table.row(header);
        for (String from : ids) {
            Map<String, Double> delays = new HashMap<>();
            network.linksFrom(from).stream()
                    .filter(link -> link.knows(Criterion.DELAY))
                    .forEach(link -> delays.merge(link.to(), link.delayMs(), Math::min));
            List<Object> cells = new ArrayList<>(List.of(from));
            ids.forEach(to -> cells.add(delays.get(to)));
            table.row(cells);
        }
        table.flush();
    }

    private void writeSites() throws IOException {
        Set<String> columns = nodeKeys().keySet();
        Cells table = new Cells(out, ',');
        List<Object> header = new ArrayList<>(columns);
        header.add(0, "id");
        table.row(header);
        for (Node node : network.nodes()) {
            List<Object> cells = new ArrayList<>(List.of(node.id()));
            columns.stream().map(NodeDraft.attributes(node)::get).forEach(cells::add);
            table.row(cells);
        }
        table.flush();
    }

    private void noteLostNodeAttributes() {
        if (network.nodes().stream().anyMatch(node -> !node.equals(Node.site(node.id())))) {
            notes.accept(
                    "this table does not describe the nodes; save them with --to sites, and add them back with --sites");
        }
    }

    private void writeGraphMl() throws IOException {
        out.write(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
        declare("graph", Map.of("name", "", "routing", ""));
        declare("node", nodeKeys());
        declare("edge", Arrays.stream(Criterion.values()).collect(Collectors.toMap(Field::key, criterion -> 0.0)));
        out.write("  <graph edgedefault=\"" + (directed ? "directed" : "undirected") + "\">\n");
        out.write("    " + data("graph", graphAttributes()) + "\n");
        for (Node node : network.nodes()) {
            out.write("    <node id=\"" + Cells.xml(node.id()) + "\">" + data("node", NodeDraft.attributes(node))
                    + "</node>\n");
        }
        for (Link link : rows) {
            out.write("    <edge source=\"" + Cells.xml(link.from()) + "\" target=\"" + Cells.xml(link.to()) + "\">"
                    + data("edge", attributes(link)) + "</edge>\n");
        }
        out.write("  </graph>\n</graphml>\n");
    }

    private void declare(String element, Map<String, Object> examples) throws IOException {
        for (String key : examples.keySet().stream().sorted().collect(Collectors.toList())) {
            String type = examples.get(key)
                    .getClass()
                    .getSimpleName()
                    .toLowerCase(Locale.ROOT)
                    .replace("integer", "int");
            out.write("  <key id=\"" + element + "." + key + "\" for=\"" + element + "\" attr.name=\"" + key
                    + "\" attr.type=\"" + type + "\"/>\n");
        }
    }

    private static String data(String element, Map<String, Object> attributes) {
        StringBuilder xml = new StringBuilder();
        attributes.forEach((key, value) ->
                xml.append("<data key=\"" + element + "." + key + "\">" + Cells.xml(Cells.plain(value)) + "</data>"));
        return xml.toString();
    }

    private void writeGml() throws IOException {
        out.write("graph [\n  directed " + (directed ? 1 : 0) + "\n  multigraph 1\n " + gml(graphAttributes()) + "\n");
        for (Node node : network.nodes()) {
            out.write("  node [ id " + gmlId(node.id()) + gml(NodeDraft.attributes(node)) + " ]\n");
        }
        for (Link link : rows) {
            out.write("  edge [ source " + gmlId(link.from()) + " target " + gmlId(link.to()) + gml(attributes(link))
                    + " ]\n");
        }
        out.write("]\n");
    }

    private static String gmlId(String id) {
        return GML_NUMBER.matcher(id).matches() ? id : '"' + Cells.xml(id) + '"';
    }

    private static String gml(Map<String, Object> attributes) {
        StringBuilder gml = new StringBuilder();
        attributes.forEach((key, value) -> gml.append(' ')
                .append(key)
                .append(' ')
                .append(
                        value instanceof String
                                ? '"' + Cells.xml((String) value) + '"'
                                : value instanceof Boolean ? (value.equals(true) ? "1" : "0") : Cells.plain(value)));
        return gml.toString();
    }

    /** Each attribute that some node has, with one of its values. */
    private Map<String, Object> nodeKeys() {
        Map<String, Object> keys = new LinkedHashMap<>();
        network.nodes().forEach(node -> keys.putAll(NodeDraft.attributes(node)));
        return keys;
    }

    private Map<String, Object> graphAttributes() {
        Map<String, Object> attributes = new LinkedHashMap<>(Map.of("name", network.name()));
        attributes.put("routing", routing());
        return attributes;
    }

    private String routing() {
        return network.routesDirectly() ? "direct" : "any";
    }

    private static Map<String, Object> attributes(Link link) {
        Map<String, Object> attributes = new LinkedHashMap<>();
        Arrays.stream(Criterion.values())
                .filter(link::knows)
                .forEach(criterion -> attributes.put(Field.key(criterion), link.amount(criterion)));
        return attributes;
    }

    private static final class Counting extends Writer {
        private final Writer out;
        private long characters;

        Counting(Writer out) {
            this.out = out;
        }

        @Override
        public void write(char[] text, int start, int length) throws IOException {
            characters += length;
            out.write(text, start, length);
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
