package org.snr.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.snr.json.Json;
import org.snr.network.BadInputException;

/** Options as a JSON object, so that REST says what a command line says. */
public final class OptionsJson {
    private OptionsJson() {}

    /**
     * Keys may be dashed or in camel case. An array repeats its option, an object such as {@code {"delay": 0.9}} gives
     * entries such as {@code delay=0.9}, and null leaves the option out.
     */
    public static Map<String, List<String>> read(JsonNode json) {
        if (json == null || !json.isObject()) {
            throw new BadInputException("expected a JSON object of options, such as {\"workers\": 3}");
        }
        Map<String, List<String>> options = new LinkedHashMap<>();
        json.fieldNames().forEachRemaining(name -> {
            String key = name.replaceAll("(?<=[a-z])(?=[A-Z])|_", "-").toLowerCase(Locale.ROOT);
            List<String> values = values(name, json.get(name));
            if (!values.isEmpty() && options.put(key, values) != null) {
                throw new BadInputException(key + " is given twice");
            }
        });
        return options;
    }

    private static List<String> values(String name, JsonNode json) {
        List<String> values = new ArrayList<>();
        if (json.isObject()) {
            json.fieldNames().forEachRemaining(key -> values.add(key + "=" + text(name, json.get(key))));
        } else if (json.isArray()) {
            json.forEach(element -> values.add(text(name, element)));
        } else if (!json.isNull()) {
            values.add(text(name, json));
        }
        return values;
    }

    private static String text(String name, JsonNode json) {
        if (json.isContainerNode() || json.isNull()) {
            throw new BadInputException(name + " holds " + json + " where a number or text belongs");
        }
        return json.asText();
    }

    /** Dashed keys, each with its text, or with an array where it has several. */
    public static ObjectNode write(Map<String, List<String>> options) {
        ObjectNode json = Json.object();
        options.forEach((key, values) ->
                json.set(key, values.size() == 1 ? json.textNode(values.get(0)) : Json.strings(values)));
        return json;
    }
}
