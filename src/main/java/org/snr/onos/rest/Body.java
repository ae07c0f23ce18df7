package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.api.OptionsJson;
import org.snr.network.BadInputException;
import org.snr.option.Parameter;

/** A request's options. A resource takes its own out, and hands the rest on to be parsed. */
final class Body {
    private final Map<String, List<String>> options;

    Body(JsonNode json) {
        options = new HashMap<>(OptionsJson.read(json));
    }

    List<String> takeAll(String key) {
        return Optional.ofNullable(options.remove(key)).orElse(List.of());
    }

    Optional<String> take(String key) {
        return Parameter.once(key, takeAll(key));
    }

    boolean takeFlag(String key) {
        String value = take(key).orElse("false");
        if (!value.equals("true") && !value.equals("false")) {
            throw new BadInputException(key + " " + value + " is neither true nor false");
        }
        return value.equals("true");
    }

    /** @param takes such as "the overlay takes only placement" */
    void refuseRest(String takes) {
        if (!options.isEmpty()) {
            throw new BadInputException(takes + ", not " + String.join(", ", options.keySet()));
        }
    }

    Map<String, List<String>> rest() {
        return options;
    }
}
