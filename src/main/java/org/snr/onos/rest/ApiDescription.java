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
import java.util.Map;
import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.snr.json.Json;
import org.snr.onos.Order;
import org.snr.option.Parameter;
import org.snr.placement.Option;
import org.snr.spanedge.ScheduleOptions;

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

    /** The written description, with the options filled in from their tables. */
    static JsonNode document() {
        try (InputStream written = ApiDescription.class.getResourceAsStream("openapi.json")) {
            JsonNode api = Json.parse(written.readAllBytes());
            Map.of("Request", Option.TABLE, "Order/allOf/1", Order.OWN, "Scheduling", ScheduleOptions.TABLE)
                    .forEach((definition, table) -> {
                        ObjectNode fields = (ObjectNode) api.at("/definitions/" + definition + "/properties");
                        table.forEach(row -> fields.set(row.key, schema(row)));
                    });
            ArrayNode query = Json.array();
            Option.TABLE.forEach(
                    row -> query.add(schema(row).put("name", row.key).put("in", "query")));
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

    private static ObjectNode schema(Parameter row) {
        ObjectNode schema = Json.object().put("type", row.type.jsonType);
        if (row.type.isList()) {
            schema.putObject("items").put("type", "string");
        } else if (row.type.metavar.contains("|")) {
            schema.set("enum", Json.strings(List.of(row.type.metavar.split("\\|"))));
        }
        return schema.put("description", row.help);
    }
}
