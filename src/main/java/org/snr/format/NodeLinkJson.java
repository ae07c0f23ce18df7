package org.snr.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;

/** NetworkX's node-link JSON, which TopoHub uses too. It is the one format that holds all of a {@link Network}. */
public final class NodeLinkJson {
    private static final Set<String> LISTS = Set.of("nodes", "links", "edges");

    private final Source source;
    private final NetworkBuilder builder;
    private final List<JsonNode> nodes = new ArrayList<>();
    private final List<Integer> nodeLines = new ArrayList<>();
    private boolean hasLengths;

    private NodeLinkJson(Source source, NetworkBuilder builder) {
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
    static void writeBriefly(Network network, Writer out) throws IOException {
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
        Source source = new Source("network", new byte[0], note -> {});
        NetworkBuilder builder = new NetworkBuilder(source, "network");
        NodeLinkJson reader = new NodeLinkJson(source, builder);
        return source.locating(() -> {
            json.path("nodes").forEach(reader::addNode);
            json.path("links").forEach(reader::addLink);
            reader.finish(json);
            return builder.build();
        });
    }

    /** Reads the lists of nodes and links one entry at a time, and returns the rest of the document. */
    static JsonNode read(Source source, NetworkBuilder builder) {
        return Json.stream(source, new NodeLinkJson(source, builder)::readDocument);
    }

    private JsonNode readDocument(JsonParser parser) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            throw new BadInputException("expected an object with nodes and links");
        }
        ObjectNode rest = Json.object();
        JsonTrees kept = new JsonTrees(parser, true);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.START_ARRAY || !LISTS.contains(key)) {
                rest.set(key, kept.read(2));
                continue;
            }
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                source.at(parser.getTokenLocation().getLineNr());
                if (!parser.isExpectedStartObjectToken()) {
                    throw new BadInputException("each of the " + key + " must be an object");
                } else if (key.equals("nodes")) {
                    addNode(kept.read(3));
                } else {
                    addLink(new JsonTrees(parser, true).read(3));
                }
            }
        }
        finish(rest);
        return rest;
    }

    private void addNode(JsonNode node) {
        nodes.add(node);
        nodeLines.add(source.line());
        Limits.NODES.check(nodes.size());
    }

    private void addLink(JsonNode json) {
        Map<String, String> attributes = scalars(json);
        hasLengths |= json.has("dist");
        LinkDraft link = builder.link(id(json.path("source")), id(json.path("target")), attributes, Numerals.POINT);
        link.id = attributes.get("id");
        link.values.replaceAll((criterion, value) -> withHistory(
                value,
                json.path("origins").path(Field.key(criterion)),
                json.path("measured_at").path(Field.key(criterion))));
    }

    private static Value withHistory(Value value, JsonNode originName, JsonNode time) {
        Origin origin = Arrays.stream(Origin.values())
                // A number that the user has typed in place of null is no longer assumed.
                .filter(known -> known != Origin.ASSUMED && known.toString().equals(originName.textValue()))
                .findAny()
                .orElse(value.origin());
        try {
            return Value.of(value.amount(), origin).measuredAt(time.isTextual() ? Instant.parse(time.asText()) : null);
        } catch (DateTimeParseException e) {
            throw new BadInputException("measured_at " + time + " is not a time like 2025-01-31T12:00:00Z", e);
        }
    }

    private void finish(JsonNode document) {
        boolean directed = document.hasNonNull("directed")
                && NodeDraft.flag("directed", document.get("directed").asText());
        builder.oneWayWhere(link -> directed);
        builder.describe(scalars(document.path("graph")));
        // TopoHub's pos is longitude and latitude. Elsewhere it is a place in a drawing.
        boolean onEarth = hasLengths
                && nodes.stream()
                        .map(node -> node.path("pos"))
                        .allMatch(pos ->
                                Math.abs(Json.amount(pos.path(0))) <= 180 && Math.abs(Json.amount(pos.path(1))) <= 90);
        for (int i = 0; i < nodes.size(); i++) {
            JsonNode node = nodes.get(i);
            source.at(nodeLines.get(i));
            Map<String, String> attributes = scalars(node);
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

    static Map<String, String> scalars(JsonNode object) {
        Map<String, String> attributes = new LinkedHashMap<>();
        object.fields().forEachRemaining(field -> {
            if (field.getValue().isValueNode() && !field.getValue().isNull()) {
                attributes.put(field.getKey(), field.getValue().asText().strip());
            }
        });
        return attributes;
    }
}
