package org.snr.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.ScheduleOptions;

/** An assignment on its way from an engine's scheduler to the controller. */
public final class AssignmentJson {
    private AssignmentJson() {}

    public static ObjectNode write(Assignment assignment) {
        ObjectNode json = Json.object().put("master", assignment.master());
        json.set("options", OptionsJson.write(assignment.request().toOptions()));
        json.set("slots", Json.mapper().valueToTree(assignment.slots()));
        json.set("pairs", Json.mapper().valueToTree(assignment.pairs()));
        json.set("planned", Json.mapper().valueToTree(assignment.planned()));
        return json;
    }

    public static Assignment read(JsonNode json) {
        if (json == null
                || !json.path("master").isTextual()
                || !json.path("slots").isObject()
                || !json.has("pairs")) {
            throw new BadInputException("expected an assignment, such as"
                    + " {\"master\": \"a\", \"slots\": {\"a\": 2, \"b\": 1}, \"pairs\": [[\"a\", \"b\"]]}");
        }
        Map<String, Integer> slots = new HashMap<>();
        json.get("slots").fields().forEachRemaining(site -> {
            if (!site.getValue().isInt() || site.getValue().intValue() < 0) {
                throw new BadInputException("slots " + site.getValue() + " at " + site.getKey() + " is no count");
            }
            slots.put(site.getKey(), site.getValue().intValue());
        });
        ScheduleOptions options =
                new ScheduleOptions(json.has("options") ? OptionsJson.read(json.get("options")) : Map.of());
        return new Assignment(
                options.request(), json.get("master").asText(), slots, lists(json, "pairs"), lists(json, "planned"));
    }

    private static List<List<String>> lists(JsonNode json, String key) {
        List<List<String>> lists = new ArrayList<>();
        boolean wellFormed = !json.has(key) || json.get(key).isArray();
        for (JsonNode list : json.path(key)) {
            wellFormed &= list.isArray();
            List<String> names = new ArrayList<>();
            list.forEach(name -> names.add(name.asText()));
            lists.add(names);
        }
        if (!wellFormed) {
            throw new BadInputException(key + " must be a list of lists");
        }
        return lists;
    }
}
