package org.snr.engine.graph;

import static org.snr.engine.graph.OutlineStep.OPERATOR;
import static org.snr.engine.graph.OutlineStep.SINK;
import static org.snr.engine.graph.OutlineStep.SOURCE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.engine.journal.MeasuredRates;
import org.snr.json.JsonValues;
import org.snr.network.BadInputException;

/** A job's steps as its engine described them, with what the options say of each. */
public final class JobOutline {
    /** Each after those that feed it. */
    final List<OutlineStep> steps = new ArrayList<>();

    final GraphOptions options;
    final JsonNode described;

    /** What the steps' rates rest on; null if they are as stated. */
    final MeasuredRates measured;

    private final String name;

    /** Refuses a name that the job does not have, and a source or a sink without a site. */
    public JobOutline(String name, JsonNode described, GraphOptions options) {
        this.name = name;
        this.options = options;
        this.described = described;
        measured = null;
        described.path("steps").forEach(step -> steps.add(new OutlineStep(step)));
        locate(GraphOptions.READS, SOURCE);
        locate(GraphOptions.WRITES, SINK);
        options.allAt()
                .ifPresent(
                        site -> steps.stream().filter(step -> step.is(OPERATOR)).forEach(step -> step.site = site));
        give(GraphOptions.RATE, options.amounts(GraphOptions.RATE), SOURCE, (step, rate) -> step.rateMbps = rate);
        give(GraphOptions.RATIO, options.amounts(GraphOptions.RATIO), OPERATOR, (step, ratio) -> step.ratio = ratio);
        give(
                GraphOptions.STAY_WITHIN,
                options.pairs(GraphOptions.STAY_WITHIN),
                SOURCE,
                (step, region) -> step.region = region);
        Map<String, Boolean> exported = new LinkedHashMap<>();
        options.exportable().forEach(word -> exported.put(word, true));
        give(GraphOptions.EXPORTABLE, exported, OPERATOR, (step, free) -> step.exportable = free);
    }

    private JobOutline(JobOutline whole, List<OutlineStep> copies, MeasuredRates measured) {
        this.measured = measured;
        name = whole.name;
        options = whole.options;
        described = whole.described;
        steps.addAll(copies);
    }

    private void locate(String key, String role) {
        give(key, options.pairs(key), role, (step, site) -> step.site = site);
        String missing = names(step -> step.is(role) && step.site == null);
        if (!missing.isEmpty()) {
            throw new BadInputException(
                    "give --" + key + " NAME=SITE for each " + role + "; it is missing for " + missing);
        }
    }

    private <T> void give(String key, Map<String, T> given, String role, BiConsumer<OutlineStep, T> setter) {
        Set<OutlineStep> found = new HashSet<>();
        given.forEach((word, value) -> {
            List<OutlineStep> named = steps.stream()
                    .filter(step -> step.is(role) && step.answersTo(word))
                    .collect(Collectors.toList());
            if (named.isEmpty()) {
                String known = names(step -> step.is(role));
                throw new BadInputException("--" + key + " " + word + ": the job has no such " + role
                        + (known.isEmpty() ? "" : "; it has " + known));
            }
            for (OutlineStep step : named) {
                if (!found.add(step)) {
                    throw new BadInputException("--" + key + " names " + step.name + " twice");
                }
                setter.accept(step, value);
            }
        });
    }

    private String names(Predicate<OutlineStep> which) {
        return steps.stream().filter(which).map(step -> step.name).collect(Collectors.joining(", "));
    }

    /** Whether checkpoints or savepoints are written. */
    boolean savesState() {
        return described.path("checkpoints").asBoolean();
    }

    /** The same job as the engine runs it, with a step for each copy. Each call makes new steps. */
    JobOutline unfolded() {
        return unfolded(null);
    }

    /** @param rates in place of the stated ones; null keeps those */
    JobOutline unfolded(MeasuredRates rates) {
        Map<String, List<String>> copiesOf = new HashMap<>();
        List<OutlineStep> all = new ArrayList<>();
        for (OutlineStep step : steps) {
            List<String> inputs = step.inputs.stream()
                    .flatMap(input -> copiesOf.get(input).stream())
                    .collect(Collectors.toList());
            List<OutlineStep> copies = step.splittable
                    ? inputs.stream().map(input -> step.fedBy(List.of(input))).collect(Collectors.toList())
                    : List.of(step.fedBy(inputs));
            copiesOf.put(step.name, copies.stream().map(copy -> copy.name).collect(Collectors.toList()));
            all.addAll(copies);
        }
        if (rates != null) {
            RateEstimate.apply(rates, all);
        }
        return new JobOutline(this, all, rates);
    }

    /** The most streams that a schedule can have between sites. */
    public int mostStreams() {
        return unfolded().steps.stream().mapToInt(copy -> copy.inputs.size()).sum();
    }

    /** The job as {@code schedule} reads it. Each source and each sink is also an operator, which runs at its site. */
    public ObjectNode toJobFile() {
        ObjectNode file = JsonValues.object()
                .put("name", name)
                .put("slotsPerSite", described.path("parallelism").asInt());
        ObjectNode sources = file.putObject("sources");
        ObjectNode operators = file.putObject("operators");
        ObjectNode sinks = file.putObject("sinks");
        for (OutlineStep step : steps) {
            ObjectNode operator = operators.putObject(step.name);
            if (step.is(SOURCE)) {
                ObjectNode source = sources.putObject(step.name);
                source.putArray("sites").add(step.site);
                putIfGiven(source, "rateMbps", step.rateMbps);
                putIfGiven(source, "stayWithin", step.region);
                operator.put(SOURCE, step.name);
            } else {
                step.inputs.forEach(operator.putArray("inputs")::add);
            }
            if (step.is(SINK)) {
                sinks.putObject(step.name)
                        .put("site", step.site)
                        .putArray("inputs")
                        .add(step.name);
            }
            putIfGiven(operator, "site", step.site);
            if (step.is(OPERATOR) && step.rateMbps != null) {
                operator.put("rateMbps", step.rateMbps);
            } else {
                operator.put("outputRatio", Objects.requireNonNullElse(step.ratio, step.guessedRatio()));
            }
            putIfGiven(operator, "splittable", step.splittable ? true : null);
            putIfGiven(operator, "exportable", step.exportable ? true : null);
        }
        return file;
    }

    private static void putIfGiven(ObjectNode object, String key, Object value) {
        if (value != null) {
            object.set(key, JsonValues.tree(value));
        }
    }

    /** Whether the rate of any stream between two sites rests on a guessed ratio. */
    boolean sendsGuesses(Map<String, String> pins) {
        JobOutline copies = unfolded();
        Set<String> guessed = new HashSet<>(copies.guesses().keySet());
        for (OutlineStep copy : copies.steps) {
            for (String input : copy.inputs) {
                if (guessed.contains(input) && !pins.get(input).equals(pins.get(copy.name))) {
                    return true;
                } else if (guessed.contains(input) && copy.rateMbps == null) {
                    guessed.add(copy.name);
                }
            }
        }
        return false;
    }

    /** The operators whose guessed ratio says that they shrink their input, each with the guess. */
    Map<String, Double> guesses() {
        Map<String, Double> guesses = new LinkedHashMap<>();
        steps.stream()
                .filter(step -> step.ratio == null && step.rateMbps == null && step.guessedRatio() != 1)
                .forEach(step -> guesses.put(step.name, step.guessedRatio()));
        return guesses;
    }
}
