package org.snr.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.Set;
import org.snr.json.Json;
import org.snr.placement.Route;
import org.snr.spanedge.Flow;
import org.snr.spanedge.PredictedTraffic;
import org.snr.spanedge.Schedule;

/** A SpanEdge plan as every interface gives it. */
public final class ScheduleJson {
    private ScheduleJson() {}

    public static ObjectNode write(Schedule plan) {
        ObjectNode json = Json.object().put("name", plan.graph().name()).put("strategy", plan.strategy());
        json.set("weights", PlacementJson.byCriterion(plan.weights()::get));
        ArrayNode groups = json.putArray("groups");
        plan.sites().forEach((group, sites) -> groups.addObject()
                .put("name", group.name())
                .put("kind", group.isLocal() ? "local" : "global")
                .put("slots", group.slots())
                .set("sites", Json.strings(sites)));
        json.setAll(figures(plan.traffic()));
        json.set(
                "central",
                plan.centralTraffic()
                        .map(traffic ->
                                figures(traffic).put("hub", plan.centralHub().orElseThrow()))
                        .orElse(null));
        json.set("score", Json.number(plan.score()));
        json.put("provenOptimal", plan.provenOptimal());
        json.set("gap", Json.number(plan.gap()));
        json.put("solveMillis", plan.solveMillis());
        json.set("notes", Json.strings(plan.notes()));
        ArrayNode flows = json.putArray("flows");
        Set<Route> routes = new LinkedHashSet<>();
        for (Flow flow : plan.traffic().flows()) {
            flows.addObject()
                    .put(flow.isFromSource() ? "source" : "from", flow.from())
                    .put("to", flow.to())
                    .put("fromSite", flow.fromSite())
                    .put("toSite", flow.toSite())
                    .set("rateMbps", Json.number(flow.rateMbps()));
            flow.route().ifPresent(routes::add);
        }
        ArrayNode list = json.putArray("routes");
        routes.forEach(route -> list.add(PlacementJson.write(route)));
        return json;
    }

    private static ObjectNode figures(PredictedTraffic traffic) {
        ObjectNode json = Json.object();
        json.set("wanMbps", Json.number(traffic.wanMbps()));
        json.set("costPerHour", Json.number(traffic.costPerHour()));
        json.set("localLatencyMs", Json.number(traffic.localLatencyMs()));
        json.set("globalLatencyMs", Json.number(traffic.globalLatencyMs()));
        traffic.overloads().forEach(json.putObject("overloadedLinks")::put);
        return json;
    }
}
