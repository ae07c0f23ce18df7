package org.snr.spanedge.tasks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.job.DataSource;
import org.snr.job.Group;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.scoring.Billing;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.routing.RoutePricing;

/** A job read against a network and the options: what every search for it shares. Nodes are known by position. */
public final class LocatedJob {
    public final StreamGraph graph;
    public final Network network;
    public final ScheduleOptions options;
    public final Problem problem;
    public final Sites sites;

    /** With the most copies. */
    public final TaskGraph finest;

    final double unknownMbps;

    /** Dollars a month for one slot; null if no site has a price. */
    public final double[] slotPrices;

    /** What the local groups leave. */
    public final int[] freeSlots;

    public final int[] hubs;

    private final BiPredicate<Group, String> serves;
    private final int[] allowed;
    private final Map<Set<String>, boolean[]> zones = new HashMap<>();
    private final Map<List<Double>, CostRouter> transports = new HashMap<>();

    /** @param serves whether a local group can take a site's sources now */
    public LocatedJob(StreamGraph graph, Problem problem, ScheduleOptions options, BiPredicate<Group, String> serves) {
        this.graph = graph;
        network = problem.network();
        this.options = options;
        this.problem = problem;
        this.serves = serves;
        if (options.isClosest()
                && graph.operators().stream()
                        .anyMatch(each -> each.sharesSlots() || each.site().isPresent())) {
            throw new BadInputException("--strategy closest knows neither slotsPerSite nor an operator's site");
        }
        sites = new Sites(graph, problem, options, serves);
        finest = new TaskGraph(graph, sites, new Splits(false), Set.of());
        unknownMbps = finest.largestRate();
        slotPrices = Billing.slotPrices(network).orElse(null);
        freeSlots = sites.freeSlots();
        allowed = IntStream.range(0, freeSlots.length)
                .filter(node -> problem.allows(node(node)))
                .toArray();
        hubs = sites.hubs().stream().mapToInt(network::indexOf).toArray();
    }

    /** Under other options, on the same clock. */
    public LocatedJob with(ScheduleOptions others) {
        return new LocatedJob(graph, problem.with(others.request()), others, serves);
    }

    public Node node(int position) {
        return network.nodes().get(position);
    }

    /** The rate or the ratio that the search takes for a transfer. */
    public double estimate(Transfer transfer) {
        return Double.isNaN(transfer.given) ? unknownMbps : transfer.given;
    }

    /** Where the task may run, rising. */
    public int[] nodesFor(Task task, boolean keepsResidency) {
        boolean[] zone = keepsResidency ? zone(task.boundBy) : null;
        int[] nodes = allowed;
        if (task.site != null) {
            nodes = new int[] {network.indexOf(task.site)};
        } else if (sites.fixed(task.operator).isPresent()) {
            nodes = new int[] {network.indexOf(sites.fixed(task.operator).get())};
        } else if (task.isInGlobalGroup()) {
            Group group = task.operator.group().orElseThrow();
            nodes = Arrays.stream(hubs).filter(hub -> group.mayRunAt(node(hub))).toArray();
        }
        return zone == null
                ? nodes
                : Arrays.stream(nodes).filter(node -> zone[node]).toArray();
    }

    /** By node, whether data of these sources may be there; null for everywhere. Equal rules give the same array. */
    public boolean[] zone(Collection<DataSource> sources) {
        if (sources.isEmpty()) {
            return null;
        }
        Set<String> rules =
                sources.stream().map(source -> source.stayWithin().toString()).collect(Collectors.toSet());
        return zones.computeIfAbsent(rules, key -> {
            boolean[] zone = new boolean[freeSlots.length];
            for (int position = 0; position < zone.length; position++) {
                Node node = node(position);
                zone[position] =
                        sources.stream().allMatch(source -> source.stayWithin().admits(node));
            }
            return zone;
        });
    }

    /** Whether there is no price at all, so that the bill stands for the data that links carry. */
    public boolean countsTraffic() {
        return slotPrices == null && !network.has(Criterion.COST);
    }

    /** Prices a route in dollars a month for 1 Mbit/s. */
    public CostRouter billing() {
        return router(0, Billing.GB_PER_MONTH_AT_1_MBPS, countsTraffic() ? 1 : 0, 0);
    }

    /** See {@link RoutePricing}. */
    public CostRouter router(double perDelay, double perCost, double perHop, double perSlowness) {
        Request request = options.request();
        return transports.computeIfAbsent(
                List.of(perDelay, perCost, perHop, perSlowness),
                key -> CostRouter.of(
                        problem.graph(),
                        new RoutePricing(
                                perDelay, perCost, perHop, perSlowness, request.floorMbps(), request.ceilingMs()),
                        graph.operators().stream()
                                        .allMatch(operator -> operator.group().isPresent())
                                ? hubs
                                : allowed));
    }

    /** The transfers that may pass between sites, by position among those of {@link #finest}. */
    public List<Integer> openTransfers() {
        List<Integer> open = new ArrayList<>();
        for (int i = 0; i < finest.transfers.size(); i++) {
            if (!finest.transfers.get(i).isInternal()) {
                open.add(i);
            }
        }
        return open;
    }
}
