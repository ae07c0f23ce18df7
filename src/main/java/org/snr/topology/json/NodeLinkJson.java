package org.snr.topology.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.draft.JsonAttributes;
import org.snr.topology.draft.LinkDraft;
import org.snr.topology.draft.Mappings;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.NodeDraft;
import org.snr.topology.draft.Shape;
import org.snr.topology.field.Field;
import org.snr.topology.field.Numerals;

/** NetworkX's node-link JSON, which TopoHub uses too. It is the one format that holds all of a {@link Network}. */
public final class NodeLinkJson {
    private final InputFile source;
    private final NetworkBuilder builder;
    private final List<JsonNode> nodes = new ArrayList<>();
    private final List<Integer> nodeLines = new ArrayList<>();
    private final Set<String> ends = new LinkedHashSet<>();
    private boolean hasLengths;

    public NodeLinkJson(InputFile source, NetworkBuilder builder) {
        this.source = source;
        this.builder = builder;
    }

    public static ObjectNode write(Network network) {
        ObjectNode json = opening(network);
        json.putArray("nodes")
                .addAll(network.nodes().stream().map(NodeLinkJson::write).collect(Collectors.toList()));
        json.putArray("links")
                .addAll(network.links().stream().map(NodeLinkJson::write).collect(Collectors.toList()));
        return json;
    }

    /** The same as text, with one node or link a line, and only one of them in memory. */
    public static void write(Network network, Writer out) throws IOException {
        write(network, NodeLinkJson::write, out);
    }

    /** The same at half the size, without the ids and origins that reading gives a link anyway. */
    public static void writeBriefly(Network network, Writer out) throws IOException {
        write(network, NodeLinkJson::writeBriefly, out);
    }

    private static void write(Network network, Function<Link, ObjectNode> linkWriter, Writer out) throws IOException {
        String opening = Json.compact(opening(network));
        out.write(opening.substring(0, opening.length() - 1));
        write("nodes", network.nodes().stream().map(NodeLinkJson::write).iterator(), out);
        write("links", network.links().stream().map(linkWriter).iterator(), out);
        out.write("}\n");
    }

    private static void write(String key, Iterator<ObjectNode> entries, Writer out) throws IOException {
        out.write(",\n\"" + key + "\":[\n");
        while (entries.hasNext()) {
            out.write(Json.compact(entries.next()) + (entries.hasNext() ? ",\n" : "\n"));
        }
        out.write("]");
    }

    private static ObjectNode opening(Network network) {
        ObjectNode json = Json.object().put("directed", true).put("multigraph", true);
        json.putObject("graph").put("name", network.name()).put("routing", network.routesDirectly() ? "direct" : "any");
        return json;
    }

    private static ObjectNode write(Node node) {
        ObjectNode json =
                Json.object().put("id", node.id()).put("label", node.label()).put("site", node.isSite());
        json.put(
                "slots", node.slots().isPresent() ? Integer.valueOf(node.slots().getAsInt()) : null);
        node.labels().forEach(json.putObject("labels")::put);
        json.put("latitude", node.coordinates().map(place -> place.latitude()).orElse(null));
        json.put("longitude", node.coordinates().map(place -> place.longitude()).orElse(null));
        return json;
    }

    private static ObjectNode write(Link link) {
        ObjectNode json =
                Json.object().put("id", link.id()).put("source", link.from()).put("target", link.to());
        for (Criterion criterion : Criterion.values()) {
            json.set(Field.key(criterion), Json.number(link.knows(criterion) ? link.amount(criterion) : Double.NaN));
        }
        for (Criterion criterion : Criterion.values()) {
            String key = Field.key(criterion);
            link.value(criterion).ifPresent(value -> {
                json.with("origins").put(key, value.origin().toString());
                if (value.isAssumed()) {
                    json.with("assumed").put(key, value.amount());
                }
                value.measuredAt().ifPresent(time -> json.with("measured_at").put(key, time.toString()));
            });
        }
        return json;
    }

    private static ObjectNode writeBriefly(Link link) {
        ObjectNode json = write(link);
        if (link.id().equals(link.from() + "->" + link.to())) {
            json.remove("id");
        }
        for (Iterator<JsonNode> origins = json.path("origins").iterator(); origins.hasNext(); ) {
            if (origins.next().asText().equals(Origin.FILE.toString())) {
                origins.remove();
            }
        }
        if (json.path("origins").isEmpty()) {
            json.remove("origins");
        }
        return json;
    }

    /** Takes back what {@link #write} gave. */
    public static Network read(JsonNode json) {
        InputFile source = new InputFile("network", new byte[0], note -> {});
        NetworkBuilder builder = new NetworkBuilder(source, "network", new Mappings(List.of()), null);
        builder.shape(Shape.EXACT);
        NodeLinkJson reader = new NodeLinkJson(source, builder);
        return source.locating(() -> {
            json.path("nodes").forEach(reader::addNode);
            json.path("links").forEach(reader::addLink);
            reader.finish(json);
            return builder.build();
        });
    }

    public boolean isEmpty() {
        return nodes.isEmpty() && ends.isEmpty();
    }

    public void addNode(JsonNode node) {
        nodes.add(node);
        nodeLines.add(source.line());
        InputLimit.NODES.check(nodes.size());
    }

    public boolean isLink(JsonNode json) {
        Set<Field> fields = new HashSet<>();
        json.fieldNames()
                .forEachRemaining(name -> fields.add(builder.linkAttributes().field(name)));
        return fields.contains(Field.SOURCE) && fields.contains(Field.TARGET);
    }

    public void addLink(JsonNode json) {
        Map<String, String> attributes = JsonAttributes.ofLink(json);
        hasLengths |= json.has("dist");
        LinkDraft link = builder.link(
                end(json, Field.SOURCE, attributes), end(json, Field.TARGET, attributes), attributes, Numerals.POINT);
        link.id = attributes.get("id");
        link.unmeasured = json.path("assumed").has(Field.key(Criterion.DELAY));
        link.values.replaceAll((criterion, value) -> withHistory(
                value,
                json.path("origins").path(Field.key(criterion)),
                json.path("measured_at").path(Field.key(criterion))));
    }

    private String end(JsonNode link, Field field, Map<String, String> attributes) {
        JsonNode usual = link.path(field.names.get(0));
        String id = usual.isMissingNode()
                ? attributes.get(builder.linkAttributes().nameOf(field, attributes.keySet()))
                : id(usual);
        ends.add(id);
        return id;
    }

    private static Value withHistory(Value value, JsonNode originName, JsonNode time) {
        Origin origin = Arrays.stream(Origin.values())
                // A number that the user has typed in place of null is no longer assumed.
                .filter(known -> known != Origin.ASSUMED && known.toString().equals(originName.textValue()))
                .findAny()
                .orElse(value.origin());
        Instant at = time.isTextual() ? LinkDraft.time(time.asText()) : null;
        if (time.isTextual() && at == null) {
            throw new BadInputException("measured_at " + time + " is not a time like 2025-01-31T12:00:00Z");
        }
        return Value.of(value.amount(), origin).measuredAt(at);
    }

    public void finish(JsonNode document) {
        if (nodes.isEmpty()) {
            // Links alone are records of measurements, as the rows of a table are.
            builder.shape(Shape.LIST);
            ends.forEach(builder::mention);
        }
        Map<String, String> remarks = JsonAttributes.scalars(document);
        remarks.putAll(JsonAttributes.scalars(document.path("metadata")));
        remarks.keySet().removeIf(key -> !key.toLowerCase(Locale.ROOT).contains("unit"));
        builder.describe(remarks);
        boolean directed = document.hasNonNull("directed")
                && NodeDraft.flag("directed", document.get("directed").asText());
        builder.directed(directed);
        builder.describe(JsonAttributes.scalars(document.path("graph")));
        // TopoHub's pos is longitude and latitude. Elsewhere it is a place in a drawing.
        boolean onEarth = hasLengths
                && nodes.stream()
                        .map(node -> node.path("pos"))
                        .allMatch(pos ->
                                Math.abs(Json.amount(pos.path(0))) <= 180 && Math.abs(Json.amount(pos.path(1))) <= 90);
        for (int i = 0; i < nodes.size(); i++) {
            JsonNode node = nodes.get(i);
            source.at(nodeLines.get(i));
            Map<String, String> attributes = JsonAttributes.scalars(node);
            if (node.path("labels").isObject() && node.get("labels").size() > 0) {
                attributes.put("labels", Json.compact(node.get("labels")));
            }
            if (onEarth) {
                attributes.putIfAbsent("longitude", node.get("pos").get(0).asText());
                attributes.putIfAbsent("latitude", node.get("pos").get(1).asText());
            }
            // D3's nodes have no ids, and its links count them from 0.
            builder.node(nodes.get(0).has("id") ? id(node.path("id")) : String.valueOf(i), attributes);
        }
    }

    /** NetworkX writes a tuple, such as a grid's (0, 1), as an array. */
    private static String id(JsonNode json) {
        return json.isArray() ? json.toString() : json.isNull() ? "" : json.asText();
    }
}
