package org.snr.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.json.Json;
import org.snr.json.JsonFields;
import org.snr.network.BadInputException;
import org.snr.spanedge.DataSource;
import org.snr.spanedge.Group;
import org.snr.spanedge.Stream;
import org.snr.spanedge.StreamGraph;

/** Reads a stream graph. An unknown key or name is refused, because a misspelt residency rule must not go unnoticed. */
public final class StreamGraphJson {
    private static final String LOCAL = "local-task";
    private static final String GLOBAL = "global-task";
    private static final String RATE = "rateMbps";

    private final JsonNode json;
    private final Map<String, Group> groups = new HashMap<>();
    private final Map<String, Group> groupOf = new LinkedHashMap<>();
    private final Map<String, DataSource> sourceOf = new HashMap<>();
    private final List<Stream> streams = new ArrayList<>();

    private StreamGraphJson(JsonNode json) {
        this.json = json;
        fields(json, "the stream graph").allowing("name", "sources", "operators", "groups");
    }

    public static StreamGraph read(Path file) {
        JsonNode json = Json.read(file);
        try {
            return read(json);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    public static StreamGraph read(JsonNode json) {
        return new StreamGraphJson(json).graph();
    }

    private StreamGraph graph() {
        List<String> operators = fields(json.path("operators"), "operators").names();
        operators.forEach(this::addOperator);
        operators.forEach(this::addInputs);
        requireUsed("groups", groups.keySet());
        requireUsed("sources", sourceOf.values().stream().map(DataSource::type).collect(Collectors.toSet()));
        String name = json.has("name") ? text(json.get("name"), "name") : "stream graph";
        return new StreamGraph(name, groupOf, sourceOf, streams);
    }

    private void requireUsed(String section, Set<String> used) {
        fields(json.path(section), section).names().forEach(name -> {
            if (!used.contains(name)) {
                throw new BadInputException(section + " has " + name + ", which no operator names");
            }
        });
    }

    private void addOperator(String name) {
        String what = "operator " + name;
        JsonNode operator = json.get("operators").get(name);
        fields(operator, what).allowing(LOCAL, GLOBAL, "source", "inputs", RATE);
        boolean local = operator.has(LOCAL);
        if (local == operator.has(GLOBAL)) {
            throw new BadInputException(what + " needs exactly one of " + LOCAL + " and " + GLOBAL);
        }
        String key = local ? LOCAL : GLOBAL;
        Group group = groups.computeIfAbsent(text(operator.get(key), what + ": " + key), id -> group(id, local));
        if (group.isLocal() != local) {
            throw new BadInputException(group + " names both a local and a global group; rename one");
        }
        groupOf.put(name, group);
        if (operator.has("source")) {
            sourceOf.put(name, source(text(operator.get("source"), what + ": source")));
        }
    }

    private Group group(String name, boolean local) {
        String what = "group " + name;
        JsonNode group = json.path("groups").path(name);
        int slots = fields(group, what)
                .allowing("slots", "within")
                .value(
                        "slots",
                        given -> given.canConvertToInt() && given.doubleValue() == given.intValue(),
                        "a whole number")
                .map(JsonNode::intValue)
                .orElse(1);
        return new Group(name, local, slots, texts(group.path("within"), what + ": within"));
    }

    private DataSource source(String type) {
        String what = "source " + type;
        JsonNode source = json.path("sources").path(type);
        fields(source, what).allowing("sites", RATE);
        List<String> sites = texts(source.path("sites"), what + ": sites");
        if (source.has("sites") && sites.isEmpty()) {
            throw new BadInputException(what + ": sites is empty; list some, or leave it out to use the sites' labels");
        }
        return new DataSource(type, rate(source.path(RATE), what), sites);
    }

    /** Inputs are names, which send at their own rate, or an object that gives each stream a rate. */
    private void addInputs(String name) {
        JsonNode inputs = json.get("operators").get(name).path("inputs");
        Map<String, JsonNode> rates = new LinkedHashMap<>();
        if (inputs.isObject()) {
            inputs.fields().forEachRemaining(input -> rates.put(input.getKey(), input.getValue()));
        } else {
            for (String from : texts(inputs, "operator " + name + ": inputs")) {
                rates.put(from, json.get("operators").path(from).path(RATE));
            }
        }
        rates.forEach((from, rate) -> streams.add(new Stream(from, name, rate(rate, "stream " + from + " > " + name))));
    }

    private static double rate(JsonNode rate, String what) {
        if (!rate.isNumber() && !rate.isMissingNode() && !rate.isNull()) {
            throw new BadInputException(what + ": rate " + rate + " is not a number");
        }
        return Json.amount(rate);
    }

    private static JsonFields fields(JsonNode node, String what) {
        return new JsonFields(JsonFields.Wording.FILE, what, node);
    }

    private static List<String> texts(JsonNode node, String what) {
        List<String> texts = new ArrayList<>();
        if (node.isArray()) {
            node.forEach(element -> texts.add(text(element, what)));
        } else if (!node.isMissingNode()) {
            texts.add(text(node, what));
        }
        return texts;
    }

    private static String text(JsonNode node, String what) {
        if (!node.isTextual() && !node.isIntegralNumber() || node.asText().isBlank()) {
            throw new BadInputException(what + " has " + node + " where a name belongs");
        }
        return node.asText();
    }
}
