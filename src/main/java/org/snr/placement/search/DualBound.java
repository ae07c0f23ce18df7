package org.snr.placement.search;

import java.util.Arrays;

/**
 * Lower bounds for a {@link Branch}, by ascent on the dual of the level-1 RLT relaxation (Adams and Sherali, 1986).
 *
 * <p>Let each site make a claim on each of its pairs, so that a pair's two claims add up to at most its weight. With r
 * picks to go, a site's <em>level</em> is its own term plus its r - 1 least claims. Any r sites then add at least
 * their levels, so the r least levels are a bound. Claims of half the weight give the classical bound; any other
 * split is as valid.
 *
 * <p>A sweep improves the split one site at a time. The site takes all that its partners leave unclaimed. If that
 * lifts it above the target, the level at which r sites reach the cutoff, it lowers all its claims evenly and so
 * leaves the surplus to the others. Surplus thus flows from poor sites to good ones, until all reach the target and
 * the branch is cut, or the flow stops.
 *
 * <p>A site's claims are one cap, less a discount on its r - 1 cheapest pairs, so the state is small to save.
 */
final class DualBound {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    /** How far past its dearest claim a site first looks for offers, as a part of the range of its claims. */
    private static final double REACH = 0.3;

    private final double[][] weight;
    private final double[] cap;
    /** {@code discount[j][i]} is how far i's claim on the pair is below its cap: stored where j reads it in order. */
    private final double[][] discount;
    /** For each site, the partners on which it has a discount. */
    private final int[][] partners;

    private final int[] partnerCount;
    private final double[] offers;
    private final double[] scratch;
    private final int[] offered;
    private final double[] reach;
    private long work;

    DualBound(Pool pool) {
        weight = pool.weight;
        cap = new double[pool.size];
        discount = new double[pool.size][pool.size];
        partners = new int[pool.size][pool.picks];
        partnerCount = new int[pool.size];
        offers = new double[pool.size];
        scratch = new double[pool.size];
        offered = new int[pool.size];
        reach = new double[pool.size];
    }

    /** The pairs looked at so far: a clock that is the same on every machine. */
    long work() {
        return work;
    }

    /** Starts afresh, with half of each weight to each side. */
    void split(Branch branch) {
        int kept = 0;
        for (int i = 0; i < branch.count; i++) {
            int site = branch.open[i];
            double[] row = weight[site];
            for (int j = 0; j < branch.count; j++) {
                offered[j] = branch.open[j];
                offers[j] = row[offered[j]] / 2;
            }
            branch.level[site] = claim(site, branch.own[site], branch.count, branch.picks - 1, INFINITE);
        }
        work += (long) branch.count * branch.count;
        for (int i = 0; i < branch.count; i++) {
            branch.open[kept] = branch.open[i];
            kept += branch.level[branch.open[i]] < INFINITE ? 1 : 0;
        }
        branch.count = kept;
    }

    /**
     * Closes the sites whose level leaves no room below the cutoff, and returns the bound. The levels need not be of
     * the last sweep.
     */
    double narrow(Branch branch, double cutoff) {
        if (branch.count < branch.picks) {
            return INFINITE;
        }
        double last = leastLevels(branch, INFINITE);
        double others = branch.sum + front(branch.picks - 1);
        int kept = 0;
        for (int i = 0; i < branch.count; i++) {
            branch.open[kept] = branch.open[i];
            kept += others + branch.level[branch.open[i]] < cutoff ? 1 : 0;
        }
        branch.count = kept;
        return kept < branch.picks ? Math.max(cutoff, others + last) : others + last;
    }

    private double leastLevels(Branch branch, double most) {
        for (int i = 0; i < branch.count; i++) {
            double level = branch.level[branch.open[i]];
            scratch[i] = level < most ? level : most;
        }
        return Ranking.select(scratch, branch.count, branch.picks - 1);
    }

    private double front(int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += scratch[i];
        }
        return sum;
    }

    /** Raises the levels once, and closes each site that proves too dear when it has taken all it can. */
    void sweep(Branch branch, double cutoff) {
        int wanted = branch.picks - 1;
        // A little above the cutoff, so that rounding cannot leave the branch just short of it.
        double target = (cutoff * (1 + Best.TOLERANCE / 4) - branch.sum) / branch.picks;
        leastLevels(branch, target);
        double tooDear = cutoff - branch.sum - front(wanted);
        int[] open = branch.open;
        for (int i = branch.count - 1; i >= 0 && branch.count > wanted; i--) {
            int site = open[i];
            int count = gather(site, open, branch.count, reach[site]);
            if (count < wanted) {
                count = gather(site, open, branch.count, Double.MAX_VALUE);
            }
            double level = count < wanted ? INFINITE : claim(site, branch.own[site], count, wanted, target);
            if (level >= tooDear) {
                open[i] = open[--branch.count];
            } else {
                branch.level[site] = level < target ? level : target;
            }
        }
    }

    /** Lists what the site's partners leave of each pair, as far as that is at most {@code most}. */
    private int gather(int site, int[] open, int size, double most) {
        double[] row = weight[site];
        double[] off = discount[site];
        int count = 0;
        for (int j = 0; j < size; j++) {
            int other = open[j];
            double offer = row[other] - cap[other] + off[other];
            offers[count] = offer;
            offered[count] = other;
            count += offer <= most ? 1 : 0;
        }
        work += size;
        return count;
    }

    /** Claims the listed offers, less any surplus over the target. Returns the level before that is given up. */
    private double claim(int site, double own, int count, int wanted, double target) {
        System.arraycopy(offers, 0, scratch, 0, count);
        double dearest = Ranking.select(scratch, count, wanted - 1);
        double level = own + front(wanted);
        if (level == INFINITE) {
            return level;
        }
        clear(site);
        int[] cheap = partners[site];
        int found = 0;
        double least = dearest;
        for (int j = 0; j < count; j++) {
            if (offers[j] < dearest) {
                cheap[found++] = offered[j];
                discount[offered[j]][site] = dearest - offers[j];
                least = offers[j] < least ? offers[j] : least;
            }
        }
        partnerCount[site] = found;
        cap[site] = level > target ? dearest - (level - target) / wanted : dearest;
        reach[site] = dearest + REACH * (dearest - least);
        return level;
    }

    private void clear(int site) {
        for (int j = 0; j < partnerCount[site]; j++) {
            discount[partners[site][j]][site] = 0;
        }
    }

    /**
     * Fills the child in which the site is picked, from a parent that no longer lists it. The claims stay valid, and
     * each level gains the part of its pair with that site which it had not claimed.
     */
    void pick(Branch parent, int site, Branch child) {
        double[] row = weight[site];
        double[] off = discount[site];
        int count = 0;
        for (int i = 0; i < parent.count; i++) {
            int other = parent.open[i];
            child.own[other] = parent.own[other] + row[other];
            child.level[other] = parent.level[other] + row[other] - cap[other] + off[other];
            child.open[count] = other;
            count += row[other] < INFINITE ? 1 : 0;
        }
        child.count = count;
        child.picks = parent.picks - 1;
        child.sum = parent.sum + parent.own[site];
        work += parent.count;
    }

    /** The claims of a branch's open sites, to be put back when it has changed them. */
    final class Saved {
        private int[] numbers = new int[0];
        private double[] amounts = new double[0];
        private int size;

        void save(Branch branch, int widest) {
            int most = branch.count * (widest + 2);
            if (numbers.length < most) {
                numbers = Arrays.copyOf(numbers, most);
                amounts = Arrays.copyOf(amounts, most);
            }
            size = 0;
            for (int i = 0; i < branch.count; i++) {
                int site = branch.open[i];
                numbers[size] = site;
                amounts[size++] = cap[site];
                numbers[size] = partnerCount[site];
                amounts[size++] = reach[site];
                for (int j = 0; j < partnerCount[site]; j++) {
                    numbers[size] = partners[site][j];
                    amounts[size++] = discount[partners[site][j]][site];
                }
            }
        }

        void restore() {
            for (int at = 0; at < size; ) {
                int site = numbers[at];
                clear(site);
                cap[site] = amounts[at++];
                partnerCount[site] = numbers[at];
                reach[site] = amounts[at++];
                for (int j = 0; j < partnerCount[site]; j++) {
                    partners[site][j] = numbers[at];
                    discount[numbers[at]][site] = amounts[at++];
                }
            }
        }
    }
}
