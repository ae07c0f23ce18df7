package org.snr.placement.search;

import java.util.Arrays;

/**
 * The sites with the least sum under one set of limits, without a matrix of all distances.
 *
 * <p>A placement's sum is the sum of its rows, where a site's row is its own term and its routes to the others. So one
 * site, its centre, has a row of at most the mean. A site whose nearest neighbours already exceed that is no centre,
 * and a centre's partners lie within a radius of it. Only the sites in those balls go to {@link SubsetSearch}. None of
 * this needs symmetry or the triangle inequality.
 */
final class SiteSearch {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    /** Bounds the memory: a pool this large takes two matrices of 32 MB. */
    private static final int LARGEST_POOL = 2000;

    private final Model model;
    private final RouteLimits limits;
    private final Distances distances;
    private final Budget budget;
    private final Best best;
    private final int picks;
    private final double perPair;

    // By node.
    private boolean[] candidate;
    /** The least row that the site could have. */
    private double[] row;
    /** The last and largest route in that row. */
    private double[] farthest;

    /** What the required sites add among themselves. */
    private double base;
    /** The base and the least rows of all picks but one. */
    private double othersAtLeast;

    private SiteSearch(Model model, RouteLimits limits, Distances distances, Best best, Budget budget) {
        this.model = model;
        this.limits = limits;
        this.distances = distances;
        this.best = best;
        this.budget = budget;
        picks = model.picks();
        perPair = model.traffic.perPair;
    }

    /** Improves {@code best} as far as it can be, or as the budget allows. */
    static void run(Model model, RouteLimits limits, Distances distances, Best best, Budget budget) {
        new SiteSearch(model, limits, distances, best, budget).run();
    }

    private void run() {
        int[] sites = picks == 0 ? new int[0] : model.optional;
        if (sites.length < picks) {
            return;
        }
        if (sites.length <= (model.graph.direct ? LARGEST_POOL : 16 + 4 * picks)) {
            solve(sites, sites.length, 0, true, budget);
            return;
        }
        int[] centres = rankCentres(sites);
        if (centres.length < picks) {
            return;
        }
        double bound = base;
        for (int i = 0; i < picks; i++) {
            othersAtLeast = bound;
            bound += row[centres[i]];
        }
        if (bound < best.cutoff()) {
            sample(centres[0], 2 * picks);
            budget.note(best.sum, bound);
            searchBalls(centres, bound);
        }
    }

    /** The sites that can reach enough others, by their least row; none if time ran out. */
    private int[] rankCentres(int[] sites) {
        row = distances.withRequired();
        for (int site : model.required) {
            // Each route between two required sites is in the term of both.
            base += row[site] == INFINITE ? INFINITE : (row[site] + distances.own()[site]) / 2;
        }
        candidate = new boolean[row.length];
        farthest = new double[row.length];
        for (int site : sites) {
            candidate[site] = base + row[site] < best.cutoff();
        }
        int[] centres = new int[sites.length];
        int count = 0;
        for (int i = 0; i < sites.length; i++) {
            if (i % 256 == 255 && budget.isSpent()) {
                best.skip(base);
                return new int[0];
            }
            if (candidate[sites[i]] && addNearest(sites[i])) {
                centres[count++] = sites[i];
            }
        }
        return Ranking.sorted(centres, count, row);
    }

    private boolean addNearest(int site) {
        Paths paths = distances.forward;
        paths.start(site, limits.ceiling);
        for (int found = 1; found < picks; ) {
            int node = paths.next();
            if (node < 0) {
                candidate[site] = false;
                return false;
            }
            if (node != site && candidate[node]) {
                farthest[site] = perPair * paths.length(node);
                row[site] += farthest[site];
                found++;
            }
        }
        return true;
    }

    /** Pools the balls of all possible centres, and solves the pool whenever it is full. */
    private void searchBalls(int[] centres, double bound) {
        boolean[] pooled = new boolean[row.length];
        int[] pool = new int[LARGEST_POOL];
        int size = 0;
        double poolBound = bound;
        int usable = 0;
        for (int site : centres) {
            usable += canImprove(site) ? 1 : 0;
        }
        boolean whole = true;
        for (int centre : centres) {
            double centreBound = Math.max(bound, base + picks * row[centre]);
            if (centreBound >= best.cutoff() || size == usable) {
                break;
            }
            if (budget.isSpent()) {
                best.skip(size > 0 ? poolBound : centreBound);
                return;
            }
            int[] ball = ball(centre);
            if (ball.length > LARGEST_POOL) {
                whole = false;
                best.skip(centreBound);
                sample(centre, 6 * picks);
                budget.note(best.sum, bound);
                continue;
            }
            int added = 0;
            for (int site : ball) {
                added += pooled[site] ? 0 : 1;
            }
            if (size + added > LARGEST_POOL) {
                whole = false;
                solve(pool, size, poolBound, true, budget.quiet());
                Arrays.fill(pooled, false);
                size = 0;
            }
            poolBound = size == 0 ? centreBound : poolBound;
            for (int site : ball) {
                if (!pooled[site]) {
                    pooled[site] = true;
                    pool[size++] = site;
                }
            }
        }
        solve(pool, size, poolBound, true, whole ? budget : budget.quiet());
    }

    private boolean canImprove(int site) {
        return candidate[site] && othersAtLeast + row[site] < best.cutoff();
    }

    /** The sites that could be in a better placement around this centre, nearest first. */
    private int[] ball(int centre) {
        double radius = (best.cutoff() - base) / picks - (row[centre] - farthest[centre]);
        return nearest(centre, picks == 1 ? 0 : radius, picks == 1 ? 1 : row.length);
    }

    private int[] nearest(int centre, double radius, int most) {
        Paths paths = distances.forward;
        paths.start(centre, limits.ceiling);
        int[] near = new int[Math.min(most, 64)];
        int count = 0;
        while (count < most) {
            int node = paths.next();
            if (node < 0 || perPair * paths.length(node) > radius) {
                break;
            }
            if (canImprove(node)) {
                near = count < near.length ? near : Arrays.copyOf(near, 2 * count);
                near[count++] = node;
            }
        }
        return Arrays.copyOf(near, count);
    }

    /** Looks for a good placement among a centre's nearest sites, with no proof. */
    private void sample(int centre, int size) {
        int[] near = nearest(centre, INFINITE, model.rules.isEmpty() ? size : row.length);
        int[] sample = Tally.sample(model.rules, near, size, picks);
        solve(sample, sample.length, 0, false, budget);
    }

    private void solve(int[] sites, int size, double bound, boolean exactly, Budget time) {
        if (size < picks || bound >= best.cutoff()) {
            return;
        }
        int[] pool = model.pool(sites, size);
        // In a metric, a pair's routes are no longer than the way round by any third site, so they count k - 1 times.
        boolean metric = distances.forward.isMetric(limits.ceiling);
        double most = best.cutoff() / (metric ? Math.max(1, model.count - 1) : 1);
        double[][] matrix = distances.matrix(pool, most, time);
        if (matrix == null) {
            best.skip(exactly ? bound : INFINITE);
            return;
        }
        Pool problem = new Pool(model, pool, distances.own(), matrix, metric);
        if (exactly) {
            new SubsetSearch(problem, best, time).run(bound);
        } else {
            new Greedy(problem, best).run(new int[] {model.required.length}, 1, time);
        }
    }
}
