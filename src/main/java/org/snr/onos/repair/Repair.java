package org.snr.onos.repair;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.Ip4Address;
import org.snr.network.Link;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent;
import org.snr.onos.Plan;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.FreeCapacity;
import org.snr.onos.capacity.PlanRouter;
import org.snr.onos.config.Settings;
import org.snr.onos.topology.View;
import org.snr.placement.Route;

/**
 * Decides each pair's route after the network has changed.
 *
 * <p>A route that is down, or leaves its region, is replaced at once. One that still works but breaks a limit, or has
 * a clearly better rival, changes only after the hold-down, so that a flapping link or a burst of load is ridden out.
 * With nothing to replace it a route stays, and works again the moment its link does.
 */
public final class Repair {
    /** Delays that are closer than this are within what probes can tell apart. */
    static final double NOISE_MS = 1;

    private final long startedAtMs;
    private final DetourPlanner detours = new DetourPlanner();
    private final Set<String> everSeen = new HashSet<>();
    private final Map<String, Long> upSinceMs = new HashMap<>();
    private final Map<String, List<Route>> advised = new HashMap<>();

    /** By the pair, or by the revision of a placement whose routes ought to change together. */
    private Map<Object, Concern> concerns = Map.of();

    /** @param startedAtMs when the app started, which may be before ONOS has discovered the network */
    public Repair(long startedAtMs) {
        this.startedAtMs = startedAtMs;
    }

    /** Whether ONOS may still be finding the network, so that nothing can be called better yet. */
    public boolean isDiscovering(Settings settings, long nowMs) {
        return nowMs - startedAtMs < settings.discoveryTime().toMillis();
    }

    /** What a new plan rests on has been discovered, so if it is missing from now on it is down. */
    public void planned(NamedPlacement placement) {
        everSeen.addAll(placement.endpoints().keySet());
        placement.plan().routes().values().forEach(route -> everSeen.addAll(route.links()));
    }

    /** Takes note of the routes that a search has found best for the placement's workers. */
    public void advise(NamedPlacement placement, List<Route> routes) {
        advised.put(key(placement), routes);
    }

    private static String key(NamedPlacement placement) {
        return placement.name() + " " + placement.revision();
    }

    /** @param review also weighs the routes that work, and brings all figures up to date; that takes longer */
    public Round run(
            View view,
            FreeCapacity capacity,
            Collection<NamedPlacement> placements,
            Settings settings,
            long nowMs,
            boolean review) {
        upSinceMs.keySet().removeIf(id -> view.network().link(id).isEmpty());
        for (Link link : view.network().links()) {
            if (upSinceMs.putIfAbsent(link.id(), nowMs) == null) {
                everSeen.add(link.id());
            }
        }
        advised.keySet().retainAll(placements.stream().map(Repair::key).collect(Collectors.toSet()));
        Round round = new Round(view, settings, nowMs, review);
        round.decide(capacity, placements);
        concerns = round.kept;
        return round;
    }

    /** A working route that ought to change. */
    private static final class Concern {
        private final long sinceMs;
        /** The limit that it breaks; empty if there is merely a better one. */
        private final Optional<String> grievance;

        Concern(long sinceMs, Optional<String> grievance) {
            this.sinceMs = sinceMs;
            this.grievance = grievance;
        }
    }

    /** One look at all routes, and what came of it. */
    public final class Round {
        public final List<NamedPlacement> placements = new ArrayList<>();
        /** The pairs whose packets are being lost until their new route is in place. */
        public final Set<SitePair> urgent = new HashSet<>();
        /** For each placement, the routes that changed. */
        public final Map<String, Set<SitePair>> rerouted = new HashMap<>();
        /** For each placement that cannot be made whole, the first reason. */
        public final Map<String, String> troubles = new HashMap<>();
        /** The placements whose health is not known yet. */
        public final Set<String> undecided = new HashSet<>();

        public final View view;

        private final Settings settings;
        private final long nowMs;
        private final boolean review;
        private final Map<SitePair, SharedRoute> routes = new LinkedHashMap<>();
        private final Set<String> used = new HashSet<>();
        private final Set<String> displaced = new HashSet<>();
        private final Map<Object, Concern> kept = new HashMap<>();

        private Round(View view, Settings settings, long nowMs, boolean review) {
            this.view = view;
            this.settings = settings;
            this.nowMs = nowMs;
            this.review = review;
        }

        private void decide(FreeCapacity capacity, Collection<NamedPlacement> before) {
            before.stream()
                    .filter(NamedPlacement::isSteered)
                    .forEach(placement -> used.addAll(placement.endpoints().keySet()));
            Map<Plan, RouteUser> users = new IdentityHashMap<>();
            Map<String, Double> shiftedMbps = new HashMap<>();
            before.stream().filter(NamedPlacement::isSteered).forEach(placement -> {
                for (Plan plan : placement.plans()) {
                    RouteUser user = new RouteUser(placement, plan, () -> capacity.linksFreeFor(placement.name()));
                    users.put(plan, user);
                    plan.routes().forEach((pair, route) -> {
                        SharedRoute shared =
                                routes.computeIfAbsent(pair, key -> new SharedRoute(pair, route.links(), shiftedMbps));
                        shared.users.add(user);
                        shared.blocked |= placement.blocked().contains(pair);
                        shared.detours =
                                shared.detours.isEmpty() ? placement.detours(pair, shared.links) : shared.detours;
                    });
                }
                placement.endpoints().keySet().forEach(site -> checkSite(placement, site));
            });
            routes.values().forEach(this::decide);
            before.stream()
                    .filter(placement ->
                            placement.isRunning() && placement.retiring().isEmpty())
                    .forEach(placement -> weighTogether(users.get(placement.plan())));
            routes.values().forEach(route -> DetourPlanner.dropForbidden(route, view, settings));
            if (review) {
                detours.review(routes.values(), view.network(), settings, nowMs, isDiscovering(), this::hasLasted);
            }
            before.stream()
                    .filter(NamedPlacement::isSteered)
                    .forEach(placement -> placements.add(
                            DetourPlanner.apply(apply(placement, users), routes, view.network(), review)));
        }

        private void checkSite(NamedPlacement placement, String site) {
            Optional<String> problem = view.problem(site);
            if (problem.isEmpty()) {
                everSeen.add(site);
                return;
            }
            Endpoint last = placement.endpoints().get(site);
            // A host that has only been given another name keeps its traffic, until a placement uses that name.
            Optional<String> holder = view.holder(last.ip())
                    .filter(other -> used.contains(other)
                            || !view.endpoint(other).orElseThrow().host().equals(last.host()));
            if (holder.isPresent()) {
                displaced.add(site);
                troubles.putIfAbsent(
                        placement.name(),
                        "site " + site + " has lost its address " + last.ip() + " to " + holder.get());
            } else if (isUndiscovered(List.of(site))) {
                undecided.add(placement.name());
            } else {
                troubles.putIfAbsent(placement.name(), problem.get());
            }
        }

        private boolean isDiscovering() {
            return Repair.this.isDiscovering(settings, nowMs);
        }

        /** After a start, what has not been seen yet is more likely undiscovered than down. */
        private boolean isUndiscovered(List<String> ids) {
            return isDiscovering()
                    && !everSeen.containsAll(ids)
                    && ids.stream().noneMatch(id -> everSeen.contains(id) && !upSinceMs.containsKey(id));
        }

        private void decide(SharedRoute route) {
            SitePair pair = route.pair;
            boolean works = PlanRouter.follow(view.network(), pair, route.links).isPresent();
            Optional<String> trespass = route.trespass(route.links, view);
            if (view.endpoint(pair.from()).isEmpty() || view.endpoint(pair.to()).isEmpty()) {
                route.blocked |= displaced.contains(pair.from())
                        || displaced.contains(pair.to())
                        || (trespass.isPresent() && !isDiscovering());
            } else if (works && trespass.isEmpty()) {
                route.blocked = false;
                weigh(route);
            } else if (!works && isUndiscovered(route.links)) {
                route.users.forEach(user -> undecided.add(user.placement.name()));
            } else {
                route.blocked |= trespass.isPresent();
                route.best()
                        .ifPresentOrElse(
                                other -> route.moveTo(other.links()),
                                () -> complain(
                                        route,
                                        () -> "no working route from " + pair.from() + " to " + pair.to()
                                                + " meets the request: " + trespass.orElseGet(() -> whatBroke(route))
                                                + ", and " + route.whyNoOther()));
                // A packet that outruns its next rule goes to whatever other app forwards, and may leave the region.
                if (route.users.stream().noneMatch(user -> user.plan.isConfined())) {
                    urgent.add(pair);
                }
            }
        }

        private String whatBroke(SharedRoute route) {
            return route.links.stream()
                    .filter(id -> LinkIds.parse(id).isPresent()
                            && view.network().link(id).isEmpty())
                    .findFirst()
                    .map(id -> view.switches().linkName(id) + " is down")
                    .orElse("a host has moved");
        }

        private void complain(SharedRoute route, Supplier<String> trouble) {
            route.users.forEach(user -> troubles.computeIfAbsent(user.placement.name(), name -> trouble.get()));
        }

        private void weigh(SharedRoute route) {
            Concern concern = concerns.get(route.pair);
            long holdMs = settings.rerouteHoldDown().toMillis();
            if (review) {
                Optional<String> grievance = route.objection(route.links);
                Optional<Route> rival = grievance.isPresent() ? route.best() : betterThan(route);
                if (grievance.isEmpty() && rival.isEmpty()) {
                    return;
                }
                concern = new Concern(concern == null ? nowMs : concern.sinceMs, grievance);
                if (rival.isPresent() && hasLasted(concern, rival.get().links().stream())) {
                    route.moveTo(rival.get().links());
                    return;
                }
            }
            if (concern != null) {
                kept.put(route.pair, concern);
                if (concern.grievance.isPresent() && nowMs - concern.sinceMs >= holdMs) {
                    complain(route, concern.grievance::get);
                } else if (concern.grievance.isPresent()) {
                    route.users.forEach(user -> undecided.add(user.placement.name()));
                }
            }
        }

        private boolean hasLasted(Concern concern, Stream<String> newLinks) {
            long holdMs = settings.rerouteHoldDown().toMillis();
            return nowMs - concern.sinceMs >= holdMs && newLinks.allMatch(this::hasLasted);
        }

        private boolean hasLasted(String link) {
            return nowMs - upSinceMs.get(link) >= settings.rerouteHoldDown().toMillis();
        }

        private void weighTogether(RouteUser user) {
            String key = key(user.placement);
            Concern concern = concerns.get(key);
            if (review) {
                Optional<JointChange> change =
                        JointChange.of(user, advised.getOrDefault(key, List.of()), routes, settings.clearGain());
                concern = change.isEmpty() ? null : concern != null ? concern : new Concern(nowMs, Optional.empty());
                if (change.isPresent() && hasLasted(concern, change.get().links())) {
                    change.get().make();
                    return;
                }
            }
            if (concern != null) {
                kept.put(key, concern);
            }
        }

        private Optional<Route> betterThan(SharedRoute route) {
            if (isDiscovering() || !route.users.stream().allMatch(RouteUser::wantsBestRoutes)) {
                return Optional.empty();
            }
            return route.best()
                    .filter(rival -> !rival.links().equals(route.links))
                    .filter(rival -> {
                        Route now = route.users
                                .get(0)
                                .router()
                                .retrace(route.pair, route.links)
                                .orElseThrow();
                        return route.gainsBy(rival, settings.clearGain())
                                && (rival.delayMs() < now.delayMs() - NOISE_MS
                                        || rival.costPerGb() < now.costPerGb()
                                        || rival.bandwidthMbps() > now.bandwidthMbps());
                    });
        }

        private NamedPlacement apply(NamedPlacement placement, Map<Plan, RouteUser> users) {
            Map<String, Endpoint> endpoints = new HashMap<>(placement.endpoints());
            endpoints.replaceAll((site, last) -> view.endpoint(site).orElse(last));
            Set<SitePair> blocked = new HashSet<>();
            Plan plan = apply(users.get(placement.plan()), blocked);
            Optional<Plan> retiring = placement.retiring().map(old -> apply(users.get(old), blocked));
            boolean same = plan == placement.plan() && retiring.equals(placement.retiring());
            NamedPlacement next =
                    (same ? placement : placement.withPlans(plan, retiring)).withHosts(endpoints, blocked);
            for (Plan each : placement.plans()) {
                next = next.withBorderAt(view.switches().border(each.regions()));
            }
            for (String site : new TreeSet<>(endpoints.keySet())) {
                Ip4Address was = placement.endpoints().get(site).ip();
                if (!was.equals(endpoints.get(site).ip())) {
                    next = next.after(
                            PlacementEvent.Type.REROUTED,
                            "site " + site + " changed its address from " + was + " to "
                                    + endpoints.get(site).ip());
                }
            }
            return next;
        }

        private Plan apply(RouteUser user, Set<SitePair> blocked) {
            Map<SitePair, Route> changed = new HashMap<>();
            user.plan.routes().forEach((pair, own) -> {
                SharedRoute shared = routes.get(pair);
                if (shared.blocked) {
                    blocked.add(pair);
                }
                if (!shared.links.equals(own.links())) {
                    rerouted.computeIfAbsent(user.placement.name(), name -> new HashSet<>())
                            .add(pair);
                } else if (!review || undecided.contains(user.placement.name())) {
                    return;
                }
                Route first = shared.users.get(0).plan.routes().get(pair);
                changed.put(pair, user.router().retrace(pair, shared.links).orElse(first));
            });
            return changed.isEmpty()
                    ? user.plan
                    : user.plan.withRoutes(pair ->
                            changed.getOrDefault(pair, user.plan.routes().get(pair)));
        }
    }
}
