package org.snr.spanedge.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.snr.placement.search.Budget;
import org.snr.spanedge.routing.AllowedArcs;
import org.snr.spanedge.search.TaskProblem.SlotOwner;

/**
 * Improves an answer by simulated annealing, where routes are direct. A move takes a task to another node, and makes room
 * there by sending one of that node's tasks away. Every answer on the way fits its slots and links.
 */
final class Annealing {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final int MOVES_PER_TASK = 400;
    private static final int MOST_MOVES = 100_000;
    private static final int MOVES_PER_TEMPERATURE = 500;

    /** The first and the last temperature, as fractions of what is minimised. */
    private static final double HOT = 0.02;

    private static final double COLD = 0.0005;

    private final TaskProblem problem;
    private final SplittableRandom random;
    private final int[] movable;
    private final Demand[] timed;

    /** By position in {@link #timed}: whether no other leads to it. */
    private final boolean[] isFirst;

    /** By task: the demands that start or end at it. */
    private final List<List<Demand>> touching = new ArrayList<>();

    /** By both ends, filled when first asked for. */
    private final int[][][] directRoutes;

    // The present answer: by task, by demand, by node and by arc.
    private final int[] nodes;
    private final int[][] routes;
    private final double[] routeMs;
    private final long[] slots;
    private final double[] loads;
    private double cost;

    /** The demands that have no route, and the links that are overfull. */
    private int misfits;

    private final boolean[] isUnrouted;
    private final double[] untilMs;

    Annealing(TaskProblem problem, Allocation start) {
        this.problem = problem;
        // Another seed each time, and yet the same on every machine.
        random = new SplittableRandom(problem.router.steps());
        nodes = new int[problem.sites.size()];
        Arrays.setAll(nodes, start::node);
        movable = IntStream.range(0, nodes.length)
                .filter(task -> problem.sites.get(task).length > 1)
                .toArray();
        timed = problem.timedDemands().toArray(new Demand[0]);
        isFirst = new boolean[timed.length];
        boolean[] fed = new boolean[nodes.length];
        for (int i = 0; i < timed.length; i++) {
            isFirst[i] = !fed[timed[i].from];
            fed[timed[i].to] = true;
        }
        directRoutes = new int[problem.graph.size][][];
        routes = new int[problem.demands.size()][];
        routeMs = new double[routes.length];
        isUnrouted = new boolean[routes.length];
        slots = start.slots();
        loads = new double[problem.graph.arcs()];
        untilMs = new double[nodes.length];
        problem.sites.forEach(any -> touching.add(new ArrayList<>()));
        for (Demand demand : problem.demands) {
            touching.get(demand.from).add(demand);
            touching.get(demand.to).add(demand);
            routes[demand.number] = AllowedArcs.NO_ARCS;
            take(demand, start.route(demand.number));
        }
        cost = start.cost();
    }

    /** About how many steps one run takes. */
    static long steps(TaskProblem problem) {
        return moves(problem) * stepsPerMove(problem);
    }

    private static long moves(TaskProblem problem) {
        return Math.min(MOST_MOVES, (long) MOVES_PER_TASK * problem.sites.size());
    }

    private static long stepsPerMove(TaskProblem problem) {
        return 6 + problem.demands.size() / 16;
    }

    /** The fastest answer that it finds, whatever the cost. */
    Allocation fastest(Budget budget) {
        return anneal(INFINITE, false, budget);
    }

    /** The cheapest answer that it finds within the limit, which the start must keep. */
    Allocation cheapest(double limitMs, Budget budget) {
        return anneal(limitMs, true, budget);
    }

    private Allocation anneal(double limitMs, boolean byCost, Budget budget) {
        Allocation best = answer();
        long moves = movable.length == 0 ? 0 : moves(problem);
        double goalMs = byCost ? limitMs : Math.nextDown(best.latencyMs() * (1 - 1e-9));
        double energy = byCost ? cost : lateness(goalMs);
        double temperature = 0;
        for (int move = 0; move < moves; move++) {
            if (move % MOVES_PER_TEMPERATURE == 0) {
                problem.router.charge(MOVES_PER_TEMPERATURE * stepsPerMove(problem));
                if (budget.isSpent()) {
                    break;
                }
                double scale = byCost ? best.cost() / movable.length : best.latencyMs();
                temperature = scale * HOT * Math.pow(COLD / HOT, (double) move / moves);
            }
            int task = movable[random.nextInt(movable.length)];
            int from = nodes[task];
            int to = proposal(task);
            if (to == from) {
                continue;
            }
            put(task, to);
            int other = isOverfull(to) ? anotherAt(to, task) : -1;
            if (other >= 0) {
                put(other, random.nextBoolean() && allows(other, from) ? from : proposal(other));
            }
            double most = energy - temperature * Math.log(random.nextDouble());
            boolean fits = misfits == 0 && !isOverfull(to) && (other < 0 || !isOverfull(nodes[other]));
            double late = fits && (!byCost || cost <= most) ? lateness(goalMs) : INFINITE;
            if (byCost ? late > 0 : late > most) {
                if (other >= 0) {
                    put(other, to);
                }
                put(task, from);
                continue;
            }
            energy = byCost ? cost : late;
            if (byCost ? cost < best.cost() * (1 - 1e-9) : late == 0) {
                best = answer();
                goalMs = byCost ? limitMs : Math.nextDown(best.latencyMs() * (1 - 1e-9));
                energy = byCost ? cost : lateness(goalMs);
            }
        }
        return best;
    }

    private Allocation answer() {
        return new Allocation(problem, nodes.clone(), routes.clone());
    }

    /** A neighbour's node, or any. */
    private int proposal(int task) {
        List<Demand> demands = touching.get(task);
        if (!demands.isEmpty() && random.nextInt(4) == 0) {
            Demand demand = demands.get(random.nextInt(demands.size()));
            int node = nodes[demand.from == task ? demand.to : demand.from];
            if (allows(task, node)) {
                return node;
            }
        }
        int[] sites = problem.sites.get(task);
        return sites[random.nextInt(sites.length)];
    }

    private boolean allows(int task, int node) {
        return Arrays.binarySearch(problem.sites.get(task), node) >= 0;
    }

    private boolean isOverfull(int node) {
        return slots[node] > problem.freeSlots[node];
    }

    /** Negative if there is none. */
    private int anotherAt(int node, int task) {
        int chosen = -1;
        int seen = 0;
        for (int other : movable) {
            chosen = nodes[other] == node && other != task && random.nextInt(++seen) == 0 ? other : chosen;
        }
        return chosen;
    }

    private void put(int task, int node) {
        occupy(task, -1);
        nodes[task] = node;
        occupy(task, 1);
        for (Demand demand : touching.get(task)) {
            take(demand, directRoute(demand));
        }
    }

    /** Takes or frees the owner's slots, unless another of its tasks is on the node too. */
    private void occupy(int task, int sign) {
        if (problem.ownerOf.get(task) != TaskProblem.NO_OWNER) {
            SlotOwner owner = problem.owners.get(problem.ownerOf.get(task));
            for (int other : owner.tasks) {
                if (other != task && nodes[other] == nodes[task]) {
                    return;
                }
            }
            slots[nodes[task]] += sign * owner.slots;
            cost += sign * owner.charges[nodes[task]];
        }
    }

    /** Null if there is none. */
    private int[] directRoute(Demand demand) {
        int from = nodes[demand.from];
        int to = nodes[demand.to];
        if (from != to && (demand.stays || demand.zone != null && !(demand.zone[from] && demand.zone[to]))) {
            return null;
        }
        if (directRoutes[from] == null) {
            directRoutes[from] = new int[directRoutes.length][];
        }
        if (directRoutes[from][to] == null) {
            directRoutes[from][to] = problem.router.route(from, to, null);
        }
        return directRoutes[from][to];
    }

    private void take(Demand demand, int[] route) {
        int number = demand.number;
        load(demand, -1);
        misfits += (route == null ? 1 : 0) - (isUnrouted[number] ? 1 : 0);
        isUnrouted[number] = route == null;
        routes[number] = route == null ? AllowedArcs.NO_ARCS : route;
        routeMs[number] = problem.graph.delayOf(routes[number]);
        load(demand, 1);
    }

    /** Puts the demand on its route, or takes it off. */
    private void load(Demand demand, int sign) {
        cost += sign * demand.weight * problem.router.price(routes[demand.number]);
        for (int arc : routes[demand.number]) {
            misfits -= problem.widthFor(loads[arc]) > problem.graph.bandwidth[arc] ? 1 : 0;
            loads[arc] += sign * demand.loadMbps;
            misfits += problem.widthFor(loads[arc]) > problem.graph.bandwidth[arc] ? 1 : 0;
        }
    }

    /** By how much the ways from the sources miss the goal, in all. Unlike the latency, it falls when any one gains. */
    private double lateness(double goalMs) {
        Arrays.fill(untilMs, 0);
        double late = 0;
        for (int i = timed.length - 1; i >= 0; i--) {
            Demand demand = timed[i];
            double ms = untilMs[demand.to] + routeMs[demand.number];
            untilMs[demand.from] = ms > untilMs[demand.from] ? ms : untilMs[demand.from];
            late += ms > goalMs && isFirst[i] ? ms - goalMs : 0;
        }
        return late;
    }
}
