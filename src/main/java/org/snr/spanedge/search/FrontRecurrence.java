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
 * The least cost of a {@link TaskTree} within a latency. In place of one cost, a vertex has a front in each state: labels
 * from the cheapest to the fastest, none beaten in both.
 *
 * <p>Children that send to the vertex give the delay since the sources, and those that it sends to give the delay until
 * the sinks. The two must fit the limit together, and only the one that the parent adds to is passed on.
 */
final class FrontRecurrence {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final CostRecurrence costs;
    private final TaskTree tree;
    private final SlotLevels levels;
    private final DelayBounds delays;
    private final double limitMs;
    private final double cutoff;

    /** By demand: the fronts that the child gives in the parent's states, until the parent has taken them. */
    private final PathLabel[][][] arriving;

    /** Set by a {@link #solve} that gives an answer. */
    CostByLatency byLatency;

    /** @param costs the same subproblem without the limit, which says what labels are too dear to matter */
    FrontRecurrence(CostRecurrence costs, DelayBounds delays, double limitMs, double cutoff) {
        this.costs = costs;
        tree = costs.tree;
        levels = costs.levels;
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
                PathLabel[] front = PathLabel.NONE;
                for (PathLabel[] own : fitting(vertex, since, until)) {
                    front = union(front, own);
                }
                if (front.length == 0) {
                    return null;
                }
                roots[vertex.number] = front[0];
                byLatency = new CostByLatency(limitMs, cutoff, front, bound);
                bound += front[0].cost;
            }
        }
        return trace(roots, bound);
    }

    /** The sum of the children on one side. The vertex's own price, and children whose delay is no matter, go with the senders. */
    private PathLabel[][] gather(Vertex vertex, boolean receivers) {
        int[] nodes = costs.sites[vertex.task];
        double[] own = receivers ? new double[nodes.length] : costs.prices.of(vertex.task);
        PathLabel[][] sums = unreached(nodes);
        for (int i = 0; i < nodes.length; i++) {
            int level = receivers ? 0 : levels.of(vertex.task, nodes[i]);
            sums[i * levels.count + level] =
                    new PathLabel[] {new PathLabel(own[i], 0, nodes[i], PathLabel.JOINED, null)};
        }
        for (Edge edge : vertex.children) {
            if ((edge.backwards && edge.demand.timed) == receivers) {
                sums = combine(nodes, sums, arriving[edge.number], (one, two, state) -> sum(one, two));
            }
        }
        return sums;
    }

    private PathLabel[][] unreached(int[] nodes) {
        PathLabel[][] fronts = new PathLabel[nodes.length * levels.count][];
        Arrays.fill(fronts, PathLabel.NONE);
        return fronts;
    }

    /** Makes one front of two that are not empty, for the state in which their levels are added. */
    private interface Join {
        PathLabel[] of(PathLabel[] one, PathLabel[] two, int state);
    }

    private PathLabel[][] combine(int[] nodes, PathLabel[][] one, PathLabel[][] two, Join join) {
        PathLabel[][] fronts = unreached(nodes);
        long labels = nodes.length;
        for (int i = 0; i < nodes.length; i++) {
            int first = i * levels.count;
            int last = first + levels.room(nodes[i]);
            for (int state = first; state <= last; state++) {
                for (int level = 0; one[state].length > 0 && state + level <= last; level++) {
                    if (two[first + level].length > 0) {
                        PathLabel[] joined = join.of(one[state], two[first + level], state + level);
                        fronts[state + level] = union(fronts[state + level], joined);
                        labels += joined.length;
                    }
                }
            }
        }
        costs.problem.router.charge(labels / 2);
        return fronts;
    }

    /** The labels of either front that the other does not beat. */
    private static PathLabel[] union(PathLabel[] one, PathLabel[] two) {
        if (one.length == 0 || two.length == 0) {
            return one.length == 0 ? two : one;
        }
        PathLabel[] both = new PathLabel[one.length + two.length];
        int count = 0;
        for (int i = 0, j = 0; i < one.length || j < two.length; ) {
            boolean first = j == two.length
                    || i < one.length
                            && (one[i].cost < two[j].cost || one[i].cost == two[j].cost && one[i].ms <= two[j].ms);
            PathLabel label = first ? one[i++] : two[j++];
            if (count == 0 || label.ms < both[count - 1].ms) {
                both[count++] = label;
            }
        }
        return count == both.length ? both : Arrays.copyOf(both, count);
    }

    /** Costs add and the slower delay counts, so only making the slower one faster gains anything. */
    private static PathLabel[] sum(PathLabel[] one, PathLabel[] two) {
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

    private PathLabel[][] fitting(Vertex vertex, PathLabel[][] passed, PathLabel[][] others) {
        return combine(
                costs.sites[vertex.task],
                passed,
                others,
                (one, two, state) -> fitting(one, two, costs.ceiling(vertex, state, cutoff)));
    }

    /** Each label that is passed on, with the cheapest on the other side that keeps the limit. */
    private PathLabel[] fitting(PathLabel[] passed, PathLabel[] others, double ceiling) {
        PathLabel[] front = new PathLabel[passed.length];
        int first = front.length;
        int fit = 0;
        for (int at = front.length - 1; at >= 0; at--) {
            PathLabel label = passed[at];
            while (fit < others.length && label.ms + others[fit].ms > limitMs) {
                fit++;
            }
            PathLabel other = fit < others.length ? others[fit] : null;
            double cost = other == null ? INFINITE : label.cost + other.cost;
            if (other != null && cost <= ceiling && (first == front.length || cost < front[first].cost)) {
                boolean nothing = other.step == PathLabel.JOINED && other.previous == null && other.cost == 0;
                front[--first] = nothing ? label : PathLabel.joined(label, other, label.ms);
            }
        }
        return first == 0 ? front : Arrays.copyOfRange(front, first, front.length);
    }

    private PathLabel[][] carry(Edge edge, PathLabel[][] fronts) {
        boolean timed = edge.demand.timed;
        int[] to = costs.sites[edge.parent.task];
        PathLabel[][] leaving = unreached(costs.sites[edge.child.task]);
        PathLabel[][] atAnyLevel = new PathLabel[fronts.length / levels.count][];
        Arrays.fill(atAnyLevel, PathLabel.NONE);
        for (int state = 0; state < fronts.length; state++) {
            if (fronts[state].length > 0) {
                PathLabel[] starts = new PathLabel[timed ? fronts[state].length : 1];
                for (int at = 0; at < starts.length; at++) {
                    PathLabel made = fronts[state][at];
                    double cost = costs.leaving(edge, made.node, made.cost);
                    starts[at] = PathLabel.start(cost, timed ? made.ms : 0, made.node, edge.number, made);
                }
                leaving[state] = starts;
                atAnyLevel[state / levels.count] = union(atAnyLevel[state / levels.count], starts);
            }
        }
        PathLabel[][] reached = unreached(to);
        if (!edge.demand.stays) {
            double[] ceilings = new double[to.length];
            Arrays.setAll(ceilings, j -> costs.ceiling(edge, j * levels.count, cutoff));
            double[] remainingMs = timed ? (edge.backwards ? delays.sinceMs : delays.untilMs)[edge.parent.task] : null;
            PathLabel[][] moved = costs.problem.router.carry(
                    costs.allowedArcs(edge), edge.backwards, atAnyLevel, to, ceilings, remainingMs, limitMs);
            for (int j = 0; j < to.length; j++) {
                reached[j * levels.count] = moved[j];
            }
        }
        costs.forEachStay(edge, (child, parent) -> reached[parent] = union(leaving[child], reached[parent]));
        return reached;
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
