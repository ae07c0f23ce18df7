package org.snr.placement.search;

/** The best sites that one search for a least sum has found, and what it could not rule out. */
final class Best {
    /** Sums this close count as equal, which is far above their rounding and far below any link's precision. */
    static final double TOLERANCE = 1e-9;

    /** Null until something below the first cutoff is found. */
    int[] sites;
    /** The sum of {@link #sites}, or the first cutoff. */
    double sum;

    private final boolean anyWillDo;
    private double unexplored = Double.POSITIVE_INFINITY;

    Best(double cutoff, boolean anyWillDo) {
        sum = cutoff;
        this.anyWillDo = anyWillDo;
    }

    /** Only a sum below this is of interest. */
    double cutoff() {
        return anyWillDo && sites != null ? 0 : sum * (1 - TOLERANCE);
    }

    void offer(int[] found, double foundSum) {
        if (foundSum < cutoff()) {
            sites = found;
            sum = foundSum;
        }
    }

    /** Records that part of the search was left out, and that nothing in it has a sum below the bound. */
    void skip(double bound) {
        unexplored = Math.min(unexplored, Math.max(0, bound));
    }

    boolean isProven() {
        return unexplored >= cutoff();
    }

    /** No sum is lower. */
    double bound() {
        return Math.min(unexplored, sum);
    }
}
