package org.snr.placement;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.placement.scoring.Billing;
import org.snr.placement.scoring.Blend;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.scoring.Totals;

/**
 * Sites, a master and a route for each ordered pair, with their figures. It holds no network. The figures and the
 * score follow from the routes and the ideals; one that is unknown or was not computed is NaN.
 */
public final class Placement {
    private final Builder fields;
    private final Totals pairs;
    private final Totals data;

    private Placement(Builder fields) {
        this.fields = fields;
        pairs = totals(fields.routes, route -> 1);
        double[] weights = fields.rates.weights(fields.sources, fields.sinks);
        Map<String, Double> ofSources = new HashMap<>();
        Map<String, Double> ofSinks = new HashMap<>();
        fields.sources.forEach(source -> ofSources.put(source, weights[ofSources.size()]));
        fields.sinks.forEach(sink -> ofSinks.put(sink, weights[ofSources.size() + ofSinks.size()]));
        data = totals(fields.dataRoutes, route -> carried(route, ofSources::get, ofSinks::get));
    }

    /** The sum over a data route's flows. From a source to a sink, each with a worker, one route carries two. */
    private double carried(Route route, ToDoubleFunction<String> ofSource, ToDoubleFunction<String> ofSink) {
        return (isFromSource(route) ? ofSource.applyAsDouble(route.from()) : 0)
                + (isToSink(route) ? ofSink.applyAsDouble(route.to()) : 0);
    }

    private boolean isFromSource(Route route) {
        return fields.sources.contains(route.from()) && fields.workers.contains(route.to());
    }

    private boolean isToSink(Route route) {
        return fields.sinks.contains(route.to()) && fields.workers.contains(route.from());
    }

    private static Totals totals(List<Route> routes, ToDoubleFunction<Route> weight) {
        Totals totals = Totals.NONE;
        for (Route route : routes) {
            totals = totals.plus(
                    route.delayMs(),
                    route.bandwidthMbps(),
                    route.costPerGb(),
                    route.links().size(),
                    weight.applyAsDouble(route));
        }
        return totals;
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return fields.copy();
    }

    /** The same workers on other routes, scored against the same ideals. A proof outlives only the same links. */
    public Placement withRoutes(List<Route> routes, List<Route> dataRoutes) {
        Builder changed = toBuilder().routes(routes).dataRoutes(dataRoutes);
        if (!linksOf(routes).equals(linksOf(routes())) || !linksOf(dataRoutes).equals(linksOf(dataRoutes()))) {
            changed.provenOptimal(false).gap(Double.NaN).singleSite(null);
        }
        return changed.build();
    }

    private static Set<List<String>> linksOf(List<Route> routes) {
        return routes.stream().map(Route::links).collect(Collectors.toSet());
    }

    public String strategy() {
        return fields.strategy;
    }

    public String master() {
        return fields.master;
    }

    public List<String> workers() {
        return fields.workers;
    }

    /** The slots taken on each worker's site. */
    public Map<String, Integer> slots() {
        return fields.slots;
    }

    public Weights weights() {
        return fields.weights;
    }

    public Routing routing() {
        return fields.routing;
    }

    public DelayCriterion delayCriterion() {
        return fields.delayCriterion;
    }

    public List<String> sources() {
        return fields.sources;
    }

    public List<String> sinks() {
        return fields.sinks;
    }

    public double dataShare() {
        return fields.dataShare;
    }

    /** One for each ordered pair of workers. */
    public List<Route> routes() {
        return fields.routes;
    }

    /**
     * From each source to each worker, and from each worker to each sink. A worker needs none to its own node. Where
     * both ends are workers, the route is also in {@link #routes()}.
     */
    public List<Route> dataRoutes() {
        return fields.dataRoutes;
    }

    /** The routes of both kinds, each ordered pair once. */
    public List<Route> allRoutes() {
        Set<Route> all = new LinkedHashSet<>(routes());
        all.addAll(dataRoutes());
        return List.copyOf(all);
    }

    /** Between workers, as are {@link #maxDelayMs}, {@link #totalCostPerGb} and {@link #meanHops}. */
    public double meanDelayMs() {
        return pairs.delayMs / Math.max(1, routes().size());
    }

    public double maxDelayMs() {
        return pairs.maxDelayMs;
    }

    /** The narrowest link on any route, data routes included; NaN where there is no route. */
    public double minBandwidthMbps() {
        double narrowest = Math.min(pairs.minBandwidthMbps, data.minBandwidthMbps);
        return Double.isInfinite(narrowest) ? Double.NaN : narrowest;
    }

    /** Half the sum of the routes' costs. */
    public double totalCostPerGb() {
        return pairs.costPerGb / 2;
    }

    public double meanHops() {
        return (double) pairs.hops / Math.max(1, routes().size());
    }

    /** The mean between a source or sink and a worker, weighted by their rates; NaN with neither. */
    public double dataMeanDelayMs() {
        return data.delayMs / (workers().size() * ends());
    }

    public double dataMaxDelayMs() {
        return ends() == 0 ? Double.NaN : data.maxDelayMs;
    }

    public double dataMeanCostPerGb() {
        return data.costPerGb / (workers().size() * ends());
    }

    public DataRates rates() {
        return fields.rates;
    }

    /** What each worker sends to each other one; 0 unless it was given. */
    public double pairMbps() {
        return fields.pairMbps;
    }

    /** Each source's and each sink's data is spread evenly over the workers. NaN unless all their rates are given. */
    public double transferDollarsPerMonth() {
        if (ends() == 0 || rates().sourceMbps().size() + rates().sinkMbps().size() < ends()) {
            return Double.NaN;
        }
        double perGb = pairMbps() > 0 ? pairMbps() * pairs.costPerGb : 0;
        for (Route route : dataRoutes()) {
            perGb += carried(route, rates().sourceMbps()::get, rates().sinkMbps()::get)
                    / workers().size()
                    * route.costPerGb();
        }
        return perGb * Billing.GB_PER_MONTH_AT_1_MBPS;
    }

    /** NaN if no site has a price for its slots. */
    public double computeDollarsPerMonth() {
        return fields.computeDollarsPerMonth;
    }

    /** The bill: the transfer, and the slots if they have prices. */
    public double dollarsPerMonth() {
        return transferDollarsPerMonth() + (Double.isNaN(computeDollarsPerMonth()) ? 0 : computeDollarsPerMonth());
    }

    /** The network delay of the slowest way from a source, through one worker, to a sink. */
    public double latencyMs() {
        Map<String, Double> inward = new HashMap<>();
        Map<String, Double> outward = new HashMap<>();
        dataRoutes().stream()
                .filter(this::isFromSource)
                .forEach(route -> inward.merge(route.to(), route.delayMs(), Math::max));
        dataRoutes().stream()
                .filter(this::isToSink)
                .forEach(route -> outward.merge(route.from(), route.delayMs(), Math::max));
        return workers().stream()
                .mapToDouble(worker -> inward.getOrDefault(worker, 0.0) + outward.getOrDefault(worker, 0.0))
                .max()
                .orElseThrow();
    }

    /** As it was when the placement was planned. */
    public Optional<SingleSite> singleSite() {
        return Optional.ofNullable(fields.singleSite);
    }

    private int ends() {
        return sources().size() + sinks().size();
    }

    public Blend blend() {
        return new Blend(workers().size(), ends(), dataShare());
    }

    /** The amount that the score sets against the ideal, with the delay criterion and the data share applied. */
    public double scored(Criterion criterion) {
        switch (criterion) {
            case DELAY:
                return blend().delayMs(delayCriterion() == DelayCriterion.MAX, pairs, data);
            case COST:
                return blend().costPerGb(pairs, data);
            default:
                return minBandwidthMbps();
        }
    }

    public Ideals ideals() {
        return fields.ideals;
    }

    /** 1 is ideal, and 1.2 is 20% off the best on the weighted average. Infinite over a weighted link that is full. */
    public double score() {
        if (routes().isEmpty() && dataRoutes().isEmpty()) {
            return 1;
        }
        double score = 0;
        for (Criterion criterion : weights().criteria()) {
            score += weights().get(criterion) * ideals().ratio(criterion, scored(criterion));
        }
        // The search and this sum the same routes in different orders.
        return Math.abs(score - 1) < 1e-12 ? 1 : score;
    }

    public boolean provenOptimal() {
        return fields.provenOptimal;
    }

    /** The most that any placement could take off the score, as a fraction of it; NaN if nothing bounds it. */
    public double gap() {
        return fields.gap;
    }

    /** All the planning, shortest paths included. */
    public double solveMillis() {
        return fields.solveMillis;
    }

    /** The unknown link values on the routes, each once. */
    public List<Assumption> assumed() {
        return allRoutes().stream()
                .flatMap(route -> route.assumed().stream())
                .distinct()
                .collect(Collectors.toList());
    }

    /** Equal in everything but the time that planning took. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Placement && fields.identity().equals(((Placement) other).fields.identity());
    }

    @Override
    public int hashCode() {
        return Objects.hash(workers(), routes());
    }

    @Override
    public String toString() {
        return strategy() + " " + workers() + ", score " + score();
    }

    /** Builds a placement from its stored fields. Strategy, master, workers and weights have no default. */
    public static final class Builder implements Cloneable {
        private String strategy;
        private String master;
        private List<String> workers = List.of();
        private Map<String, Integer> slots = Map.of();
        private Weights weights;
        private Routing routing = Routing.ANY;
        private DelayCriterion delayCriterion = DelayCriterion.MEAN;
        private List<String> sources = List.of();
        private List<String> sinks = List.of();
        private double dataShare = 0.5;
        private DataRates rates = DataRates.NONE;
        private double pairMbps;
        private double computeDollarsPerMonth = Double.NaN;
        private SingleSite singleSite;
        private List<Route> routes = List.of();
        private List<Route> dataRoutes = List.of();
        private Ideals ideals = Ideals.NONE;
        private boolean provenOptimal;
        private double gap = Double.NaN;
        private double solveMillis = Double.NaN;

        private Builder() {}

        public Builder strategy(String name) {
            strategy = name;
            return this;
        }

        public Builder master(String site) {
            master = site;
            return this;
        }

        public Builder workers(List<String> sites) {
            workers = List.copyOf(sites);
            return this;
        }

        /** A worker that is left out takes one slot. */
        public Builder slots(Map<String, Integer> taken) {
            slots = Map.copyOf(taken);
            return this;
        }

        public Builder weights(Weights used) {
            weights = used;
            return this;
        }

        public Builder routing(Routing used) {
            routing = used;
            return this;
        }

        public Builder delayCriterion(DelayCriterion used) {
            delayCriterion = used;
            return this;
        }

        public Builder sources(List<String> nodes) {
            sources = List.copyOf(nodes);
            return this;
        }

        public Builder sinks(List<String> nodes) {
            sinks = List.copyOf(nodes);
            return this;
        }

        public Builder dataShare(double share) {
            dataShare = share;
            return this;
        }

        public Builder rates(DataRates given, double betweenWorkersMbps) {
            rates = given;
            pairMbps = betweenWorkersMbps;
            return this;
        }

        public Builder computeDollarsPerMonth(double dollars) {
            computeDollarsPerMonth = dollars;
            return this;
        }

        /** @param cheaper null for none */
        public Builder singleSite(SingleSite cheaper) {
            singleSite = cheaper;
            return this;
        }

        public Builder routes(List<Route> betweenWorkers) {
            routes = List.copyOf(betweenWorkers);
            return this;
        }

        public Builder dataRoutes(List<Route> withSourcesAndSinks) {
            dataRoutes = List.copyOf(withSourcesAndSinks);
            return this;
        }

        public Builder ideals(Ideals best) {
            ideals = best;
            return this;
        }

        public Builder provenOptimal(boolean proven) {
            provenOptimal = proven;
            return this;
        }

        public Builder gap(double fraction) {
            gap = fraction;
            return this;
        }

        public Builder solveMillis(double millis) {
            solveMillis = millis;
            return this;
        }

        public Placement build() {
            Objects.requireNonNull(strategy, "strategy");
            Objects.requireNonNull(weights, "weights");
            if (!workers.contains(Objects.requireNonNull(master, "master"))) {
                throw new IllegalArgumentException("the master " + master + " is none of the workers " + workers);
            }
            Map<String, Integer> taken = new LinkedHashMap<>();
            for (String worker : workers) {
                taken.put(worker, slots.getOrDefault(worker, 1));
            }
            Builder own = copy();
            own.slots = Collections.unmodifiableMap(taken);
            return new Placement(own);
        }

        /** Every field is immutable, so the two can share them. */
        private Builder copy() {
            try {
                return (Builder) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }

        private List<Object> identity() {
            return Arrays.asList(
                    strategy,
                    master,
                    workers,
                    slots,
                    weights,
                    routing,
                    delayCriterion,
                    sources,
                    sinks,
                    dataShare,
                    rates,
                    pairMbps,
                    routes,
                    dataRoutes,
                    ideals,
                    provenOptimal,
                    gap);
        }
    }
}
