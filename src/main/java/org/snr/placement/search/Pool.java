package org.snr.placement.search;

import java.util.Arrays;

/**
 * The problem at its barest: pick sites so that their own terms and the weights of their pairs have the least sum.
 * Sites are known by position. The required ones come first, and are already counted in everything here.
 */
final class Pool {
    final int size;
    final int required;
    final int picks;
    /** Symmetric and not negative; infinite on the diagonal and for two sites that cannot both be chosen. */
    final double[][] weight;
    /** What a site adds by itself and with the required sites. */
    final double[] own;
    /** The sum of the required sites. */
    final double base;

    /** Whether the weights obey the triangle inequality. */
    final boolean metric;

    final Tally tally;

    private final int[] nodes;

    Pool(Model model, int[] nodes, double[] ownByNode, double[][] weight, boolean metric) {
        this.metric = metric;
        this.nodes = nodes;
        this.weight = weight;
        size = nodes.length;
        required = model.required.length;
        picks = model.picks();
        tally = new Tally(model.rules, nodes);
        own = new double[size];
        for (int site = 0; site < size; site++) {
            own[site] = ownByNode[nodes[site]];
        }
        double sum = 0;
        for (int fixed = 0; fixed < required; fixed++) {
            sum += own[fixed];
            tally.add(fixed);
            for (int site = fixed + 1; site < size; site++) {
                own[site] += weight[fixed][site];
            }
        }
        base = sum;
    }

    /** The positions of the sites that may be picked. */
    int[] optional() {
        int[] sites = new int[size - required];
        for (int i = 0; i < sites.length; i++) {
            sites[i] = required + i;
        }
        return sites;
    }

    /** The required and the picked sites as nodes, in input order. */
    int[] nodesOf(int[] picked) {
        int[] chosen = Arrays.copyOf(nodes, required + picks);
        for (int i = 0; i < picks; i++) {
            chosen[required + i] = nodes[picked[i]];
        }
        Arrays.sort(chosen);
        return chosen;
    }
}
