package org.snr.onos.repair;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.onos.Detours;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Protection;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.PlanRouter;
import org.snr.onos.config.Settings;
import org.snr.onos.topology.View;
import org.snr.placement.Route;

/** Keeps each route's detours allowed and good. New ones leave a route unprotected for a moment, so they must be clearly better. */
final class DetourPlanner {
    /** A failure may be waiting, so the routes that a review does not get to in this time are left for the next. */
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Delays and loads change all the time, and are looked at this often. */
    private static final long PERIOD_MS = 30_000;

    /** By pair: a hash of all that its last search rested on. */
    private final Map<SitePair, Integer> searched = new HashMap<>();

    /** Takes from a route the detours that must not be used for another moment. */
    static void dropForbidden(SharedRoute route, View view, Settings settings) {
        route.detours = route.detours.on(route.links);
        if (route.blocked
                || !settings.failover()
                || route.detours.byLink().values().stream()
                        .anyMatch(links -> route.trespass(links, view).isPresent())) {
            route.detours = Detours.NONE;
        }
    }

    /**
     * @param isDiscovering whether a link that is missing may only be undiscovered
     * @param hasLasted whether a link has been up for the hold-down
     */
    void review(
            Collection<SharedRoute> routes,
            Network network,
            Settings settings,
            long nowMs,
            boolean isDiscovering,
            Predicate<String> hasLasted) {
        searched.keySet().retainAll(routes.stream().map(route -> route.pair).collect(Collectors.toSet()));
        int shape = Objects.hash(
                nowMs / PERIOD_MS,
                network.links().stream().map(Link::id).collect(Collectors.toList()),
                network.nodes().stream().map(node -> node.labels()).collect(Collectors.toList()));
        long endNanos = System.nanoTime() + SLICE_NANOS;
        // Those with no detour go first, or a large placement's last routes would never get any.
        for (boolean bare : List.of(true, false)) {
            for (SharedRoute route : routes) {
                boolean due = settings.failover()
                        && !route.blocked
                        && route.detours.isEmpty() == bare
                        && (bare || !isDiscovering);
                if (due
                        && System.nanoTime() < endNanos
                        && !Objects.equals(searched.get(route.pair), basis(route, shape))) {
                    PlanRouter.follow(network, route.pair, route.links)
                            .ifPresent(links ->
                                    improve(route, new DetourSearch(network, links), network, settings, hasLasted));
                    searched.put(route.pair, basis(route, shape));
                }
            }
        }
    }

    private static int basis(SharedRoute route, int shape) {
        return Objects.hash(
                shape,
                route.links,
                route.detours.byLink(),
                route.users.stream().map(user -> user.placement.revision()).collect(Collectors.toList()));
    }

    private static void improve(
            SharedRoute route, DetourSearch search, Network network, Settings settings, Predicate<String> hasLasted) {
        Detours old = route.detours;
        Detours found = search.find(route.preferences());
        boolean isBroken = !old.byLink().values().stream().allMatch(ids -> works(ids, network));
        if (isBroken || found.byLink().size() > old.byLink().size()) {
            route.detours = found;
        } else if (!found.equals(old)
                && found.byLink().size() == old.byLink().size()
                && found.byLink().values().stream().flatMap(List::stream).allMatch(hasLasted)) {
            long gain = suitable(found, route, network) - suitable(old, route, network);
            double oldMs = worstMs(old, search, network).orElseThrow();
            double newMs = worstMs(found, search, network).orElseThrow();
            if (gain > 0
                    || gain == 0 && newMs < Math.min((1 - settings.clearGain()) * oldMs, oldMs - Repair.NOISE_MS)) {
                route.detours = found;
            }
        }
    }

    /** Whether the links are all up. */
    private static boolean works(List<String> ids, Network network) {
        return ids.stream().allMatch(id -> network.link(id).isPresent());
    }

    private static List<Link> links(List<String> ids, Network network) {
        return ids.stream().map(id -> network.link(id).orElseThrow()).collect(Collectors.toList());
    }

    private static long suitable(Detours detours, SharedRoute route, Network network) {
        return detours.byLink().values().stream()
                .filter(ids -> links(ids, network).stream()
                        .allMatch(route.preferences().get(0)))
                .count();
    }

    private static OptionalDouble worstMs(Detours detours, DetourSearch search, Network network) {
        return detours.byLink().values().stream()
                .filter(ids -> works(ids, network))
                .mapToDouble(ids -> search.lengthMs(links(ids, network)))
                .max();
    }

    /** @param review whether the worst delay is brought up to date too */
    static NamedPlacement apply(
            NamedPlacement placement, Map<SitePair, SharedRoute> routes, Network network, boolean review) {
        Map<SitePair, Detours> detours = new HashMap<>();
        placement.routes().keySet().forEach(pair -> detours.put(pair, routes.get(pair).detours));
        detours.values().removeIf(Detours::isEmpty);
        Protection old = placement.protection();
        OptionalDouble worstMs = old.worstDelayMs();
        if (detours.isEmpty() || !network.has(Criterion.DELAY)) {
            worstMs = OptionalDouble.empty();
        } else if (review) {
            DoubleStream diverted = detours.keySet().stream()
                    .map(routes::get)
                    .flatMap(route -> PlanRouter.follow(network, route.pair, route.links).stream()
                            .map(links -> worstMs(route.detours, new DetourSearch(network, links), network)))
                    .flatMapToDouble(OptionalDouble::stream);
            worstMs = DoubleStream.concat(
                            diverted,
                            placement.routes().values().stream()
                                    .mapToDouble(Route::delayMs)
                                    .filter(Double::isFinite))
                    .map(ms -> Math.round(100 * ms) / 100.0)
                    .max();
        }
        return placement.withProtection(new Protection(detours, old.links(), worstMs));
    }
}
