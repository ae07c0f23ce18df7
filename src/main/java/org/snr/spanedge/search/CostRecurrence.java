package org.snr.spanedge.search;

import java.util.Arrays;
import org.snr.spanedge.routing.AllowedArcs;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/**
 * The least cost of a {@link TaskTree}, latency aside. A vertex at a node costs its own price there, plus for each child
 * the least of the child's cost at any node and the route between the two. Tables are by the states of {@link SlotLevels}.
 */
final class CostRecurrence {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    final TaskProblem problem;
    final TaskTree tree;
    final Subproblem sub;
    final Multipliers.Prices prices;
    final SlotLevels levels;

    /** By task, as they were when this was worked out. */
    final int[][] sites;

    /** Infinite if some task cannot be reached. */
    final double bound;

    private final Multipliers multipliers;

    /** By vertex: its cost with all below it. */
    private final double[][] below;

    // By demand and the parent's state: its cost before this child, what the child adds, and the child's state for
    // that.
    private final double[][] before;
    private final double[][] added;
    private final int[][] origins;

    /** By vertex: what all but {@link #below} costs at least, less the bound, as a multiple of {@link #parts}. */
    private double[][] outside;

    /** By demand: the same for all but {@link #added}. */
    private double[][] beside;

    /** By vertex: the part of it that its first parents lead to. */
    private double[] parts;

    CostRecurrence(TaskProblem problem, TaskTree tree, Subproblem sub) {
        this.problem = problem;
        this.tree = tree;
        this.sub = sub;
        multipliers = sub.multipliers;
        prices = multipliers.new Prices(sub);
        levels = new SlotLevels(problem, tree, sub, prices);
        sites = sub.sites.clone();
        below = new double[tree.vertices.size()][];
        before = new double[tree.edges.length][];
        added = new double[tree.edges.length][];
        origins = new int[tree.edges.length][];
        double sum = prices.constant;
        for (Vertex vertex : tree.vertices) {
            int[] nodes = sites[vertex.task];
            double[] own = prices.of(vertex.task);
            double[] costs = unreached(nodes);
            for (int i = 0; i < nodes.length; i++) {
                costs[i * levels.count + levels.of(vertex.task, nodes[i])] = own[i];
            }
            for (Edge edge : vertex.children) {
                before[edge.number] = costs;
                lift(edge);
                costs = sum(nodes, costs, added[edge.number]);
            }
            below[vertex.number] = costs;
            sum += vertex.parents.isEmpty() ? costs[cheapest(costs, 0, costs.length)] : 0;
        }
        bound = sum;
    }

    private double[] unreached(int[] nodes) {
        double[] table = new double[nodes.length * levels.count];
        Arrays.fill(table, INFINITE);
        return table;
    }

    /** What the parent sees of the child's cost at one of its nodes. */
    double leaving(Edge edge, int node, double cost) {
        double[] fees = multipliers.fees(edge);
        return fees == null ? cost : cost * edge.share() + fees[node];
    }

    /** Where levels add up, a child that stays on its parent's node is no matter for the router. */
    AllowedArcs allowedArcs(Edge edge) {
        return levels.addsUp(edge) ? sub.allowedArcs(edge).leavingTheNode() : sub.allowedArcs(edge);
    }

    /** Works out what the child adds to its parent. */
    private void lift(Edge edge) {
        int[] from = sites[edge.child.task];
        int[] to = sites[edge.parent.task];
        int count = levels.count;
        double[] costs = below[edge.child.number];
        double[] more = unreached(to);
        int[] origin = new int[more.length];
        if (!edge.demand.stays) {
            double[] least = new double[from.length];
            for (int i = 0; i < from.length; i++) {
                least[i] = leaving(edge, from[i], costs[cheapest(costs, i * count, count)]);
            }
            int[] starts = new int[to.length];
            double[] moved = problem.router.spread(allowedArcs(edge), edge.backwards, from, least, to, starts);
            for (int j = 0; j < to.length; j++) {
                more[j * count] = moved[j];
                origin[j * count] = moved[j] < INFINITE ? cheapest(costs, starts[j] * count, count) : 0;
            }
        }
        forEachStay(edge, (child, parent) -> {
            double cost = leaving(edge, from[child / count], costs[child]);
            if (cost <= more[parent]) {
                more[parent] = cost;
                origin[parent] = child;
            }
        });
        added[edge.number] = more;
        origins[edge.number] = origin;
    }

    /** Takes a state of a child, and the state at which it adds to its parent on the same node. */
    interface Stay {
        void accept(int child, int parent);
    }

    /** Each way for the child to share its parent's node that is not left to the router. */
    void forEachStay(Edge edge, Stay stay) {
        boolean addsUp = levels.addsUp(edge);
        int[] from = sites[edge.child.task];
        int[] to = sites[edge.parent.task];
        for (int i = 0, j = 0; (addsUp || edge.demand.stays) && i < from.length && j < to.length; ) {
            int order = Integer.compare(from[i], to[j]);
            for (int level = 0; order == 0 && level <= levels.room(from[i]); level++) {
                stay.accept(i * levels.count + level, j * levels.count + (addsUp ? level : 0));
            }
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
    }

    /** Costs add, and so do levels, as far as each node has room. */
    private double[] sum(int[] nodes, double[] one, double[] two) {
        double[] sums = unreached(nodes);
        for (int i = 0; i < nodes.length; i++) {
            int first = i * levels.count;
            int last = first + levels.room(nodes[i]);
            for (int state = first; state <= last; state++) {
                for (int level = 0; state + level <= last; level++) {
                    double cost = one[state] + two[first + level];
                    sums[state + level] = cost < sums[state + level] ? cost : sums[state + level];
                }
            }
        }
        return sums;
    }

    /** Given what lies outside a {@link #sum} and one of its terms, what lies outside the other. */
    private double[] outsideOther(int[] nodes, double[] outsideSum, double[] term) {
        double[] rest = unreached(nodes);
        for (int i = 0; i < nodes.length; i++) {
            int first = i * levels.count;
            int last = first + levels.room(nodes[i]);
            for (int state = first; state <= last; state++) {
                for (int level = 0; state + level <= last; level++) {
                    double cost = outsideSum[state + level] + term[first + level];
                    rest[state] = cost < rest[state] ? cost : rest[state];
                }
            }
        }
        return rest;
    }

    private static int cheapest(double[] costs, int first, int count) {
        int cheapest = first;
        for (int i = first + 1; i < first + count; i++) {
            cheapest = costs[i] < costs[cheapest] ? i : cheapest;
        }
        return cheapest;
    }

    /** The nodes and routes that reach the bound, which must be finite. */
    RelaxedAnswer trace() {
        RelaxedAnswer relaxed = new RelaxedAnswer(problem, tree, bound);
        double[][] shares = new double[below.length][];
        Arrays.setAll(shares, vertex -> new double[below[vertex].length]);
        for (int number = below.length - 1; number >= 0; number--) {
            Vertex vertex = tree.vertices.get(number);
            if (vertex.parents.isEmpty()) {
                shares[number][cheapest(below[number], 0, below[number].length)] = 1;
            }
            for (int state = 0; state < shares[number].length; state++) {
                double share = shares[number][state];
                if (share > 0) {
                    int node = sites[vertex.task][state / levels.count];
                    relaxed.put(vertex, node, share);
                    for (int child = vertex.children.size() - 1, rest = state; child >= 0; child--) {
                        Edge edge = vertex.children.get(child);
                        int level = levelAdded(edge, rest);
                        int origin = origins[edge.number][state - state % levels.count + level];
                        int childNode = sites[edge.child.task][origin / levels.count];
                        shares[edge.child.number][origin] += share * edge.share();
                        relaxed.add(edge, childNode, route(edge, childNode, node), share);
                        rest -= level;
                    }
                }
            }
        }
        return relaxed;
    }

    /** How much of its level the parent has from this child, on the cheapest way to the state. */
    private int levelAdded(Edge edge, int state) {
        int first = state - state % levels.count;
        double[] own = before[edge.number];
        double[] more = added[edge.number];
        int best = 0;
        for (int level = 1; first + level <= state; level++) {
            best = own[state - level] + more[first + level] < own[state - best] + more[first + best] ? level : best;
        }
        return best;
    }

    private int[] route(Edge edge, int child, int parent) {
        return child == parent
                ? AllowedArcs.NO_ARCS
                : problem.router.route(
                        sub.allowedArcs(edge), edge.backwards ? parent : child, edge.backwards ? child : parent);
    }

    /** The same recurrence from the roots down, along each vertex's first parent. */
    private void findOutside() {
        outside = new double[below.length][];
        beside = new double[added.length][];
        parts = new double[below.length];
        for (int number = below.length - 1; number >= 0; number--) {
            Vertex vertex = tree.vertices.get(number);
            int[] nodes = sites[vertex.task];
            Edge up = vertex.parents.isEmpty() ? null : vertex.parents.get(0);
            parts[number] = up == null ? 1 : parts[up.parent.number] * up.share();
            if (up == null || nodes.length == 1 && !levels.addsUp(up)) {
                outside[number] = new double[below[number].length];
                Arrays.fill(outside[number], -below[number][cheapest(below[number], 0, below[number].length)]);
            } else {
                outside[number] = lower(up);
            }
            double[] rest = outside[number];
            for (int child = vertex.children.size() - 1; child >= 0; child--) {
                int demand = vertex.children.get(child).number;
                beside[demand] = outsideOther(nodes, rest, before[demand]);
                rest = child == 0 ? null : outsideOther(nodes, rest, added[demand]);
            }
        }
    }

    /** What lies outside the child, as seen through this parent. */
    private double[] lower(Edge edge) {
        int[] from = sites[edge.parent.task];
        int[] to = sites[edge.child.task];
        int count = levels.count;
        double[] rest = beside[edge.number];
        double[] reached = unreached(to);
        if (!edge.demand.stays) {
            double[] apart = new double[from.length];
            for (int j = 0; j < from.length; j++) {
                apart[j] = rest[j * count];
            }
            double[] moved =
                    problem.router.spread(allowedArcs(edge), !edge.backwards, from, apart, to, new int[to.length]);
            for (int i = 0; i < to.length; i++) {
                Arrays.fill(reached, i * count, (i + 1) * count, moved[i]);
            }
        }
        forEachStay(edge, (child, parent) -> reached[child] = Math.min(reached[child], rest[parent]));
        for (int state = 0; edge.child.parents.size() > 1 && state < reached.length; state++) {
            reached[state] = (reached[state] + leaving(edge, to[state / count], 0)) / edge.share();
        }
        return reached;
    }

    /** The most that the vertex may cost in this state, with all below it, in an answer below the cutoff. */
    double ceiling(Vertex vertex, int state, double cutoff) {
        if (outside == null) {
            findOutside();
        }
        return spare(vertex, outside[vertex.number][state], cutoff);
    }

    /** The most that the child may add to its parent in this state. */
    double ceiling(Edge edge, int state, double cutoff) {
        if (outside == null) {
            findOutside();
        }
        return spare(edge.parent, beside[edge.number][state], cutoff);
    }

    private double spare(Vertex vertex, double rest, double cutoff) {
        return rest < INFINITE ? (cutoff - bound) / parts[vertex.number] - rest : -INFINITE;
    }

    /** Takes from the subproblem the nodes that no answer below the cutoff uses. */
    void narrow(double cutoff) {
        for (Vertex vertex : tree.vertices) {
            int[] nodes = sites[vertex.task];
            if (nodes.length > 1) {
                sub.keep(vertex.task, node -> isBelow(vertex, Arrays.binarySearch(nodes, node), cutoff));
            }
        }
    }

    private boolean isBelow(Vertex vertex, int position, double cutoff) {
        for (int state = position * levels.count; state < (position + 1) * levels.count; state++) {
            double cost = below[vertex.number][state];
            if (cost < INFINITE && cost <= ceiling(vertex, state, cutoff)) {
                return true;
            }
        }
        return false;
    }
}
