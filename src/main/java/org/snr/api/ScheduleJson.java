package org.snr.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.json.Json;
import org.snr.placement.Route;
import org.snr.spanedge.result.Baseline;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.result.ScheduleFrontier;

/** A job's schedule as every interface gives it. Numbers are unrounded, and null where unknown. */
public final class ScheduleJson {
    private ScheduleJson() {}

    public static ObjectNode write(Schedule plan) {
        PredictedTraffic traffic = plan.traffic();
        ObjectNode json = Json.object().put("name", plan.graph().name()).put("strategy", plan.strategy());
        json.put("objective", plan.objective().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        json.setAll(bill(traffic));
        json.set("today", plan.today().map(ScheduleJson::today).orElse(null));
        json.put("todayIsBest", plan.isToday() && plan.provenOptimal());
        ArrayNode operators = json.putArray("operators");
        for (Operator operator : plan.graph().operators()) {
            ObjectNode entry =
                    operators.addObject().put("name", operator.name()).put("slots", operator.slots());
            entry.set("sites", Json.strings(traffic.sites(operator)));
            entry.set("copies", Json.strings(traffic.copies(operator)));
        }
        ArrayNode groups = json.putArray("groups");
        plan.sites()
                .forEach((group, sites) -> groups.addObject()
                        .put("name", group.name())
                        .put("kind", group.isLocal() ? "local" : "global")
                        .put("slots", group.slots())
                        .set("sites", Json.strings(sites)));
        traffic.slots().forEach(json.putObject("slots")::put);
        json.setAll(figures(traffic));
        json.set(
                "central",
                plan.central()
                        .map(central -> figures(central.traffic()).put("hub", central.site()))
                        .orElse(null));
        json.set(
                "weights",
                plan.weights()
                        .map(weights -> PlacementJson.byCriterion(weights::get))
                        .orElse(null));
        json.set("score", Json.number(plan.score()));
        json.put("provenOptimal", plan.provenOptimal());
        json.set("gap", Json.number(plan.gap()));
        json.put("solveMillis", plan.solveMillis());
        json.set("notes", Json.strings(plan.notes()));
        ArrayNode ranges = json.putArray("rateRanges");
        for (RateRange range : plan.rateRanges()) {
            ranges.addObject()
                    .put("key", range.key())
                    .put("value", range.value())
                    .put("least", range.least())
                    .set("most", Json.number(range.most()));
        }
        addFlows(traffic, json);
        return json;
    }

    /** {@code {"complete", "solveMillis", "schedules": [...]}} */
    public static ObjectNode write(ScheduleFrontier frontier) {
        ObjectNode json = Json.object().put("complete", frontier.complete()).put("solveMillis", frontier.solveMillis());
        ArrayNode schedules = json.putArray("schedules");
        frontier.schedules().forEach(plan -> schedules.add(write(plan)));
        return json;
    }

    private static void addFlows(PredictedTraffic traffic, ObjectNode json) {
        ArrayNode crossings = json.putArray("crossings");
        ArrayNode flows = json.putArray("flows");
        Map<Route, Integer> routes = new LinkedHashMap<>();
        for (Flow flow : traffic.flows()) {
            ObjectNode entry = flows.addObject()
                    .put(flow.isFromSource() ? "source" : "from", flow.from())
                    .put(flow.isToSink() ? "sink" : "to", flow.to())
                    .put("fromSite", flow.fromSite())
                    .put("toSite", flow.toSite());
            if (!flow.isFromSource()) {
                entry.put("fromCopy", flow.fromCopy());
            }
            if (!flow.isToSink()) {
                entry.put("toCopy", flow.toCopy());
            }
            entry.set("rateMbps", Json.number(flow.rateMbps()));
            entry.set("dollarsPerMonth", Json.number(flow.dollarsPerMonth()));
            entry.put(
                    "route",
                    flow.route()
                            .map(route -> routes.computeIfAbsent(route, first -> routes.size()))
                            .orElse(null));
            if (!flow.leaves().isEmpty()) {
                ObjectNode regions = Json.object();
                for (DataSource source : flow.leaves()) {
                    regions.put(source.type(), source.stayWithin().toString());
                }
                crossings.add(entry.deepCopy().set("leaves", regions));
            }
        }
        ArrayNode list = json.putArray("routes");
        routes.keySet().forEach(route -> list.add(PlacementJson.write(route)));
    }

    private static ObjectNode today(Baseline today) {
        ObjectNode json = Json.object().put("site", today.site());
        json.setAll(bill(today.traffic()));
        return json.set("breaks", Json.strings(today.breaks()));
    }

    private static ObjectNode bill(PredictedTraffic traffic) {
        ObjectNode json = Json.object();
        json.set("dollarsPerMonth", Json.number(traffic.dollarsPerMonth()));
        json.set("transferDollarsPerMonth", Json.number(traffic.transferDollarsPerMonth()));
        json.set("computeDollarsPerMonth", Json.number(traffic.computeDollarsPerMonth()));
        return json.set("latencyMs", Json.number(traffic.latencyMs()));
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
