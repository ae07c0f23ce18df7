package org.snr.placement.search;

/** A bandwidth floor for every route, a delay ceiling between workers, and one for sources and sinks. */
public final class RouteLimits {
    /** Just below a delay, by more than summing it in another order could change. */
    static final double JUST_BELOW = 1 - 1e-10;

    final double floor;
    final double ceiling;
    final double dataCeiling;

    public RouteLimits(double floor, double ceiling, double dataCeiling) {
        this.floor = floor;
        this.ceiling = ceiling;
        this.dataCeiling = dataCeiling;
    }

    RouteLimits withFloor(double mbps) {
        return new RouteLimits(mbps, ceiling, dataCeiling);
    }

    RouteLimits withCeiling(double ms) {
        return new RouteLimits(floor, ms, dataCeiling);
    }

    RouteLimits withDataCeiling(double ms) {
        return new RouteLimits(floor, ceiling, ms);
    }

    /** Whether every route that the other limits admit is admitted here. */
    boolean admits(RouteLimits other) {
        return floor <= other.floor && ceiling >= other.ceiling && dataCeiling >= other.dataCeiling;
    }

    /** The same ceilings, with room for a delay that was summed in another order. */
    RouteLimits eased() {
        return new RouteLimits(floor, ceiling * (1 + 1e-13), dataCeiling * (1 + 1e-13));
    }
}
