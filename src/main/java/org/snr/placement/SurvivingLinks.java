package org.snr.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Origin;

/**
 * Finds the links whose ends stay joined when any one cable is cut. A route between two such nodes never takes another link,
 * so a search on these links alone is exact. A cable is a link each way; a one-way link is no way round.
 */
final class SurvivingLinks {
    private final Network network;

    /** By node: its neighbours, and the number of cables to each. */
    private final List<Map<Integer, Integer>> cables = new ArrayList<>();

    // By node: its parent and depth in a spanning forest, and a node above it that it is known to stay joined with.
    private final int[] parent;
    private final int[] depth;
    private final int[] joinedWith;

    private SurvivingLinks(Network network, Request request) {
        this.network = network;
        int size = network.nodes().size();
        List<Map<Integer, Integer>> links = new ArrayList<>();
        network.nodes().forEach(node -> links.add(new HashMap<>()));
        for (Link link : network.links()) {
            if (request.admits(network.node(link.from()).orElseThrow())) {
                links.get(network.indexOf(link.from())).merge(network.indexOf(link.to()), 1, Integer::sum);
            }
        }
        for (int node = 0; node < size; node++) {
            int from = node;
            cables.add(new HashMap<>(links.get(node)));
            cables.get(node)
                    .replaceAll((to, count) -> Math.min(count, links.get(to).getOrDefault(from, 0)));
            cables.get(node).values().removeIf(count -> count == 0);
        }
        parent = new int[size];
        depth = new int[size];
        joinedWith = new int[size];
        Arrays.fill(parent, -1);
        Arrays.setAll(joinedWith, node -> node);
        for (int node = 0; node < size; node++) {
            span(node);
        }
        for (int node = 0; node < size; node++) {
            int from = node;
            cables.get(node).forEach((to, count) -> {
                if (count > 1 || parent[to] != from && parent[from] != to) {
                    joinRing(from, to);
                }
            });
        }
    }

    /** The network without the other links. Only nodes that the request admits are a way round. */
    static Network of(Network network, Request request) {
        SurvivingLinks rings = new SurvivingLinks(network, request);
        return network.withLinks(
                network.links().stream().filter(rings::survives).collect(Collectors.toList()));
    }

    /** The cable from a host to its own switch is no link of the WAN. */
    private boolean survives(Link link) {
        return top(network.indexOf(link.from())) == top(network.indexOf(link.to()))
                || link.value(Criterion.DELAY)
                        .filter(delay -> delay.origin() == Origin.LOCAL)
                        .isPresent();
    }

    private void span(int root) {
        Queue<Integer> open = new ArrayDeque<>();
        if (parent[root] < 0) {
            parent[root] = root;
            open.add(root);
        }
        while (!open.isEmpty()) {
            int node = open.remove();
            for (int next : cables.get(node).keySet()) {
                if (parent[next] < 0) {
                    parent[next] = node;
                    depth[next] = depth[node] + 1;
                    open.add(next);
                }
            }
        }
    }

    /** A cable outside the forest closes a ring with the way between its ends. */
    private void joinRing(int one, int other) {
        for (int a = top(one), b = top(other); a != b; a = top(a), b = top(b)) {
            int lower = depth[a] > depth[b] ? a : b;
            joinedWith[lower] = parent[lower];
        }
    }

    private int top(int node) {
        int at = node;
        while (joinedWith[at] != at) {
            joinedWith[at] = joinedWith[joinedWith[at]];
            at = joinedWith[at];
        }
        return at;
    }
}
