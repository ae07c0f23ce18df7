package org.snr.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.snr.network.Network;
import org.snr.spanedge.PredictedTraffic;
import org.snr.spanedge.Schedule;

/** A SpanEdge plan for people: where each group runs, and what that predicts beside the centralised plan. */
public final class ScheduleText {
    private static final int MOST_LISTED = 12;

    private ScheduleText() {}

    public static List<String> lines(Schedule plan, Network network) {
        Table groups = new Table("Group", "Kind", "Slots", "Sites");
        plan.sites()
                .forEach((group, sites) -> groups.row(
                        group.name(), group.isLocal() ? "local" : "global", group.slots(), names(sites, network)));
        List<String> lines = new ArrayList<>(groups.lines());
        lines.add("");
        String central = plan.centralHub()
                .map(hub -> "All at " + names(List.of(hub), network))
                .orElse("");
        Table figures = new Table("Predicted", "This plan", central);
        row(figures, "WAN traffic, Mbit/s", plan, PredictedTraffic::wanMbps);
        row(figures, "WAN cost, $/h", plan, PredictedTraffic::costPerHour);
        row(figures, "Delay to local results, ms", plan, PredictedTraffic::localLatencyMs);
        row(figures, "Delay to global results, ms", plan, PredictedTraffic::globalLatencyMs);
        lines.addAll(figures.lines());
        lines.add("");
        lines.add("Score " + Text.number(plan.score()) + proof(plan) + " (" + plan.strategy() + ", "
                + plan.weights().criteria().stream()
                        .map(criterion ->
                                criterion + " " + Text.number(plan.weights().get(criterion)))
                        .collect(Collectors.joining(", "))
                + "), in " + Math.round(plan.solveMillis()) + " ms");
        List<String> notes = new ArrayList<>(plan.notes());
        if (Double.isNaN(plan.traffic().wanMbps())) {
            notes.add("WAN traffic is unknown until every stream between sites has a rateMbps");
        }
        plan.traffic()
                .overloads()
                .forEach((link, mbps) ->
                        notes.add("link " + link + " would carry " + Text.number(mbps) + " Mbit/s and has "
                                + Text.number(network.link(link).orElseThrow().bandwidthMbps())));
        long assumed = plan.traffic().flows().stream()
                .flatMap(flow -> flow.route().stream())
                .distinct()
                .flatMap(route -> route.assumed().stream())
                .distinct()
                .count();
        if (assumed > 0) {
            notes.add("the routes rest on " + Text.count(assumed, "assumed link value") + "; the JSON lists them");
        }
        notes.forEach(note -> lines.addAll(Text.wrap("Note: ", note)));
        return lines;
    }

    private static String proof(Schedule plan) {
        if (plan.provenOptimal()) {
            return ", proven optimal";
        }
        return Double.isNaN(plan.gap()) ? "" : ", within " + Math.ceil(plan.gap() * 1000) / 10 + "% of the best";
    }

    private static void row(Table table, String name, Schedule plan, ToDoubleFunction<PredictedTraffic> figure) {
        table.row(
                name,
                figure.applyAsDouble(plan.traffic()),
                plan.centralTraffic().map(figure::applyAsDouble).orElse(null));
    }

    private static String names(List<String> sites, Network network) {
        return Text.some(
                sites.stream()
                        .map(site -> network.node(site).orElseThrow().label())
                        .collect(Collectors.toList()),
                MOST_LISTED);
    }
}
