package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.snr.job.Group;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.placement.search.Graph;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.routing.RoutePricing;
import org.snr.spanedge.search.Allocation;
import org.snr.spanedge.search.Demand;
import org.snr.spanedge.search.TaskProblem;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/**
 * A smaller problem with the same best hubs, for a graph that is wholly in groups, where neither links, latency nor
 * residency bind. Its nodes are the hubs, and its tasks the global groups. What a group exchanges with the spokes, which
 * may be thousands, is part of its charge at each hub.
 */
final class HubProblem {
    final TaskProblem problem;

    private final SearchRules rules;
    private final LocatedJob job;
    private final int[] hubs;
    private final List<Group> groups;

    HubProblem(SearchRules rules, TaskGraph tasks) {
        this.rules = rules;
        job = rules.job;
        hubs = job.hubs;
        groups = new ArrayList<>(job.graph.groups());
        groups.removeIf(Group::isLocal);
        int[] free = Arrays.stream(hubs).map(rules::freeSlots).toArray();
        problem = new TaskProblem(router(), free, Double.POSITIVE_INFINITY, rules.localBill());
        double[][] charges = groups.stream()
                .map(group -> Arrays.stream(hubs)
                        .mapToDouble(hub -> group.mayRunAt(job.node(hub))
                                ? rules.charge(group, group.slots(), hub)
                                : Double.POSITIVE_INFINITY)
                        .toArray())
                .toArray(double[][]::new);
        double[][] between = new double[groups.size()][groups.size()];
        double[] rates = tasks.rates(job::estimate);
        for (int i = 0; i < rates.length; i++) {
            Transfer transfer = tasks.transfers.get(i);
            boolean inward = transfer.to.site == null;
            if (transfer.from.site != null == inward) {
                int spoke = job.network.indexOf((inward ? transfer.from : transfer.to).site);
                double[] own = charges[groups.indexOf((inward ? transfer.to : transfer.from).owner())];
                double[] prices = rules.router.prices(spoke, hubs, !inward);
                for (int hub = 0; hub < hubs.length; hub++) {
                    own[hub] += rates[i] * rules.scale * prices[hub];
                }
            } else if (!transfer.isInternal()) {
                between[groups.indexOf(transfer.from.owner())][groups.indexOf(transfer.to.owner())] += rates[i];
            }
        }
        for (int group = 0; group < charges.length; group++) {
            double[] own = charges[group];
            problem.addTask(
                    IntStream.range(0, hubs.length)
                            .filter(hub -> Double.isFinite(own[hub]))
                            .toArray(),
                    problem.addOwner(groups.get(group).slots(), own));
            for (int other = 0; other < charges.length; other++) {
                if (between[group][other] > 0) {
                    problem.add(new Demand(group, other, between[group][other] * rules.scale, 0, null, false));
                }
            }
        }
    }

    /** One link for each pair of hubs, whose cost is the price of their best route. */
    private CostRouter router() {
        List<Node> nodes = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (int from = 0; from < hubs.length; from++) {
            nodes.add(Node.site("" + from));
            double[] prices = rules.router.prices(hubs[from], hubs, false);
            for (int to = 0; to < hubs.length; to++) {
                if (to != from && Double.isFinite(prices[to])) {
                    links.add(Link.of(from + ">" + to, "" + from, "" + to)
                            .with(Criterion.COST, Value.of(prices[to], Origin.FILE)));
                }
            }
        }
        boolean[] usable = new boolean[hubs.length];
        Arrays.fill(usable, true);
        Graph graph = Graph.of(Network.of("hubs", nodes, links), usable, true, job.problem.budget()::charge);
        return CostRouter.of(graph, new RoutePricing(0, 1, 0, 0, 0, Double.POSITIVE_INFINITY), new int[0]);
    }

    /** By group, its hub's position in the whole network. */
    Map<Object, Integer> hubsOf(Allocation allocation) {
        Map<Object, Integer> chosen = new HashMap<>();
        groups.forEach(group -> chosen.put(group, hubs[allocation.node(chosen.size())]));
        return chosen;
    }
}
