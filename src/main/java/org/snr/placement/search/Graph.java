package org.snr.placement.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;

/**
 * A network's usable links as arcs in arrays. A node's number is its position in the network, and the arcs that leave
 * node v are those from {@code first[v]} up to {@code first[v + 1]}.
 */
public final class Graph {
    public final int size;
    public final boolean direct;
    public final int[] first;
    public final int[] head;
    public final double[] delay;
    public final double[] bandwidth;
    public final double[] cost;
    /** In a reversed graph, each arc's number in the forward one. */
    public final int[] forwardArc;

    /** Takes the steps of the work on this graph; see {@link Budget#charge}. */
    public final LongConsumer meter;

    private final Link[] links;
    private Graph reversed;
    private double[] floors;
    private double tieBreak = Double.NaN;

    private Graph(int size, boolean direct, int capacity, boolean forward, LongConsumer meter) {
        meter.accept(2L * capacity + size);
        this.meter = meter;
        this.size = size;
        this.direct = direct;
        first = new int[size + 1];
        head = new int[capacity];
        delay = new double[capacity];
        bandwidth = new double[capacity];
        cost = new double[capacity];
        forwardArc = forward ? null : new int[capacity];
        links = forward ? new Link[capacity] : null;
    }

    /**
     * The links between usable nodes. A criterion that the network lacks can be neither weighted nor constrained, so
     * it gets a neutral value: with no delays, the tie-break by delay counts hops.
     */
    public static Graph of(Network network, boolean[] usable, boolean direct, LongConsumer meter) {
        Graph graph = new Graph(usable.length, direct, network.links().size(), true, meter);
        boolean delays = network.has(Criterion.DELAY);
        boolean bandwidths = network.has(Criterion.BANDWIDTH);
        boolean costs = network.has(Criterion.COST);
        int arc = 0;
        for (int node = 0; node < usable.length; node++) {
            List<Link> own = network.linksFrom(network.nodes().get(node).id());
            for (int at = 0; at < own.size(); at++) {
                Link link = own.get(at);
                int to = network.target(node, at);
                if (usable[node] && usable[to] && to != node) {
                    graph.head[arc] = to;
                    graph.delay[arc] = delays ? link.delayMs() : 1;
                    // A file may say -0, which would sort below a floor of 0.
                    graph.bandwidth[arc] = bandwidths ? Math.abs(link.bandwidthMbps()) : 1;
                    graph.cost[arc] = costs ? link.costPerGb() : 0;
                    graph.links[arc++] = link;
                }
            }
            graph.first[node + 1] = arc;
        }
        return graph;
    }

    public int arcs() {
        return first[size];
    }

    public List<Link> links(int[] arcs) {
        List<Link> along = new ArrayList<>(arcs.length);
        for (int arc : arcs) {
            along.add(links[arc]);
        }
        return along;
    }

    public double delayOf(int[] arcs) {
        double ms = 0;
        for (int arc : arcs) {
            ms += delay[arc];
        }
        return ms;
    }

    /** By node, the least delay from the root over any number of arcs, even where routes are direct. */
    public double[] leastDelays(int root) {
        double[] least = new double[size];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        least[root] = 0;
        // Bellman, Ford and Moore: a ring of the nodes whose delay has fallen.
        int[] queue = new int[size + 1];
        boolean[] queued = new boolean[size];
        queue[0] = root;
        for (int read = 0, write = 1; read != write; read = (read + 1) % queue.length) {
            int node = queue[read];
            queued[node] = false;
            for (int arc = first[node], end = first[node + 1]; arc < end; arc++) {
                int to = head[arc];
                if (least[node] + delay[arc] < least[to]) {
                    least[to] = least[node] + delay[arc];
                    if (!queued[to]) {
                        queued[to] = true;
                        queue[write] = to;
                        write = (write + 1) % queue.length;
                    }
                }
            }
            meter.accept(1 + (first[node + 1] - first[node]) / 16);
        }
        return least;
    }

    public Graph reversed() {
        if (reversed == null) {
            Graph back = new Graph(size, direct, arcs(), false, meter);
            for (int arc = 0; arc < arcs(); arc++) {
                back.first[head[arc] + 1]++;
            }
            for (int node = 0; node < size; node++) {
                back.first[node + 1] += back.first[node];
            }
            int[] free = back.first.clone();
            for (int node = 0; node < size; node++) {
                for (int arc = first[node]; arc < first[node + 1]; arc++) {
                    int at = free[head[arc]]++;
                    back.head[at] = node;
                    back.delay[at] = delay[arc];
                    back.bandwidth[at] = bandwidth[arc];
                    back.cost[at] = cost[arc];
                    back.forwardArc[at] = arc;
                }
            }
            reversed = back;
        }
        return reversed;
    }

    /** The different bandwidths, rising; 0 alone if there are no arcs. */
    double[] floors() {
        if (floors == null) {
            double[] sorted = Arrays.copyOf(bandwidth, Math.max(1, arcs()));
            Arrays.sort(sorted);
            int count = 1;
            for (double value : sorted) {
                if (value != sorted[count - 1]) {
                    sorted[count++] = value;
                }
            }
            floors = Arrays.copyOf(sorted, count);
        }
        return floors;
    }

    /** The position in {@link #floors()} of the first that is at least so wide. */
    int floorAtLeast(double mbps) {
        int at = Arrays.binarySearch(floors(), mbps + 0.0);
        return at < 0 ? -at - 1 : at;
    }

    /** The least bandwidth of any arc that is at least so wide; infinite if none is. */
    public double narrowestFrom(double mbps) {
        int at = floorAtLeast(mbps);
        return at < floors.length ? floors[at] : Double.POSITIVE_INFINITY;
    }

    /** A price for each ms that is too small to change which route is the cheapest, and so only settles ties. */
    double tieBreak() {
        if (Double.isNaN(tieBreak)) {
            double cheapest = 1;
            double slowest = 1;
            for (int arc = 0; arc < arcs(); arc++) {
                cheapest = cost[arc] > 0 && cost[arc] < cheapest ? cost[arc] : cheapest;
                slowest = delay[arc] > slowest ? delay[arc] : slowest;
            }
            tieBreak = 1e-11 * cheapest / slowest;
        }
        return tieBreak;
    }
}
