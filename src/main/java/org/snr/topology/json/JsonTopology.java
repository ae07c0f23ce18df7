package org.snr.topology.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.snr.input.InputFile;
import org.snr.json.Json;
import org.snr.json.JsonTrees;
import org.snr.network.BadInputException;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.PairRules;

/** Finds which of the topologies a JSON file holds. Lists of links are read one entry at a time, as they may be long. */
public final class JsonTopology {
    private static final Set<String> LISTS = Set.of("nodes", "links", "edges");

    private final InputFile source;
    private final NetworkBuilder builder;
    private final NodeLinkJson graph;
    /** The links of ONOS's REST API, as its configuration would give them. */
    private final ObjectNode onosLinks = Json.object();

    private JsonTopology(InputFile source, NetworkBuilder builder) {
        this.source = source;
        this.builder = builder;
        graph = new NodeLinkJson(source, builder);
    }

    public static void read(InputFile source, NetworkBuilder builder) {
        JsonTopology file = new JsonTopology(source, builder);
        file.finish(Json.stream(source, file::readLists));
    }

    /** Returns the rest of the document. */
    private ObjectNode readLists(JsonParser parser) throws IOException {
        // Python writes NaN for a value that is missing.
        parser.enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature());
        ObjectNode rest = Json.object();
        JsonTrees kept = new JsonTrees(parser, true);
        if (parser.isExpectedStartArrayToken()) {
            readList("links", parser, kept);
            return rest;
        } else if (!parser.isExpectedStartObjectToken()) {
            throw new BadInputException("expected an object with nodes and links");
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && LISTS.contains(key)) {
                readList(key, parser, kept);
            } else {
                rest.set(key, kept.read(2));
            }
        }
        return rest;
    }

    private void readList(String key, JsonParser parser, JsonTrees kept) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            source.at(parser.getTokenLocation().getLineNr());
            if (!parser.isExpectedStartObjectToken()) {
                throw new BadInputException("each of the " + key + " must be an object");
            } else if (key.equals("nodes")) {
                graph.addNode(kept.read(3));
                continue;
            }
            JsonNode link = new JsonTrees(parser, true).read(3);
            if (link.path("src").has("device")) {
                OnosConfiguration.addRestLink(link, onosLinks, source);
            } else {
                graph.addLink(link);
            }
        }
    }

    private void finish(ObjectNode rest) {
        source.at(0);
        if (onosLinks.size() > 0) {
            rest.set("links", onosLinks);
        }
        if (rest.has("adjacency") || rest.has("elements")) {
            throw new BadInputException("this is " + (rest.has("elements") ? "Cytoscape's" : "NetworkX's adjacency")
                    + " JSON, which snr does not read; export it as node-link JSON or GraphML");
        } else if (OnosConfiguration.isOne(rest)) {
            OnosConfiguration.read(rest, source, builder);
        } else if (!graph.isEmpty()) {
            graph.finish(rest);
        } else if (!NestedJson.read(rest, source, builder) && !readRecords(rest)) {
            throw new BadInputException(
                    "there are no nodes or links in it, and no pairs like {\"from\": {\"to\": 12}}");
        }
    }

    /** Takes the one list, under whatever key, whose entries name a source and a target. */
    private boolean readRecords(JsonNode document) {
        List<String> keys = new ArrayList<>();
        document.fieldNames().forEachRemaining(keys::add);
        keys.removeIf(key -> !graph.isLink(document.get(key).path(0)));
        if (keys.size() > 1) {
            throw new BadInputException("there are links under each of " + PairRules.some(keys) + "; keep one list");
        }
        for (String key : keys) {
            document.get(key).forEach(graph::addLink);
            graph.finish(document);
        }
        return !keys.isEmpty();
    }
}
