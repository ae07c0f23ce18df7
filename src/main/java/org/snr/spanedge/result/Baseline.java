package org.snr.spanedge.result;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.snr.job.DataSource;
import org.snr.job.Group;
import org.snr.job.Operator;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.Decimals;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.RouteTrees;
import org.snr.placement.Routing;
import org.snr.placement.Weights;
import org.snr.placement.routing.Router;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Goal;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/** The whole job at one site, which a schedule is compared with. */
public final class Baseline {
    /** Of routes with equal delay, today takes the cheapest. */
    private static final Goal QUICKEST = new Goal(1, 1e-9, 0, 0);

    private final String site;
    private final PredictedTraffic traffic;
    private final Set<String> breaks = new LinkedHashSet<>();

    private Baseline(LocatedJob job, String site, PredictedTraffic traffic) {
        this.site = site;
        this.traffic = traffic;
        checkSite(job);
        checkFlows(job);
    }

    /** On the routes of least delay, whatever the options say. Empty if a source or a sink has no route to the site. */
    public static Optional<Baseline> today(LocatedJob job, String site) {
        Network network = job.network;
        Request open = Request.parse(Map.of());
        Request asked = job.options.request();
        Routing routing = open.routingOn(network);
        boolean shared = !asked.has(Option.WITHIN) && job.problem.routing() == routing;
        RouteTrees trees =
                shared ? job.problem.trees() : new RouteTrees(network, open, routing, job.problem.budget()::charge);
        Goal goal = network.has(Criterion.COST) ? QUICKEST : Goal.DELAY;
        return at(
                job, site, (from, to) -> trees.shortest(from, to, to.equals(site), goal, 0, Double.POSITIVE_INFINITY));
    }

    /** The paper's baseline: every source sends its raw data to the one hub that suits them best, slots aside. */
    public static Optional<Baseline> central(LocatedJob job, CostRouter routes, CostRouter prices) {
        Network network = job.network;
        String best = null;
        double least = Double.POSITIVE_INFINITY;
        for (String hub : job.sites.hubs()) {
            double total = 0;
            for (Transfer transfer : job.finest.transfers) {
                if (transfer.from.operator == null) {
                    int[] route = routes.route(network.indexOf(transfer.from.site), network.indexOf(hub), null);
                    total += job.estimate(transfer) * prices.price(route);
                }
            }
            best = total < least ? hub : best;
            least = Math.min(least, total);
        }
        return Optional.ofNullable(best)
                .flatMap(hub -> at(job, hub, (from, to) -> {
                    int[] arcs = routes.route(network.indexOf(from), network.indexOf(to), null);
                    return arcs == null ? null : Route.along(job.problem.graph().links(arcs));
                }));
    }

    private static Optional<Baseline> at(LocatedJob job, String site, BiFunction<String, String, Route> router) {
        TaskGraph tasks = TaskGraph.at(site, job.graph, job.sites);
        List<Route> routes = new ArrayList<>();
        for (Transfer transfer : tasks.transfers) {
            Route route = transfer.isInternal() ? null : router.apply(transfer.from.site, transfer.to.site);
            if (route == null && !transfer.isInternal()) {
                return Optional.empty();
            }
            routes.add(route);
        }
        return Optional.of(new Baseline(job, site, new PredictedTraffic(job, tasks, task -> task.site, routes::get)));
    }

    private void checkSite(LocatedJob job) {
        Node node = job.network.node(site).orElseThrow();
        String name = job.sites.name(site);
        int needed = traffic.slots().get(site);
        if (needed > node.slots().orElse(needed)) {
            breaks.add("it needs " + needed + " slots, and " + name + " has "
                    + node.slots().getAsInt());
        }
        if (!job.problem.allows(node)) {
            breaks.add("within or exclude forbids " + name);
        }
        for (Operator operator : job.graph.operators()) {
            job.sites
                    .fixed(operator)
                    .filter(own -> !own.equals(site))
                    .ifPresent(own -> breaks.add(operator + " must run at " + job.sites.name(own)));
        }
        for (Group group : job.graph.groups()) {
            if (group.isLocal() && !job.sites.of(group).equals(List.of(site))) {
                breaks.add("local group " + group + " must run where its sources are");
            } else if (!group.isLocal() && !job.sites.hubs().contains(site)) {
                breaks.add("global group " + group + " must run at a hub");
            } else if (!group.mayRunAt(node)) {
                breaks.add("group " + group + " must run within " + group.within());
            }
        }
    }

    private void checkFlows(LocatedJob job) {
        Problem problem = job.problem;
        Router routeRules = Router.of(problem, Weights.someOf(job.network), Ideals.NONE);
        for (Flow flow : traffic.flows()) {
            for (DataSource source : flow.leaves()) {
                if (traffic.tasks.boundBy(flow.transfer).contains(source)) {
                    breaks.add("stream " + flow + " takes data of " + source.type() + " out of " + source.stayWithin());
                }
            }
            flow.route().flatMap(routeRules::objection).ifPresent(breaks::add);
        }
        traffic.overloads()
                .forEach((link, mbps) -> breaks.add("link " + link + " would carry " + Decimals.roundedUp(mbps)
                        + " Mbit/s and has "
                        + Decimals.roundedDown(
                                job.network.link(link).orElseThrow().bandwidthMbps())));
        if (traffic.latencyMs() > job.options.maxLatencyMs() * (1 + 1e-12)) {
            breaks.add("its latency is above --max-latency " + Decimals.exact(job.options.maxLatencyMs()));
        }
    }

    public String site() {
        return site;
    }

    public PredictedTraffic traffic() {
        return traffic;
    }

    /** The constraints that it breaks, each in words. */
    public List<String> breaks() {
        return List.copyOf(breaks);
    }
}
