package org.snr.spanedge;

import java.util.Arrays;

/**
 * A lower bound on {@link HubCosts}, from a problem that dynamic programming solves: only the streams of a heaviest
 * spanning forest count, and a hub charges a price for each slot in place of having a limit.
 *
 * <p>It holds because no stream costs less than nothing, and because a choice that fits pays no more for its slots
 * than the refund for all of the hubs' slots. Without cycles or full hubs it is exact.
 */
final class ForestBound {
    /** The groups, each after its parent. */
    final int[] order;
    /** By group; -1 for a root. */
    final int[] parent;
    /** By group and its hub: the least cost of its subtree. */
    final double[][] subtree;
    /** By group and its parent's hub: the same, with the stream to the parent. */
    final double[][] hanging;

    private final HubCosts costs;
    private final int[][] bestHub;

    ForestBound(HubCosts costs) {
        this.costs = costs;
        int groups = costs.groups();
        order = new int[groups];
        parent = new int[groups];
        subtree = new double[groups][costs.hubs()];
        hanging = new double[groups][costs.hubs()];
        bestHub = new int[groups][costs.hubs()];
        span();
    }

    /** Prim's algorithm. */
    private void span() {
        double[] weight = new double[order.length];
        boolean[] taken = new boolean[order.length];
        Arrays.fill(parent, -1);
        for (int step = 0; step < order.length; step++) {
            int next = -1;
            for (int group = 0; group < order.length; group++) {
                if (!taken[group] && (next < 0 || weight[group] > weight[next])) {
                    next = group;
                }
            }
            order[step] = next;
            taken[next] = true;
            for (int group = 0; group < order.length; group++) {
                double joint = costs.rate[next][group] + costs.rate[group][next];
                if (!taken[group] && joint > weight[group]) {
                    weight[group] = joint;
                    parent[group] = next;
                }
            }
        }
    }

    /** Fills the tables for these prices and returns the bound. */
    double solve(double[] prices) {
        double bound = 0;
        for (int hub = 0; hub < prices.length; hub++) {
            bound -= prices[hub] * costs.capacity[hub];
            for (int group = 0; group < order.length; group++) {
                subtree[group][hub] = costs.size[group] > costs.capacity[hub]
                        ? Double.POSITIVE_INFINITY
                        : costs.alone[group][hub] + prices[hub] * costs.size[group];
            }
        }
        for (int step = order.length - 1; step >= 0; step--) {
            int group = order[step];
            for (int above = 0; above < prices.length; above++) {
                hang(group, above);
                if (parent[group] >= 0) {
                    subtree[parent[group]][above] += hanging[group][above];
                }
            }
            bound += parent[group] < 0 ? hanging[group][0] : 0;
        }
        return bound;
    }

    private void hang(int group, int above) {
        double least = Double.POSITIVE_INFINITY;
        double[] below = subtree[group];
        for (int hub = 0; hub < below.length; hub++) {
            if (below[hub] < least) {
                double cost = below[hub] + (parent[group] < 0 ? 0 : costs.pair(group, hub, parent[group], above));
                if (cost < least) {
                    least = cost;
                    bestHub[group][above] = hub;
                }
            }
        }
        hanging[group][above] = least;
    }

    /** The slots that the relaxed problem's solution takes at each hub. */
    long[] load() {
        int[] hubOf = new int[order.length];
        long[] load = new long[costs.hubs()];
        for (int group : order) {
            hubOf[group] = bestHub[group][parent[group] < 0 ? 0 : hubOf[parent[group]]];
            load[hubOf[group]] += costs.size[group];
        }
        return load;
    }
}
