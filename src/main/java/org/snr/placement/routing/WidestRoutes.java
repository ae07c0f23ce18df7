package org.snr.placement.routing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.placement.Problem;
import org.snr.placement.Route;
import org.snr.placement.search.Budget;

/**
 * The widest routes to or from hubs, from one tree for each hub. The planner's router finds the quickest of the widest
 * routes, at the price of a tree for each bandwidth, so it is asked only where a limit rules this one out.
 */
public final class WidestRoutes {
    /** Work on maps, in the steps that a budget counts. */
    private static final int STEPS_PER_LINK = 8;

    private final Budget budget;
    private final Router router;
    private final boolean toHub;
    /** By node: the links that lead on from it, away from the hub. */
    private final Map<String, List<Link>> onward = new HashMap<>();
    /** By hub and node. */
    private final Map<String, Map<String, Step>> trees = new HashMap<>();

    public WidestRoutes(Problem problem, Router router, boolean toHub) {
        Network network = problem.network();
        budget = problem.budget();
        this.router = router;
        this.toHub = toHub;
        for (Link link : network.links()) {
            if (problem.request().admits(network.node(outer(link)).orElseThrow())) {
                onward.computeIfAbsent(toHub ? link.to() : link.from(), node -> new ArrayList<>())
                        .add(link);
            }
        }
    }

    private String outer(Link link) {
        return toHub ? link.from() : link.to();
    }

    public Optional<Route> between(String site, String hub) {
        Step last = trees.computeIfAbsent(hub, this::grow).get(site);
        if (last == null) {
            return Optional.empty();
        }
        List<Link> links = new ArrayList<>();
        for (Step step = last; step.link != null; step = step.previous) {
            links.add(step.link);
        }
        if (!toHub) {
            Collections.reverse(links);
        }
        budget.charge((long) STEPS_PER_LINK * links.size());
        Route route = Route.along(links);
        if (router.allows(route)) {
            return Optional.of(route);
        }
        return toHub ? router.routeInto(site, hub) : router.route(hub, site);
    }

    /** Dijkstra's algorithm, with the narrowest link in place of the sum. */
    private Map<String, Step> grow(String hub) {
        Map<String, Step> tree = new HashMap<>();
        PriorityQueue<Step> open = new PriorityQueue<>(List.of(new Step(null, null)));
        while (!open.isEmpty()) {
            budget.charge(STEPS_PER_LINK);
            Step step = open.remove();
            String node = step.link == null ? hub : outer(step.link);
            if (tree.putIfAbsent(node, step) == null) {
                for (Link link : onward.getOrDefault(node, List.of())) {
                    if (!tree.containsKey(outer(link))) {
                        open.add(new Step(step, link));
                    }
                }
            }
        }
        return tree;
    }

    private static final class Step implements Comparable<Step> {
        final Step previous;
        final Link link;
        final double bandwidthMbps;
        final double delayMs;

        Step(Step previous, Link link) {
            this.previous = previous;
            this.link = link;
            bandwidthMbps =
                    link == null ? Double.POSITIVE_INFINITY : Math.min(previous.bandwidthMbps, link.bandwidthMbps());
            delayMs = link == null ? 0 : previous.delayMs + link.delayMs();
        }

        @Override
        public int compareTo(Step other) {
            int wider = Double.compare(other.bandwidthMbps, bandwidthMbps);
            return wider != 0 ? wider : Double.compare(delayMs, other.delayMs);
        }
    }
}
