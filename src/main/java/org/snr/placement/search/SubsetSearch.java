package org.snr.placement.search;

/**
 * The best sites of a {@link Pool}, by depth-first branch and bound: take the most promising open site, search with
 * it, then go on without it.
 *
 * <p>Depth first proves nothing until it ends. So a search that does not end soon starts again with a cutoff just
 * above its bound, and raises that in steps. Each finished pass is a true lower bound to report at the time limit.
 */
final class SubsetSearch {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    /** Work, not time, ends the first pass, so that the same input gives the same placement on any machine. */
    private static final long FIRST_PASS_WORK = 20_000_000;

    /** Sweeps stop when one closes less of the gap than this. */
    private static final double STALL = 0.3;

    private static final int FIRST_STARTS = 2;

    private final Pool pool;
    private final Best best;
    private final Budget budget;
    private final int[] picked;
    private final Branch[] branches;
    private DualBound dual;
    private Clashes clashes;

    /** This pass looks only for sums below this. */
    private double passCutoff = INFINITE;

    private long workLimit = Long.MAX_VALUE;
    private long nextCheck;
    private boolean halted;

    SubsetSearch(Pool pool, Best best, Budget budget) {
        this.pool = pool;
        this.best = best;
        this.budget = budget;
        picked = new int[pool.picks];
        branches = new Branch[pool.picks];
    }

    /** Improves the best, given that no sum here is below {@code known}. */
    void run(double known) {
        if (pool.picks == 0) {
            best.offer(pool.nodesOf(picked), pool.tally.isMet() ? pool.base : INFINITE);
            return;
        }
        if (pool.picks == 1) {
            finish(root(), 0);
            return;
        }
        dual = new DualBound(pool);
        clashes = Clashes.of(pool);
        Branch root = root();
        double bound = Math.max(known, dual.narrow(root, best.cutoff()));
        if (bound >= best.cutoff()) {
            return;
        }
        int[] starts = Ranking.sorted(root.open, root.count, root.level);
        Greedy greedy = new Greedy(pool, best);
        greedy.run(starts, Math.min(FIRST_STARTS, starts.length), budget);
        budget.note(best.sum, bound);
        workLimit = FIRST_PASS_WORK;
        explore(root, 0);
        if (halted) {
            workLimit = Long.MAX_VALUE;
            greedy.run(starts, starts.length, budget.part(0.2));
            best.skip(climb(bound));
        }
    }

    /** Raises the bound in passes that each take a few times the work of the last; infinite once the best is proven. */
    private double climb(double from) {
        double bound = from;
        double step = (best.cutoff() - bound) / 4;
        long lastWork = FIRST_PASS_WORK / 4;
        while (bound < best.cutoff()) {
            budget.note(best.sum, bound);
            passCutoff = bound + step * 1.3 >= best.cutoff() ? INFINITE : bound + step;
            halted = false;
            long before = dual.work();
            explore(root(), 0);
            if (halted) {
                return bound;
            }
            bound = passCutoff;
            long work = dual.work() - before;
            double growth = Math.log(Math.max(1.1, (double) work / lastWork));
            step *= Math.max(0.3, Math.min(1.5, Math.log(3) / growth));
            lastWork = Math.max(work, FIRST_PASS_WORK / 4);
        }
        return INFINITE;
    }

    private Branch root() {
        Branch root = branch(0);
        int[] optional = pool.optional();
        System.arraycopy(optional, 0, root.open, 0, optional.length);
        System.arraycopy(pool.own, 0, root.own, 0, pool.size);
        root.picks = pool.picks;
        root.sum = pool.base;
        root.count = pool.tally.narrow(root.open, optional.length, root.picks);
        if (root.picks > 1 && root.count >= root.picks) {
            dual.split(root);
        }
        return root;
    }

    private Branch branch(int depth) {
        if (branches[depth] == null) {
            branches[depth] = new Branch(pool.size);
        }
        return branches[depth];
    }

    private double cutoff() {
        return Math.min(passCutoff, best.cutoff());
    }

    private boolean isHalted() {
        if (dual.work() >= nextCheck) {
            nextCheck = dual.work() + 20_000;
            halted |= dual.work() > workLimit || budget.isSpent();
        }
        return halted;
    }

    private void explore(Branch branch, int depth) {
        branch.nextSweep = 0;
        while (tighten(branch)) {
            int site = takeNext(branch);
            Branch child = branch(depth + 1);
            dual.pick(branch, site, child, cutoff());
            picked[depth] = site;
            pool.tally.add(site);
            boolean claimsLost = descend(child, depth + 1);
            pool.tally.remove(site);
            closeDominated(branch, site);
            if (claimsLost && branch.count >= branch.picks) {
                dual.split(branch);
            }
        }
    }

    /** Searches the child, and says whether the parent's claims were lost in it. */
    private boolean descend(Branch child, int depth) {
        if (child.picks == 1) {
            finish(child, depth);
            return false;
        }
        Claims claims = dual.claims();
        int mark = claims.enter();
        explore(child, depth);
        return !claims.leave(mark);
    }

    private void finish(Branch last, int depth) {
        for (int i = 0; i < last.count; i++) {
            int site = last.open[i];
            if (last.sum + last.own[site] < best.cutoff() && pool.tally.isMetWith(site)) {
                picked[depth] = site;
                best.offer(pool.nodesOf(picked), last.sum + last.own[site]);
            }
        }
    }

    /** Sweeps while that closes a good part of the gap, and says whether the branch is still to be searched. */
    private boolean tighten(Branch branch) {
        double cutoff = cutoff();
        branch.count = pool.tally.narrow(branch.open, branch.count, branch.picks);
        if (cutoff == INFINITE) {
            // With no sum to beat yet, only the rules and the clashes can cut a branch.
            return branch.count >= branch.picks && !isHalted() && (clashes == null || clashes.narrow(branch));
        }
        double bound = dual.narrow(branch, cutoff);
        // While a rule picks the sites to branch on, most are cut at once, and a sweep after each would be all the
        // work.
        boolean stalled = dual.work() < branch.nextSweep && !pool.tally.isMet();
        long start = dual.work();
        while (bound < cutoff && branch.sum < cutoff && !isHalted() && (clashes == null || clashes.narrow(branch))) {
            if (stalled) {
                return true;
            }
            dual.sweep(branch, cutoff);
            branch.nextSweep = 2 * dual.work() - start;
            double gap = cutoff - bound;
            bound = dual.narrow(branch, cutoff);
            stalled = cutoff - bound > gap * (1 - STALL);
        }
        return false;
    }

    /**
     * Takes out the site to branch on. Rules and clashes go first, because the bound does not see them: one of the
     * sites that the scarcest rule needs, or else the site with the most clashes.
     */
    private int takeNext(Branch branch) {
        Rule rule = pool.tally.scarcest(branch.open, branch.count, branch.picks);
        boolean crowded = rule == null && clashes != null && clashes.worstClashes() > 0;
        int at = crowded ? clashes.worst() : mostPromising(branch, rule);
        int site = branch.open[at];
        branch.open[at] = branch.open[--branch.count];
        return site;
    }

    private int mostPromising(Branch branch, Rule rule) {
        double[] promise = dual.promise(branch);
        int at = 0;
        double lowest = INFINITE;
        for (int i = 0; i < branch.count; i++) {
            int site = branch.open[i];
            if (promise[site] < lowest && Tally.helps(rule, site, branch.picks)) {
                at = i;
                lowest = promise[site];
            }
        }
        return at;
    }

    /**
     * Closes each site that the one just searched could replace at no loss, whatever its partners: a placement with
     * it has then been matched. Without this, equal sites would be tried in every combination.
     */
    private void closeDominated(Branch branch, int searched) {
        double[] row = pool.weight[searched];
        double slack = cutoff() < INFINITE ? cutoff() * 1e-14 : 0;
        for (int i = branch.count - 1; i >= 0; i--) {
            int site = branch.open[i];
            double margin = (branch.own[site] - branch.own[searched] + slack) / (branch.picks - 1);
            double[] own = pool.weight[site];
            int j = 0;
            while (j < branch.count && (row[branch.open[j]] <= own[branch.open[j]] + margin)) {
                j++;
            }
            if (j == branch.count && pool.tally.replaces(searched, site)) {
                branch.open[i] = branch.open[--branch.count];
            }
        }
    }
}
