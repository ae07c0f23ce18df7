package org.snr.placement;

/**
 * How the routes between workers and those to sources and sinks make up one delay and one cost. Each kind gives its
 * mean route, so that the share means the same for any number of workers.
 */
final class Blend {
    private final double pairs;
    private final double dataPairs;
    private final double dataShare;

    Blend(int workers, int sourcesAndSinks, double share) {
        pairs = Math.max(1, workers * (workers - 1.0));
        dataPairs = Math.max(1, (double) workers * sourcesAndSinks);
        if (sourcesAndSinks == 0) {
            dataShare = 0;
        } else {
            dataShare = workers == 1 ? 1 : share;
        }
    }

    double dataShare() {
        return dataShare;
    }

    /** The part of the mean that one route between workers makes up. */
    double perPair() {
        return (1 - dataShare) / pairs;
    }

    double perDataPair() {
        return dataShare / dataPairs;
    }

    /** Turns a mean route cost into the paper's sum over unordered pairs. */
    double costScale() {
        return Math.max(1, pairs / 2);
    }

    double delayMs(DelayCriterion criterion, Totals workers, Totals data) {
        return criterion == DelayCriterion.MAX
                ? (1 - dataShare) * workers.maxDelayMs() + dataShare * data.maxDelayMs()
                : (1 - dataShare) * (workers.delayMs() / pairs) + perDataPair() * data.delayMs();
    }

    double costPerGb(Totals workers, Totals data) {
        return (1 - dataShare) * workers.costPerGb() / 2 + costScale() * perDataPair() * data.costPerGb();
    }
}
