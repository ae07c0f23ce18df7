package org.snr.placement.search;

/** One node of the branch and bound: some sites are picked, and the rest are to come from the open ones. */
final class Branch {
    /** The open sites are the first {@link #count}. */
    final int[] open;
    /** By site: what it adds by itself and with the picked sites. */
    final double[] own;
    /** By site: at least its share of the sum, were it picked. See {@link DualBound}. */
    final double[] level;

    int count;
    int picks;
    /** The sum of the picked sites. */
    double sum;

    /** The work count at which the children have taken as much as the last sweeps did. */
    long nextSweep;

    Branch(int size) {
        open = new int[size];
        own = new double[size];
        level = new double[size];
    }
}
