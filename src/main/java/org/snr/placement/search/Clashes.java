package org.snr.placement.search;

import java.util.Arrays;

/**
 * The pairs of sites that cannot both be chosen, as bit sets. A placement is a clique of sites that go together, so
 * the tests of maximum-clique searches apply: each site needs enough partners, and where sites that pairwise clash
 * share a colour, a placement takes at most one of each colour.
 */
final class Clashes {
    /** Each site's bit. Those with the fewest clashes come first, which gives colourings with fewer colours. */
    private final int[] bit;
    /** By bit. */
    private final long[][] clashes;

    private final long[] open;
    private final long[] eligible;
    private int worst;
    private int worstClashes;

    private Clashes(Pool pool, double[] counts) {
        int words = (pool.size + 63) / 64;
        int[] order = Ranking.sorted(pool.optional(), pool.size - pool.required, counts);
        bit = new int[pool.size];
        clashes = new long[order.length][words];
        for (int i = 0; i < order.length; i++) {
            bit[order[i]] = i;
            double[] row = pool.weight[order[i]];
            for (int j = 0; j < order.length; j++) {
                clashes[i][j >> 6] |= (long) Ranking.isBelow(Double.MAX_VALUE, row[order[j]]) << j;
            }
            clashes[i][i >> 6] &= ~(1L << i);
        }
        open = new long[words];
        eligible = new long[words];
    }

    /** Null if any two sites go together. */
    static Clashes of(Pool pool) {
        double[] counts = new double[pool.size];
        boolean any = false;
        for (int site = pool.required; site < pool.size; site++) {
            int count = 0;
            for (int other = pool.required; other < pool.size; other++) {
                count += Ranking.isBelow(Double.MAX_VALUE, pool.weight[site][other]);
            }
            counts[site] = count;
            // A site always clashes with itself.
            any |= count > 1;
        }
        return any ? new Clashes(pool, counts) : null;
    }

    /** Closes the sites with too few partners, and says whether enough sites may still go together. */
    boolean narrow(Branch branch) {
        Arrays.fill(open, 0);
        for (int i = 0; i < branch.count; i++) {
            open[bit[branch.open[i]] >> 6] |= 1L << bit[branch.open[i]];
        }
        for (int before = -1; before != branch.count && branch.count >= branch.picks; ) {
            before = branch.count;
            worstClashes = -1;
            for (int i = branch.count - 1; i >= 0; i--) {
                int own = bit[branch.open[i]];
                int count = 0;
                for (int word = 0; word < open.length; word++) {
                    count += Long.bitCount(open[word] & clashes[own][word]);
                }
                if (branch.count - count < branch.picks) {
                    open[own >> 6] &= ~(1L << own);
                    branch.open[i] = branch.open[--branch.count];
                } else if (count > worstClashes) {
                    worstClashes = count;
                    worst = i;
                }
            }
        }
        return branch.count >= branch.picks && hasEnoughColours(branch);
    }

    private boolean hasEnoughColours(Branch branch) {
        int left = branch.count;
        for (int colours = 1; colours < branch.picks && left > 0; colours++) {
            System.arraycopy(open, 0, eligible, 0, eligible.length);
            for (int word = 0; word < eligible.length; word++) {
                while (eligible[word] != 0) {
                    int own = word * 64 + Long.numberOfTrailingZeros(eligible[word]);
                    open[word] &= ~(1L << own);
                    left--;
                    for (int later = word; later < eligible.length; later++) {
                        eligible[later] &= clashes[own][later];
                    }
                }
            }
        }
        return left > 0;
    }

    /** As of the last {@link #narrow}: the place, among the open sites, of the one with the most clashes. */
    int worst() {
        return worst;
    }

    int worstClashes() {
        return worstClashes;
    }
}
