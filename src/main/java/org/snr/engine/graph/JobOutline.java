package org.snr.engine.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/** A job's steps as its engine described them, with what the options say of each. */
public final class JobOutline {
    private static final String SOURCE = "source";
    private static final String SINK = "sink";

    /** An operator, a source or a sink. */
    static final class OutlineStep {
        final String name;
        final String role;
        final List<String> inputs;
        final boolean mayKeepRecords;
        private final JsonNode json;

        private OutlineStep(JsonNode json) {
            this.json = json;
            name = json.path("name").asText();
            role = json.path("role").asText();
            inputs = List.of(JsonValues.value(json.get("inputs"), String[].class));
            mayKeepRecords = json.path("mayKeepRecords").asBoolean();
        }

        /** Null unless it is an operator that must stay whole. */
        String whyWhole() {
            return json.path("whyWhole").textValue();
        }

        boolean isSplittable() {
            return json.path("splittable").asBoolean();
        }

        /** A table that the job reads or writes twice is one table, but two operators of a kind have nothing in common. */
        private boolean answersTo(String word) {
            return word.equals(name)
                    || word.equals(json.path("uid").textValue())
                    || word.equals(json.path("table").textValue());
        }
    }

    /** Each after those that feed it. */
    final List<OutlineStep> steps = new ArrayList<>();

    final GraphOptions options;
    /** Whether checkpoints or savepoints are written. */
    final boolean savesState;

    private final String name;
    private final int parallelism;
    private final Map<OutlineStep, String> sites = new HashMap<>();
    private final Map<OutlineStep, Double> rates;
    private final Map<OutlineStep, Double> ratios;
    private final Map<OutlineStep, String> regions;
    private final Set<OutlineStep> exportable;

    /** Refuses a name that the job does not have, and a source or a sink without a site. */
    public JobOutline(String name, JsonNode described, GraphOptions options, boolean hasStateDir) {
        this.name = name;
        this.options = options;
        described.path("steps").forEach(step -> steps.add(new OutlineStep(step)));
        parallelism = described.path("parallelism").asInt();
        savesState = hasStateDir || described.path("checkpoints").asBoolean();
        locate(GraphOptions.READS, SOURCE);
        locate(GraphOptions.WRITES, SINK);
        rates = byStep(GraphOptions.RATE, options.amounts(GraphOptions.RATE), SOURCE);
        ratios = byStep(GraphOptions.RATIO, options.amounts(GraphOptions.RATIO), "operator");
        regions = byStep(GraphOptions.STAY_WITHIN, options.pairs(GraphOptions.STAY_WITHIN), SOURCE);
        Map<String, Boolean> exported = new LinkedHashMap<>();
        options.exportable().forEach(word -> exported.put(word, true));
        exportable = byStep(GraphOptions.EXPORTABLE, exported, "operator").keySet();
    }

    private void locate(String key, String role) {
        sites.putAll(byStep(key, options.pairs(key), role));
        String missing = names(step -> step.role.equals(role) && !sites.containsKey(step));
        if (!missing.isEmpty()) {
            throw new BadInputException(
                    "give --" + key + " NAME=SITE for each " + role + "; it is missing for " + missing);
        }
    }

    private <T> Map<OutlineStep, T> byStep(String key, Map<String, T> given, String role) {
        Map<OutlineStep, T> found = new HashMap<>();
        given.forEach((word, value) -> {
            List<OutlineStep> named = steps.stream()
                    .filter(step -> step.role.equals(role) && step.answersTo(word))
                    .collect(Collectors.toList());
            if (named.isEmpty()) {
                String known = names(step -> step.role.equals(role));
                throw new BadInputException("--" + key + " " + word + ": the job has no such " + role
                        + (known.isEmpty() ? "" : "; it has " + known));
            }
            for (OutlineStep step : named) {
                if (found.put(step, value) != null) {
                    throw new BadInputException("--" + key + " names " + step.name + " twice");
                }
            }
        });
        return found;
    }

    private String names(Predicate<OutlineStep> which) {
        return steps.stream().filter(which).map(step -> step.name).collect(Collectors.joining(", "));
    }

    /** The job as {@code schedule} reads it. Each source and each sink is also an operator, which runs at its site. */
    public ObjectNode toJobFile() {
        ObjectNode file = JsonValues.object().put("name", name).put("slotsPerSite", parallelism);
        ObjectNode sources = file.putObject("sources");
        ObjectNode operators = file.putObject("operators");
        ObjectNode sinks = file.putObject("sinks");
        for (OutlineStep step : steps) {
            ObjectNode operator = operators.putObject(step.name);
            if (step.role.equals(SOURCE)) {
                ObjectNode source = sources.putObject(step.name);
                source.putArray("sites").add(sites.get(step));
                putIfGiven(source, "rateMbps", rates.get(step));
                putIfGiven(source, "stayWithin", regions.get(step));
                operator.put(SOURCE, step.name);
            } else {
                step.inputs.stream().distinct().forEach(operator.putArray("inputs")::add);
            }
            if (step.role.equals(SINK)) {
                sinks.putObject(step.name)
                        .put("site", sites.get(step))
                        .putArray("inputs")
                        .add(step.name);
            }
            putIfGiven(operator, "site", sites.get(step));
            operator.put("outputRatio", ratios.getOrDefault(step, guess(step)));
            putIfGiven(operator, "splittable", step.isSplittable() ? true : null);
            putIfGiven(operator, "exportable", exportable.contains(step) ? true : null);
        }
        return file;
    }

    private static void putIfGiven(ObjectNode object, String key, Object value) {
        if (value != null) {
            object.set(key, JsonValues.tree(value));
        }
    }

    private double guess(OutlineStep step) {
        return sites.containsKey(step) ? 1 : step.json.path("outputRatio").asDouble();
    }

    /** The operators whose guessed ratio says that they shrink their input, each with the guess. */
    Map<String, Double> guesses() {
        Map<String, Double> guesses = new LinkedHashMap<>();
        steps.stream()
                .filter(step -> !ratios.containsKey(step) && guess(step) != 1)
                .forEach(step -> guesses.put(step.name, guess(step)));
        return guesses;
    }
}
