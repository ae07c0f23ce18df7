package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snr.network.BadInputException;

/** One object of a cluster's configuration. Its errors name the field. */
final class Section {
    private final String place;
    private final JsonNode json;

    /** @param place what precedes a field's name in a message */
    Section(String place, JsonNode json) {
        this.place = place;
        this.json = json;
    }

    BadInputException error(String field, String problem) {
        return new BadInputException(place + field + " " + problem);
    }

    List<String> fields() {
        List<String> names = new ArrayList<>();
        json.fieldNames().forEachRemaining(names::add);
        return names;
    }

    Section allowing(String... known) {
        for (String field : fields()) {
            if (!List.of(known).contains(field)) {
                throw error(field, "is unknown here; the fields are " + String.join(", ", known));
            }
        }
        return this;
    }

    /** A nested object; an empty one if it is absent. */
    Section section(String field) {
        if (json.has(field) && !json.get(field).isObject()) {
            throw error(field, "must be an object");
        }
        return new Section(place + field + ".", json.has(field) ? json.get(field) : MissingNode.getInstance());
    }

    Optional<String> text(String field) {
        return text(field, "\\P{Cc}+", "one line of text");
    }

    Optional<String> text(String field, String pattern, String wanted) {
        if (json.has(field)
                && !(json.get(field).isTextual() && json.get(field).asText().matches(pattern))) {
            throw error(field, "must be " + wanted);
        }
        return Optional.ofNullable(json.get(field)).map(JsonNode::asText);
    }

    Optional<String> absolutePath(String field) {
        return text(field, "/\\P{Cc}*", "an absolute path");
    }

    /** Text, a number or a boolean, as text. */
    String scalar(String field) {
        if (!json.get(field).isValueNode() || json.get(field).isNull()) {
            throw error(field, "must be text, a number, true or false");
        }
        return json.get(field).asText();
    }

    Optional<Boolean> flag(String field) {
        if (json.has(field) && !json.get(field).isBoolean()) {
            throw error(field, "must be true or false");
        }
        return Optional.ofNullable(json.get(field)).map(JsonNode::asBoolean);
    }

    Optional<Integer> whole(String field, int most) {
        JsonNode value = json.get(field);
        if (value != null && !(value.isIntegralNumber() && value.asDouble() >= 1 && value.asDouble() <= most)) {
            throw error(field, "must be a whole number from 1 to " + most);
        }
        return Optional.ofNullable(value).map(JsonNode::asInt);
    }
}
