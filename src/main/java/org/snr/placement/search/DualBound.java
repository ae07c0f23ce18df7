package org.snr.placement.search;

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
 */
final class DualBound {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    /** How far past its dearest claim a site first looks for offers, as a part of the range of its claims. */
    private static final double REACH = 0.5;
    /** Found by trial: with less, geographic networks branch badly, and with more, random ones do. */
    private static final double LOAD_WEIGHT = 0.4;

    private final double[][] weight;
    private final boolean metric;
    private final Claims claims;
    private final double[] cap;
    private final double[][] discount;

    // The partners that a site could claim from, and what each leaves of the pair's weight.
    private final int[] offered;
    private final double[] offers;
    /** By site: offers beyond this were of no use last time. */
    private final double[] reach;

    private final double[] scratch;
    private final double[] spare;
    private final int[] queue;
    /** By site: 1 while it may still join this sweep's queue. */
    private final int[] waiting;

    /** By site: its place among the open sites. */
    private final int[] place;
    /** The sum of the r - 1 least levels, as of the last {@link #leastLevels}. */
    private double othersAtLeast;

    private long work;

    DualBound(Pool pool) {
        weight = pool.weight;
        metric = pool.metric;
        claims = new Claims(pool.size, pool.picks);
        cap = claims.cap;
        discount = claims.discount;
        offered = new int[pool.size];
        offers = new double[pool.size];
        reach = new double[pool.size];
        scratch = new double[pool.size];
        spare = new double[pool.size];
        queue = new int[pool.size];
        waiting = new int[pool.size];
        place = new int[pool.size];
    }

    Claims claims() {
        return claims;
    }

    /** The pairs looked at so far: a clock that is the same on every machine. */
    long work() {
        return work;
    }

    /** Starts afresh, with half of each weight to each side. */
    void split(Branch branch) {
        int[] open = branch.open;
        for (int i = 0; i < branch.count; i++) {
            int site = open[i];
            double[] row = weight[site];
            int count = 0;
            for (int j = 0; j < branch.count; j++) {
                offered[count] = open[j];
                offers[count] = row[open[j]] / 2;
                count += Ranking.isBelow(offers[count], Double.MAX_VALUE);
            }
            branch.level[site] = claim(site, branch.own[site], count, branch.picks - 1, INFINITE);
        }
        work += (long) branch.count * branch.count;
        keepBelow(branch, Double.MAX_VALUE);
    }

    private static void keepBelow(Branch branch, double level) {
        int kept = 0;
        for (int i = 0; i < branch.count; i++) {
            branch.open[kept] = branch.open[i];
            kept += Ranking.isBelow(branch.level[branch.open[i]], level);
        }
        branch.count = kept;
    }

    /** Closes the sites whose level leaves no room below the cutoff, and returns the bound. */
    double narrow(Branch branch, double cutoff) {
        if (branch.count < branch.picks) {
            return INFINITE;
        }
        double bound = leastLevels(branch, INFINITE);
        keepBelow(branch, cutoff - branch.sum - othersAtLeast);
        return branch.count < branch.picks ? INFINITE : branch.sum + bound;
    }

    /** The sum of the r least levels, where none counts as more than {@code most}. */
    private double leastLevels(Branch branch, double most) {
        for (int i = 0; i < branch.count; i++) {
            double level = branch.level[branch.open[i]];
            offers[i] = level < most ? level : most;
        }
        System.arraycopy(offers, 0, scratch, 0, branch.count);
        double last = Ranking.select(scratch, spare, branch.count, branch.picks - 1);
        double below = 0;
        for (int i = 0; i < branch.count; i++) {
            below += (last - offers[i]) * Ranking.isBelow(offers[i], last);
        }
        othersAtLeast = (branch.picks - 1) * last - below;
        return othersAtLeast + last;
    }

    /**
     * Raises the levels that are below the target, and closes each site that proves too dear when it has taken all it
     * can. Only the partners of those sites have anything to give them, so no others are visited.
     */
    void sweep(Branch branch, double cutoff) {
        int wanted = branch.picks - 1;
        // A little above the cutoff, so that rounding cannot leave the branch just short of it.
        double target = (cutoff * (1 + Best.TOLERANCE / 4) - branch.sum) / branch.picks;
        leastLevels(branch, target);
        double tooDear = cutoff - branch.sum - othersAtLeast;
        int[] open = branch.open;
        for (int i = enqueue(branch, target) - 1; i >= 0 && branch.count > wanted; i--) {
            int site = queue[i];
            int count = gather(site, open, branch.count, reach[site]);
            if (count < wanted) {
                count = gather(site, open, branch.count, Double.MAX_VALUE);
            }
            double level = claim(site, branch.own[site], count, wanted, target);
            if (level >= tooDear) {
                int moved = open[--branch.count];
                open[place[site]] = moved;
                place[moved] = place[site];
            } else {
                branch.level[site] = level < target ? level : target;
            }
        }
    }

    /** Queues the sites below the target and then their partners, and counts them. */
    private int enqueue(Branch branch, double target) {
        int queued = 0;
        for (int i = 0; i < branch.count; i++) {
            int site = branch.open[i];
            int needy = Ranking.isBelow(branch.level[site], target);
            place[site] = i;
            waiting[site] = 1 - needy;
            queue[queued] = site;
            queued += needy;
        }
        for (int i = 0, needy = queued; i < needy; i++) {
            int[] partners = claims.partners[queue[i]];
            for (int j = claims.partnerCount[queue[i]] - 1; j >= 0; j--) {
                if (waiting[partners[j]] > 0) {
                    waiting[partners[j]] = 0;
                    queue[queued++] = partners[j];
                }
            }
        }
        for (int i = 0; i < branch.count; i++) {
            waiting[branch.open[i]] = 0;
        }
        return queued;
    }

    /** Lists what the site's partners leave of each pair, as far as that is below {@code limit}. */
    private int gather(int site, int[] open, int size, double limit) {
        double[] row = weight[site];
        double[] off = discount[site];
        int count = 0;
        for (int j = 0; j < size; j++) {
            int other = open[j];
            double offer = row[other] - cap[other] + off[other];
            offers[count] = offer;
            offered[count] = other;
            count += Ranking.isBelow(offer, limit);
        }
        work += size + 2L * count;
        return count;
    }

    /** Claims the listed offers, less any surplus over the target. Returns the level before that is given up. */
    private double claim(int site, double own, int count, int wanted, double target) {
        if (count < wanted || own == INFINITE) {
            return INFINITE;
        }
        System.arraycopy(offers, 0, scratch, 0, count);
        double dearest = Ranking.select(scratch, spare, count, wanted - 1);
        claims.reset(site);
        int[] partners = claims.partners[site];
        int found = 0;
        int last = 0;
        for (int j = 0; j < count; j++) {
            partners[found] = j;
            found += Ranking.isBelow(offers[j], dearest);
            if (offers[j] == dearest) {
                last = j;
            }
        }
        partners[found++] = last;
        double level = own + wanted * dearest;
        for (int j = 0; j < found; j++) {
            double off = dearest - offers[partners[j]];
            partners[j] = offered[partners[j]];
            discount[partners[j]][site] = off;
            level -= off;
        }
        claims.partnerCount[site] = found;
        cap[site] = level > target ? dearest - (level - target) / wanted : dearest;
        reach[site] = Math.nextUp(dearest + REACH * (dearest - (level - own) / wanted));
        return level;
    }

    /**
     * By site, its level less a part of the discounts that others have on it. The lower that is, the more the bound rises when
     * the site is closed. The array is good until the next call of any method.
     */
    double[] promise(Branch branch) {
        for (int i = 0; i < branch.count; i++) {
            scratch[branch.open[i]] = branch.level[branch.open[i]];
        }
        for (int i = 0; i < branch.count; i++) {
            int site = branch.open[i];
            int[] partners = claims.partners[site];
            for (int j = 0; j < claims.partnerCount[site]; j++) {
                scratch[partners[j]] -= LOAD_WEIGHT * discount[partners[j]][site];
            }
        }
        return scratch;
    }

    /**
     * Fills the child in which the site is picked, from a parent that no longer lists it. The claims stay valid, and
     * each level gains the part of its pair with that site which it had not claimed.
     */
    void pick(Branch parent, int site, Branch child, double cutoff) {
        child.picks = parent.picks - 1;
        child.sum = parent.sum + parent.own[site];
        // In a metric, each later pick is as far from this site and another together as those are from each other.
        int times = metric ? child.picks : 1;
        double room = Math.min(cutoff - child.sum, Double.MAX_VALUE);
        double[] row = weight[site];
        double[] off = discount[site];
        int count = 0;
        for (int i = 0; i < parent.count; i++) {
            int other = parent.open[i];
            child.own[other] = parent.own[other] + row[other];
            child.level[other] = parent.level[other] + row[other] - cap[other] + off[other];
            child.open[count] = other;
            count += Ranking.isBelow(parent.own[other] + times * row[other], room);
        }
        child.count = count;
        work += parent.count;
    }
}
