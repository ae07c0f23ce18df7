package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Problem;
import org.snr.placement.Route;
import org.snr.placement.Search;
import org.snr.placement.search.Budget;

/**
 * Turns a stream graph into an execution graph and assigns it to sites, in the paper's two steps: local groups to the
 * spokes that have their sources ({@link Sites}), then global groups to hubs ({@link HubSearch}, {@link ClosestHub}).
 *
 * <p>Wrong input is a {@link BadInputException}, and a graph that does not fit a {@link NoPlacementException}.
 */
public final class Scheduler {
    /** The rest of the time limit is for describing the plan. */
    private static final double SEARCH_SHARE = 0.9;

    private static final int CHARGE_STEPS = 12;

    private final long startNanos = System.nanoTime();
    private final StreamGraph graph;
    private final Network network;
    private final ScheduleOptions options;
    private final Sites sites;
    private final List<Flow> demands;
    private final Workload workload;
    private final Scoring scoring;
    private final RoutePrices routePrices;
    private final HubCosts costs;
    private final Budget budget;

    private Scheduler(StreamGraph graph, Problem problem, ScheduleOptions options, Sites sites) {
        this.graph = graph;
        network = problem.network();
        budget = problem.budget();
        this.options = options;
        this.sites = sites;
        if (options.isClosest() && !network.has(Criterion.DELAY)) {
            throw new BadInputException(
                    "--strategy closest needs delays, and no link of " + network.name() + " has one");
        }

        demands = Flow.all(graph, sites);
        workload = new Workload(graph, sites, demands);
        scoring = new Scoring(problem, workload, options.isTimed());
        routePrices = options.isClosest() ? scoring.quickest() : scoring.weighted();
        costs = workload.costs(routePrices);
    }

    /** The first step alone. It refuses a graph whose sources are nowhere. */
    public static Sites locate(StreamGraph graph, Network network, ScheduleOptions options) {
        Sites sites = survey(graph, network, options);
        sites.requireSources();
        return sites;
    }

    /** The first step alone, for a running graph, whose sources may come and go. */
    public static Sites survey(StreamGraph graph, Network network, ScheduleOptions options) {
        return new Sites(graph, network, options, (group, site) -> true);
    }

    /** The plan for a graph that does not run yet. */
    public static Schedule plan(StreamGraph graph, Network network, ScheduleOptions options) {
        return plan(graph, network, options, new Search());
    }

    /** The same, under a search that the caller can watch and end. */
    public static Schedule plan(StreamGraph graph, Network network, ScheduleOptions options, Search search) {
        try {
            return new Scheduler(graph, options.on(network, search), options, locate(graph, network, options))
                    .replan(Map.of(), 0);
        } catch (Budget.Overdue late) {
            throw NoPlacementException.outOfTime(options.request());
        }
    }

    /**
     * A scheduler for a running graph.
     *
     * @param network with the graph's own slots counted as free
     * @param serves whether a local group can take a site's sources now
     */
    public static Scheduler of(
            StreamGraph graph, Network network, ScheduleOptions options, BiPredicate<Group, String> serves) {
        return new Scheduler(
                graph, options.on(network, new Search()), options, new Sites(graph, network, options, serves));
    }

    /**
     * The plan that moves only the global groups that must move, unless that scores worse than the best by more than
     * the tolerance. Then more groups move, those that gain most first, until it does not.
     *
     * @param current the hub of each global group that has one; it may be gone from the network
     * @param tolerance a fraction of the best score; infinity never moves a group that can stay
     */
    public Schedule replan(Map<String, String> current, double tolerance) {
        int[] homes = workload.groups.stream()
                .mapToInt(group -> workload.hubs.indexOf(current.getOrDefault(group.name(), "")))
                .toArray();
        return options.isClosest() ? closest(homes, tolerance) : optimal(homes, tolerance);
    }

    private double score(int[] hubOf) {
        return scoring.score(costs.total(hubOf));
    }

    private Schedule closest(int[] homes, double tolerance) {
        RoutePrices delays = scoring.alone(Criterion.DELAY);
        int[] kept = ClosestHub.choose(workload, delays, homes);
        if (Double.isFinite(tolerance)) {
            int[] none = new int[homes.length];
            Arrays.fill(none, -1);
            try {
                int[] fresh = ClosestHub.choose(workload, delays, none);
                kept = score(kept) > score(fresh) * (1 + tolerance) ? fresh : kept;
            } catch (NoPlacementException e) {
                // Starting afresh can run out of slots where the running groups fit.
                return describe(kept, Double.NaN);
            }
        }
        return describe(kept, Double.NaN);
    }

    private Schedule optimal(int[] homes, double tolerance) {
        HubSearch best = new HubSearch(costs, budget.stage("the best score", SEARCH_SHARE), options.isTimed());
        workload.requireAnswer(best, routePrices);
        int[] chosen = best.hubOf();
        if (Arrays.stream(homes).anyMatch(hub -> hub >= 0)) {
            double worstScore = score(chosen) * (1 + tolerance);
            // The first charge outweighs any gain. The later ones halve, from what all moves together would gain.
            double charge = costs.ceiling();
            for (int step = 0; step < CHARGE_STEPS; step++) {
                int[] hubOf = new HubSearch(costs.withMoveCharge(homes, charge), budget, false).hubOf();
                if (hubOf == null) {
                    break;
                }
                if (score(hubOf) <= worstScore) {
                    chosen = hubOf;
                    break;
                }
                charge = Math.min(charge, score(hubOf) - score(chosen)) / 2;
            }
        }
        return describe(chosen, Math.max(0, 1 - scoring.score(best.bound()) / score(chosen)));
    }

    private Schedule describe(int[] hubOf, double gap) {
        Schedule plan = new Schedule();
        plan.graph = graph;
        plan.strategy = options.request().strategy();
        plan.weights = scoring.weights();
        plan.sites = new LinkedHashMap<>();
        graph.groups().forEach(group -> plan.sites.put(group, sites.of(group)));
        for (int group = 0; group < hubOf.length; group++) {
            plan.sites.put(workload.groups.get(group), List.of(workload.hubs.get(hubOf[group])));
        }
        plan.traffic = new PredictedTraffic(
                graph,
                network,
                demands.stream().map(demand -> placed(demand, hubOf)).collect(Collectors.toList()));
        centralize(plan);
        plan.score = score(hubOf);
        plan.gap = gap;
        plan.provenOptimal = gap < 1e-9 && scoring.hasProvenIdeals();
        List<String> notes = new ArrayList<>(sites.notes());
        notes.addAll(workload.notes());
        plan.notes = List.copyOf(notes);
        plan.solveMillis = (System.nanoTime() - startNanos) / 1e6;
        return plan;
    }

    private Flow placed(Flow demand, int[] hubOf) {
        String from =
                demand.fromSite() != null ? demand.fromSite() : workload.hubs.get(hubOf[workload.of(demand.from())]);
        String to = demand.toSite() != null ? demand.toSite() : workload.hubs.get(hubOf[workload.of(demand.to())]);
        Route route = null;
        if (demand.toSite() == null) {
            route = routePrices.routes(from, true)[hubOf[workload.of(demand.to())]];
        } else if (demand.fromSite() == null) {
            route = routePrices.routes(to, false)[hubOf[workload.of(demand.from())]];
        }
        return demand.between(from, to, route);
    }

    /** The paper's baseline: every source sends its raw data to the one hub that suits them best. */
    private void centralize(Schedule plan) {
        List<Flow> raw =
                demands.stream().filter(demand -> demand.isFromSource()).collect(Collectors.toList());
        double[] shares = Workload.shares(raw);
        Map<String, Double> bySite = new LinkedHashMap<>();
        for (int i = 0; i < shares.length; i++) {
            bySite.merge(raw.get(i).fromSite(), shares[i], Double::sum);
        }
        double[] totals = new double[workload.hubs.size()];
        bySite.forEach((site, share) -> {
            double[] prices = routePrices.prices(site, true);
            Arrays.setAll(totals, hub -> totals[hub] + share * prices[hub]);
        });
        double least = Arrays.stream(totals).min().orElse(Double.POSITIVE_INFINITY);
        for (int hub = 0; hub < totals.length && Double.isFinite(least) && plan.centralHub == null; hub++) {
            if (totals[hub] == least) {
                plan.centralHub = workload.hubs.get(hub);
                List<Flow> flows = new ArrayList<>();
                for (Flow demand : demands) {
                    String from = demand.isFromSource() ? demand.fromSite() : plan.centralHub;
                    flows.add(demand.between(from, plan.centralHub, routePrices.routes(from, true)[hub]));
                }
                plan.centralTraffic = new PredictedTraffic(graph, network, flows);
            }
        }
    }
}
