package org.snr.spanedge.search;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.snr.spanedge.search.TaskProblem.SlotOwner;

/** A node for each task and a route for each demand, with what they come to. */
public final class Allocation {
    private final TaskProblem problem;
    private final int[] nodes;
    private final int[][] routes;
    private final double latencyMs;
    private final long[] slots;
    private double cost;

    /** @param routes by demand, its arcs */
    Allocation(TaskProblem problem, int[] nodes, int[][] routes) {
        this.problem = problem;
        this.nodes = nodes;
        this.routes = routes;
        latencyMs = latencyMs(problem, routes);
        cost = problem.fixedCost;
        for (int demand = 0; demand < routes.length; demand++) {
            cost += problem.demands.get(demand).weight * problem.router.price(routes[demand]);
        }
        slots = new long[problem.graph.size];
        SlotOwner[] last = new SlotOwner[slots.length];
        for (SlotOwner owner : problem.owners) {
            for (int task : owner.tasks) {
                if (last[nodes[task]] != owner) {
                    last[nodes[task]] = owner;
                    slots[nodes[task]] += owner.slots;
                    cost += owner.charges[nodes[task]];
                }
            }
        }
    }

    /** The same nodes and routes under other prices. */
    Allocation in(TaskProblem other) {
        return new Allocation(other, nodes, routes);
    }

    static double latencyMs(TaskProblem problem, int[][] routes) {
        double[] arrivalMs = new double[problem.sites.size()];
        double latest = 0;
        for (Demand demand : problem.timedDemands()) {
            double ms = arrivalMs[demand.from] + problem.graph.delayOf(routes[demand.number]);
            arrivalMs[demand.to] = Math.max(arrivalMs[demand.to], ms);
            latest = Math.max(latest, ms);
        }
        return latest;
    }

    public int node(int task) {
        return nodes[task];
    }

    public int[] route(int demand) {
        return routes[demand];
    }

    public double cost() {
        return cost;
    }

    public double latencyMs() {
        return latencyMs;
    }

    /** By node, the slots that it takes. */
    long[] slots() {
        return slots.clone();
    }

    /** Whether every node has the slots, and every link the bandwidth. */
    public boolean fits() {
        for (int node = 0; node < slots.length; node++) {
            if (slots[node] > problem.freeSlots[node]) {
                return false;
            }
        }
        return overloads().isEmpty();
    }

    /** By arc, in Mbit/s. */
    private Map<Integer, Double> loads() {
        Map<Integer, Double> loads = new HashMap<>();
        for (int demand = 0; demand < routes.length; demand++) {
            for (int arc : routes[demand]) {
                loads.merge(arc, problem.demands.get(demand).loadMbps, Double::sum);
            }
        }
        return loads;
    }

    Map<Integer, Double> overloads() {
        Map<Integer, Double> over = new TreeMap<>();
        if (problem.linkFactor < Double.POSITIVE_INFINITY) {
            loads().forEach((arc, mbps) -> {
                if (problem.widthFor(mbps) > problem.graph.bandwidth[arc]) {
                    over.put(arc, mbps);
                }
            });
        }
        return over;
    }
}
