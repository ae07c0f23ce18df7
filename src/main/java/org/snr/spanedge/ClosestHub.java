package org.snr.spanedge;

import java.util.Arrays;
import java.util.Map;
import org.snr.placement.NoPlacementException;

/**
 * The paper's second step. Each global group in turn, upstream first, takes the hub with room whose longest delay from
 * the group's upstream sites is least.
 */
final class ClosestHub {
    private ClosestHub() {}

    /** @param current each group's hub, which it keeps while it can; -1 for none */
    static int[] choose(Workload workload, RoutePrices delays, int[] current) {
        HubCosts costs = workload.costs(delays);
        int[] hubOf = new int[costs.groups()];
        Arrays.fill(hubOf, -1);
        int[] free = costs.capacity.clone();
        for (int group = 0; group < hubOf.length; group++) {
            if (current[group] >= 0 && fits(costs, group, current[group], hubOf, free)) {
                hubOf[group] = current[group];
                free[current[group]] -= costs.size[group];
            }
        }
        for (int group = 0; group < hubOf.length; group++) {
            if (hubOf[group] >= 0) {
                continue;
            }
            double[] longestMs = longestDelaysMs(workload, delays, costs, group, hubOf);
            int closest = -1;
            for (int hub = 0; hub < free.length; hub++) {
                if (fits(costs, group, hub, hubOf, free) && (closest < 0 || longestMs[hub] < longestMs[closest])) {
                    closest = hub;
                }
            }
            if (closest < 0) {
                throw new NoPlacementException("the groups before it leave global group " + workload.groups.get(group)
                        + " no hub; --strategy optimal fits them all");
            }
            hubOf[group] = closest;
            free[closest] -= costs.size[group];
        }
        return hubOf;
    }

    private static boolean fits(HubCosts costs, int group, int hub, int[] hubOf, int[] free) {
        double cost = costs.alone[group][hub];
        for (int other = 0; other < hubOf.length; other++) {
            cost += hubOf[other] < 0 ? 0 : costs.pair(group, hub, other, hubOf[other]);
        }
        return free[hub] >= costs.size[group] && Double.isFinite(cost);
    }

    private static double[] longestDelaysMs(
            Workload workload, RoutePrices delays, HubCosts costs, int group, int[] hubOf) {
        double[] longestMs = new double[costs.hubs()];
        for (Map.Entry<String, double[]> site : workload.inbound.entrySet()) {
            if (site.getValue()[group] > 0) {
                raise(longestMs, delays.prices(site.getKey(), true));
            }
        }
        for (int other = 0; other < hubOf.length; other++) {
            if (hubOf[other] >= 0 && costs.rate[other][group] > 0) {
                raise(longestMs, costs.between[hubOf[other]]);
            }
        }
        return longestMs;
    }

    private static void raise(double[] longestMs, double[] delaysMs) {
        Arrays.setAll(longestMs, hub -> Math.max(longestMs[hub], delaysMs[hub]));
    }
}
