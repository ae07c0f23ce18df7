package org.snr.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.snr.network.BadInputException;

/** Reads the fields of one JSON object. A wrong one is a {@link BadInputException} that names it and the cause. */
public final class JsonFields {
    /** How errors read. The patterns take the owner, the field, what is expected, and the value. */
    public enum Wording {
        /** Never repeats a value, which might be a secret. */
        WITHOUT_VALUES("%s: %s is unknown here; the fields are %s", "%s: %s must be %s"),
        /** For ONOS's network configuration, where null stands for a field that is left out. */
        CONFIGURATION("%s: unknown field %s; the fields are %s", "%s: %s %4$s is not %3$s"),
        FILE("%s has the unknown key %s; it takes %s", "%s: %s %4$s must be %3$s");

        private final String unknown;
        private final String wrong;

        Wording(String unknown, String wrong) {
            this.unknown = unknown;
            this.wrong = wrong;
        }
    }

    private final Wording wording;
    private final String owner;
    private final String path;
    private final JsonNode json;

    /**
     * @param owner what the object describes, such as "site paris"
     * @param json an object, or a missing node, which has no fields
     */
    public JsonFields(Wording wording, String owner, JsonNode json) {
        this(wording, owner, "", json);
        if (!json.isObject() && !json.isMissingNode()) {
            throw new BadInputException(owner + " must be a JSON object");
        }
    }

    private JsonFields(Wording wording, String owner, String path, JsonNode json) {
        this.wording = wording;
        this.owner = owner;
        this.path = path;
        this.json = json;
    }

    /** @param problem begins with the field's name, as in "mac is missing" */
    public BadInputException error(String problem) {
        return new BadInputException(owner + ": " + path + problem);
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        json.fieldNames().forEachRemaining(names::add);
        return names;
    }

    /** Refuses any other field. */
    public JsonFields allowing(String... known) {
        for (String field : names()) {
            if (!List.of(known).contains(field)) {
                throw new BadInputException(
                        String.format(wording.unknown, owner, path + field, String.join(", ", known)));
            }
        }
        return this;
    }

    /** A value that passes the test; empty if the field is left out. */
    public Optional<JsonNode> value(String field, Predicate<JsonNode> test, String expected) {
        Optional<JsonNode> value = Optional.ofNullable(json.get(field))
                .filter(given -> !given.isNull() || wording != Wording.CONFIGURATION);
        if (value.isPresent() && !test.test(value.get())) {
            throw wrong(field, expected);
        }
        return value;
    }

    private BadInputException wrong(String field, String expected) {
        return new BadInputException(String.format(wording.wrong, owner, path + field, expected, json.get(field)));
    }

    /** A nested object; an empty one if it is left out. */
    public JsonFields object(String field) {
        JsonNode nested = value(field, JsonNode::isObject, "an object").orElse(MissingNode.getInstance());
        return new JsonFields(wording, owner, path + field + ".", nested);
    }

    public Optional<String> text(String field) {
        return text(field, "\\P{Cc}+", "one line of text");
    }

    public Optional<String> text(String field, String pattern, String expected) {
        return value(field, given -> given.isTextual() && given.asText().matches(pattern), expected)
                .map(JsonNode::asText);
    }

    /** A field that is there, and is text, a number or a boolean, as text. */
    public String scalar(String field) {
        String expected = "text, a number, true or false";
        return value(field, given -> given.isValueNode() && !given.isNull(), expected)
                .orElseThrow(() -> wrong(field, expected))
                .asText();
    }

    /** @param parser throws {@link IllegalArgumentException} at text that is not what is expected */
    public <T> Optional<T> parsed(String field, Function<String, T> parser, String expected) {
        try {
            return value(field, JsonNode::isValueNode, expected).map(given -> parser.apply(given.asText()));
        } catch (IllegalArgumentException e) {
            throw wrong(field, expected);
        }
    }

    public Optional<Boolean> flag(String field) {
        return value(field, JsonNode::isBoolean, "true or false").map(JsonNode::asBoolean);
    }

    public Optional<Integer> whole(String field, int least, int most) {
        Predicate<JsonNode> test = given -> given.isNumber()
                && given.doubleValue() == given.intValue()
                && given.intValue() >= least
                && given.intValue() <= most;
        return value(field, test, "a whole number from " + least + " to " + most)
                .map(JsonNode::intValue);
    }

    /** A finite number of 0 or more. */
    public Optional<Double> amount(String field) {
        Predicate<JsonNode> test =
                given -> given.isNumber() && given.doubleValue() >= 0 && Double.isFinite(given.doubleValue());
        return value(field, test, "a number of 0 or more").map(JsonNode::doubleValue);
    }
}
