package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.network.Node;
import org.snr.option.Decimals;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Route;
import org.snr.placement.search.Budget;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Transfer;

/**
 * Says why a job has no schedule. It lifts one constraint after another until there is one, and then tightens that
 * constraint again as far as it goes. Every change that it names comes from a schedule that it has found.
 */
final class Refusal {
    private static final int MOST_TIGHTENINGS = 40;
    private static final int MOST_NAMED = 3;

    /** In the order in which a user would rather give way. */
    private enum Constraint {
        LATENCY(null),
        MAX_DELAY(Option.MAX_DELAY),
        MIN_BANDWIDTH(Option.MIN_BANDWIDTH),
        SLOTS(null),
        LINKS(null),
        EXCLUDE(Option.EXCLUDE),
        RESIDENCY(null),
        WITHIN(Option.WITHIN),
        ROUTING(Option.ROUTING);

        final Option option;

        Constraint(Option option) {
            this.option = option;
        }
    }

    private final SearchRules asked;
    private final Budget budget;

    private Refusal(SearchRules asked) {
        this.asked = asked;
        budget = asked.job.problem.budget().stage("the constraint that stands in the way", 1);
    }

    /** @param none the search that found nothing under these rules */
    static NoPlacementException of(SearchRules rules, SolverResult none) {
        if (!none.proven) {
            return outOfTime(rules.job.options);
        }
        try {
            return new Refusal(rules).explain();
        } catch (Budget.Overdue late) {
            return new NoPlacementException(
                    "no schedule meets the constraints; raise " + Option.TIME_LIMIT + " to learn which",
                    null,
                    null,
                    true);
        }
    }

    static NoPlacementException outOfTime(ScheduleOptions options) {
        return new NoPlacementException(
                "no schedule was found in time, though one may exist; "
                        + (options.isTimed() ? "raise " : "give a long ") + Option.TIME_LIMIT + " or ease a constraint",
                Option.TIME_LIMIT,
                null,
                false);
    }

    private NoPlacementException explain() {
        for (Constraint constraint : Constraint.values()) {
            if (find(lifting(EnumSet.of(constraint))).isPresent()) {
                return advise(constraint, lifting(Set.of()));
            }
        }
        Set<Constraint> lifted = EnumSet.allOf(Constraint.class);
        if (find(lifting(lifted)).isEmpty()) {
            return new NoPlacementException(cutOff(lifting(lifted)), null, null, true);
        }
        List<Constraint> dearestFirst = new ArrayList<>(lifted);
        Collections.reverse(dearestFirst);
        for (Constraint constraint : dearestFirst) {
            lifted.remove(constraint);
            if (find(lifting(lifted)).isEmpty()) {
                lifted.add(constraint);
            }
        }
        List<String> reasons = new ArrayList<>();
        for (Constraint constraint : lifted) {
            Set<Constraint> others = EnumSet.copyOf(lifted);
            others.remove(constraint);
            reasons.add("(" + (reasons.size() + 1) + ") "
                    + advise(constraint, lifting(others)).getMessage());
        }
        return new NoPlacementException(
                "no one change is enough; each of these holds once the others are out of the way: "
                        + String.join("; ", reasons),
                null,
                null,
                true);
    }

    private SearchRules lifting(Set<Constraint> lifted) {
        SearchRules rules = under(asked, asked.job.options);
        for (Constraint constraint : lifted) {
            rules = lifting(rules, constraint);
        }
        return rules;
    }

    private static SearchRules lifting(SearchRules rules, Constraint constraint) {
        switch (constraint) {
            case LATENCY:
                return under(rules, rules.job.options.with(ScheduleOptions.MAX_LATENCY));
            case SLOTS:
                return rules.with(eased -> eased.moreSlots = site -> Integer.MAX_VALUE);
            case LINKS:
                return rules.withoutLinks();
            case RESIDENCY:
                return rules.with(eased -> eased.keepsResidency = false);
            case ROUTING:
                return under(rules, rules.job.options.with(Option.ROUTING.key(), "any"));
            default:
                return under(rules, rules.job.options.with(constraint.option.key()));
        }
    }

    private static SearchRules under(SearchRules rules, ScheduleOptions options) {
        try {
            LocatedJob job = options.equals(rules.job.options) ? rules.job : rules.job.with(options);
            return rules.with(changed -> {
                changed.job = job;
                changed.router = job.billing();
            });
        } catch (NoPlacementException worse) {
            // Sources that the option left out may bring a local group to a site that is full.
            return rules;
        }
    }

    private Optional<PredictedTraffic> find(SearchRules rules) {
        SolverResult answer = new Solver(rules).any(rules.job.options.maxLatencyMs(), budget.part(0.3));
        return answer.exists() ? Optional.of(answer.traffic(rules.job)) : Optional.empty();
    }

    /** @param rules with the constraint in force, and with a schedule once it is lifted */
    private NoPlacementException advise(Constraint constraint, SearchRules rules) {
        SearchRules eased = lifting(rules, constraint);
        PredictedTraffic some = find(eased).orElseThrow(() -> outOfTime(rules.job.options));
        switch (constraint) {
            case LATENCY:
                return latency(eased);
            case MAX_DELAY:
            case MIN_BANDWIDTH:
                return routeLimit(constraint.option, rules, some);
            case SLOTS:
                return refusal(slots(rules, some), null, null);
            case LINKS:
                return refusal(links(rules, some), null, null);
            case RESIDENCY:
                return refusal(residency(rules, some), null, null);
            default:
                return forbiddenWay(constraint.option, rules.job, some);
        }
    }

    private static NoPlacementException refusal(String message, Option binding, String nearest) {
        return new NoPlacementException(message, binding, nearest, true);
    }

    private NoPlacementException latency(SearchRules eased) {
        SolverResult fastest = new Solver(eased).fastestThenCheapest(Solver.NO_LIMIT, budget.part(0.5));
        if (!fastest.exists()) {
            return outOfTime(eased.job.options);
        }
        List<Flow> way = fastest.traffic(eased.job).slowestWay();
        String ms = Decimals.roundedUp(fastest.latencyMs());
        String names = way.stream()
                .map(Flow::to)
                .collect(Collectors.joining(" > ", way.get(0).from() + " > ", ""));
        return refusal(
                "no schedule keeps --max-latency " + Decimals.exact(asked.job.options.maxLatencyMs())
                        + ": in the fastest, the streams " + names + " take " + ms + " ms from "
                        + name(way.get(0).fromSite()) + "; --max-latency " + ms + " would work",
                null,
                ms);
    }

    /** Asks again and again for a schedule that is a little better by some measure than the last. */
    private PredictedTraffic tightest(PredictedTraffic some, Function<PredictedTraffic, SearchRules> tighter) {
        PredictedTraffic best = some;
        for (int round = 0; round < MOST_TIGHTENINGS; round++) {
            Optional<PredictedTraffic> better = find(tighter.apply(best));
            if (better.isEmpty()) {
                break;
            }
            best = better.get();
        }
        return best;
    }

    private NoPlacementException routeLimit(Option option, SearchRules rules, PredictedTraffic some) {
        boolean delay = option == Option.MAX_DELAY;
        ToDoubleFunction<Route> amount = delay ? Route::delayMs : Route::bandwidthMbps;
        Function<PredictedTraffic, Flow> worst = traffic -> traffic.flows().stream()
                .filter(flow -> flow.route().isPresent())
                .max(Comparator.comparingDouble(flow ->
                        (delay ? 1 : -1) * amount.applyAsDouble(flow.route().orElseThrow())))
                .orElseThrow();
        ToDoubleFunction<PredictedTraffic> measure =
                traffic -> amount.applyAsDouble(worst.apply(traffic).route().orElseThrow());
        PredictedTraffic best = tightest(some, last -> {
            double tighter = measure.applyAsDouble(last) * (delay ? 1 - 1e-9 : 1 + 1e-9);
            return under(rules, rules.job.options.with(option.key(), Decimals.exact(tighter)));
        });
        double reached = measure.applyAsDouble(best);
        String nearest = delay ? Decimals.roundedUp(reached) : Decimals.roundedDown(reached);
        return refusal(
                describe(worst.apply(best)) + " has no route that keeps "
                        + rules.job.options.request().typed(option) + "; " + option + " " + nearest + " would work",
                option,
                nearest);
    }

    private String slots(SearchRules rules, PredictedTraffic some) {
        PredictedTraffic best = tightest(some, last -> {
            int most = last.slots().keySet().stream()
                    .mapToInt(site -> shortfall(last, site))
                    .max()
                    .orElseThrow();
            return rules.with(tighter -> tighter.moreSlots = site -> Math.max(0, most - 1));
        });
        // Then each site that can do without more does so.
        for (Node site : rules.job.network.sites()) {
            if (shortfall(best, site.id()) > 0) {
                PredictedTraffic last = best;
                best = find(rules.with(tighter -> tighter.moreSlots =
                                other -> other.equals(site.id()) ? 0 : Math.max(0, shortfall(last, other))))
                        .orElse(best);
            }
        }
        PredictedTraffic least = best;
        List<String> full = new ArrayList<>(least.slots().keySet());
        full.removeIf(site -> shortfall(least, site) <= 0);
        List<String> crowded = rules.job.graph.operators().stream()
                .filter(operator -> !Collections.disjoint(least.sites(operator), full))
                .map(Operator::name)
                .collect(Collectors.toList());
        return "there is no way to fit " + some(crowded) + " into the free slots of the sites that they may use; "
                + full.stream()
                        .map(site -> shortfall(least, site) + " more at " + name(site))
                        .collect(Collectors.joining(" and "))
                + " would work";
    }

    private int shortfall(PredictedTraffic traffic, String site) {
        return traffic.slots().getOrDefault(site, 0)
                - asked.job.network.node(site).orElseThrow().slots().orElse(Integer.MAX_VALUE);
    }

    private String links(SearchRules rules, PredictedTraffic some) {
        ToDoubleFunction<PredictedTraffic> overload = traffic -> traffic.overloads().entrySet().stream()
                .mapToDouble(load -> load.getValue() / bandwidthMbps(load.getKey()))
                .max()
                .orElse(1);
        PredictedTraffic best = tightest(
                some,
                last -> rules.with(
                        tighter -> tighter.linkFactor = Math.min(1e12, overload.applyAsDouble(last)) * (1 - 1e-9)));
        List<String> streams = best.flows().stream()
                .filter(flow -> flow.route().isPresent()
                        && !Collections.disjoint(
                                flow.route().get().links(), best.overloads().keySet()))
                .map(Flow::toString)
                .distinct()
                .collect(Collectors.toList());
        return "the links are too narrow for the stream" + (streams.size() > 1 ? "s " : " ") + some(streams) + "; "
                + best.overloads().entrySet().stream()
                        .map(load -> Decimals.roundedUp(load.getValue()) + " Mbit/s on link " + load.getKey()
                                + ", which has " + Decimals.roundedDown(bandwidthMbps(load.getKey())) + ",")
                        .collect(Collectors.joining(" and "))
                + " would work";
    }

    private double bandwidthMbps(String link) {
        return asked.job.network.link(link).orElseThrow().bandwidthMbps();
    }

    /** Exports as little as it can, and as late: starting from every operator, it takes back the earliest first. */
    private String residency(SearchRules rules, PredictedTraffic some) {
        Set<String> exported = new LinkedHashSet<>();
        rules.job.finest.tasks.stream()
                .filter(task -> task.operator != null && !task.boundBy.isEmpty() && !task.operator.isExportable())
                .forEach(task -> exported.add(task.name));
        Function<Set<String>, Optional<PredictedTraffic>> exporting =
                names -> find(rules.with(eased -> eased.exported = Set.copyOf(names)));
        PredictedTraffic best = exporting.apply(exported).orElse(null);
        for (String operator : best == null ? List.<String>of() : List.copyOf(exported)) {
            exported.remove(operator);
            Optional<PredictedTraffic> without = exporting.apply(exported);
            best = without.orElse(best);
            if (without.isEmpty()) {
                exported.add(operator);
            }
        }
        PredictedTraffic shown = best == null ? some : best;
        Flow crossing = shown.crossings().stream()
                .min(Comparator.comparing(flow -> !exported.contains(flow.from())))
                .orElseThrow(() -> outOfTime(rules.job.options));
        DataSource source = crossing.leaves().get(0);
        String change = best == null
                ? "no operator can run on it inside, so only a wider stayWithin would work"
                : "marking " + String.join(" and ", exported) + " exportable would work, if that output may leave";
        return describe(crossing) + " would take data of source " + source.type() + " out of " + source.stayWithin()
                + "; " + change;
    }

    private NoPlacementException forbiddenWay(Option option, LocatedJob job, PredictedTraffic some) {
        for (Flow flow : some.flows()) {
            for (String id : flow.route().map(Route::path).orElse(List.of(flow.toSite()))) {
                Node node = job.network.node(id).orElseThrow();
                if (option == Option.ROUTING && !id.equals(flow.fromSite()) && !id.equals(flow.toSite())) {
                    return refusal(
                            describe(flow) + " has no direct link that will do; --routing any would work",
                            option,
                            "any");
                }
                if (option == Option.WITHIN && !job.options.request().admits(node)
                        || option == Option.EXCLUDE && some.slots().containsKey(id) && !job.problem.allows(node)) {
                    return refusal(
                            describe(flow) + " needs " + name(id) + ", which "
                                    + job.options.request().typed(option)
                                    + " forbids; it would work without that option",
                            option,
                            null);
                }
            }
        }
        return outOfTime(job.options);
    }

    /** With every constraint lifted, only the lack of a path is left. */
    private String cutOff(SearchRules rules) {
        LocatedJob job = rules.job;
        CostRouter router = rules.router;
        List<Set<String>> upstream = new ArrayList<>();
        job.finest.tasks.forEach(task -> upstream.add(new LinkedHashSet<>()));
        for (Transfer transfer : job.finest.transfers) {
            Set<String> starts = upstream.get(transfer.to.number);
            starts.addAll(transfer.from.site == null ? upstream.get(transfer.from.number) : Set.of(transfer.from.site));
            int[] nodes = job.nodesFor(transfer.to, false);
            for (String start : starts) {
                int from = job.network.indexOf(start);
                if (Arrays.stream(nodes).allMatch(node -> router.route(from, node, null) == null)) {
                    return "stream " + transfer + " has no route: no path leads from " + name(start) + " to "
                            + (transfer.to.site == null
                                    ? "a site where " + transfer.to.name + " may run"
                                    : name(transfer.to.site))
                            + "; add a link";
                }
            }
        }
        return "no choice of sites joins all the job's streams; add a link between the parts of the network";
    }

    private String describe(Flow flow) {
        return "stream " + flow + " from " + name(flow.fromSite()) + " to " + name(flow.toSite());
    }

    private String name(String site) {
        return asked.job.sites.name(site);
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(MOST_NAMED, names.size())))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
