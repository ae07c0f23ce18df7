package org.snr.placement.search;

import java.util.Arrays;

/**
 * Each site's claims on its pairs, for {@link DualBound}: one cap, less a discount on its cheapest pairs. What a branch
 * changes is logged, and put back when the search leaves it.
 */
final class Claims {
    /** Bounds the log at about 50 MB. Only hundreds of picks fill it, and their branches then start afresh. */
    private static final int LONGEST_LOG = 4_000_000;

    final double[] cap;
    /** {@code discount[j][i]} is how far i's claim on the pair is below its cap: stored where j reads it in order. */
    final double[][] discount;
    /** For each site, the partners in its cheapest pairs. */
    final int[][] partners;

    final int[] partnerCount;

    /** For each site, the depth at which its earlier claims were last logged. */
    private final int[] loggedAt;

    private int[] numbers = new int[256];
    private double[] amounts = new double[256];
    private int size;
    private int depth;
    /** Branches above this depth cannot get their claims back. */
    private int lostAbove;

    Claims(int sites, int picks) {
        cap = new double[sites];
        discount = new double[sites][sites];
        partners = new int[sites][picks + 1];
        partnerCount = new int[sites];
        loggedAt = new int[sites];
    }

    /** Starts a branch, and returns what {@link #leave} needs. */
    int enter() {
        depth++;
        return size;
    }

    /** Puts back the claims from before the branch; false if they were not all logged. */
    boolean leave(int mark) {
        while (size > mark) {
            int site = numbers[--size];
            cap[site] = amounts[size];
            clear(site);
            partnerCount[site] = numbers[--size];
            loggedAt[site] = (int) amounts[size];
            for (int j = partnerCount[site] - 1; j >= 0; j--) {
                partners[site][j] = numbers[--size];
                discount[numbers[size]][site] = amounts[size];
            }
        }
        boolean whole = --depth >= lostAbove;
        lostAbove = Math.min(lostAbove, depth);
        return whole;
    }

    /** Takes away a site's discounts, so that it can be given new claims. */
    void reset(int site) {
        if (loggedAt[site] != depth) {
            log(site);
        }
        clear(site);
    }

    private void log(int site) {
        int count = partnerCount[site];
        if (size + count + 2 > numbers.length) {
            if (size > LONGEST_LOG / 2) {
                lostAbove = depth;
                return;
            }
            numbers = Arrays.copyOf(numbers, 2 * (size + count + 2));
            amounts = Arrays.copyOf(amounts, numbers.length);
        }
        for (int j = 0; j < count; j++) {
            numbers[size] = partners[site][j];
            amounts[size++] = discount[partners[site][j]][site];
        }
        numbers[size] = count;
        amounts[size++] = loggedAt[site];
        numbers[size] = site;
        amounts[size++] = cap[site];
        loggedAt[site] = depth;
    }

    private void clear(int site) {
        int[] own = partners[site];
        for (int j = 0; j < partnerCount[site]; j++) {
            discount[own[j]][site] = 0;
        }
    }
}
