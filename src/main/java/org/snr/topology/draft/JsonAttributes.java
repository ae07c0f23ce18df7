package org.snr.topology.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The attributes of a node or a link that is written as a JSON object. */
public final class JsonAttributes {
    /** Objects in which tools gather a link's attributes. */
    private static final Set<String> GROUPS = Set.of("data", "properties", "attributes", "annotations", "metrics");
    /** A link's ends, SNR's own history of its values, and TopoHub's loads. */
    private static final Set<String> NO_AMOUNTS =
            Set.of("source", "target", "origins", "assumed", "measured_at", "ecmp_fwd", "ecmp_bwd");

    private JsonAttributes() {}

    /** A link's plain values, with those that lie one level down, as in {@code "latency": {"avg": 3}}. */
    public static Map<String, String> ofLink(JsonNode link) {
        Map<String, String> attributes = scalars(link);
        link.fields().forEachRemaining(field -> {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (value.isObject() && GROUPS.contains(name)) {
                scalars(value).forEach(attributes::putIfAbsent);
            } else if (value.isContainerNode() && !NO_AMOUNTS.contains(name)) {
                if (value.isArray()) {
                    attributes.put(name, value.toString());
                }
                scalars(value).forEach((key, text) -> attributes.put(name + "_" + key, text));
            }
        });
        return attributes;
    }

    public static Map<String, String> scalars(JsonNode object) {
        Map<String, String> attributes = new LinkedHashMap<>();
        object.fields().forEachRemaining(field -> {
            if (field.getValue().isValueNode() && !field.getValue().isNull()) {
                attributes.put(field.getKey(), field.getValue().asText().strip());
            }
        });
        return attributes;
    }
}
