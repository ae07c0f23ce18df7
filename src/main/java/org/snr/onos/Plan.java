package org.snr.onos;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.spec.Cluster;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Route;

/** An order, the placement that answers it, and every route that is steered for it. */
public final class Plan {
    private final Order order;
    private final Optional<Cluster> cluster;
    private final Placement placement;
    private final Optional<OperatorPlan> operators;
    private final List<Request> regions;
    private final List<Route> support;
    private final List<Route> bridges;
    private final boolean repaired;
    private final Set<SitePair> unscored = new HashSet<>();
    private final Map<SitePair, Route> routes = new LinkedHashMap<>();

    public Plan(
            Order order,
            Optional<Cluster> cluster,
            Placement placement,
            Optional<OperatorPlan> operators,
            List<Route> support,
            List<Route> bridges,
            boolean repaired) {
        this.order = order;
        this.cluster = cluster;
        this.placement = placement;
        this.operators = operators;
        regions = Stream.concat(
                        Stream.of(order.request()).filter(request -> request.has(Option.WITHIN)),
                        operators.stream().flatMap(pinned -> pinned.confinements(order.request())))
                .collect(Collectors.toUnmodifiableList());
        this.support = List.copyOf(support);
        this.bridges = List.copyOf(bridges);
        this.repaired = repaired;
        placement.routes().forEach(route -> routes.put(SitePair.of(route), route));
        placement.dataRoutes().forEach(route -> routes.put(SitePair.of(route), route));
        Stream.concat(support.stream(), bridges.stream()).forEach(route -> {
            routes.put(SitePair.of(route), route);
            unscored.add(SitePair.of(route));
        });
    }

    public Order order() {
        return order;
    }

    /** The cluster as it was configured then, so that it can be stopped whatever the configuration says now. */
    public Optional<Cluster> cluster() {
        return cluster;
    }

    public Placement placement() {
        return placement;
    }

    /** Where each operator runs, if the job runs by its graph. */
    public Optional<OperatorPlan> operators() {
        return operators;
    }

    /** Routes that are steered but not scored: the way back to a source, and those of a client or a remote master. */
    public List<Route> support() {
        return support;
    }

    /** While the plan is being left, the unscored routes between its sites and its successor's. */
    public List<Route> bridges() {
        return bridges;
    }

    /** Whether the pair's route is the placement's own, which the request's limits bind. */
    public boolean isScored(SitePair pair) {
        return !unscored.contains(pair);
    }

    /** Whether {@code --within} or {@code --stay-within} binds any of its routes. */
    public boolean isConfined() {
        return !regions.isEmpty();
    }

    /** The request as it holds in each region that binds some route. */
    public List<Request> regions() {
        return regions;
    }

    /** The request as it holds for this pair, whose data may have a region of its own. */
    public Request requestFor(SitePair pair) {
        return requestFor(order, operators, pair);
    }

    /** The same for a plan that is still being made. */
    public static Request requestFor(Order order, Optional<OperatorPlan> operators, SitePair pair) {
        return operators
                .map(pinned -> pinned.confine(order.request(), pair.from(), pair.to()))
                .orElse(order.request());
    }

    /** Whether a route has left the links that the strategy chose. */
    public boolean repaired() {
        return repaired;
    }

    /** The routes of all kinds. */
    public Map<SitePair, Route> routes() {
        return Collections.unmodifiableMap(routes);
    }

    public Plan withBridges(List<Route> others) {
        return new Plan(order, cluster, placement, operators, support, others, repaired);
    }

    /** The same plan, no longer claimed to be the best. */
    public Plan withoutProof() {
        Placement unproven =
                placement.toBuilder().provenOptimal(false).gap(Double.NaN).build();
        return new Plan(order, cluster, unproven, operators, support, bridges, repaired);
    }

    /** The same plan with each pair on the given route; this very object if that changes nothing. */
    public Plan withRoutes(Function<SitePair, Route> routeOf) {
        if (routes.entrySet().stream().allMatch(entry -> entry.getValue().equals(routeOf.apply(entry.getKey())))) {
            return this;
        }
        Function<List<Route>, List<Route>> replace =
                old -> old.stream().map(SitePair::of).map(routeOf).collect(Collectors.toList());
        boolean moved = routes.entrySet().stream()
                .anyMatch(entry -> !entry.getValue()
                        .links()
                        .equals(routeOf.apply(entry.getKey()).links()));
        Placement rerouted =
                placement.withRoutes(replace.apply(placement.routes()), replace.apply(placement.dataRoutes()));
        return new Plan(
                order, cluster, rerouted, operators, replace.apply(support), replace.apply(bridges), repaired || moved);
    }
}
