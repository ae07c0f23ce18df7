package org.snr.spanedge;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.snr.placement.search.Budget;

/**
 * Puts every global group on a hub for the least {@link HubCosts}, within the hubs' slots: a quadratic assignment
 * problem. Subgradient steps find slot prices that tighten a {@link ForestBound}. Each step's prices guide a greedy
 * choice, which moves and swaps improve. Branch and bound then proves the best, or runs out of effort.
 *
 * <p>One instance is one run. Without a time limit its effort is counted, so the same input gives the same answer.
 */
final class HubSearch {
    private static final int PRICE_ROUNDS = 60;
    private static final long STEPS = 1_000_000;
    /** With no choice that fits yet, giving up would be a refusal, so the search goes on for longer. */
    private static final long STEPS_WITHOUT_ANSWER = 100 * STEPS;

    /** Even with no time left, a small search ends by itself. */
    private static final long LEAST_STEPS = 10_000;

    private static final double TIE = 1e-12;

    private final HubCosts costs;
    private final ForestBound forest;
    private final int[][] neighbours;
    private final Budget budget;
    private final boolean timed;
    private final int[] hubOf;
    private final int[] free;
    private final double[][] rises;
    private int[] best;
    private double bestCost = Double.POSITIVE_INFINITY;
    private double bound = Double.NEGATIVE_INFINITY;
    private long steps;
    private boolean cutShort;

    /** @param timed whether to go on for as long as the budget lasts, and not only for the fixed effort */
    HubSearch(HubCosts costs, Budget budget, boolean timed) {
        this.costs = costs;
        this.budget = budget;
        this.timed = timed;
        forest = new ForestBound(costs);
        neighbours = new int[costs.groups()][];
        Arrays.setAll(neighbours, group -> IntStream.range(0, costs.groups())
                .filter(other -> costs.areJoined(group, other))
                .toArray());
        hubOf = new int[costs.groups()];
        free = new int[costs.hubs()];
        rises = new double[costs.groups()][costs.hubs()];
        double[] prices = findPrices();
        if (promises(bound)) {
            clear();
            branch(0, forest.solve(prices));
        }
    }

    /** Each group's hub; null if nothing was found. */
    int[] hubOf() {
        return best;
    }

    /** Whether the answer, or the lack of one, is certain. */
    boolean isProven() {
        return !cutShort;
    }

    double cost() {
        return bestCost;
    }

    /** No choice costs less. */
    double bound() {
        return cutShort ? Math.max(0, bound) : bestCost;
    }

    private boolean promises(double cost) {
        return Math.max(0, cost) < bestCost * (1 - TIE);
    }

    private boolean isOutOfTime() {
        return budget.isSpent() && steps > LEAST_STEPS;
    }

    private void clear() {
        Arrays.fill(hubOf, -1);
        System.arraycopy(costs.capacity, 0, free, 0, free.length);
    }

    private void put(int group, int hub) {
        if (hubOf[group] >= 0) {
            free[hubOf[group]] += costs.size[group];
        }
        hubOf[group] = hub;
        if (hub >= 0) {
            free[hub] -= costs.size[group];
        }
    }

    private double[] findPrices() {
        double[] prices = new double[costs.hubs()];
        double[] tightest = prices.clone();
        double pace = 1;
        for (int round = 0; round < PRICE_ROUNDS; round++) {
            double value = forest.solve(prices);
            if (value > bound) {
                bound = value;
                tightest = prices.clone();
            } else {
                pace *= 0.85;
            }
            if (promises(bound)) {
                guess();
            }
            long[] excess = forest.load();
            double norm = 0;
            for (int hub = 0; hub < prices.length; hub++) {
                excess[hub] -= costs.capacity[hub];
                norm += prices[hub] > 0 || excess[hub] > 0 ? Math.pow(excess[hub], 2) : 0;
            }
            if (norm == 0 || !promises(bound) || isOutOfTime()) {
                break;
            }
            double step = pace * ((best == null ? 1.5 * Math.abs(value) : bestCost) - value) / norm;
            for (int hub = 0; hub < prices.length; hub++) {
                prices[hub] = Math.max(0, prices[hub] + step * excess[hub]);
            }
        }
        return tightest;
    }

    /** Fills {@link #rises} with what each hub would add to the bound, given the groups placed so far. */
    private void weigh(int group) {
        double[] rise = rises[group];
        int parent = forest.parent[group];
        double counted = forest.hanging[group][parent < 0 ? 0 : hubOf[parent]];
        for (int hub = 0; hub < rise.length; hub++) {
            rise[hub] = free[hub] < costs.size[group]
                    ? Double.POSITIVE_INFINITY
                    : forest.subtree[group][hub] - counted + toNeighbours(group, hub);
        }
        steps += rise.length;
    }

    private double toNeighbours(int group, int hub) {
        double cost = 0;
        for (int other : neighbours[group]) {
            cost += hubOf[other] < 0 ? 0 : costs.pair(group, hub, other, hubOf[other]);
        }
        return cost;
    }

    private int cheapest(int group) {
        int cheapest = 0;
        for (int hub = 1; hub < free.length; hub++) {
            cheapest = rises[group][hub] < rises[group][cheapest] ? hub : cheapest;
        }
        return cheapest;
    }

    private void guess() {
        clear();
        for (int group : forest.order) {
            weigh(group);
            int hub = cheapest(group);
            if (!Double.isFinite(rises[group][hub])) {
                return;
            }
            put(group, hub);
        }
        for (boolean improved = true; improved && !isOutOfTime(); ) {
            improved = false;
            for (int group = 0; group < hubOf.length; group++) {
                improved |= move(group) | swap(group);
            }
        }
        keepIfBest();
    }

    private double share(int group, int hub) {
        return costs.alone[group][hub] + toNeighbours(group, hub);
    }

    private boolean move(int group) {
        int start = hubOf[group];
        double least = share(group, start);
        for (int hub = 0; hub < free.length; hub++) {
            if (free[hub] >= costs.size[group] && share(group, hub) < least * (1 - TIE)) {
                least = share(group, hub);
                put(group, hub);
            }
        }
        return hubOf[group] != start;
    }

    private boolean swap(int group) {
        int here = hubOf[group];
        double own = share(group, here);
        for (int other = 0; other < group; other++) {
            int there = hubOf[other];
            int growth = costs.size[other] - costs.size[group];
            if (there == here || free[here] < growth || free[there] < -growth) {
                continue;
            }
            double before = own + share(other, there) - costs.pair(group, here, other, there);
            put(group, -1);
            put(other, here);
            double after = share(other, here) + share(group, there);
            if (after < before * (1 - 1e3 * TIE)) {
                put(group, there);
                return true;
            }
            put(other, there);
            put(group, here);
        }
        return false;
    }

    private void keepIfBest() {
        double cost = costs.total(hubOf);
        if (promises(cost)) {
            bestCost = cost;
            best = hubOf.clone();
        }
    }

    private void branch(int depth, double least) {
        if (depth == hubOf.length) {
            steps += (long) depth * depth / 2;
            keepIfBest();
            return;
        }
        cutShort |= isOutOfTime() || !timed && steps > (best == null ? STEPS_WITHOUT_ANSWER : STEPS);
        int group = forest.order[depth];
        weigh(group);
        double[] rise = rises[group];
        for (int hub = cheapest(group); !cutShort && promises(least + rise[hub]); hub = cheapest(group)) {
            put(group, hub);
            branch(depth + 1, least + rise[hub]);
            put(group, -1);
            rise[hub] = Double.POSITIVE_INFINITY;
        }
    }
}
