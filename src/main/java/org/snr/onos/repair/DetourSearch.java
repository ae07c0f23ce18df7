package org.snr.onos.repair;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.onos.Detours;

/**
 * Finds the quickest way round each link of one route, from the last link to the first.
 *
 * <p>A switch tells a pair's packets apart only by the link that they came over, so a detour that meets an earlier one must
 * follow it. That one rejoins the route beyond both failures, and so nothing is lost by it. Every detour ends further along
 * the route than it began, which is why no set of failures can make a packet loop.
 */
final class DetourSearch {
    /** So that of two equally quick ways the one of fewer links wins, and no way passes a switch twice. */
    private static final double HOP_MS = 1e-6;

    private final Network network;
    private final boolean timed;
    private final List<Link> route;
    private final Set<Link> onRoute;

    /** By node of the route: how many of its links lie before it. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** By position: the length of the rest of the route. */
    private final double[] restMs;

    /** For each link that a detour takes, the detour from that link on. */
    private final Map<Link, List<Link>> onward = new HashMap<>();

    DetourSearch(Network network, List<Link> route) {
        this.network = network;
        this.route = route;
        timed = network.has(Criterion.DELAY);
        onRoute = new HashSet<>(route);
        restMs = new double[route.size() + 1];
        for (int at = route.size() - 1; at >= 0; at--) {
            positions.put(route.get(at).to(), at + 1);
            restMs[at] = restMs[at + 1] + length(route.get(at));
        }
    }

    /** @param preferences the links that a detour may take; where the first leaves no way round, the next is tried */
    Detours find(List<Predicate<Link>> preferences) {
        Map<String, List<String>> found = new HashMap<>();
        for (int at = route.size() - 1; at >= 0; at--) {
            for (Predicate<Link> usable : preferences) {
                List<Link> detour = found.containsKey(route.get(at).id()) ? List.of() : around(at, usable);
                for (int link = 0; link < detour.size(); link++) {
                    onward.put(detour.get(link), detour.subList(link, detour.size()));
                }
                if (!detour.isEmpty()) {
                    found.put(route.get(at).id(), ids(detour));
                }
            }
        }
        return found.isEmpty() ? Detours.NONE : new Detours(ids(route), found);
    }

    private static List<String> ids(List<Link> links) {
        return links.stream().map(Link::id).collect(Collectors.toList());
    }

    private double length(Link link) {
        return (timed ? link.delayMs() : 1) + HOP_MS;
    }

    /** The length from the route's start to its end, with this detour. */
    double lengthMs(List<Link> detour) {
        return restMs[0] - restMs[positions.getOrDefault(detour.get(0).from(), 0)] + restMs(detour);
    }

    private double restMs(List<Link> detour) {
        return detour.stream().mapToDouble(this::length).sum()
                + restMs[positions.get(detour.get(detour.size() - 1).to())];
    }

    /** Dijkstra's algorithm. Empty if there is no way. */
    private List<Link> around(int failed, Predicate<Link> usable) {
        Queue<Way> open = new PriorityQueue<>(Comparator.comparingDouble(way -> way.ms));
        open.add(new Way(null, List.of(), route.get(failed).from(), 0));
        Set<String> settled = new HashSet<>();
        while (!open.isEmpty()) {
            Way way = open.remove();
            if (way.node == null) {
                return way.links();
            }
            for (Link link : settled.add(way.node) ? network.linksFrom(way.node) : List.<Link>of()) {
                if (settled.contains(link.to()) || onRoute.contains(link)) {
                    continue;
                }
                List<Link> next = onward.getOrDefault(link, List.of(link));
                if (next.stream().allMatch(usable)) {
                    boolean rejoins = onward.containsKey(link) || positions.getOrDefault(link.to(), 0) > failed;
                    open.add(
                            rejoins
                                    ? new Way(way, next, null, way.ms + restMs(next))
                                    : new Way(way, next, link.to(), way.ms + length(link)));
                }
            }
        }
        return List.of();
    }

    /** The beginning of a detour, or with no node a whole one. */
    private static final class Way {
        private final Way before;
        private final List<Link> last;
        private final String node;
        private final double ms;

        Way(Way before, List<Link> last, String node, double ms) {
            this.before = before;
            this.last = last;
            this.node = node;
            this.ms = ms;
        }

        List<Link> links() {
            List<Link> links = new ArrayList<>();
            for (Way way = this; way != null; way = way.before) {
                links.addAll(0, way.last);
            }
            return Collections.unmodifiableList(links);
        }
    }
}
