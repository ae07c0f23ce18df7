package org.snr.engine.graph;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import org.snr.json.JsonValues;

/** An operator, a source or a sink, or one copy of an operator. Its {@link JobOutline} fills in what the options say. */
final class OutlineStep {
    static final String SOURCE = "source";
    static final String OPERATOR = "operator";
    static final String SINK = "sink";

    final String name;
    final String role;
    /** Each once. */
    final List<String> inputs;

    final boolean splittable;

    // Each of these is null unless it is given.
    String site;
    String region;
    Double rateMbps;
    Double ratio;

    boolean exportable;

    private final JsonNode described;

    OutlineStep(JsonNode described) {
        this(
                described,
                described.path("name").asText(),
                List.of(JsonValues.value(described.get("inputs"), String[].class)),
                described.path("splittable").asBoolean());
    }

    private OutlineStep(JsonNode described, String name, List<String> inputs, boolean splittable) {
        this.described = described;
        this.name = name;
        this.inputs = inputs.stream().distinct().collect(Collectors.toUnmodifiableList());
        this.splittable = splittable;
        role = described.path("role").asText();
    }

    /** The copy that these copies feed. That of a splittable operator is named after its one input. */
    OutlineStep fedBy(List<String> copies) {
        OutlineStep copy = new OutlineStep(described, splittable ? nameAfter(copies.get(0)) : name, copies, false);
        copy.site = site;
        copy.region = region;
        copy.rateMbps = rateMbps;
        copy.ratio = ratio;
        copy.exportable = exportable;
        return copy;
    }

    /** The name of this operator's copy for one input, as the launcher spells it. */
    String nameAfter(String input) {
        return name + "(" + input + ")";
    }

    boolean is(String wanted) {
        return role.equals(wanted);
    }

    /** Null unless it is an operator that must stay whole. */
    String whyWhole() {
        return described.path("whyWhole").textValue();
    }

    boolean mayKeepRecords() {
        return described.path("mayKeepRecords").asBoolean();
    }

    /** Bytes out over bytes in, by the kind of operator alone. */
    double guessedRatio() {
        return is(OPERATOR) ? described.path("outputRatio").asDouble() : 1;
    }

    /** A table that the job reads or writes twice is one table, but two operators of a kind have nothing in common. */
    boolean answersTo(String word) {
        return word.equals(name)
                || word.equals(described.path("uid").textValue())
                || word.equals(described.path("table").textValue());
    }
}
