package org.snr.spanedge.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snr.spanedge.routing.PathLabel;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/**
 * The least cost of a {@link TaskTree} within a latency. In place of one cost, a vertex has a front at each node: labels
 * from the cheapest to the fastest, none beaten in both.
 *
 * <p>Children that send to the vertex give the delay since the sources, and those that it sends to give the delay until
 * the sinks. The two must fit the limit together, and only the one that the parent adds to is passed on.
 */
final class FrontRecurrence {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final CostRecurrence costs;
    private final TaskTree tree;
    private final DelayBounds delays;
    private final double limitMs;
    private final double cutoff;

    /** By demand: the fronts that the child gives at the parent's nodes, until the parent has taken them. */
    private final PathLabel[][][] arriving;

    /** @param costs the same subproblem without the limit, which says what labels are too dear to matter */
    FrontRecurrence(CostRecurrence costs, DelayBounds delays, double limitMs, double cutoff) {
        this.costs = costs;
        tree = costs.tree;
        this.delays = delays;
        this.limitMs = limitMs;
        this.cutoff = cutoff;
        arriving = new PathLabel[tree.edges.length][][];
    }

    /** Null if nothing within the limit is below the cutoff. */
    RelaxedAnswer solve() {
        PathLabel[] roots = new PathLabel[tree.vertices.size()];
        double bound = costs.prices.constant;
        for (Vertex vertex : tree.vertices) {
            PathLabel[][] since = gather(vertex, false);
            PathLabel[][] until = gather(vertex, true);
            vertex.children.forEach(edge -> arriving[edge.number] = null);
            for (Edge edge : vertex.parents) {
                boolean against = edge.backwards && edge.demand.timed;
                PathLabel[][] fronts = fitting(vertex, against ? until : since, against ? since : until);
                if (Arrays.stream(fronts).allMatch(front -> front.length == 0)) {
                    return null;
                }
                arriving[edge.number] = carry(edge, fronts);
            }
            if (vertex.parents.isEmpty()) {
                PathLabel best = null;
                for (PathLabel[] front : fitting(vertex, since, until)) {
                    best = front.length > 0 && (best == null || front[0].cost < best.cost) ? front[0] : best;
                }
                if (best == null) {
                    return null;
                }
                roots[vertex.number] = best;
                bound += best.cost;
            }
        }
        return trace(roots, bound);
    }

    /** The sum of the children on one side. The vertex's own price, and children whose delay is no matter, go with the senders. */
    private PathLabel[][] gather(Vertex vertex, boolean receivers) {
        int[] nodes = costs.sites[vertex.task];
        double[] own = receivers ? new double[nodes.length] : costs.prices.of(vertex.task);
        PathLabel[][] sums = new PathLabel[nodes.length][];
        for (int i = 0; i < nodes.length; i++) {
            sums[i] = new PathLabel[] {new PathLabel(own[i], 0, nodes[i], PathLabel.JOINED, null)};
        }
        for (Edge edge : vertex.children) {
            if ((edge.backwards && edge.demand.timed) == receivers) {
                for (int i = 0; i < nodes.length; i++) {
                    sums[i] = sum(sums[i], arriving[edge.number][i]);
                }
            }
        }
        return sums;
    }

    /** Costs add and the slower delay counts, so only making the slower one faster gains anything. */
    private static PathLabel[] sum(PathLabel[] one, PathLabel[] two) {
        if (one.length == 0 || two.length == 0) {
            return PathLabel.NONE;
        }
        if (one[0].step == PathLabel.JOINED && one[0].previous == null && one[0].cost == 0) {
            return two;
        }
        PathLabel[] sums = new PathLabel[one.length + two.length - 1];
        int count = 0;
        for (int i = 0, j = 0; i < one.length && j < two.length; ) {
            double ms = Math.max(one[i].ms, two[j].ms);
            sums[count++] = PathLabel.joined(one[i], two[j], ms);
            i += one[i].ms == ms ? 1 : 0;
            j += two[j].ms == ms ? 1 : 0;
        }
        return count == sums.length ? sums : Arrays.copyOf(sums, count);
    }

    /** Each label that is passed on, with the cheapest on the other side that keeps the limit. */
    private PathLabel[][] fitting(Vertex vertex, PathLabel[][] passed, PathLabel[][] others) {
        PathLabel[][] fronts = new PathLabel[passed.length][];
        long labels = 0;
        for (int i = 0; i < fronts.length; i++) {
            PathLabel[] front = new PathLabel[passed[i].length];
            double ceiling = front.length == 0 ? 0 : costs.below[vertex.number][i] + costs.slack(vertex, i, cutoff);
            int first = front.length;
            int fit = 0;
            for (int at = front.length - 1; at >= 0; at--) {
                PathLabel label = passed[i][at];
                while (fit < others[i].length && label.ms + others[i][fit].ms > limitMs) {
                    fit++;
                }
                PathLabel other = fit < others[i].length ? others[i][fit] : null;
                double cost = other == null ? INFINITE : label.cost + other.cost;
                if (other != null && cost <= ceiling && (first == front.length || cost < front[first].cost)) {
                    boolean nothing = other.step == PathLabel.JOINED && other.previous == null && other.cost == 0;
                    front[--first] = nothing ? label : PathLabel.joined(label, other, label.ms);
                }
            }
            fronts[i] = first == 0 ? front : Arrays.copyOfRange(front, first, front.length);
            labels += 1 + front.length;
        }
        costs.problem.router.charge(labels);
        return fronts;
    }

    private PathLabel[][] carry(Edge edge, PathLabel[][] fronts) {
        boolean timed = edge.demand.timed;
        for (int i = 0; i < fronts.length; i++) {
            PathLabel[] starts = new PathLabel[timed ? fronts[i].length : Math.min(1, fronts[i].length)];
            for (int at = 0; at < starts.length; at++) {
                PathLabel made = fronts[i][at];
                double cost = costs.leaving(edge, made.node, made.cost);
                starts[at] = PathLabel.start(cost, timed ? made.ms : 0, made.node, edge.number, made);
            }
            fronts[i] = starts;
        }
        int[] from = costs.sites[edge.child.task];
        int[] to = costs.sites[edge.parent.task];
        if (edge.demand.stays) {
            return Arrays.stream(to)
                    .map(node -> Arrays.binarySearch(from, node))
                    .mapToObj(i -> i < 0 ? PathLabel.NONE : fronts[i])
                    .toArray(PathLabel[][]::new);
        }
        double[] ceilings = new double[to.length];
        for (int j = 0; j < to.length; j++) {
            double slack = costs.slack(edge.parent, j, cutoff);
            ceilings[j] = slack >= 0 ? costs.added[edge.number][j] + slack : -INFINITE;
        }
        double[] remainingMs = timed ? (edge.backwards ? delays.sinceMs : delays.untilMs)[edge.parent.task] : null;
        return costs.problem.router.carry(
                costs.sub.allowedArcs(edge), edge.backwards, fronts, to, ceilings, remainingMs, limitMs);
    }

    private RelaxedAnswer trace(PathLabel[] roots, double bound) {
        RelaxedAnswer relaxed = new RelaxedAnswer(costs.problem, tree, bound);
        List<Map<PathLabel, Double>> shares = new ArrayList<>();
        for (PathLabel root : roots) {
            shares.add(root == null ? new LinkedHashMap<>() : Map.of(root, 1.0));
        }
        for (int number = roots.length - 1; number >= 0; number--) {
            Vertex vertex = tree.vertices.get(number);
            shares.get(number).forEach((made, share) -> {
                relaxed.put(vertex, made.node, share);
                Deque<PathLabel> parts = new ArrayDeque<>(List.of(made));
                while (!parts.isEmpty()) {
                    PathLabel part = parts.pop();
                    if (part.step != PathLabel.JOINED) {
                        PathLabel origin = part.origin();
                        Edge edge = tree.edges[origin.edge()];
                        relaxed.add(edge, origin.node, part.arcs(edge.backwards), share);
                        shares.get(edge.child.number).merge(origin.previous, share * edge.share(), Double::sum);
                    } else if (part.previous != null) {
                        parts.push(part.previous);
                        parts.push(part.other);
                    }
                }
            });
        }
        return relaxed;
    }
}
