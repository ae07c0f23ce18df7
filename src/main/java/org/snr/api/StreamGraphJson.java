package org.snr.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.snr.input.InputFile;
import org.snr.job.BadStreamException;
import org.snr.job.DataSink;
import org.snr.job.DataSource;
import org.snr.job.Group;
import org.snr.job.LabelRule;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.json.Json;
import org.snr.json.JsonFields;
import org.snr.network.BadInputException;
import org.snr.placement.NodeNames;

/** Reads a job. An unknown key or name is refused, because a misspelt residency rule must not go unnoticed. */
public final class StreamGraphJson {
    private static final String SOURCES = "sources";
    private static final String OPERATORS = "operators";
    private static final String SINKS = "sinks";
    private static final String GROUPS = "groups";
    private static final String LOCAL = "local-task";
    private static final String GLOBAL = "global-task";
    private static final String RATE = "rateMbps";
    private static final String RATIO = "outputRatio";
    private static final String INPUTS = "inputs";
    private static final String SLOTS = "slots";
    private static final String SLOTS_PER_SITE = "slotsPerSite";
    private static final String SITE = "site";

    private final JsonNode json;
    private final Map<String, Group> groups = new HashMap<>();
    private final Map<String, DataSource> sources = new HashMap<>();
    private final List<Stream> streams = new ArrayList<>();

    /** The keys that lead to what is being read, for the line in an error. */
    private List<String> place = List.of();

    private StreamGraphJson(JsonNode json) {
        this.json = json;
    }

    /** An error names the line. */
    public static StreamGraph read(Path file) {
        InputFile input = InputFile.of(file, note -> {});
        StreamGraphJson reader = new StreamGraphJson(Json.read(input));
        try {
            return reader.graph();
        } catch (BadInputException e) {
            input.at(Json.stream(input, parser -> lineOf(reader.place, parser)));
            throw input.error(e.getMessage());
        }
    }

    public static StreamGraph read(JsonNode json) {
        return new StreamGraphJson(json).graph();
    }

    /** The line of the last of these nested keys that the file has; 0 if it has none. */
    private static int lineOf(List<String> keys, JsonParser parser) throws IOException {
        int line = 0;
        for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
            List<String> path = new ArrayList<>();
            for (JsonStreamContext at = parser.getParsingContext(); !at.inRoot(); at = at.getParent()) {
                path.add(0, at.getCurrentName());
            }
            if (token == JsonToken.FIELD_NAME && path.equals(keys.subList(0, Math.min(path.size(), keys.size())))) {
                line = parser.getTokenLocation().getLineNr();
            }
        }
        return line;
    }

    /** Moves on to the value under these keys, which may be missing. */
    private JsonNode at(String... keys) {
        place = List.of(keys);
        JsonNode node = json;
        for (String key : keys) {
            node = node.path(key);
        }
        return node;
    }

    private List<String> names(String section) {
        return new JsonFields(JsonFields.Wording.FILE, section, at(section)).names();
    }

    /** The object under these keys, which may have no other keys than the known. */
    private JsonFields object(String what, List<String> known, String... keys) {
        JsonFields fields = new JsonFields(JsonFields.Wording.FILE, what, at(keys));
        place = new ArrayList<>(place);
        fields.names().stream().filter(key -> !known.contains(key)).limit(1).forEach(place::add);
        return fields.allowing(known.toArray(new String[0]));
    }

    private StreamGraph graph() {
        object("the stream graph", List.of("name", SOURCES, OPERATORS, SINKS, GROUPS, SLOTS_PER_SITE));
        List<String> declaredSources = names(SOURCES);
        List<String> declaredGroups = names(GROUPS);
        List<Operator> operators = new ArrayList<>();
        names(OPERATORS).forEach(name -> operators.add(operator(name)));
        List<DataSink> sinks = new ArrayList<>();
        names(SINKS).forEach(name -> sinks.add(sink(name)));
        String name = json.has("name") ? text(at("name"), "name") : "stream graph";
        StreamGraph graph;
        try {
            at(OPERATORS);
            graph = new StreamGraph(name, operators, streams, sinks);
        } catch (BadStreamException e) {
            at(OPERATORS, e.receiver(), INPUTS);
            throw e;
        }
        requireUsed(GROUPS, declaredGroups, groups.keySet());
        requireUsed(SOURCES, declaredSources, sources.keySet());
        return graph;
    }

    private void requireUsed(String section, List<String> declared, Set<String> used) {
        for (String name : declared) {
            if (!used.contains(name)) {
                at(section, name);
                throw new BadInputException(section + " has " + name + ", which no operator names");
            }
        }
    }

    private Operator operator(String name) {
        String what = "operator " + name;
        List<String> known =
                List.of("source", INPUTS, RATE, RATIO, SLOTS, "splittable", "exportable", SITE, LOCAL, GLOBAL);
        JsonFields fields = object(what, known, OPERATORS, name);
        double rate = amount(at(OPERATORS, name, RATE), what + ": rate");
        double ratio = amount(at(OPERATORS, name, RATIO), what + ": " + RATIO);
        at(OPERATORS, name, Double.isNaN(ratio) ? RATE : RATIO);
        Operator operator = new Operator(name).withOutput(rate, ratio);
        operator = withSiteAndSlots(operator);
        at(OPERATORS, name, "splittable");
        operator = operator.withSplittable(fields.flag("splittable").orElse(false));
        at(OPERATORS, name, "exportable");
        operator = operator.withExportable(fields.flag("exportable").orElse(false));

        Set<String> types = new LinkedHashSet<>(texts(at(OPERATORS, name, "source"), what + ": source"));
        JsonNode inputs = at(OPERATORS, name, INPUTS);
        inputs(inputs, what).forEach((from, mbps) -> {
            if (!inputs.isObject()
                    && !json.get(OPERATORS).has(from)
                    && json.path(SOURCES).has(from)) {
                types.add(from);
            } else {
                streams.add(stream(from, name, mbps));
            }
        });
        List<DataSource> read = new ArrayList<>();
        types.forEach(type -> read.add(sources.computeIfAbsent(type, this::source)));
        return operator.withSources(read).withGroup(groupOf(name));
    }

    private Operator withSiteAndSlots(Operator operator) {
        String name = operator.name();
        JsonNode own = at(OPERATORS, name);
        boolean grouped = own.has(LOCAL) || own.has(GLOBAL);
        if (grouped && own.has(SITE)) {
            throw new BadInputException(operator + " has both a site and a group; give one at most");
        } else if (json.has(SLOTS_PER_SITE) && (grouped || own.has(SLOTS))) {
            throw new BadInputException(
                    "under " + SLOTS_PER_SITE + ", " + operator + " can have neither a group nor slots of its own");
        }
        Operator sited =
                own.has(SITE) ? operator.withSite(text(at(OPERATORS, name, SITE), operator + ": site")) : operator;
        return json.has(SLOTS_PER_SITE)
                ? sited.withSharedSlots(whole(at(SLOTS_PER_SITE), SLOTS_PER_SITE))
                : sited.withSlots(slots(OPERATORS, name, operator.toString()));
    }

    /** Inputs are names, which send at their own rate, or an object that gives each stream a rate. */
    private static Map<String, Double> inputs(JsonNode inputs, String what) {
        Map<String, Double> rates = new LinkedHashMap<>();
        if (inputs.isObject()) {
            inputs.fieldNames()
                    .forEachRemaining(
                            from -> rates.put(from, amount(inputs.get(from), what + ": the rate from " + from)));
        } else {
            texts(inputs, what + ": " + INPUTS).forEach(from -> rates.put(from, Double.NaN));
        }
        return rates;
    }

    private Stream stream(String from, String to, double mbps) {
        Stream stream = new Stream(from, to, mbps);
        if (!json.path(OPERATORS).has(from)) {
            Set<String> known = new TreeSet<>();
            json.path(OPERATORS).fieldNames().forEachRemaining(known::add);
            throw new BadInputException(stream + ": there is no operator " + from
                    + (known.isEmpty() ? "" : "; the operators are " + NodeNames.some(known)));
        }
        return stream;
    }

    /** Null for an operator in no group. */
    private Group groupOf(String name) {
        JsonNode operator = at(OPERATORS, name);
        boolean local = operator.has(LOCAL);
        if (local && operator.has(GLOBAL)) {
            throw new BadInputException(
                    "operator " + name + " has both " + LOCAL + " and " + GLOBAL + "; give one at most");
        }
        String key = local ? LOCAL : GLOBAL;
        if (!operator.has(key)) {
            return null;
        }
        String id = text(at(OPERATORS, name, key), "operator " + name + ": " + key);
        Group group = groups.computeIfAbsent(id, first -> group(id, key));
        if (group.isLocal() != local) {
            throw new BadInputException(group + " names both a local and a global group; rename one");
        }
        return group;
    }

    /** Its operators share its slots, so it takes as many as the one that needs most. */
    private Group group(String name, String key) {
        String what = "group " + name;
        int most = 1;
        for (String operator : names(OPERATORS)) {
            if (at(OPERATORS, operator, key).asText().equals(name)) {
                most = Math.max(most, slots(OPERATORS, operator, "operator " + operator));
            }
        }
        object(what, List.of(SLOTS, "within"), GROUPS, name);
        LabelRule within = rule(at(GROUPS, name, "within"), what + ": within");
        int slots = slots(GROUPS, name, what);
        return new Group(name, key.equals(LOCAL), slots < 1 ? slots : Math.max(most, slots), within);
    }

    private int slots(String section, String name, String what) {
        return whole(at(section, name, SLOTS), what + ": " + SLOTS);
    }

    /** 1 if it is left out. */
    private static int whole(JsonNode slots, String what) {
        if (!slots.isMissingNode() && !(slots.canConvertToInt() && slots.doubleValue() == slots.intValue())) {
            throw new BadInputException(what + " " + slots + " must be a whole number");
        }
        return slots.asInt(1);
    }

    private DataSource source(String type) {
        String what = "source " + type;
        object(what, List.of("sites", RATE, "stayWithin"), SOURCES, type);
        JsonNode listed = at(SOURCES, type, "sites");
        List<String> sites = texts(listed, what + ": sites");
        if (!listed.isMissingNode() && sites.isEmpty()) {
            throw new BadInputException(what + ": sites is empty; list some, or leave it out to use the sites' labels");
        }
        JsonNode region = at(SOURCES, type, "stayWithin");
        LabelRule stayWithin = rule(region, what + ": stayWithin");
        if (!region.isMissingNode() && stayWithin.isAnywhere()) {
            throw new BadInputException(
                    what + ": stayWithin is empty; give a label such as region=eu, or leave it out");
        }
        return new DataSource(type, amount(at(SOURCES, type, RATE), what + ": rate"), sites, stayWithin);
    }

    private DataSink sink(String name) {
        String what = "sink " + name;
        object(what, List.of("site", INPUTS), SINKS, name);
        if (at(SINKS, name, "site").isMissingNode()) {
            throw new BadInputException(what + " has no site; say where its results must arrive");
        }
        String site = text(at(SINKS, name, "site"), what + ": site");
        List<Stream> inputs = new ArrayList<>();
        inputs(at(SINKS, name, INPUTS), what).forEach((from, mbps) -> inputs.add(stream(from, name, mbps)));
        return new DataSink(name, site, inputs);
    }

    private static LabelRule rule(JsonNode node, String what) {
        return new LabelRule(what, texts(node, what));
    }

    /** NaN if it is left out. */
    private static double amount(JsonNode number, String what) {
        if (!number.isNumber() && !number.isMissingNode() && !number.isNull()) {
            throw new BadInputException(what + " " + number + " is not a number");
        }
        return Json.amount(number);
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
