package org.snr.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.placement.Assumption;
import org.snr.placement.DataRates;
import org.snr.placement.DelayCriterion;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Route;
import org.snr.placement.Routing;
import org.snr.placement.SingleSite;
import org.snr.placement.Tradeoffs;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;

/** The JSON that every interface answers with. Numbers are unrounded, and null where unknown. */
public final class PlacementJson {
    private PlacementJson() {}

    public static ObjectNode write(Placement placement) {
        ObjectNode json = Json.object().put("strategy", placement.strategy()).put("master", placement.master());
        json.set("workers", Json.strings(placement.workers()));
        placement.slots().forEach(json.putObject("slots")::put);
        json.set("meanDelayMs", Json.number(placement.meanDelayMs()));
        json.set("maxDelayMs", Json.number(placement.maxDelayMs()));
        json.set("minBandwidthMbps", Json.number(placement.minBandwidthMbps()));
        json.set("totalCostPerGb", Json.number(placement.totalCostPerGb()));
        json.set("meanHops", Json.number(placement.meanHops()));
        json.set("score", Json.number(placement.score()));
        json.put("provenOptimal", placement.provenOptimal());
        json.set("gap", Json.number(placement.gap()));
        json.set("solveMillis", Json.number(placement.solveMillis()));
        json.set("weights", byCriterion(placement.weights()::get));
        ObjectNode ideals = byCriterion(placement.ideals()::value)
                .put("proven", placement.ideals().proven());
        json.set("ideals", ideals.set("offsets", byCriterion(placement.ideals()::offset)));
        json.put("routing", placement.routing().toString());
        json.put("delayCriterion", placement.delayCriterion().toString());
        json.set("sources", Json.strings(placement.sources()));
        json.set("sinks", Json.strings(placement.sinks()));
        json.put("dataShare", placement.dataShare());
        json.set("dataMeanDelayMs", Json.number(placement.dataMeanDelayMs()));
        json.set("dataMaxDelayMs", Json.number(placement.dataMaxDelayMs()));
        json.set("dataMeanCostPerGb", Json.number(placement.dataMeanCostPerGb()));
        if (!placement.rates().isEmpty()) {
            addBill(placement, json);
        }
        json.set("assumed", array(placement.assumed(), PlacementJson::write));
        json.set("routes", array(placement.routes(), PlacementJson::write));
        return json.set("dataRoutes", array(placement.dataRoutes(), PlacementJson::write));
    }

    private static void addBill(Placement placement, ObjectNode json) {
        placement.rates().sourceMbps().forEach(json.putObject("sourceMbps")::put);
        placement.rates().sinkMbps().forEach(json.putObject("sinkMbps")::put);
        json.put("pairMbps", placement.pairMbps());
        json.set("dollarsPerMonth", Json.number(placement.dollarsPerMonth()));
        json.set("transferDollarsPerMonth", Json.number(placement.transferDollarsPerMonth()));
        json.set("computeDollarsPerMonth", Json.number(placement.computeDollarsPerMonth()));
        json.set("latencyMs", Json.number(placement.latencyMs()));
        json.set(
                "singleSite",
                placement
                        .singleSite()
                        .map(one -> Json.object()
                                .put("site", one.site())
                                .put("dollarsPerMonth", one.dollarsPerMonth())
                                .<ObjectNode>set("latencyMs", Json.number(one.latencyMs())))
                        .orElse(null));
    }

    private static Map<String, Double> readRates(JsonNode json) {
        Map<String, Double> rates = new LinkedHashMap<>();
        json.fieldNames()
                .forEachRemaining(node -> rates.put(node, json.get(node).asDouble()));
        return rates;
    }

    private static SingleSite readSingleSite(JsonNode json) {
        return json.isObject()
                ? new SingleSite(
                        json.path("site").asText(),
                        json.path("dollarsPerMonth").asDouble(),
                        Json.amount(json.path("latencyMs")))
                : null;
    }

    public static ObjectNode write(Route route) {
        ObjectNode json = Json.object().put("from", route.from()).put("to", route.to());
        json.set("path", Json.strings(route.path()));
        json.set("links", Json.strings(route.links()));
        json.set("delayMs", Json.number(route.delayMs()));
        json.set("bandwidthMbps", Json.number(route.bandwidthMbps()));
        json.set("costPerGb", Json.number(route.costPerGb()));
        return json.set("assumed", array(route.assumed(), PlacementJson::write));
    }

    private static ObjectNode write(Assumption assumption) {
        return Json.object()
                .put("link", assumption.link())
                .put("criterion", assumption.criterion().toString())
                .put("value", assumption.amount());
    }

    /** {@code {"placements": [...], "refusals": [{"strategy", "reason"}]}} */
    public static ObjectNode writeComparison(List<Outcome> outcomes) {
        ObjectNode json = Json.object();
        ArrayNode placements = json.putArray("placements");
        ArrayNode refusals = json.putArray("refusals");
        for (Outcome outcome : outcomes) {
            outcome.placement().ifPresent(placement -> placements.add(write(placement)));
            outcome.refusal()
                    .ifPresent(why -> refusals.addObject()
                            .put("strategy", outcome.strategy())
                            .put("reason", why));
        }
        return json;
    }

    /** {@code {"complete", "solveMillis", "placements": [...]}}, each with the {@code options} that ask for it. */
    public static ObjectNode write(Tradeoffs tradeoffs) {
        ArrayNode placements = array(
                tradeoffs.points(),
                point -> write(point.placement())
                        .set("options", OptionsJson.write(point.request().toOptions())));
        return Json.object()
                .put("complete", tradeoffs.complete())
                .put("solveMillis", tradeoffs.solveMillis())
                .set("placements", placements);
    }

    /** Why nothing fits: the option that binds, its nearest value that would work, and whether that is proven. */
    public static ObjectNode write(NoPlacementException refusal) {
        return Json.object()
                .put("message", refusal.getMessage())
                .put("binding", refusal.binding().map(Option::key).orElse(null))
                .put("nearest", refusal.nearest().orElse(null))
                .put("proven", refusal.proven());
    }

    /** Takes back what {@link #write(Placement)} gave. The figures are worked out again from the routes. */
    public static Placement read(JsonNode json) {
        try {
            Map<String, Integer> slots = new HashMap<>();
            json.path("slots")
                    .fields()
                    .forEachRemaining(
                            site -> slots.put(site.getKey(), site.getValue().asInt()));
            JsonNode weights = json.required("weights");
            return Placement.builder()
                    .strategy(json.required("strategy").asText())
                    .master(json.required("master").asText())
                    .workers(list(json.required("workers"), JsonNode::asText))
                    .slots(slots)
                    .weights(Weights.of(
                            weights.path("delay").asDouble(),
                            weights.path("bandwidth").asDouble(),
                            weights.path("cost").asDouble()))
                    .routing(Routing.valueOf(constant(json.required("routing"))))
                    .delayCriterion(DelayCriterion.valueOf(constant(json.required("delayCriterion"))))
                    .sources(list(json.path("sources"), JsonNode::asText))
                    .sinks(list(json.path("sinks"), JsonNode::asText))
                    .dataShare(json.required("dataShare").asDouble())
                    .rates(
                            new DataRates(readRates(json.path("sourceMbps")), readRates(json.path("sinkMbps"))),
                            json.path("pairMbps").asDouble())
                    .computeDollarsPerMonth(Json.amount(json.path("computeDollarsPerMonth")))
                    .singleSite(readSingleSite(json.path("singleSite")))
                    .routes(list(json.required("routes"), PlacementJson::readRoute))
                    .dataRoutes(list(json.path("dataRoutes"), PlacementJson::readRoute))
                    .ideals(readIdeals(json.path("ideals")))
                    .provenOptimal(json.path("provenOptimal").asBoolean())
                    .gap(Json.amount(json.path("gap")))
                    .solveMillis(Json.amount(json.path("solveMillis")))
                    .build();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("this JSON is no placement: " + e.getMessage(), e);
        }
    }

    public static Route readRoute(JsonNode json) {
        return new Route(
                list(json.path("path"), JsonNode::asText),
                list(json.path("links"), JsonNode::asText),
                Json.amount(json.path("delayMs")),
                Json.amount(json.path("bandwidthMbps")),
                Json.amount(json.path("costPerGb")),
                list(
                        json.path("assumed"),
                        entry -> new Assumption(
                                entry.path("link").asText(),
                                Criterion.valueOf(constant(entry.path("criterion"))),
                                Json.amount(entry.path("value")))));
    }

    private static Ideals readIdeals(JsonNode json) {
        Ideals ideals = Ideals.NONE.withProven(json.path("proven").asBoolean());
        for (Criterion criterion : Criterion.values()) {
            String key = criterion.toString();
            ideals = ideals.with(
                    criterion,
                    Json.amount(json.path(key)),
                    json.path("offsets").path(key).asDouble());
        }
        return ideals;
    }

    static ObjectNode byCriterion(Function<Criterion, Double> amounts) {
        ObjectNode json = Json.object();
        for (Criterion criterion : Criterion.values()) {
            json.set(criterion.toString(), Json.number(amounts.apply(criterion)));
        }
        return json;
    }

    private static String constant(JsonNode name) {
        return name.asText().toUpperCase(Locale.ROOT);
    }

    private static <T> ArrayNode array(List<T> items, Function<T, ObjectNode> writer) {
        ArrayNode array = Json.array();
        items.forEach(item -> array.add(writer.apply(item)));
        return array;
    }

    private static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
        List<T> items = new ArrayList<>();
        array.forEach(element -> items.add(reader.apply(element)));
        return items;
    }
}
