package org.snr.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Assumption;
import org.snr.placement.DelayCriterion;
import org.snr.placement.Option;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Route;
import org.snr.placement.Routing;
import org.snr.placement.Tradeoffs;

/** A placement, a comparison of strategies, or trade-offs, as lines of text. */
public final class PlacementText {
    private static final int MOST_ROUTES = 10;
    private static final int MOST_PATH_NODES = 7;
    private static final int MOST_NAMES = 8;

    private final Network network;
    private final Map<String, Integer> labelUses = new HashMap<>();

    /** The network only lends its names: it may have changed since the placement was made. */
    public PlacementText(Network network) {
        this.network = network;
        network.nodes().forEach(node -> labelUses.merge(node.label(), 1, Integer::sum));
    }

    /** Of many routes only the slowest are shown, unless {@code allRoutes}, which users ask for with --routes. */
    public List<String> lines(Placement placement, boolean allRoutes) {
        List<String> lines = new ArrayList<>(Text.wrap(
                "",
                Text.count(placement.workers().size(), "worker") + " by strategy " + placement.strategy() + ": score "
                        + Text.number(placement.score()) + ", " + proof(placement) + ", in "
                        + Text.number(placement.solveMillis()) + " ms"));
        if (!placement.rates().isEmpty()) {
            paragraph(lines, Text.wrap("", bill(placement)));
        }
        paragraph(lines, workers(placement).lines());
        if (!placement.allRoutes().isEmpty()) {
            paragraph(lines, figures(placement).lines());
            paragraph(lines, routes(placement, allRoutes));
        }
        paragraph(lines, terms(placement));
        lines.addAll(assumptions(placement));
        return lines;
    }

    private String bill(Placement placement) {
        if (Double.isNaN(placement.dollarsPerMonth())) {
            return "The bill is unknown until the links have prices, and every source and sink a rate, as in NODE=MBPS.";
        }
        return "The bill is " + Text.dollars(placement.dollarsPerMonth()) + " a month, "
                + (Double.isNaN(placement.computeDollarsPerMonth())
                        ? "without compute"
                        : "of which " + Text.dollars(placement.computeDollarsPerMonth()) + " is compute")
                + (placement.pairMbps() > 0 || placement.routes().isEmpty()
                        ? "."
                        : ". It leaves out what the workers send each other, which --rate gives.")
                + placement
                        .singleSite()
                        .map(one -> " One site would be cheaper and no slower: " + name(one.site()) + " alone costs "
                                + Text.dollars(one.dollarsPerMonth())
                                + " a month. The schedule command may do better still, by placing each operator.")
                        .orElse("");
    }

    public List<String> comparison(List<Outcome> outcomes) {
        Table table = new Table(
                "STRATEGY", "SCORE", "MEAN ms", "WORST ms", "LEAST Mbit/s", "COST $/GB", "HOPS", "TOOK ms", "PROOF");
        List<String> choices = new ArrayList<>();
        List<Placement> placements = new ArrayList<>();
        int longest = outcomes.stream()
                .mapToInt(outcome -> outcome.strategy().length())
                .max()
                .orElse(0);
        for (Outcome outcome : outcomes) {
            String lead = Text.harmless(outcome.strategy())
                    + " ".repeat(longest + 2 - outcome.strategy().length());
            outcome.refusal().ifPresent(reason -> choices.addAll(Text.wrap(lead, "no placement: " + reason)));
            outcome.placement().ifPresent(placement -> {
                placements.add(placement);
                choices.addAll(Text.wrap(lead, names(placement.workers(), Integer.MAX_VALUE)));
                table.row(
                        outcome.strategy(),
                        placement.score(),
                        known(placement.meanDelayMs()),
                        known(placement.maxDelayMs()),
                        known(placement.minBandwidthMbps()),
                        known(placement.totalCostPerGb()),
                        placement.meanHops(),
                        placement.solveMillis(),
                        Double.isNaN(placement.gap()) && !placement.provenOptimal() ? "" : proof(placement));
            });
        }
        List<String> lines = new ArrayList<>(placements.isEmpty() ? List.of() : table.lines());
        paragraph(lines, choices);
        placements.stream().limit(1).forEach(placement -> paragraph(lines, terms(placement)));
        return lines;
    }

    public List<String> tradeoffs(Tradeoffs tradeoffs) {
        Table table =
                new Table("#", "MEAN ms", "WORST ms", "DATA ms", "LEAST Mbit/s", "COST $/GB", "DATA $/GB", "WORKERS");
        Table options = new Table("#", "ASK FOR IT WITH");
        int number = 0;
        for (Tradeoffs.Point point : tradeoffs.points()) {
            Placement placement = point.placement();
            table.row(
                    ++number,
                    known(placement.meanDelayMs()),
                    known(placement.maxDelayMs()),
                    known(placement.dataMeanDelayMs()),
                    known(placement.minBandwidthMbps()),
                    known(placement.totalCostPerGb()),
                    known(placement.dataMeanCostPerGb()),
                    names(placement.workers(), MOST_NAMES));
            options.row(
                    number,
                    Stream.of(Option.WEIGHTS, Option.MIN_BANDWIDTH)
                            .filter(point.request()::has)
                            .map(point.request()::typed)
                            .collect(Collectors.joining(" ")));
        }
        List<String> lines = new ArrayList<>(List.of(Text.count(number, "choice")
                + (number == 1 ? "" : ", none better than another in delay, bandwidth and cost at once")
                + (tradeoffs.complete() ? "" : " (a sample; there may be more)") + ", in "
                + Text.number(tradeoffs.solveMillis()) + " ms"));
        paragraph(lines, table.lines());
        paragraph(lines, options.lines());
        return lines;
    }

    private static String proof(Placement placement) {
        if (placement.provenOptimal()) {
            return "proven optimal";
        }
        // With no bound above zero, "within 100%" would read as a promise.
        return Double.isNaN(placement.gap()) || placement.gap() > 0.999
                ? "not proven optimal"
                : "within " + Text.number(Math.ceil(placement.gap() * 1000) / 10) + "% of optimal";
    }

    private Table workers(Placement placement) {
        Map<String, DoubleSummaryStatistics> delays = placement.routes().stream()
                .collect(Collectors.groupingBy(Route::from, Collectors.summarizingDouble(Route::delayMs)));
        boolean showSlots = placement.slots().values().stream().anyMatch(taken -> taken != 1);
        Table table = new Table("SITE", "NAME", "ROLE", "SLOTS", "MEAN ms", "WORST ms", "LABELS");
        for (String worker : placement.workers()) {
            Node node = network.node(worker).orElse(Node.site(worker));
            DoubleSummaryStatistics toOthers = delays.get(worker);
            table.row(
                    worker,
                    NetworkText.label(node),
                    worker.equals(placement.master()) ? "master" : "worker",
                    showSlots ? placement.slots().get(worker) : null,
                    toOthers == null ? null : known(toOthers.getAverage()),
                    toOthers == null ? null : known(toOthers.getMax()),
                    NetworkText.labels(node));
        }
        return table;
    }

    private static Table figures(Placement placement) {
        boolean hasData = !placement.sources().isEmpty() || !placement.sinks().isEmpty();
        boolean worst = placement.delayCriterion() == DelayCriterion.MAX;
        Table table = new Table("FIGURE", "VALUE", "BEST POSSIBLE", "WEIGHT");
        figure(
                table,
                placement,
                "Mean one-way delay (ms)",
                placement.meanDelayMs(),
                hasData || worst ? null : Criterion.DELAY);
        figure(
                table,
                placement,
                "Worst one-way delay (ms)",
                placement.maxDelayMs(),
                hasData || !worst ? null : Criterion.DELAY);
        figure(table, placement, "Least bandwidth (Mbit/s)", placement.minBandwidthMbps(), Criterion.BANDWIDTH);
        figure(table, placement, "Total cost ($/GB)", placement.totalCostPerGb(), hasData ? null : Criterion.COST);
        figure(table, placement, "Mean hops", placement.meanHops(), null);
        if (hasData) {
            figure(table, placement, "Sources and sinks: mean delay (ms)", placement.dataMeanDelayMs(), null);
            figure(table, placement, "Sources and sinks: worst delay (ms)", placement.dataMaxDelayMs(), null);
            figure(table, placement, "Sources and sinks: mean cost ($/GB)", placement.dataMeanCostPerGb(), null);
            figure(table, placement, "Delay as scored (ms)", placement.scored(Criterion.DELAY), Criterion.DELAY);
            figure(table, placement, "Cost as scored ($/GB)", placement.scored(Criterion.COST), Criterion.COST);
        }
        return table;
    }

    /** {@code scoredAs} is null for a figure that the score does not count as it stands. */
    private static void figure(Table table, Placement placement, String name, double amount, Criterion scoredAs) {
        if (scoredAs != null && placement.weights().get(scoredAs) > 0) {
            table.row(
                    name,
                    amount,
                    placement.ideals().value(scoredAs),
                    placement.weights().get(scoredAs));
        } else if (!Double.isNaN(amount)) {
            table.row(name, amount);
        }
    }

    /** The table of routes alone. */
    public List<String> routes(Placement placement, boolean all) {
        // A route and its mirror image share a row.
        Map<List<Object>, Route> rows = new LinkedHashMap<>();
        Map<Route, String> arrows = new HashMap<>();
        for (Route route : placement.allRoutes()) {
            List<String> back = new ArrayList<>();
            route.path().forEach(node -> back.add(0, node));
            Route mirror = rows.get(looks(back, route));
            if (mirror == null) {
                rows.put(looks(route.path(), route), route);
            } else {
                arrows.put(mirror, " <> ");
            }
        }
        List<Route> shown = new ArrayList<>(rows.values());
        boolean some = !all && shown.size() > MOST_ROUTES;
        if (some) {
            shown.sort(Comparator.comparingDouble(Route::delayMs).reversed());
        }
        Table table = new Table("ms", "Mbit/s", "$/GB", some ? "SLOWEST ROUTES" : "ROUTE");
        for (Route route : some ? shown.subList(0, MOST_ROUTES) : shown) {
            List<String> path = route.path().stream().map(this::name).collect(Collectors.toList());
            if (!all && path.size() > MOST_PATH_NODES) {
                path = List.of(
                        path.get(0),
                        path.get(1),
                        "(" + (path.size() - 4) + " more)",
                        path.get(path.size() - 2),
                        name(route.to()));
            }
            table.row(
                    known(route.delayMs()),
                    known(route.bandwidthMbps()),
                    known(route.costPerGb()),
                    String.join(arrows.getOrDefault(route, " > "), path));
        }
        List<String> lines = new ArrayList<>(table.lines());
        if (some) {
            lines.add("and " + (shown.size() - MOST_ROUTES) + " more; --routes shows them all");
        }
        return lines;
    }

    private static List<Object> looks(List<String> path, Route route) {
        return List.of(path, Text.number(route.delayMs()), route.bandwidthMbps(), Text.number(route.costPerGb()));
    }

    private List<String> terms(Placement placement) {
        String weights = placement.weights().criteria().stream()
                .map(criterion -> (criterion == Criterion.DELAY ? placement.delayCriterion() + " one-way " : "")
                        + criterion + " " + Text.number(placement.weights().get(criterion)))
                .collect(Collectors.joining(", "));
        List<String> lines = new ArrayList<>(Text.wrap("Weights  ", weights));
        lines.add("Routing  " + placement.routing()
                + (placement.routing() == Routing.DIRECT
                        ? " (one link a route; --routing any lets nodes relay)"
                        : " (routes may pass through other nodes)"));
        if (!placement.sources().isEmpty()) {
            lines.addAll(Text.wrap("Sources  ", names(placement.sources(), MOST_NAMES)));
        }
        if (!placement.sinks().isEmpty()) {
            lines.addAll(Text.wrap("Sinks    ", names(placement.sinks(), MOST_NAMES)));
        }
        if (!placement.ideals().proven()
                && !Double.isNaN(placement.score())
                && !placement.allRoutes().isEmpty()) {
            lines.add("Score    against the best values found, which are not proven the best possible");
        }
        return lines;
    }

    private static List<String> assumptions(Placement placement) {
        Map<String, List<String>> links = new LinkedHashMap<>();
        for (Assumption assumed : placement.assumed()) {
            String value = assumed.criterion() + " " + Text.number(assumed.amount()) + " "
                    + assumed.criterion().unit();
            links.computeIfAbsent(value, key -> new ArrayList<>()).add(assumed.link());
        }
        List<String> lines = new ArrayList<>();
        links.forEach((value, ids) -> lines.addAll(Text.wrap(
                "Assumed  ",
                value + ", the worst known, on " + Text.count(ids.size(), "link") + ": "
                        + Text.some(ids, MOST_NAMES / 2))));
        return lines;
    }

    /** A node's label where that names it, as it would in an option, and otherwise its id. */
    private String name(String id) {
        return network.node(id)
                .map(Node::label)
                .filter(label -> labelUses.get(label) == 1 && network.indexOf(label) < 0)
                .orElse(id);
    }

    private String names(List<String> ids, int most) {
        return Text.some(ids.stream().map(this::name).collect(Collectors.toList()), most);
    }

    /** Null for an unknown amount, so that a column of them is left out. */
    private static Double known(double amount) {
        return Double.isNaN(amount) ? null : amount;
    }

    private static void paragraph(List<String> lines, List<String> more) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(more);
    }
}
