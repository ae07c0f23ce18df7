package org.snr.spanedge.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * The order in which the recurrences visit a job: each vertex after its children.
 *
 * <p>Leaves are peeled off first, whichever way their data flows, so in a job that is a tree each vertex has one
 * parent. What remains goes upstream first. A vertex there may have several parents, each of which takes an equal share
 * of its cost and may put it on another site. That makes the recurrence a lower bound, which is exact if they agree.
 */
final class TaskTree {
    /** A task. A pinned task at the start or the end of its ways is a vertex of its own for each of its demands. */
    static final class Vertex {
        final int task;
        final List<Edge> children = new ArrayList<>();
        final List<Edge> parents = new ArrayList<>();
        int number = -1;

        /** The sum of its demands' weights. */
        double traffic;

        private final List<Edge> loose = new ArrayList<>();
        private int degree;

        Vertex(int task) {
            this.task = task;
        }
    }

    /** A demand between a child and its parent. */
    static final class Edge {
        final int number;
        final Demand demand;
        Vertex child;
        Vertex parent;

        /** Whether the data flows from the parent to the child. */
        boolean backwards;

        private boolean attached;

        Edge(int number, Demand demand, Vertex sender, Vertex receiver) {
            this.number = number;
            this.demand = demand;
            child = sender;
            parent = receiver;
        }

        double share() {
            return 1.0 / child.parents.size();
        }
    }

    final List<Vertex> vertices = new ArrayList<>();

    /** By demand; null for one between two tasks that are pinned to the same node. */
    final Edge[] edges;

    /** By task; null for one that is pinned. */
    final Vertex[] vertexOf;

    TaskTree(TaskProblem problem) {
        int tasks = problem.sites.size();
        boolean[] terminal = terminals(problem);
        edges = new Edge[problem.demands.size()];
        vertexOf = new Vertex[tasks];
        List<Vertex> all = new ArrayList<>();
        for (int task = 0; task < tasks; task++) {
            if (!terminal[task]) {
                vertexOf[task] = new Vertex(task);
                all.add(vertexOf[task]);
            }
        }
        for (int number = 0; number < edges.length; number++) {
            Demand demand = problem.demands.get(number);
            boolean idle = terminal[demand.from] && terminal[demand.to] && shareNode(problem, demand);
            if (!idle && demand.from != demand.to) {
                edges[number] = new Edge(number, demand, end(demand.from, all), end(demand.to, all));
                for (Vertex end : List.of(edges[number].child, edges[number].parent)) {
                    end.loose.add(edges[number]);
                    end.degree++;
                    end.traffic += demand.weight;
                }
            }
        }
        all.sort(Comparator.comparingInt(vertex -> vertex.task));
        peel(all);
        all.stream().filter(vertex -> vertex.number < 0).forEach(this::attach);
    }

    private Vertex end(int task, List<Vertex> all) {
        if (vertexOf[task] != null) {
            return vertexOf[task];
        }
        all.add(new Vertex(task));
        return all.get(all.size() - 1);
    }

    private static boolean shareNode(TaskProblem problem, Demand demand) {
        return problem.sites.get(demand.from)[0] == problem.sites.get(demand.to)[0];
    }

    /** The pinned tasks that no delay passes through: all their data arises on their node, or none goes on. */
    private static boolean[] terminals(TaskProblem problem) {
        boolean[] starts = new boolean[problem.sites.size()];
        for (int task = 0; task < starts.length; task++) {
            starts[task] = problem.isPinned(task);
        }
        boolean[] ends = starts.clone();
        for (Demand demand : problem.timedDemands()) {
            starts[demand.to] &= starts[demand.from] && starts[demand.to] && shareNode(problem, demand);
            ends[demand.from] = false;
        }
        for (int task = 0; task < starts.length; task++) {
            starts[task] |= ends[task];
        }
        return starts;
    }

    /** Leaves that send go first, so that a job with one sink is visited in the direction of its data. */
    private void peel(List<Vertex> all) {
        Deque<Vertex> leaves = new ArrayDeque<>();
        all.forEach(vertex -> offer(vertex, leaves));
        while (!leaves.isEmpty()) {
            Vertex leaf = leaves.removeFirst();
            if (leaf.number < 0) {
                attach(leaf);
                leaf.parents.forEach(edge -> offer(edge.parent, leaves));
            }
        }
    }

    private static void offer(Vertex vertex, Deque<Vertex> leaves) {
        if (vertex.degree == 1) {
            if (vertex.loose.stream().anyMatch(edge -> !edge.attached && edge.child == vertex)) {
                leaves.addFirst(vertex);
            } else {
                leaves.addLast(vertex);
            }
        }
    }

    /** Visits the vertex next, as the child of all its neighbours that are still to come. */
    private void attach(Vertex vertex) {
        vertex.number = vertices.size();
        vertices.add(vertex);
        for (Edge edge : vertex.loose) {
            if (!edge.attached) {
                edge.attached = true;
                edge.backwards = edge.parent == vertex;
                edge.parent = edge.backwards ? edge.child : edge.parent;
                edge.child = vertex;
                edge.parent.children.add(edge);
                edge.parent.degree--;
                vertex.parents.add(edge);
            }
        }
    }
}
