package org.snr.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.network.Network;
import org.snr.option.Decimals;
import org.snr.placement.NodeNames;
import org.snr.spanedge.Objective;
import org.snr.spanedge.result.Baseline;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.result.ScheduleFrontier;

/** A schedule for people: the bill and the latency beside today's, and then what runs where. */
public final class ScheduleText {
    private static final int MOST_LISTED = 12;
    private static final int MOST_IN_A_ROW = 4;

    private final Schedule plan;
    private final PredictedTraffic traffic;
    private final Network network;
    private Predicate<String> matters = broken -> true;
    private final List<String> lines = new ArrayList<>();

    private ScheduleText(Schedule plan, Network network) {
        this.plan = plan;
        traffic = plan.traffic();
        this.network = network;
    }

    public static List<String> lines(Schedule plan, Network network) {
        return lines(plan, network, broken -> true);
    }

    /** @param matters which of the constraints that today breaks are worth a note */
    public static List<String> lines(Schedule plan, Network network, Predicate<String> matters) {
        ScheduleText text = new ScheduleText(plan, network);
        text.matters = matters;
        text.paragraph(Text.wrap("", text.verdict()));
        text.paragraph(text.figures().lines());
        text.paragraph((plan.graph().isGrouped() ? text.groups() : text.operators()).lines());
        if (!plan.graph().isGrouped()) {
            text.paragraph(text.streams());
        }
        text.paragraph(text.crossings());
        text.paragraph(text.ranges());
        text.paragraph(Text.wrap("", text.proof()));
        text.notes().forEach(note -> text.lines.addAll(Text.wrap("Note: ", note + ".")));
        return text.lines;
    }

    public static List<String> lines(ScheduleFrontier frontier, Network network) {
        List<Schedule> plans = frontier.schedules();
        ScheduleText text = new ScheduleText(plans.get(0), network);
        text.paragraph(Text.wrap(
                "",
                (plans.size() == 1
                                ? "One schedule is both the cheapest and the fastest"
                                : plans.size() + " schedules, none better than another in both bill and latency")
                        + (frontier.complete() ? "" : " (time ran out, so there may be more and better ones)")
                        + ", found in " + Text.number(frontier.solveMillis()) + " ms."));
        Table table = new Table("#", "$ a month", "Latency, ms", "Ask schedule for it with", "Sites");
        for (Schedule plan : plans) {
            table.row(
                    String.valueOf(plans.indexOf(plan) + 1),
                    cents(plan.traffic().dollarsPerMonth()),
                    plan.traffic().latencyMs(),
                    "--max-latency " + Decimals.roundedUp(plan.traffic().latencyMs()),
                    text.names(List.copyOf(plan.traffic().slots().keySet()), MOST_IN_A_ROW));
        }
        text.plan
                .today()
                .ifPresent(today -> table.row(
                        "Today",
                        cents(today.traffic().dollarsPerMonth()),
                        today.traffic().latencyMs(),
                        null,
                        text.name(today.site())));
        text.paragraph(table.lines());
        text.paragraph(text.plan.notes().stream()
                .flatMap(note -> Text.wrap("Note: ", note + ".").stream())
                .collect(Collectors.toList()));
        return text.lines;
    }

    private void paragraph(List<String> more) {
        if (!lines.isEmpty() && !more.isEmpty()) {
            lines.add("");
        }
        lines.addAll(more);
    }

    private Optional<Baseline> baseline() {
        return plan.today().or(plan::central);
    }

    private String verdict() {
        if (plan.isToday()) {
            return (plan.provenOptimal() ? "Today is already the best" : "Nothing better than today was found")
                    + ": keep the whole job at "
                    + name(plan.today().orElseThrow().site()) + ".";
        }
        String other = plan.today().isPresent()
                ? "today"
                : "at " + baseline().map(central -> name(central.site())).orElse("") + " alone";
        List<String> parts = new ArrayList<>();
        compare(PredictedTraffic::dollarsPerMonth, Text::dollars, "costs %s a month", other)
                .ifPresent(parts::add);
        compare(PredictedTraffic::latencyMs, ms -> Text.number(ms) + " ms", "takes %s", other)
                .ifPresent(parts::add);
        return parts.isEmpty()
                ? "The schedule's bill and latency are unknown."
                : "This schedule " + String.join(", and ", parts) + ".";
    }

    private Optional<String> compare(
            ToDoubleFunction<PredictedTraffic> figure, Function<Double, String> shown, String pattern, String other) {
        double ours = figure.applyAsDouble(traffic);
        String beside = baseline()
                .map(baseline -> figure.applyAsDouble(baseline.traffic()))
                .filter(Double::isFinite)
                .map(shown)
                .map(theirs -> theirs.equals(shown.apply(ours))
                        ? ", the same as " + other
                        : " against " + theirs + " " + other)
                .orElse("");
        return Double.isNaN(ours) ? Optional.empty() : Optional.of(String.format(pattern, shown.apply(ours)) + beside);
    }

    private Table figures() {
        String other = baseline()
                .map(baseline -> (plan.today().isPresent() ? "Today, all at " : "All at ") + name(baseline.site()))
                .orElse("");
        Table table = new Table("Predicted", "This schedule", other);
        row(table, "Bill, $ a month", each -> cents(each.dollarsPerMonth()));
        if (!Double.isNaN(traffic.computeDollarsPerMonth())) {
            row(table, "  for transfer", each -> cents(each.transferDollarsPerMonth()));
            row(table, "  for compute", each -> cents(each.computeDollarsPerMonth()));
        }
        if (plan.graph().isGrouped()) {
            row(table, "Delay to local results, ms", PredictedTraffic::localLatencyMs);
            row(table, "Delay to global results, ms", PredictedTraffic::globalLatencyMs);
        } else {
            row(table, "Latency, ms", PredictedTraffic::latencyMs);
        }
        row(table, "WAN traffic, Mbit/s", PredictedTraffic::wanMbps);
        return table;
    }

    private void row(Table table, String name, ToDoubleFunction<PredictedTraffic> figure) {
        table.row(
                name,
                figure.applyAsDouble(traffic),
                baseline().map(other -> figure.applyAsDouble(other.traffic())).orElse(null));
    }

    /** Rounded as a bill is, unless that would make it look free. */
    private static double cents(double dollars) {
        return dollars < 0.01 ? dollars : Math.rint(100 * dollars) / 100;
    }

    private Table groups() {
        Table table = new Table("Group", "Kind", "Slots", "Sites");
        plan.sites()
                .forEach((group, sites) -> table.row(
                        group.name(), group.isLocal() ? "local" : "global", group.slots(), names(sites, MOST_LISTED)));
        return table;
    }

    private Table operators() {
        Table table = new Table("Operator", "Group", "Slots", "Runs at");
        boolean showsSlots = plan.graph().operators().stream().anyMatch(operator -> operator.slots() != 1);
        for (Operator operator : plan.graph().operators()) {
            table.row(
                    operator.name(),
                    operator.group().orElse(null),
                    showsSlots ? operator.slots() : null,
                    names(traffic.sites(operator), MOST_LISTED));
        }
        return table;
    }

    /** The flows of copies that share their sites and their route are one stream to the reader. */
    private static List<List<Flow>> merged(List<Flow> flows) {
        Map<List<Object>, List<Flow>> streams = new LinkedHashMap<>();
        for (Flow flow : flows) {
            flow.route()
                    .ifPresent(
                            route -> streams.computeIfAbsent(List.of(flow.toString(), route), key -> new ArrayList<>())
                                    .add(flow));
        }
        return new ArrayList<>(streams.values());
    }

    private static double sum(List<Flow> flows, ToDoubleFunction<Flow> figure) {
        return flows.stream().mapToDouble(figure).sum();
    }

    private String way(Flow flow) {
        return flow.route().orElseThrow().path().stream().map(this::name).collect(Collectors.joining(" > "));
    }

    private List<String> streams() {
        List<List<Flow>> streams = merged(traffic.flows());
        streams.sort(Comparator.comparingDouble(flows -> -sum(flows, Flow::dollarsPerMonth)));
        Table table = new Table("Stream between sites", "Mbit/s", "$ a month", "ms", "Route");
        streams.stream()
                .limit(MOST_LISTED)
                .forEach(flows -> table.row(
                        flows.get(0),
                        sum(flows, Flow::rateMbps),
                        cents(sum(flows, Flow::dollarsPerMonth)),
                        flows.get(0).delayMs(),
                        way(flows.get(0))));
        return streams.isEmpty() ? List.of() : shortened(table, streams.size());
    }

    private static List<String> shortened(Table table, int rows) {
        List<String> shown = new ArrayList<>(table.lines());
        if (rows > MOST_LISTED) {
            shown.add("and " + (rows - MOST_LISTED) + " more; --json has them all");
        }
        return shown;
    }

    /** Every one is shown, since someone may have to answer for each. */
    private List<String> crossings() {
        Table table = new Table("Stream that crosses a border", "Mbit/s", "Leaves", "Made from", "Route");
        for (List<Flow> flows : merged(traffic.crossings())) {
            Function<Function<DataSource, Object>, String> each = part -> flows.stream()
                    .flatMap(flow -> flow.leaves().stream())
                    .map(source -> part.apply(source).toString())
                    .distinct()
                    .collect(Collectors.joining(", "));
            table.row(
                    flows.get(0),
                    sum(flows, Flow::rateMbps),
                    each.apply(DataSource::stayWithin),
                    each.apply(DataSource::type),
                    way(flows.get(0)));
        }
        boolean hasRule = plan.graph().operators().stream()
                .flatMap(operator -> operator.sources().stream())
                .anyMatch(source -> !source.stayWithin().isAnywhere());
        return !traffic.crossings().isEmpty()
                ? table.lines()
                : hasRule ? List.of("No stream leaves a stayWithin region.") : List.of();
    }

    private List<String> ranges() {
        List<RateRange> ranges = new ArrayList<>(plan.rateRanges());
        Table table = new Table("Estimate", "Now", "This schedule stays the best");
        ranges.stream().limit(MOST_LISTED).forEach(range -> table.row(range.key(), range.value(), span(range)));
        return ranges.isEmpty() ? List.of() : shortened(table, ranges.size());
    }

    private static String span(RateRange range) {
        String least = Text.number(range.least());
        String most = Text.number(range.most());
        if (Double.isInfinite(range.most())) {
            return range.least() == 0 ? "even at 1,000 times more or less" : "from " + least + " up";
        }
        return range.least() == 0 ? "up to " + most : "from " + least + " to " + most;
    }

    private String proof() {
        String took = ", in " + Text.number(plan.solveMillis()) + " ms.";
        String gap = plan.gap() > 0.999
                ? "not proven"
                : "within " + Text.number(Math.ceil(plan.gap() * 1000) / 10) + "% of the best";
        if (plan.objective() == Objective.SCORE) {
            return "Score " + Text.number(plan.score())
                    + (plan.provenOptimal() ? ", proven optimal" : Double.isNaN(plan.gap()) ? "" : ", " + gap) + " ("
                    + plan.strategy() + ", "
                    + plan.weights().orElseThrow().criteria().stream()
                            .map(criterion -> criterion + " "
                                    + Text.number(plan.weights().orElseThrow().get(criterion)))
                            .collect(Collectors.joining(", "))
                    + ")" + took;
        }
        String sought = plan.objective() == Objective.LATENCY
                ? "the least latency"
                : plan.objective() == Objective.COST_AT_TODAYS_LATENCY
                        ? "the least bill that is no slower than today"
                        : Double.isFinite(plan.maxLatencyMs())
                                ? "the least bill within " + Decimals.exact(plan.maxLatencyMs()) + " ms"
                                : "the least bill";
        if (plan.provenOptimal() || plan.gap() == 0) {
            return "Proven to have " + sought + (plan.provenOptimal() ? "" : ", though time ran out on breaking ties")
                    + took;
        }
        return "Time ran out on the search for " + sought + "; this is " + gap + took;
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(plan.notes());
        String broken = plan.today().stream()
                .flatMap(today -> today.breaks().stream())
                .filter(matters)
                .limit(MOST_IN_A_ROW)
                .collect(Collectors.joining("; "));
        if (!broken.isEmpty()) {
            notes.add(0, "today breaks the constraints: " + broken);
        }
        if (Double.isNaN(traffic.wanMbps())) {
            notes.add(
                    "the bill and the traffic are unknown until every stream between sites has a rateMbps or an outputRatio");
        }
        traffic.overloads()
                .forEach((link, mbps) -> notes.add("link " + link + " would carry " + Text.number(mbps)
                        + " Mbit/s and has "
                        + Text.number(network.link(link).orElseThrow().bandwidthMbps())));
        long assumed = traffic.flows().stream()
                .flatMap(flow -> flow.route().stream())
                .distinct()
                .flatMap(route -> route.assumed().stream())
                .distinct()
                .count();
        if (assumed > 0) {
            notes.add("the routes rest on " + Text.count(assumed, "assumed link value") + "; the JSON lists them");
        }
        return notes;
    }

    private String name(String site) {
        return NodeNames.of(network, site);
    }

    private String names(List<String> sites, int most) {
        return Text.some(sites.stream().map(this::name).collect(Collectors.toList()), most);
    }
}
