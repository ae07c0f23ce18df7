package org.snr.placement;

import java.util.List;
import java.util.Optional;

/** Where a running cluster should go, and how it stands where it is. All scores are on the same ideals. */
public final class Rebalance {
    private final Placement placement;
    private final Placement current;
    private final double bestScore;
    private final List<String> leaving;

    public Rebalance(Placement placement, Placement current, double bestScore, List<String> leaving) {
        this.placement = placement;
        this.current = current;
        this.bestScore = bestScore;
        this.leaving = List.copyOf(leaving);
    }

    /** The best of the placements within the tolerance that move the fewest workers. It may move none. */
    public Placement placement() {
        return placement;
    }

    /** The current workers on their best routes; empty if they no longer meet the request. */
    public Optional<Placement> current() {
        return Optional.ofNullable(current);
    }

    /** The score with any number of moves. */
    public double bestScore() {
        return bestScore;
    }

    /** The current workers that {@link #placement()} does not keep. */
    public List<String> leaving() {
        return leaving;
    }
}
