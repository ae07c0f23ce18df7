package org.snr.spanedge.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.Route;
import org.snr.placement.scoring.Billing;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Task;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/** A job on its sites and routes, and what that predicts. A figure that needs a value that nobody gave is NaN. */
public final class PredictedTraffic {
    public final TaskGraph tasks;

    private final LocatedJob job;
    private final Network network;
    private final List<Flow> flows = new ArrayList<>();
    private final Map<Operator, List<String>> copies = new LinkedHashMap<>();
    private final Map<String, Integer> slots = new LinkedHashMap<>();

    /** @param routeOf by transfer; null inside a site */
    public PredictedTraffic(
            LocatedJob job, TaskGraph tasks, Function<Task, String> siteOf, IntFunction<Route> routeOf) {
        this.job = job;
        network = job.network;
        this.tasks = tasks;
        double[] rates = tasks.rates();
        for (int i = 0; i < rates.length; i++) {
            Transfer transfer = tasks.transfers.get(i);
            Route route = routeOf.apply(i);
            flows.add(new Flow(
                    transfer,
                    siteOf.apply(transfer.from),
                    siteOf.apply(transfer.to),
                    rates[i],
                    route,
                    leftBy(route, transfer.from.madeFrom)));
        }
        job.graph.operators().forEach(operator -> copies.put(operator, new ArrayList<>()));
        Set<List<Object>> paid = new HashSet<>();
        for (Task task : tasks.tasks) {
            if (task.operator != null) {
                String site = siteOf.apply(task);
                copies.get(task.operator).add(site);
                if (paid.add(List.of(task.owner(), site))) {
                    slots.merge(site, task.operator.slots(), (one, more) ->
                            (int) Math.min(Integer.MAX_VALUE, (long) one + more));
                }
            }
        }
    }

    private List<DataSource> leftBy(Route route, Set<DataSource> sources) {
        List<DataSource> left = new ArrayList<>();
        for (DataSource source : route == null ? Set.<DataSource>of() : sources) {
            Predicate<String> inside =
                    id -> source.stayWithin().admits(network.node(id).orElseThrow());
            if (route.path().stream().dropWhile(inside.negate()).anyMatch(inside.negate())) {
                left.add(source);
            }
        }
        return left;
    }

    /** In the order of the operators that send. */
    public List<Flow> flows() {
        return Collections.unmodifiableList(flows);
    }

    /** The site of each of the operator's copies. Copies at one site share its slots. */
    public List<String> copies(Operator operator) {
        return List.copyOf(copies.get(operator));
    }

    /** Where any of the operators runs, in the network's order. */
    public List<String> sites(Operator... operators) {
        return Arrays.stream(operators)
                .flatMap(operator -> copies.get(operator).stream())
                .distinct()
                .sorted((one, other) -> Integer.compare(network.indexOf(one), network.indexOf(other)))
                .collect(Collectors.toList());
    }

    /** The slots taken, by site. */
    public Map<String, Integer> slots() {
        return Collections.unmodifiableMap(slots);
    }

    /** The flows that leave a {@code stayWithin} region. */
    public List<Flow> crossings() {
        return flows.stream().filter(flow -> !flow.leaves().isEmpty()).collect(Collectors.toList());
    }

    /** The sum of the rates between different sites, each counted once however many links it crosses. */
    public double wanMbps() {
        return flows.stream()
                .filter(flow -> flow.route().isPresent())
                .mapToDouble(Flow::rateMbps)
                .sum();
    }

    /** Of the transfer alone. */
    public double costPerHour() {
        return transferDollarsPerMonth() / Billing.HOURS_PER_MONTH;
    }

    public double transferDollarsPerMonth() {
        return flows.stream().mapToDouble(Flow::dollarsPerMonth).sum();
    }

    /** NaN if no site has a price. */
    public double computeDollarsPerMonth() {
        return job.slotPrices == null
                ? Double.NaN
                : slots.entrySet().stream()
                        .mapToDouble(taken -> taken.getValue() * job.slotPrices[network.indexOf(taken.getKey())])
                        .sum();
    }

    /** The bill: the transfer, and the slots if any site has a price. */
    public double dollarsPerMonth() {
        return transferDollarsPerMonth() + (job.slotPrices == null ? 0 : computeDollarsPerMonth());
    }

    /** The bill as the search counts it, with estimates for what is unknown. */
    public double estimatedBill() {
        return estimatedBill("", 1);
    }

    /** The same with the value under one key of the job file multiplied. */
    public double estimatedBill(String key, double factor) {
        double[] rates = tasks.rates(each -> job.estimate(each) * (each.key.equals(key) ? factor : 1));
        double cost = job.slotPrices == null ? 0 : computeDollarsPerMonth();
        for (int i = 0; i < rates.length; i++) {
            Route route = flows.get(i).route().orElse(null);
            if (route != null && job.countsTraffic()) {
                cost += rates[i] * route.links().size();
            } else if (route != null && network.has(Criterion.COST)) {
                cost += rates[i] * Billing.GB_PER_MONTH_AT_1_MBPS * route.costPerGb();
            }
        }
        return cost;
    }

    /** The network delay of the slowest way from a source to a sink, or with no sinks to any operator. */
    public double latencyMs() {
        return slowestWay().stream().mapToDouble(Flow::delayMs).reduce(0, Double::sum);
    }

    /** The flows that {@link #latencyMs} adds up, from the source on. */
    public List<Flow> slowestWay() {
        boolean[] timed = tasks.timed();
        return slowestWay(i -> timed[i], task -> true);
    }

    /** The most network delay between a source and a local operator. */
    public double localLatencyMs() {
        return resultLatencyMs(true);
    }

    /** The most network delay between a source and any other operator. */
    public double globalLatencyMs() {
        return resultLatencyMs(false);
    }

    /** What comes back to a local operator is no part of a result's way. */
    private double resultLatencyMs(boolean local) {
        List<Flow> way = slowestWay(
                i -> {
                    Transfer transfer = flows.get(i).transfer;
                    boolean toLocal = transfer.to.operator != null && transfer.to.operator.isLocal();
                    return !transfer.isFeedback()
                            && (!toLocal || transfer.from.operator == null || transfer.from.operator.isLocal());
                },
                task -> task.operator != null && task.operator.isLocal() == local);
        return way.isEmpty()
                ? Double.NaN
                : way.stream().mapToDouble(Flow::delayMs).sum();
    }

    private List<Flow> slowestWay(IntPredicate counts, Predicate<Task> isEnd) {
        double[] arrivalMs = new double[tasks.tasks.size()];
        Flow[] last = new Flow[arrivalMs.length];
        Task end = null;
        for (int i = 0; i < flows.size(); i++) {
            Flow flow = flows.get(i);
            Task to = flow.transfer.to;
            double ms = arrivalMs[flow.transfer.from.number] + flow.delayMs();
            boolean fed = flow.isFromSource() || last[flow.transfer.from.number] != null;
            if (counts.test(i) && fed && (last[to.number] == null || !(ms <= arrivalMs[to.number]))) {
                last[to.number] = flow;
                arrivalMs[to.number] = ms;
                end = isEnd.test(to) && (end == null || !(ms < arrivalMs[end.number])) ? to : end;
            }
        }
        List<Flow> way = new ArrayList<>();
        for (Task at = end; at != null && last[at.number] != null; at = last[at.number].transfer.from) {
            way.add(last[at.number]);
        }
        Collections.reverse(way);
        return way;
    }

    /** The links that the known rates would overfill, each with its load in Mbit/s. */
    public Map<String, Double> overloads() {
        Map<String, Double> overloads = new TreeMap<>(loads("", 1));
        overloads.entrySet().removeIf(load -> !(load.getValue() * (1 - 1e-12) > bandwidthMbps(load.getKey())));
        return overloads;
    }

    private double bandwidthMbps(String link) {
        return network.link(link).orElseThrow().bandwidthMbps();
    }

    private Map<String, Double> loads(String key, double factor) {
        double[] rates = tasks.rates(each -> each.given * (each.key.equals(key) ? factor : 1));
        Map<String, Double> loads = new HashMap<>();
        for (int i = 0; i < rates.length; i++) {
            double mbps = Double.isNaN(rates[i]) ? 0 : rates[i];
            flows.get(i)
                    .route()
                    .ifPresent(route -> route.links().forEach(link -> loads.merge(link, mbps, Double::sum)));
        }
        return loads;
    }

    /** The multiple of one key's value at which a link is full; infinite if none ever is. */
    public double factorThatFills(String key) {
        Map<String, Double> without = loads(key, 0);
        double least = Double.POSITIVE_INFINITY;
        for (Map.Entry<String, Double> load : loads(key, 1).entrySet()) {
            double rest = without.get(load.getKey());
            double factor = (bandwidthMbps(load.getKey()) - rest) / (load.getValue() - rest);
            least = load.getValue() > rest && factor < least ? factor : least;
        }
        return least;
    }
}
