package org.snr.placement.search;

import java.util.Arrays;

/**
 * Cuts branches in which too few sites go together. Sites that pairwise cannot both be chosen share a colour, and a
 * placement takes at most one of each colour: the bound of maximum-clique searches, here on bit sets.
 */
final class Colouring {
    /** For each site, the sites that it cannot be chosen with. */
    private final long[][] clashes;

    private final long[] uncoloured;
    private final long[] eligible;

    private Colouring(long[][] clashes) {
        this.clashes = clashes;
        uncoloured = new long[clashes[0].length];
        eligible = new long[clashes[0].length];
    }

    /** Null if any two sites go together. */
    static Colouring ifUseful(Pool pool) {
        long[][] clashes = new long[pool.size][(pool.size + 63) / 64];
        boolean any = false;
        for (int site = pool.required; site < pool.size; site++) {
            for (int other = pool.required; other < pool.size; other++) {
                if (pool.weight[site][other] == Double.POSITIVE_INFINITY && other != site) {
                    clashes[site][other >> 6] |= 1L << other;
                    any = true;
                }
            }
        }
        return any ? new Colouring(clashes) : null;
    }

    /** Whether a greedy colouring of the open sites has a colour for each pick. */
    boolean admits(Branch branch) {
        Arrays.fill(uncoloured, 0);
        for (int i = 0; i < branch.count; i++) {
            uncoloured[branch.open[i] >> 6] |= 1L << branch.open[i];
        }
        int left = branch.count;
        for (int colours = 1; colours < branch.picks && left > 0; colours++) {
            System.arraycopy(uncoloured, 0, eligible, 0, eligible.length);
            for (int word = 0; word < eligible.length; word++) {
                while (eligible[word] != 0) {
                    int site = word * 64 + Long.numberOfTrailingZeros(eligible[word]);
                    uncoloured[word] &= ~(1L << site);
                    left--;
                    for (int later = word; later < eligible.length; later++) {
                        eligible[later] &= clashes[site][later];
                    }
                }
            }
        }
        return left > 0;
    }
}
