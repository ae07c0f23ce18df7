package org.snr.placement.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.snr.network.Network;

/** Groups of nodes that all reach each other, by Tarjan's algorithm (1972), without recursion. */
public final class Components {
    private Components() {}

    /** Whether every node reaches every other. */
    public static boolean isConnected(Network network) {
        boolean[] all = new boolean[network.nodes().size()];
        Arrays.fill(all, true);
        return Arrays.stream(label(Graph.of(network, all, false, steps -> {}), 0))
                        .distinct()
                        .count()
                == 1;
    }

    /** The given sites by component, over arcs of at least this bandwidth. Groups and sites keep their order. */
    public static List<int[]> group(Graph graph, double floor, int[] sites) {
        graph.meter.accept(graph.size + graph.arcs() / 2);
        int[] component = label(graph, floor);
        int[] missing = new int[graph.size + 1];
        for (int site : sites) {
            missing[component[site]]++;
        }
        int[][] byComponent = new int[graph.size + 1][];
        List<int[]> groups = new ArrayList<>();
        for (int site : sites) {
            int own = component[site];
            if (byComponent[own] == null) {
                byComponent[own] = new int[missing[own]];
                groups.add(byComponent[own]);
            }
            byComponent[own][byComponent[own].length - missing[own]--] = site;
        }
        return groups;
    }

    /** For each node, the visiting number of its component's root, from 1. */
    private static int[] label(Graph graph, double floor) {
        int[] component = new int[graph.size];
        int[] number = new int[graph.size];
        int[] low = new int[graph.size];
        int[] nextArc = graph.first.clone();
        int[] path = new int[graph.size];
        int[] open = new int[graph.size];
        int visited = 0;
        int opened = 0;
        for (int root = 0; root < graph.size; root++) {
            int depth = number[root] == 0 ? 0 : -1;
            path[0] = root;
            while (depth >= 0) {
                int node = path[depth];
                if (number[node] == 0) {
                    number[node] = ++visited;
                    low[node] = visited;
                    open[opened++] = node;
                }
                int arc = nextArc[node];
                for (; arc < graph.first[node + 1]; arc++) {
                    int to = graph.head[arc];
                    if (graph.bandwidth[arc] >= floor && component[to] == 0) {
                        if (number[to] == 0) {
                            break;
                        }
                        low[node] = Math.min(low[node], low[to]);
                    }
                }
                // The arc is looked at again on the way back, which passes the child's low number up.
                nextArc[node] = arc;
                if (arc < graph.first[node + 1]) {
                    path[++depth] = graph.head[arc];
                    continue;
                }
                depth--;
                while (low[node] == number[node] && component[node] == 0) {
                    component[open[--opened]] = number[node];
                }
            }
        }
        return component;
    }
}
