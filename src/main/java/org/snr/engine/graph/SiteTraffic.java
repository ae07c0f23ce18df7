package org.snr.engine.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.engine.journal.MeasuredRates;
import org.snr.json.Json;
import org.snr.placement.Placement;
import org.snr.placement.scoring.Billing;
import org.snr.view.Table;
import org.snr.view.Text;

/** What a pinned job sends from site to site, as predicted and as measured, at the prices of today's routes. */
public final class SiteTraffic {
    // These were counted at the switches of the lab, in a closed cluster with SNR's own settings.
    private static final double WITH_HEADERS = 1.06;
    private static final double CONTROL_TO_MASTER_MBPS = 0.07;
    private static final double CONTROL_FROM_MASTER_MBPS = 0.03;

    /** All that the routes carry, as estimated from the streams. */
    private final Figures wire = new Figures();

    private final Map<List<String>, Figures> pairs = new LinkedHashMap<>();
    private final Figures total = new Figures();
    private final Optional<Instant> measuredAt;

    /** Each is NaN where it is unknown. */
    private static final class Figures {
        private double predictedMbps;
        private double measuredMbps;
        private double predictedDollars;
        private double measuredDollars;

        void add(double predicted, double measured, double costPerGb) {
            predictedMbps += predicted;
            measuredMbps += measured;
            predictedDollars += predicted * Billing.GB_PER_MONTH_AT_1_MBPS * costPerGb;
            measuredDollars += measured * Billing.GB_PER_MONTH_AT_1_MBPS * costPerGb;
        }

        void write(ObjectNode json) {
            json.set("predictedMbps", Json.number(predictedMbps));
            json.set("measuredMbps", Json.number(measuredMbps));
            json.set("predictedDollarsPerMonth", Json.number(predictedDollars));
            json.set("measuredDollarsPerMonth", Json.number(measuredDollars));
        }
    }

    public SiteTraffic(OperatorPlan plan, Placement placement, Optional<MeasuredRates> rates) {
        measuredAt = rates.map(known -> Instant.ofEpochMilli(known.atMs));
        Map<List<String>, Double> prices = new LinkedHashMap<>();
        placement.routes().forEach(route -> prices.put(List.of(route.from(), route.to()), route.costPerGb()));
        for (JsonNode flow : plan.toJson().path("flows")) {
            List<String> pair =
                    List.of(flow.path("fromSite").asText(), flow.path("toSite").asText());
            add(pair, flow.path("rateMbps").asDouble(Double.NaN), 0, prices);
        }
        plan.inputs()
                .forEach((copy, inputs) -> inputs.forEach(input -> add(
                        List.of(plan.pins().get(input), plan.pins().get(copy)),
                        0,
                        rates.map(known -> known.mbps.get(input)).orElse(Double.NaN),
                        prices)));
        prices.forEach((pair, price) -> {
            Figures streams = pairs.getOrDefault(pair, new Figures());
            double control = pair.get(1).equals(placement.master())
                    ? CONTROL_TO_MASTER_MBPS
                    : pair.get(0).equals(placement.master()) ? CONTROL_FROM_MASTER_MBPS : 0;
            wire.add(
                    WITH_HEADERS * streams.predictedMbps + control,
                    WITH_HEADERS * streams.measuredMbps + control,
                    price);
        });
    }

    /** A sentence on what the bill of the streams leaves out; none if no stream leaves its site, or a rate is unknown. */
    Optional<String> overhead() {
        return Optional.of(wire)
                .filter(all -> all.predictedMbps > 0)
                .map(all ->
                        "With headers and Flink's heartbeats, expect about " + Text.number(rounded(all.predictedMbps))
                                + " Mbit/s between the sites"
                                + (Double.isNaN(all.predictedDollars)
                                        ? "."
                                        : ", for " + Text.dollars(all.predictedDollars) + " a month."));
    }

    private static double rounded(double estimate) {
        return new BigDecimal(estimate, new MathContext(2)).doubleValue();
    }

    /** Two operators at one site have no route, and so no price. */
    private void add(List<String> pair, double predicted, double measured, Map<List<String>, Double> prices) {
        if (prices.containsKey(pair)) {
            pairs.computeIfAbsent(pair, key -> new Figures()).add(predicted, measured, prices.get(pair));
            total.add(predicted, measured, prices.get(pair));
        }
    }

    public List<String> lines(Instant now) {
        if (pairs.isEmpty()) {
            return List.of("No stream leaves its site.");
        }
        Table table = new Table(
                "Streams", "Predicted Mbit/s", "Measured Mbit/s", "Predicted $ a month", "Measured $ a month");
        pairs.forEach((pair, figures) -> row(table, String.join(" > ", pair), figures));
        row(table, "In all", total);
        row(table, "With estimated overhead", wire);
        List<String> lines = new ArrayList<>(table.lines());
        lines.add(measuredAt
                .map(at -> "Flink counted the streams " + Text.age(Duration.between(at, now))
                        + " ago. The overhead is that of headers and heartbeats, without checkpoints.")
                .orElse("The rates are measured once the job has run for a minute."));
        return lines;
    }

    private static void row(Table table, String name, Figures figures) {
        table.row(name, figures.predictedMbps, figures.measuredMbps, figures.predictedDollars, figures.measuredDollars);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("measuredAt", measuredAt.map(Instant::toString).orElse(null));
        total.write(json);
        wire.write(json.putObject("withOverhead"));
        ArrayNode list = json.putArray("pairs");
        pairs.forEach((pair, figures) ->
                figures.write(list.addObject().put("from", pair.get(0)).put("to", pair.get(1))));
        return json;
    }
}
