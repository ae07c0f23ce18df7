package org.snr.gui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import org.snr.json.Json;
import org.snr.lab.Outcome;

/** Holds answers against the OpenAPI description. Stricter than JSON Schema: a field that is not described fails. */
final class Description {
    private final JsonNode api;

    Description(JsonNode api) {
        this.api = api;
    }

    void check(String method, String path, Outcome answer) {
        String where = method + " " + path + " " + answer.status();
        JsonNode response = api.path("paths")
                .path(path)
                .path(method.toLowerCase(Locale.ROOT))
                .path("responses")
                .get(String.valueOf(answer.status()));
        assertThat(response).as(where).isNotNull();
        check(where, resolve(response).get("schema"), Json.parse(answer.out()));
    }

    private void check(String where, JsonNode written, JsonNode value) {
        JsonNode schema = resolve(written);
        if (value.isNull()) {
            assertThat(schema.path("x-nullable").asBoolean())
                    .as(where + " may be null")
                    .isTrue();
            return;
        }
        assertThat(value.getNodeType().name())
                .as(where)
                .isEqualToIgnoringCase(schema.get("type").asText().replace("integer", "number"));
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(where).contains(value);
        }
        schema.path("required")
                .forEach(field -> assertThat(value.has(field.asText()))
                        .as(where + " has " + field)
                        .isTrue());
        if (value.isArray()) {
            value.forEach(item -> check(where + "[]", schema.get("items"), item));
        } else if (schema.has("properties")) {
            value.fields().forEachRemaining(field -> {
                JsonNode property = schema.get("properties").get(field.getKey());
                assertThat(property).as(where + "." + field.getKey()).isNotNull();
                check(where + "." + field.getKey(), property, field.getValue());
            });
        }
    }

    private JsonNode resolve(JsonNode schema) {
        if (schema.has("$ref")) {
            return resolve(api.requiredAt(schema.get("$ref").asText().substring(1)));
        } else if (!schema.has("allOf")) {
            return schema;
        }
        ObjectNode whole = Json.object().put("type", "object");
        for (JsonNode part : schema.get("allOf")) {
            whole.with("properties").setAll((ObjectNode) resolve(part).get("properties"));
            resolve(part).path("required").forEach(whole.withArray("required")::add);
        }
        return whole;
    }
}
