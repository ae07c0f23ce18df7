package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.snr.placement.NoPlacementException;

/** The demands that the choice of hubs decides, summed by global group and site, as shares of their total rate. */
final class Workload {
    final List<Group> groups;
    final List<String> hubs;
    /** By fixed site and global group. */
    final Map<String, double[]> inbound = new LinkedHashMap<>();

    private final Map<String, double[]> outbound = new LinkedHashMap<>();
    private final double[][] rate;
    private final int[] capacity;
    private final Sites sites;
    private final Map<String, Integer> groupIndex = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    Workload(StreamGraph graph, Sites sites, List<Flow> demands) {
        this.sites = sites;
        hubs = sites.hubs();
        capacity = sites.freeAtHubs();
        groups = graph.groups().stream().filter(group -> !group.isLocal()).collect(Collectors.toList());
        for (Group group : groups) {
            if (hubs.stream().map(sites::node).noneMatch(group::mayRunAt)) {
                throw new NoPlacementException(
                        "within or exclude leaves global group " + group + " no hub" + sites.unknownValue(group));
            }
        }
        graph.operators().forEach(operator -> groupIndex.put(operator, groups.indexOf(graph.groupOf(operator))));
        rate = new double[groups.size()][groups.size()];
        List<Flow> open = new ArrayList<>();
        for (Flow demand : demands) {
            boolean fromHub = demand.fromSite() == null;
            boolean toHub = demand.toSite() == null;
            if (fromHub != toHub || fromHub && of(demand.from()) != of(demand.to())) {
                open.add(demand);
            }
        }
        double[] shares = shares(open);
        for (int i = 0; i < shares.length; i++) {
            Flow demand = open.get(i);
            if (demand.fromSite() != null) {
                inbound.computeIfAbsent(demand.fromSite(), site -> new double[rate.length])[of(demand.to())] +=
                        shares[i];
            } else if (demand.toSite() != null) {
                outbound.computeIfAbsent(demand.toSite(), site -> new double[rate.length])[of(demand.from())] +=
                        shares[i];
            } else {
                rate[of(demand.from())][of(demand.to())] += shares[i];
            }
        }
        long unknown =
                open.stream().filter(demand -> Double.isNaN(demand.rateMbps())).count();
        if (unknown > 0 && unknown < open.size()) {
            notes.add("a stream with no rate counts as much as the largest that has one");
        }
    }

    /** An unknown rate is never zero: it counts as the largest known. */
    static double[] shares(List<Flow> demands) {
        double[] rates =
                demands.stream().mapToDouble(demand -> demand.rateMbps()).toArray();
        double largest = Arrays.stream(rates).filter(Double::isFinite).max().orElse(1);
        Arrays.setAll(rates, i -> Double.isNaN(rates[i]) ? 1 : rates[i] / largest);
        double sum = Arrays.stream(rates).sum();
        Arrays.setAll(rates, i -> rates[i] / sum);
        return rates;
    }

    /** The position of a global operator's group. */
    int of(String operator) {
        return groupIndex.get(operator);
    }

    List<String> notes() {
        return notes;
    }

    HubCosts costs(RoutePrices routePrices) {
        double[][] alone = new double[groups.size()][hubs.size()];
        for (int group = 0; group < alone.length; group++) {
            Group own = groups.get(group);
            Arrays.setAll(alone[group], hub -> own.mayRunAt(sites.node(hubs.get(hub))) ? 0 : Double.POSITIVE_INFINITY);
        }
        inbound.forEach((site, shares) -> add(alone, shares, routePrices.prices(site, true)));
        outbound.forEach((site, shares) -> add(alone, shares, routePrices.prices(site, false)));
        double[][] between =
                hubs.stream().map(hub -> routePrices.prices(hub, true)).toArray(double[][]::new);
        return new HubCosts(
                alone, rate, between, groups.stream().mapToInt(Group::slots).toArray(), capacity);
    }

    private static void add(double[][] alone, double[] shares, double[] prices) {
        for (int group = 0; group < shares.length; group++) {
            for (int hub = 0; shares[group] > 0 && hub < prices.length; hub++) {
                alone[group][hub] += shares[group] * prices[hub];
            }
        }
    }

    /** Refuses the graph, with the reason, if the search found no choice of hubs. */
    void requireAnswer(HubSearch search, RoutePrices routePrices) {
        if (search.hubOf() == null) {
            throw new NoPlacementException(refusal(routePrices, search.isProven()), null, null, search.isProven());
        }
    }

    private String refusal(RoutePrices routePrices, boolean proven) {
        HubCosts costs = costs(routePrices);
        for (int group = 0; group < groups.size(); group++) {
            Group own = groups.get(group);
            if (Arrays.stream(costs.alone[group]).noneMatch(Double::isFinite)) {
                return "no hub that global group " + own + " may use has a route within the limits to all of its sites"
                        + stranded(routePrices, group);
            }
        }
        long needed = Arrays.stream(costs.size).asLongStream().sum();
        long free = Arrays.stream(capacity).asLongStream().sum();
        if (needed > free) {
            return "the global groups need " + needed + " slots, and the hubs "
                    + hubs.stream().map(sites::name).collect(Collectors.toList()) + " have " + free + " free";
        }
        return (proven ? "there is no way" : "no way was found") + " to fit the global groups " + groups
                + " into the free slots of the hubs that they may use and reach";
    }

    private String stranded(RoutePrices routePrices, int group) {
        return inbound.keySet().stream()
                .filter(site -> inbound.get(site)[group] > 0)
                .filter(site -> Arrays.stream(routePrices.prices(site, true)).noneMatch(Double::isFinite))
                .findFirst()
                .map(site -> "; " + sites.name(site) + " reaches no hub")
                .orElse("");
    }
}
