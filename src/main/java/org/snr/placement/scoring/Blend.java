package org.snr.placement.scoring;

/**
 * How the routes between workers and those to sources and sinks make up one delay and one cost. Each kind gives its
 * mean route, so that the share means the same for any number of workers.
 */
public final class Blend {
    private final double pairs;
    private final double dataPairs;
    private final double dataShare;

    public Blend(int workers, int sourcesAndSinks, double share) {
        pairs = Math.max(1, workers * (workers - 1.0));
        dataPairs = Math.max(1, (double) workers * sourcesAndSinks);
        if (sourcesAndSinks == 0) {
            dataShare = 0;
        } else {
            dataShare = workers == 1 ? 1 : share;
        }
    }

    public double dataShare() {
        return dataShare;
    }

    /** The part of the mean that one route between workers makes up. */
    public double perPair() {
        return (1 - dataShare) / pairs;
    }

    public double perDataPair() {
        return dataShare / dataPairs;
    }

    /** Turns a mean route cost into the paper's sum over unordered pairs. */
    public double costScale() {
        return Math.max(1, pairs / 2);
    }

    public double delayMs(boolean worst, Totals workers, Totals data) {
        return worst
                ? (1 - dataShare) * workers.maxDelayMs + dataShare * data.maxDelayMs
                : (1 - dataShare) * (workers.delayMs / pairs) + perDataPair() * data.delayMs;
    }

    public double costPerGb(Totals workers, Totals data) {
        return (1 - dataShare) * workers.costPerGb / 2 + costScale() * perDataPair() * data.costPerGb;
    }
}
