package org.snr.onos.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.BadInputException;

/** Reads the fields of one configuration object, with errors that name the field and the cause. */
final class Fields {
    private final String owner;
    private final JsonNode json;

    Fields(String owner, JsonNode json, String... allowed) {
        this.owner = owner;
        this.json = json;
        if (!json.isObject()) {
            throw error("expected a JSON object");
        }
        json.fieldNames().forEachRemaining(name -> {
            if (!List.of(allowed).contains(name)) {
                throw error("unknown field " + name + "; the fields are " + String.join(", ", allowed));
            }
        });
    }

    BadInputException error(String cause) {
        return new BadInputException(owner + ": " + cause);
    }

    private Optional<JsonNode> field(String name) {
        return Optional.ofNullable(json.get(name)).filter(value -> !value.isNull());
    }

    Optional<Double> amount(String name) {
        return field(name).map(value -> {
            if (!value.isNumber() || value.doubleValue() < 0 || !Double.isFinite(value.doubleValue())) {
                throw error(name + " " + value + " is not a number of 0 or more");
            }
            return value.doubleValue();
        });
    }

    Optional<Integer> whole(String name, int least, int most) {
        return field(name).map(value -> {
            if (!value.isInt() || value.intValue() < least || value.intValue() > most) {
                throw error(name + " " + value + " is not a whole number from " + least + " to " + most);
            }
            return value.intValue();
        });
    }

    boolean flag(String name, boolean otherwise) {
        if (field(name).isPresent() && !json.get(name).isBoolean()) {
            throw error(name + " " + json.get(name) + " is neither true nor false");
        }
        return field(name).map(JsonNode::booleanValue).orElse(otherwise);
    }

    <T> Optional<T> parsed(String name, Function<String, T> parser, String expected) {
        try {
            return field(name).map(value -> parser.apply(value.asText()));
        } catch (IllegalArgumentException e) {
            throw error(name + " " + json.get(name) + " is not " + expected);
        }
    }

    Map<String, String> labels() {
        JsonNode given = json.path("labels");
        if (field("labels").isPresent() && !given.isObject()) {
            throw error("labels is not an object such as {\"region\": \"eu\"}");
        }
        Map<String, String> labels = new HashMap<>();
        given.fields().forEachRemaining(label -> {
            if (label.getValue().isContainerNode() || label.getValue().isNull()) {
                throw error("label " + label.getKey() + " is not text");
            }
            labels.put(label.getKey(), label.getValue().asText());
        });
        return labels;
    }
}
