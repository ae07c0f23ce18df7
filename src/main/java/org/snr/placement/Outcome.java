package org.snr.placement;

import java.util.Optional;

/** One strategy's part of a comparison: its placement, or why it has none. */
public final class Outcome {
    private final String strategy;
    private final Placement placement;
    private final String refusal;

    public Outcome(String strategy, Placement placement, String refusal) {
        this.strategy = strategy;
        this.placement = placement;
        this.refusal = refusal;
    }

    public String strategy() {
        return strategy;
    }

    public Optional<Placement> placement() {
        return Optional.ofNullable(placement);
    }

    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }
}
