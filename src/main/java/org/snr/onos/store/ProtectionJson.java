package org.snr.onos.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.snr.json.Json;
import org.snr.onos.Detours;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Protection;
import org.snr.onos.SitePair;
import org.snr.placement.Route;

/** A placement's {@link Protection}, as it is stored and as it is shown. */
final class ProtectionJson {
    private ProtectionJson() {}

    static ObjectNode status(NamedPlacement placement) {
        ObjectNode json = Json.object().set("worstDelayMs", worstDelay(placement));
        ArrayNode covered = json.putArray("protectedLinks");
        ArrayNode bare = json.putArray("unprotectedLinks");
        placement.links().forEach(id -> (placement.protection().links().contains(id) ? covered : bare).add(id));
        return json;
    }

    private static JsonNode worstDelay(NamedPlacement placement) {
        return Json.number(placement.protection().worstDelayMs().orElse(Double.NaN));
    }

    /** Detours name each link by its position in {@code links}, since the ids would be most of a large placement. */
    static ObjectNode write(NamedPlacement placement) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        Function<String, Integer> position = id -> positions.computeIfAbsent(id, key -> positions.size());
        ObjectNode json = Json.object().set("worstDelayMs", worstDelay(placement));
        new TreeSet<>(placement.protection().links()).stream().map(position).forEach(json.putArray("confirmed")::add);
        ArrayNode pairs = json.putArray("pairs");
        placement.routes().forEach((pair, route) -> {
            Detours detours = placement.detours(pair, route.links());
            if (!detours.isEmpty()) {
                ObjectNode around = pairs.addObject()
                        .put("from", pair.from())
                        .put("to", pair.to())
                        .putObject("around");
                new TreeMap<>(detours.byLink())
                        .forEach((link, detour) -> detour.stream()
                                .map(position)
                                .forEach(around.putArray(position.apply(link).toString())::add));
            }
        });
        return json.set("links", Json.strings(new ArrayList<>(positions.keySet())));
    }

    /** A placement of format 1 has none, and gains it at the first review. */
    static Protection read(JsonNode json, Map<SitePair, Route> routes) {
        Function<JsonNode, List<String>> ids = positions -> {
            List<String> links = new ArrayList<>();
            positions.forEach(position ->
                    links.add(json.get("links").get(position.asInt()).asText()));
            return links;
        };
        Map<SitePair, Detours> detours = new HashMap<>();
        for (JsonNode entry : json.path("pairs")) {
            SitePair pair =
                    new SitePair(entry.get("from").asText(), entry.get("to").asText());
            Map<String, List<String>> byLink = new HashMap<>();
            entry.get("around")
                    .fields()
                    .forEachRemaining(around -> byLink.put(
                            json.get("links")
                                    .get(Integer.parseInt(around.getKey()))
                                    .asText(),
                            ids.apply(around.getValue())));
            detours.put(pair, new Detours(routes.get(pair).links(), byLink));
        }
        JsonNode worst = json.path("worstDelayMs");
        return new Protection(
                detours,
                Set.copyOf(ids.apply(json.path("confirmed"))),
                worst.isNumber() ? OptionalDouble.of(worst.asDouble()) : OptionalDouble.empty());
    }
}
