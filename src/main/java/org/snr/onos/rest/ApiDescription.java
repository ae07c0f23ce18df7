package org.snr.onos.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.snr.format.Json;
import org.snr.placement.Option;

/** Lists the REST API in ONOS's API docs, whose viewer reads OpenAPI 2.0 and nothing newer. */
@Component(immediate = true)
public class ApiDescription {
    @Reference
    protected ApiDocService docs;

    private final ApiDocProvider provider =
            new ApiDocProvider("/onos/snr", "SNR", ApiDescription.class.getClassLoader()) {
                @Override
                public InputStream docs() {
                    return new ByteArrayInputStream(document().toString().getBytes(StandardCharsets.UTF_8));
                }
            };

    @Activate
    protected void activate() {
        docs.register(provider);
    }

    @Deactivate
    protected void deactivate() {
        docs.unregister(provider);
    }

    /** The written description, with the request's options filled in from their one table. */
    static JsonNode document() {
        try (InputStream written = ApiDescription.class.getResourceAsStream("openapi.json")) {
            JsonNode api = Json.parse(written.readAllBytes());
            ObjectNode fields = (ObjectNode) api.at("/definitions/Request/properties");
            ArrayNode query = Json.array();
            for (Option option : Option.values()) {
                ObjectNode schema = schema(option).put("description", option.help());
                fields.set(option.key(), schema);
                query.add(schema.deepCopy().put("name", option.key()).put("in", "query"));
            }
            api.get("paths").fields().forEachRemaining(path -> {
                if (path.getKey().startsWith("/preview")) {
                    ((ArrayNode) path.getValue().at("/get/parameters")).addAll(query);
                }
            });
            return api;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode schema(Option option) {
        ObjectNode schema = Json.object();
        String takes = option.metavar();
        if (option.repeatable()) {
            schema.put("type", "array").putObject("items").put("type", "string");
        } else if (takes.contains("|")) {
            schema.put("type", "string").set("enum", Json.strings(List.of(takes.split("\\|"))));
        } else {
            schema.put("type", takes.equals("NAME") ? "string" : takes.length() == 1 ? "integer" : "number");
        }
        return schema;
    }
}
