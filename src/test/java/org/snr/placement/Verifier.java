package org.snr.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.planner.Planner;

/**
 * Checks a placement against its network and request: sites allowed, routes whole, every constraint kept, figures and
 * score right. It works everything out from the links again; only names are resolved by the planner's code.
 */
public final class Verifier {
    private final Network network;
    private final Request request;
    private final Placement placement;
    private final List<String> workers;

    private Verifier(Network network, Request request, Placement placement) {
        this.network = network;
        this.request = request;
        this.placement = placement;
        workers = placement.workers();
    }

    /** Returns the placement, or throws {@link AssertionError} with what is wrong. */
    public static Placement verify(Network network, Request request, Placement placement) {
        Verifier verifier = new Verifier(network, request, placement);
        verifier.checkSites();
        verifier.checkPairs();
        verifier.checkRoutes();
        verifier.checkFigures();
        return placement;
    }

    private void check(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("expected that " + claim + ", for " + request + " on " + network.name() + ": "
                    + placement + " " + placement.allRoutes());
        }
    }

    private void checkSame(double actual, double expected, String figure) {
        if (Double.compare(actual, expected) != 0 && !(Math.abs(actual - expected) <= 1e-9 * Math.abs(expected))) {
            check(false, figure + " is " + expected + ", not " + actual);
        }
    }

    private List<String> named(Option option) {
        return NodeNames.resolve(network, request.values(option), option == Option.SOURCE || option == Option.SINK)
                .stream()
                .map(Node::id)
                .collect(Collectors.toList());
    }

    private Node node(String id) {
        return network.node(id).orElseThrow();
    }

    private boolean isInside(String id) {
        return request.within().entrySet().stream()
                .allMatch(label -> label.getValue().contains(node(id).labels().getOrDefault(label.getKey(), "")));
    }

    private void checkSites() {
        check(new HashSet<>(workers).size() == workers.size(), "no site is chosen twice");
        check(workers.size() == request.workers().orElse(workers.size()), "there are as many workers as asked for");
        check(workers.contains(placement.master()), "the master is on a worker's site");
        check(workers.containsAll(named(Option.REQUIRE)), "the required sites are chosen");
        List<String> excluded = named(Option.EXCLUDE);
        int slots = 0;
        for (String worker : workers) {
            check(node(worker).isSite() && isInside(worker) && !excluded.contains(worker), "each site is allowed");
            int taken = placement.slots().get(worker);
            int free = node(worker).slots().orElse(request.slots().isPresent() ? 1 : taken);
            boolean running = placement.strategy().equals(Planner.GIVEN);
            check(taken >= 1 && (taken <= free || running), "each site has the slots that are taken on it");
            slots += taken;
        }
        check(slots == request.slots().orElse(workers.size() * request.slotsPerWorker()), "the slots add up");
        request.spread().forEach((label, count) -> {
            Set<String> values = new HashSet<>();
            workers.forEach(worker -> values.add(node(worker).labels().get(label)));
            values.remove(null);
            check(values.size() >= count, "the workers are spread");
        });
    }

    private static List<List<String>> pairs(List<String> starts, List<String> ends) {
        List<List<String>> pairs = new ArrayList<>();
        for (String from : starts) {
            for (String to : ends) {
                if (!from.equals(to)) {
                    pairs.add(List.of(from, to));
                }
            }
        }
        return pairs;
    }

    private List<List<String>> dataFlows() {
        List<List<String>> flows = pairs(named(Option.SOURCE), workers);
        flows.addAll(pairs(workers, named(Option.SINK)));
        return flows;
    }

    private Map<List<String>, Route> byPair(List<Route> routes) {
        Map<List<String>, Route> byPair = new HashMap<>();
        for (Route route : routes) {
            check(byPair.put(List.of(route.from(), route.to()), route) == null, "a pair has one route");
        }
        return byPair;
    }

    private void checkPairs() {
        check(
                byPair(placement.routes()).keySet().equals(new HashSet<>(pairs(workers, workers))),
                "each pair is routed");
        check(byPair(placement.dataRoutes()).keySet().equals(new HashSet<>(dataFlows())), "each data flow is routed");
        byPair(placement.allRoutes());
    }

    private void checkRoutes() {
        boolean direct = request.routing().map(Routing.DIRECT::equals).orElse(network.routesDirectly());
        double rate = request.rateMbps().orElse(0);
        double floor = request.minBandwidthMbps().orElse(0);
        double ceiling = request.maxDelayMs().orElse(Double.POSITIVE_INFINITY) * (1 + 1e-9);
        Map<String, Integer> loads = new HashMap<>();
        Set<Assumption> assumed = new HashSet<>();
        for (Route route : placement.allRoutes()) {
            check(!direct || route.links().size() == 1, "direct routes have one link");
            check(new HashSet<>(route.path()).size() == route.path().size(), "no route loops");
            check(!request.has(Option.WITHIN) || route.path().stream().allMatch(this::isInside), "routes stay within");
            double delay = 0;
            double bandwidth = Double.POSITIVE_INFINITY;
            double cost = 0;
            for (int hop = 0; hop < route.links().size(); hop++) {
                Link link = network.link(route.links().get(hop)).orElseThrow();
                check(route.path().subList(hop, hop + 2).equals(List.of(link.from(), link.to())), "routes are whole");
                delay += link.delayMs();
                bandwidth = Math.min(bandwidth, link.bandwidthMbps());
                cost += link.costPerGb();
                int load = loads.merge(link.id(), 1, Integer::sum);
                check(!(load * rate > link.bandwidthMbps() * (1 + 1e-9)), "each link can carry its routes");
                for (Criterion criterion : Criterion.values()) {
                    if (network.has(criterion) && !link.knows(criterion)) {
                        assumed.add(new Assumption(link.id(), criterion, link.amount(criterion)));
                    }
                }
            }
            checkSame(route.delayMs(), delay, "a route's delay");
            checkSame(route.bandwidthMbps(), bandwidth, "a route's bandwidth");
            checkSame(route.costPerGb(), cost, "a route's cost");
            check(!(delay > ceiling) && !(bandwidth < floor), "each route keeps the ceiling and the floor");
        }
        check(assumed.equals(new HashSet<>(placement.assumed())), "the assumed values are listed");
    }

    private void checkFigures() {
        List<Route> routes = placement.routes();
        double mean = routes.stream().mapToDouble(Route::delayMs).average().orElse(0);
        double worst = routes.stream().mapToDouble(Route::delayMs).max().orElse(0);
        double cost = routes.stream().mapToDouble(Route::costPerGb).sum() / 2;
        double narrowest = placement.allRoutes().stream()
                .mapToDouble(Route::bandwidthMbps)
                .min()
                .orElse(Double.NaN);
        checkSame(placement.meanDelayMs(), mean, "the mean delay");
        checkSame(placement.maxDelayMs(), worst, "the worst delay");
        checkSame(placement.totalCostPerGb(), cost, "the total cost");
        checkSame(placement.minBandwidthMbps(), narrowest, "the least bandwidth");
        checkSame(
                placement.meanHops(),
                routes.stream()
                        .mapToInt(route -> route.links().size())
                        .average()
                        .orElse(0),
                "the mean hops");
        if (!placement.allRoutes().isEmpty()) {
            checkScore(request.delayCriterion() == DelayCriterion.MAX ? worst : mean, narrowest, cost);
        }
        check(!placement.provenOptimal() || placement.gap() == 0, "a proof leaves no gap");
        check(!(placement.gap() < 0 || placement.gap() > 1), "the gap is a fraction");
    }

    /** Each source and sink, as its kind and its node, with its rate over the mean rate. */
    static List<Map.Entry<List<String>, Double>> weighedEnds(Network network, Request request) {
        Map<List<String>, Double> rates = new LinkedHashMap<>();
        for (Option option : List.of(Option.SOURCE, Option.SINK)) {
            for (String entry : request.values(option)) {
                String[] parts = entry.split("=");
                for (Node node : NodeNames.resolve(network, List.of(parts[0]), true)) {
                    rates.merge(
                            List.of(option.key(), node.id()),
                            parts.length > 1 ? Double.parseDouble(parts[1]) : 0,
                            Math::max);
                }
            }
        }
        double largest = rates.values().stream()
                .filter(mbps -> mbps > 0)
                .max(Double::compare)
                .orElse(1.0);
        rates.replaceAll((end, mbps) -> mbps > 0 ? mbps : largest);
        double mean =
                rates.values().stream().mapToDouble(mbps -> mbps).average().orElse(1);
        rates.replaceAll((end, mbps) -> mbps / mean);
        return new ArrayList<>(rates.entrySet());
    }

    private void checkScore(double pairDelay, double narrowest, double pairCost) {
        int ends = named(Option.SOURCE).size() + named(Option.SINK).size();
        double share = ends == 0 ? 0 : workers.size() == 1 ? 1 : request.dataShare();
        Map<List<String>, Route> byPair = byPair(placement.dataRoutes());
        double dataDelay = 0;
        double dataCost = 0;
        double transfer = 0;
        for (Map.Entry<List<String>, Double> end : weighedEnds(network, request)) {
            boolean source = end.getKey().get(0).equals("source");
            String node = end.getKey().get(1);
            double mbps = (source
                            ? placement.rates().sourceMbps()
                            : placement.rates().sinkMbps())
                    .getOrDefault(node, Double.NaN);
            transfer += 0 * mbps;
            for (String worker : workers) {
                Route route = byPair.get(source ? List.of(node, worker) : List.of(worker, node));
                if (!worker.equals(node)) {
                    transfer += mbps / workers.size() * route.costPerGb();
                    dataDelay = request.delayCriterion() == DelayCriterion.MAX
                            ? Math.max(dataDelay, route.delayMs())
                            : dataDelay + end.getValue() * route.delayMs() / (ends * workers.size());
                    dataCost += end.getValue() * route.costPerGb() / (ends * workers.size());
                }
            }
        }
        transfer += request.has(Option.RATE) ? 2 * pairCost * request.rateMbps().getAsDouble() : 0;
        checkSame(placement.transferDollarsPerMonth(), ends == 0 ? Double.NaN : transfer * 328.5, "the bill");
        double pairs = Math.max(1, workers.size() * (workers.size() - 1) / 2);
        double[] amounts = {
            (1 - share) * pairDelay + share * dataDelay, narrowest, (1 - share) * pairCost + share * pairs * dataCost
        };
        double score = 0;
        for (Criterion criterion : placement.weights().criteria()) {
            double offset = placement.ideals().offset(criterion);
            double ideal = placement.ideals().value(criterion) + offset;
            double amount = amounts[criterion.ordinal()] + offset;
            score += placement.weights().get(criterion)
                    * (criterion == Criterion.BANDWIDTH ? ideal / amount : amount / ideal);
        }
        checkSame(placement.score(), score, "the score");
    }
}
