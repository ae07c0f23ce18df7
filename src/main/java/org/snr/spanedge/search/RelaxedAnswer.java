package org.snr.spanedge.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.snr.spanedge.routing.AllowedArcs;
import org.snr.spanedge.search.TaskTree.Edge;
import org.snr.spanedge.search.TaskTree.Vertex;

/** What a recurrence chose. A task may be on several nodes, each for a share of it, and slots and links may overflow. */
final class RelaxedAnswer {
    /** One of the routes of a demand. */
    static final class Use {
        final int childNode;
        final int[] arcs;
        final double share;

        Use(int childNode, int[] arcs, double share) {
            this.childNode = childNode;
            this.arcs = arcs;
            this.share = share;
        }
    }

    /** No answer of the subproblem costs less. */
    final double bound;

    private final TaskProblem problem;
    private final List<Map<Integer, Double>> sites = new ArrayList<>();
    private final List<List<Use>> uses = new ArrayList<>();

    RelaxedAnswer(TaskProblem problem, TaskTree tree, double bound) {
        this.problem = problem;
        this.bound = bound;
        for (int task = 0; task < problem.sites.size(); task++) {
            sites.add(tree.vertexOf[task] == null ? null : new TreeMap<>());
        }
        problem.demands.forEach(demand -> uses.add(new ArrayList<>(1)));
    }

    void put(Vertex vertex, int node, double share) {
        if (sites.get(vertex.task) != null) {
            sites.get(vertex.task).merge(node, share, Double::sum);
        }
    }

    void add(Edge edge, int childNode, int[] arcs, double share) {
        uses.get(edge.number).add(new Use(childNode, arcs, share));
    }

    /** The share of a task that is not pinned, by node. */
    Map<Integer, Double> sitesOf(int task) {
        return sites.get(task);
    }

    boolean isDivided(int task) {
        return sites.get(task) != null && sites.get(task).size() > 1;
    }

    /** The node with the largest share of the task. */
    int siteOf(int task) {
        if (sites.get(task) == null) {
            return problem.sites.get(task)[0];
        }
        Map.Entry<Integer, Double> most = null;
        for (Map.Entry<Integer, Double> share : sites.get(task).entrySet()) {
            most = most == null || share.getValue() > most.getValue() ? share : most;
        }
        return most.getKey();
    }

    List<Use> uses(Edge edge) {
        return uses.get(edge.number);
    }

    /** By demand, its slowest route. Where tasks are divided, the routes need not meet. */
    int[][] routes() {
        int[][] routes = new int[uses.size()][];
        for (int demand = 0; demand < routes.length; demand++) {
            routes[demand] = AllowedArcs.NO_ARCS;
            for (Use use : uses.get(demand)) {
                if (problem.graph.delayOf(use.arcs) >= problem.graph.delayOf(routes[demand])) {
                    routes[demand] = use.arcs;
                }
            }
        }
        return routes;
    }

    /** Null if a task is divided. */
    Allocation toAllocation() {
        int[] nodes = new int[sites.size()];
        for (int task = 0; task < nodes.length; task++) {
            if (isDivided(task)) {
                return null;
            }
            nodes[task] = siteOf(task);
        }
        return new Allocation(problem, nodes, routes());
    }
}
