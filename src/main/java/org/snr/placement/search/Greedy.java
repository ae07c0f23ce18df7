package org.snr.placement.search;

import java.util.Arrays;

/**
 * Good placements, quickly and with no proof: from one site, keep adding the site that adds least; then swap a chosen
 * site for another while that helps.
 */
final class Greedy {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    private final Pool pool;
    private final Best best;
    private final int[] picked;
    /** What each site adds to the picked ones, the pairs that cannot be aside. */
    private final double[] adds;
    /** With how many picked sites each site cannot be paired. A picked site clashes with itself. */
    private final int[] clashes;

    Greedy(Pool pool, Best best) {
        this.pool = pool;
        this.best = best;
        picked = new int[pool.picks];
        adds = new double[pool.size];
        clashes = new int[pool.size];
    }

    /** Starts from each of the first {@code count} sites, though from only one if time has run out. */
    void run(int[] starts, int count, Budget budget) {
        for (int i = 0; i < count && best.cutoff() > 0 && (i == 0 || !budget.isSpent()); i++) {
            System.arraycopy(pool.own, 0, adds, 0, pool.size);
            Arrays.fill(clashes, 0);
            int size = grow(starts[i]);
            if (size == pool.picks && pool.tally.isMet()) {
                int swaps = 0;
                while (swaps < pool.picks && !budget.isSpent() && swap()) {
                    swaps++;
                }
                best.offer(pool.nodesOf(picked), sum());
            }
            while (size > 0) {
                pool.tally.remove(picked[--size]);
            }
        }
    }

    private int grow(int start) {
        int[] open = pool.optional();
        int count = open.length;
        int size = 0;
        for (int next = start; next >= 0; ) {
            picked[size++] = next;
            change(next, 1);
            int kept = 0;
            for (int i = 0; i < count; i++) {
                open[kept] = open[i];
                kept += clashes[open[i]] == 0 ? 1 : 0;
            }
            count = size == pool.picks ? 0 : pool.tally.narrow(open, kept, pool.picks - size);
            next = -1;
            double least = INFINITE;
            for (int i = 0; i < count; i++) {
                if (adds[open[i]] < least) {
                    next = open[i];
                    least = adds[next];
                }
            }
        }
        return size;
    }

    private void change(int site, int sign) {
        double[] row = pool.weight[site];
        for (int other = pool.required; other < pool.size; other++) {
            if (row[other] == INFINITE) {
                clashes[other] += sign;
            } else {
                adds[other] += sign * row[other];
            }
        }
        if (sign > 0) {
            pool.tally.add(site);
        } else {
            pool.tally.remove(site);
        }
    }

    /** Makes the best swap, if one gains more than rounding could explain. */
    private boolean swap() {
        int out = -1;
        int in = -1;
        double most = 0;
        for (int site : picked) {
            most += Best.TOLERANCE * Math.abs(adds[site]) + Double.MIN_NORMAL;
        }
        for (int i = 0; i < picked.length; i++) {
            int site = picked[i];
            double[] row = pool.weight[site];
            pool.tally.remove(site);
            for (int other = pool.required; other < pool.size; other++) {
                boolean clash = row[other] == INFINITE;
                double gain = adds[site] - adds[other] + (clash ? 0 : row[other]);
                if (gain > most && clashes[other] == (clash ? 1 : 0) && pool.tally.isMetWith(other)) {
                    most = gain;
                    out = i;
                    in = other;
                }
            }
            pool.tally.add(site);
        }
        if (in < 0) {
            return false;
        }
        change(picked[out], -1);
        picked[out] = in;
        change(in, 1);
        return true;
    }

    private double sum() {
        double sum = pool.base;
        for (int i = 0; i < picked.length; i++) {
            sum += pool.own[picked[i]];
            for (int j = 0; j < i; j++) {
                sum += pool.weight[picked[i]][picked[j]];
            }
        }
        return sum;
    }
}
