package org.snr.spanedge.search;

import java.util.Arrays;
import org.snr.spanedge.routing.AllowedArcs;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/**
 * The least cost of a {@link TaskTree}, latency aside. A vertex at a node costs its own price there, plus for each child
 * the least of the child's cost at any node and the route between the two. Arrays are by position among a task's nodes.
 */
final class CostRecurrence {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    final TaskProblem problem;
    final TaskTree tree;
    final Subproblem sub;
    final Multipliers.Prices prices;

    /** By task, as they were when this was worked out. */
    final int[][] sites;

    /** By vertex: its cost with all below it. */
    final double[][] below;

    /** By demand: what the child adds at each of the parent's nodes. */
    final double[][] added;

    /** Infinite if some task cannot be reached. */
    final double bound;

    private final Multipliers multipliers;
    private final int[][] origins;

    /** By vertex: how much the bound rises, at least, if it must take each node. */
    private double[][] rises;

    /** By vertex: the part of it that its first parents lead to. */
    private double[] parts;

    CostRecurrence(TaskProblem problem, TaskTree tree, Subproblem sub) {
        this.problem = problem;
        this.tree = tree;
        this.sub = sub;
        multipliers = sub.multipliers;
        prices = multipliers.new Prices(sub);
        sites = sub.sites.clone();
        below = new double[tree.vertices.size()][];
        added = new double[tree.edges.length][];
        origins = new int[tree.edges.length][];
        double sum = prices.constant;
        for (Vertex vertex : tree.vertices) {
            double[] costs = prices.of(vertex.task);
            for (Edge edge : vertex.children) {
                origins[edge.number] = new int[costs.length];
                double[] more = spread(edge, true, leaving(edge), origins[edge.number]);
                added[edge.number] = more;
                for (int i = 0; i < costs.length; i++) {
                    costs[i] += more[i];
                }
            }
            below[vertex.number] = costs;
            sum += vertex.parents.isEmpty() ? costs[cheapest(costs)] : 0;
        }
        bound = sum;
    }

    /** What the parent sees of the child's cost at one of its nodes. */
    double leaving(Edge edge, int node, double cost) {
        double[] fees = multipliers.fees(edge);
        return fees == null ? cost : cost * edge.share() + fees[node];
    }

    private double[] leaving(Edge edge) {
        double[] costs = below[edge.child.number];
        if (edge.child.parents.size() == 1) {
            return costs;
        }
        double[] shared = new double[costs.length];
        Arrays.setAll(shared, i -> leaving(edge, sites[edge.child.task][i], costs[i]));
        return shared;
    }

    private double[] spread(Edge edge, boolean toParent, double[] costs, int[] origin) {
        int[] from = sites[(toParent ? edge.child : edge.parent).task];
        int[] to = sites[(toParent ? edge.parent : edge.child).task];
        if (!edge.demand.stays) {
            return problem.router.spread(sub.allowedArcs(edge), edge.backwards == toParent, from, costs, to, origin);
        }
        double[] same = new double[to.length];
        for (int j = 0; j < to.length; j++) {
            origin[j] = Arrays.binarySearch(from, to[j]);
            same[j] = origin[j] < 0 ? INFINITE : costs[origin[j]];
        }
        return same;
    }

    private static int cheapest(double[] costs) {
        int cheapest = 0;
        for (int i = 1; i < costs.length; i++) {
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
                shares[number][cheapest(below[number])] = 1;
            }
            for (int i = 0; i < shares[number].length; i++) {
                double share = shares[number][i];
                if (share > 0) {
                    int node = sites[vertex.task][i];
                    relaxed.put(vertex, node, share);
                    for (Edge edge : vertex.children) {
                        int origin = origins[edge.number][i];
                        int childNode = sites[edge.child.task][origin];
                        shares[edge.child.number][origin] += share * edge.share();
                        relaxed.add(edge, childNode, route(edge, childNode, node), share);
                    }
                }
            }
        }
        return relaxed;
    }

    private int[] route(Edge edge, int child, int parent) {
        return child == parent
                ? AllowedArcs.NO_ARCS
                : problem.router.route(
                        sub.allowedArcs(edge), edge.backwards ? parent : child, edge.backwards ? child : parent);
    }

    /** The same recurrence from the roots down, along each vertex's first parent. */
    private void findRises() {
        rises = new double[below.length][];
        parts = new double[below.length];
        for (int number = below.length - 1; number >= 0; number--) {
            Vertex vertex = tree.vertices.get(number);
            double[] costs = below[number];
            double[] own = new double[costs.length];
            rises[number] = own;
            if (vertex.parents.isEmpty()) {
                parts[number] = 1;
                double least = costs[cheapest(costs)];
                Arrays.setAll(own, i -> costs[i] - least);
                continue;
            }
            Edge edge = vertex.parents.get(0);
            double part = parts[edge.parent.number];
            parts[number] = part * edge.share();
            if (own.length > 1) {
                double[] above = rises[edge.parent.number];
                double[] more = added[edge.number];
                double[] rest = new double[above.length];
                Arrays.setAll(rest, j -> above[j] < INFINITE ? above[j] / part - more[j] : INFINITE);
                double[] reached = spread(edge, false, rest, new int[own.length]);
                double[] leaving = leaving(edge);
                Arrays.setAll(own, i -> part * (reached[i] + leaving[i]));
            }
        }
    }

    /** How much more than its least the vertex may cost at this position, in an answer below the cutoff. */
    double slack(Vertex vertex, int position, double cutoff) {
        if (rises == null) {
            findRises();
        }
        double rise = rises[vertex.number][position];
        return rise < INFINITE ? (cutoff - bound - rise) / parts[vertex.number] : -INFINITE;
    }

    /** Takes from the subproblem the nodes that no answer below the cutoff uses. */
    void narrow(double cutoff) {
        for (Vertex vertex : tree.vertices) {
            int[] nodes = sites[vertex.task];
            if (nodes.length > 1) {
                sub.keep(vertex.task, node -> slack(vertex, Arrays.binarySearch(nodes, node), cutoff) >= 0);
            }
        }
    }
}
