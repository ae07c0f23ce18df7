package org.snr.onos.planning;

import static org.snr.onos.RefusedException.Reason.CONFLICT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.snr.engine.graph.OperatorPlan;
import org.snr.engine.spec.Cluster;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.Plan;
import org.snr.onos.RefusedException;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.FreeCapacity;
import org.snr.onos.capacity.PlanRouter;
import org.snr.onos.capacity.Snapshot;
import org.snr.onos.topology.View;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Placement;
import org.snr.placement.Route;
import org.snr.placement.routing.Router;

/**
 * Completes the planner's placement into one that can be steered beside the others.
 *
 * <p>A host pair has one route. Where another placement steers a pair already, its route is taken over if it meets
 * this request and is not clearly worse; if not, the request is refused.
 */
final class Proposal {
    private final String name;
    private final View view;
    private final FreeCapacity capacity;
    private final Network free;
    private final double clearGain;
    private final Optional<NamedPlacement> existing;
    private final List<NamedPlacement> others;
    private final Map<SitePair, NamedPlacement> owners = new HashMap<>();
    private final Map<SitePair, Route> taken = new HashMap<>();

    Proposal(String name, Snapshot snapshot, double clearGain) {
        this.name = name;
        view = snapshot.view;
        capacity = snapshot.capacity;
        this.clearGain = clearGain;
        free = snapshot.free;
        existing = snapshot.own;
        others = snapshot.others;
        others.forEach(other -> other.routes().forEach((pair, route) -> {
            owners.put(pair, other);
            taken.put(pair, route);
        }));
    }

    /** @param peers the sites beside the workers that must reach every worker and each other */
    NamedPlacement complete(
            Order order,
            Optional<Cluster> cluster,
            Placement chosen,
            Optional<OperatorPlan> operators,
            List<String> peers) {
        PlanRouter router = new PlanRouter(free, pair -> Plan.requestFor(order, operators, pair), chosen);
        Placement placement = taken.isEmpty()
                ? chosen
                : chosen.withRoutes(share(chosen.routes(), router), share(chosen.dataRoutes(), router));
        Set<SitePair> extra = new LinkedHashSet<>();
        placement.allRoutes().forEach(route -> extra.add(SitePair.of(route).reversed()));
        join(peers, placement.workers(), extra);
        join(peers, peers, extra);
        placement.allRoutes().forEach(route -> extra.remove(SitePair.of(route)));
        Set<String> sites = new LinkedHashSet<>(placement.workers());
        sites.addAll(placement.sources());
        sites.addAll(placement.sinks());
        sites.addAll(peers);
        Map<String, Endpoint> endpoints = new HashMap<>();
        sites.forEach(site -> endpoints.put(site, endpoint(site)));

        List<Route> support = new ArrayList<>();
        for (SitePair pair : extra) {
            support.add(unscored(pair, router)
                    .orElseThrow(() -> new NoPlacementException("no allowed route leads from " + pair.from() + " to "
                            + pair.to() + ", which replies and the cluster's own traffic need")));
        }
        Plan plan = new Plan(order, cluster, placement, operators, support, List.of(), false);
        capacity.overbooking(name, plan).ifPresent(cause -> {
            throw new RefusedException(CONFLICT, cause);
        });

        Optional<NamedPlacement> running = existing.filter(NamedPlacement::isRunning);
        running.ifPresent(old -> old.endpoints().forEach(endpoints::putIfAbsent));
        long generation = existing.map(NamedPlacement::generation).orElse(0L) + 1;
        return new NamedPlacement(name, plan, endpoints)
                .withPlans(plan, running.map(old -> bridged(old, plan, sites, router)))
                .withBorderAt(view.switches().border(plan.regions()))
                .withGeneration(
                        generation,
                        generation + "-"
                                + Integer.toHexString(
                                        ThreadLocalRandom.current().nextInt()));
    }

    /** An engine runs old and new workers together for a while. A site that is lost gets no bridge. */
    private Plan bridged(NamedPlacement old, Plan next, Set<String> sites, PlanRouter router) {
        Set<SitePair> pairs = new LinkedHashSet<>();
        if (next.cluster().isPresent()) {
            join(old.endpoints().keySet(), sites, pairs);
        }
        return old.plan()
                .withBridges(pairs.stream()
                        .filter(pair -> !old.routes().containsKey(pair)
                                && !next.routes().containsKey(pair))
                        .flatMap(pair -> unscored(pair, router).stream())
                        .collect(Collectors.toList()));
    }

    private static void join(Collection<String> some, Collection<String> more, Set<SitePair> pairs) {
        some.forEach(one -> more.stream().filter(other -> !other.equals(one)).forEach(other -> {
            pairs.add(new SitePair(one, other));
            pairs.add(new SitePair(other, one));
        }));
    }

    private Endpoint endpoint(String site) {
        Endpoint endpoint = view.endpoint(site)
                .orElseThrow(() -> new BadInputException(view.problem(site).orElseThrow()));
        others.forEach(other -> other.endpoints().forEach((theirs, held) -> {
            // A site that has lost its address to another host yields it. One host under two names would lose its
            // constraints.
            if (held.ip().equals(endpoint.ip()) && held.host().equals(endpoint.host()) && !theirs.equals(site)) {
                throw new RefusedException(
                        CONFLICT,
                        "placement " + other.name() + " steers " + held.ip() + " as site " + theirs + ", not " + site
                                + "; place that one again first");
            }
        }));
        return endpoint;
    }

    private List<Route> share(List<Route> routes, PlanRouter router) {
        return routes.stream().map(route -> share(route, router)).collect(Collectors.toList());
    }

    private Route share(Route own, PlanRouter router) {
        SitePair pair = SitePair.of(own);
        if (!taken.containsKey(pair) || taken.get(pair).links().equals(own.links())) {
            return own;
        }
        Route theirs = takeOver(pair, router, true);
        Router scored = router.forPair(pair, true);
        if (scored.length(own) < (1 - clearGain) * scored.length(theirs)) {
            throw conflict(pair, "this request needs " + own);
        }
        return theirs;
    }

    private Optional<Route> unscored(SitePair pair, PlanRouter router) {
        return taken.containsKey(pair)
                ? Optional.of(takeOver(pair, router, false))
                : router.forPair(pair, false).route(pair.from(), pair.to());
    }

    private Route takeOver(SitePair pair, PlanRouter router, boolean scored) {
        Route theirs =
                router.retrace(pair, taken.get(pair).links()).orElseThrow(() -> conflict(pair, "that route is down"));
        router.forPair(pair, scored).objection(theirs).ifPresent(cause -> {
            throw conflict(pair, cause);
        });
        return theirs;
    }

    private RefusedException conflict(SitePair pair, String cause) {
        return new RefusedException(
                CONFLICT,
                "placement " + owners.get(pair).name() + " already steers " + pair + " over " + taken.get(pair)
                        + ", but " + cause + "; a host pair has one route, so exclude one of the two sites");
    }
}
