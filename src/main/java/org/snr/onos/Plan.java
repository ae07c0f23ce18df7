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
import org.snr.engine.spec.Cluster;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Route;

/** An order, the placement that answers it, and every route that is steered for it. */
public final class Plan {
    private final Order order;
    private final Optional<Cluster> cluster;
    private final Placement placement;
    private final List<Route> support;
    private final List<Route> bridges;
    private final boolean repaired;
    private final Set<SitePair> unscored = new HashSet<>();
    private final Map<SitePair, Route> routes = new LinkedHashMap<>();

    public Plan(
            Order order,
            Optional<Cluster> cluster,
            Placement placement,
            List<Route> support,
            List<Route> bridges,
            boolean repaired) {
        this.order = order;
        this.cluster = cluster;
        this.placement = placement;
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

    /** Whether {@code --within} binds its routes. */
    public boolean isConfined() {
        return order.request().has(Option.WITHIN);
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
        return new Plan(order, cluster, placement, support, others, repaired);
    }

    /** The same plan, no longer claimed to be the best. */
    public Plan withoutProof() {
        Placement unproven =
                placement.toBuilder().provenOptimal(false).gap(Double.NaN).build();
        return new Plan(order, cluster, unproven, support, bridges, repaired);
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
        return new Plan(order, cluster, rerouted, replace.apply(support), replace.apply(bridges), repaired || moved);
    }
}
