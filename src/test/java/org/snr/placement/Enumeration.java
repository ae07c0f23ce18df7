package org.snr.placement;

import java.util.ArrayList;
import java.util.Arrays;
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

/**
 * The oracle: every set of sites with every simple path for each pair, straight from the definitions. It shares no code
 * with the planner, and takes sites by plain id. Only {@link #fitsRate} looks at shared links.
 */
final class Enumeration {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final Network network;
    private final Request request;
    private final Map<List<String>, List<List<Link>>> paths = new HashMap<>();
    private final List<Set<String>> choices = new ArrayList<>();
    private final Map<Set<String>, Double> scores = new HashMap<>();
    private final double[] ideal = {-1, -1, -1};
    private final double[] offset = new double[3];
    private final List<Map.Entry<List<String>, Double>> ends;
    private boolean comparesSizes;

    Enumeration(Network network, Request request) {
        this.network = network;
        this.request = request;
        ends = Verifier.weighedEnds(network, request);
        for (Node node : network.nodes()) {
            if (isInside(node)) {
                extend(node.id(), node.id(), new ArrayList<>());
            }
        }
        int size = network.nodes().size();
        for (int count = 1; count <= size; count++) {
            for (int mask = 1; mask < 1 << size; mask++) {
                if (Integer.bitCount(mask) == count
                        && count == request.workers().orElse(count)) {
                    consider(mask);
                }
            }
        }
        if (request.slots().isPresent() && !choices.isEmpty()) {
            keepBestSize();
        }
    }

    /** All sizes are scored against the same ideals, a lone worker's data routes for their share. Then one size stays. */
    private void keepBestSize() {
        comparesSizes = true;
        double best = bestScore();
        int count = choices.stream()
                .filter(sites -> !(score(sites) > best * (1 + 1e-8)))
                .mapToInt(Set::size)
                .min()
                .orElseThrow();
        boolean alone = choices.get(0).size() == 1 && ends.isEmpty();
        choices.removeIf(sites -> sites.size() != (alone ? 1 : count));
        comparesSizes = false;
        scores.clear();
        Arrays.fill(ideal, -1);
        Arrays.fill(offset, 0);
    }

    private boolean isInside(Node node) {
        return request.within().entrySet().stream()
                .allMatch(label -> label.getValue().contains(node.labels().getOrDefault(label.getKey(), "")));
    }

    private void extend(String start, String end, List<Link> path) {
        if (!path.isEmpty()) {
            paths.computeIfAbsent(List.of(start, end), pair -> new ArrayList<>())
                    .add(List.copyOf(path));
            if (request.routing().map(Routing.DIRECT::equals).orElse(network.routesDirectly())) {
                return;
            }
        }
        double floor = Math.max(
                request.minBandwidthMbps().orElse(0), request.rateMbps().orElse(0));
        for (Link link : network.linksFrom(end)) {
            path.add(link);
            if (path.stream().noneMatch(earlier -> earlier.from().equals(link.to()))
                    && isInside(network.node(link.to()).orElseThrow())
                    && link.bandwidthMbps() >= floor
                    && sum(path, Criterion.DELAY) <= request.maxDelayMs().orElse(INFINITE) + 1e-11) {
                extend(start, link.to(), path);
            }
            path.remove(path.size() - 1);
        }
    }

    private static double sum(List<Link> path, Criterion criterion) {
        double sum = 0;
        for (Link link : path) {
            sum += link.amount(criterion);
        }
        return sum;
    }

    private void consider(int mask) {
        List<Node> sites = new ArrayList<>(network.nodes());
        sites.removeIf(node -> (mask >> network.indexOf(node.id()) & 1) == 0);
        Set<String> ids = sites.stream().map(Node::id).collect(Collectors.toSet());
        int each = request.slotsPerWorker();
        boolean allowed = ids.containsAll(request.required())
                && sites.stream()
                        .allMatch(site -> site.isSite()
                                && isInside(site)
                                && !request.excluded().contains(site.id())
                                && site.slots().orElse(each) >= each)
                && sites.stream().mapToInt(site -> site.slots().orElse(1)).sum()
                        >= request.slots().orElse(0)
                && sites.size() <= request.slots().orElse(sites.size());
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Set<String> values = new HashSet<>();
            sites.forEach(site -> values.add(site.labels().get(spread.getKey())));
            values.remove(null);
            allowed &= values.size() >= spread.getValue();
        }
        if (allowed && paths.keySet().containsAll(flows(ids).keySet())) {
            choices.add(ids);
        }
    }

    /** For each pair that needs a route: whether it is between workers, and the weight of its data flows. */
    private Map<List<String>, double[]> flows(Set<String> sites) {
        Map<List<String>, double[]> flows = new LinkedHashMap<>();
        for (String site : sites) {
            sites.forEach(other -> flows.computeIfAbsent(List.of(site, other), pair -> new double[2])[0]++);
            for (Map.Entry<List<String>, Double> end : ends) {
                String node = end.getKey().get(1);
                List<String> way = end.getKey().get(0).equals("source") ? List.of(node, site) : List.of(site, node);
                flows.computeIfAbsent(way, pair -> new double[2])[1] += end.getValue();
            }
        }
        flows.keySet().removeIf(pair -> pair.get(0).equals(pair.get(1)));
        return flows;
    }

    private void findIdeal(Criterion criterion) {
        double[] rates = new double[3];
        rates[criterion.ordinal()] = 1;
        double best = choices.stream()
                .mapToDouble(sites -> least(sites, rates, 0))
                .min()
                .orElse(Double.NaN);
        ideal[criterion.ordinal()] = criterion == Criterion.BANDWIDTH ? 1 / best : best;
        if (ideal[criterion.ordinal()] == 0) {
            offset[criterion.ordinal()] = network.links().stream()
                    .mapToDouble(link -> link.amount(criterion))
                    .filter(amount -> amount > 0)
                    .min()
                    .orElse(1);
        }
    }

    /**
     * The least of rates[0] · delay + rates[1] / bandwidth + rates[2] · cost over all routings, pair by pair: for each
     * reachable (least bandwidth, worst pair delay, worst data delay) it keeps the least sum.
     */
    private double least(Set<String> sites, double[] rates, double floor) {
        int count = sites.size();
        double share = ends.isEmpty() ? 0 : count == 1 && !comparesSizes ? 1 : request.dataShare();
        boolean worst = request.delayCriterion() == DelayCriterion.MAX && rates[0] > 0;
        double widest = network.links().stream()
                .filter(link -> isInside(network.node(link.from()).orElseThrow()))
                .filter(link -> isInside(network.node(link.to()).orElseThrow()))
                .mapToDouble(Link::bandwidthMbps)
                .max()
                .orElse(0);
        Map<List<Double>, Double> states = Map.of(List.of(widest, 0.0, 0.0), 0.0);
        for (Map.Entry<List<String>, double[]> flow : flows(sites).entrySet()) {
            double[] kinds = flow.getValue();
            double part = (kinds[0] == 0 ? 0 : (1 - share) / (count * (count - 1)))
                    + (kinds[1] == 0 ? 0 : kinds[1] * share / (count * ends.size()));
            Map<List<Double>, Double> next = new HashMap<>();
            for (List<Link> path : paths.get(flow.getKey())) {
                double delay = sum(path, Criterion.DELAY);
                double cost = sum(path, Criterion.COST) * Math.max(1, count * (count - 1) / 2);
                double adds = part * ((worst ? 0 : rates[0] * delay) + rates[2] * cost);
                double width =
                        path.stream().mapToDouble(Link::bandwidthMbps).min().orElseThrow();
                states.forEach((state, sum) -> next.merge(
                        List.of(
                                rates[1] > 0 ? Math.min(state.get(0), width) : widest,
                                Math.max(state.get(1), worst && kinds[0] > 0 ? delay : 0),
                                Math.max(state.get(2), worst && kinds[1] > 0 ? delay : 0)),
                        width < floor ? INFINITE : sum + adds,
                        Math::min));
            }
            states = next;
        }
        return states.entrySet().stream()
                .mapToDouble(state -> state.getValue()
                        + (rates[1] > 0 ? rates[1] / state.getKey().get(0) : 0)
                        + rates[0]
                                * ((1 - share) * state.getKey().get(1)
                                        + share * state.getKey().get(2)))
                .min()
                .orElseThrow();
    }

    /** The sets of sites that meet the request; with slots, those of the best size. */
    List<Set<String>> choices() {
        return choices;
    }

    double ideal(Criterion criterion) {
        if (ideal[criterion.ordinal()] < 0) {
            findIdeal(criterion);
        }
        return ideal[criterion.ordinal()];
    }

    /** The score of these sites on their best routes. */
    double score(Set<String> sites) {
        Weights weights = request.weights().orElseThrow();
        double[] rates = new double[3];
        double constant = 0;
        for (Criterion criterion : weights.criteria()) {
            double weight = weights.get(criterion);
            double best = ideal(criterion);
            double added = offset[criterion.ordinal()];
            rates[criterion.ordinal()] = criterion == Criterion.BANDWIDTH ? weight * best : weight / (best + added);
            constant += added > 0 ? weight : 0;
        }
        return scores.computeIfAbsent(sites, unseen -> least(sites, rates, 0)) + constant;
    }

    double bestScore() {
        return choices.stream().mapToDouble(this::score).min().orElseThrow();
    }

    /** The least of delay · perDelay + cost · perCost on routes of at least this bandwidth. */
    double leastAtFloor(double perDelay, double perCost, double floor) {
        double[] rates = {perDelay, 0, perCost};
        return choices.stream()
                .mapToDouble(sites -> least(sites, rates, floor))
                .min()
                .orElseThrow();
    }

    /** Whether any choice has routes that fit their links together. */
    boolean fitsRate() {
        return choices.stream()
                .anyMatch(sites -> fits(new ArrayList<>(flows(sites).keySet()), new HashMap<>()));
    }

    private boolean fits(List<List<String>> pairs, Map<Link, Integer> loads) {
        if (pairs.isEmpty()) {
            return true;
        }
        double rate = request.rateMbps().orElseThrow();
        for (List<Link> path : paths.get(pairs.get(0))) {
            path.forEach(link -> loads.merge(link, 1, Integer::sum));
            if (path.stream().allMatch(link -> loads.get(link) * rate <= link.bandwidthMbps() + 1e-9)
                    && fits(pairs.subList(1, pairs.size()), loads)) {
                return true;
            }
            path.forEach(link -> loads.merge(link, -1, Integer::sum));
        }
        return false;
    }
}
