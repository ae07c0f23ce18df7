package org.snr.spanedge;

import java.util.Arrays;

/**
 * The choice of hubs as numbers: what each global group costs at each hub, and what the streams between groups cost
 * between hubs. What is forbidden or unreachable costs infinity.
 */
final class HubCosts {
    /** By group and hub: the group's traffic with fixed sites. */
    final double[][] alone;
    /** By sending and receiving group. */
    final double[][] rate;
    /** By sending and receiving hub, for one unit of rate. */
    final double[][] between;

    final int[] size;
    final int[] capacity;

    HubCosts(double[][] alone, double[][] rate, double[][] between, int[] size, int[] capacity) {
        this.alone = alone;
        this.rate = rate;
        this.between = between;
        this.size = size;
        this.capacity = capacity;
    }

    int groups() {
        return size.length;
    }

    int hubs() {
        return capacity.length;
    }

    boolean areJoined(int group, int other) {
        return group != other && rate[group][other] + rate[other][group] > 0;
    }

    /** The streams both ways between two groups. */
    double pair(int group, int hub, int other, int otherHub) {
        double there = rate[group][other];
        double back = rate[other][group];
        return (there > 0 ? there * between[hub][otherHub] : 0) + (back > 0 ? back * between[otherHub][hub] : 0);
    }

    double total(int[] hubOf) {
        double total = 0;
        for (int group = 0; group < groups(); group++) {
            total += alone[group][hubOf[group]];
            for (int other = 0; other < group; other++) {
                total += pair(group, hubOf[group], other, hubOf[other]);
            }
        }
        return total;
    }

    /** The same, with a charge on each group that leaves its current hub; -1 stands for none. */
    HubCosts withMoveCharge(int[] current, double charge) {
        double[][] charged = new double[groups()][];
        for (int group = 0; group < groups(); group++) {
            double[] own = alone[group];
            int home = current[group];
            charged[group] = new double[hubs()];
            Arrays.setAll(charged[group], hub -> own[hub] + (home < 0 || hub == home ? 0 : charge));
        }
        return new HubCosts(charged, rate, between, size, capacity);
    }

    /** More than any finite total. */
    double ceiling() {
        double ceiling = 1;
        double longest = Arrays.stream(between)
                .mapToDouble(HubCosts::largestFinite)
                .max()
                .orElse(0);
        for (int group = 0; group < groups(); group++) {
            ceiling += largestFinite(alone[group])
                    + longest * Arrays.stream(rate[group]).sum();
        }
        return ceiling;
    }

    private static double largestFinite(double[] costs) {
        return Arrays.stream(costs).filter(Double::isFinite).max().orElse(0);
    }
}
