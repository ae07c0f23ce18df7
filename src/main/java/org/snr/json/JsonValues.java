package org.snr.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Converts between JSON and Java values. Of SNR's own classes, only the fields that name a JSON property take part. */
public final class JsonValues {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
            .setSerializationInclusion(JsonInclude.Include.NON_NULL);

    private JsonValues() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static <T extends JsonNode> T tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** @throws IllegalArgumentException if the JSON has a field that the type lacks, or one of another type */
    public static <T> T value(JsonNode json, Class<T> type) {
        return MAPPER.convertValue(json, type);
    }

    /** A server's answer. One that is no JSON is a failure of the exchange, not bad input. */
    public static JsonNode parse(String answer) throws IOException {
        return MAPPER.readTree(answer);
    }
}
