package org.snr.placement;

import java.util.Optional;
import org.snr.option.Decimals;

/** The request is well formed, but no placement meets it. The message is one line for the user. */
public class NoPlacementException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Option binding;
    private final String nearest;
    private final boolean proven;

    /** A refusal that names no constraint and proves nothing, such as a heuristic's. */
    public NoPlacementException(String message) {
        this(message, null, null, false);
    }

    /** The binding option and its nearest value may be null. */
    public NoPlacementException(String message, Option binding, String nearest, boolean proven) {
        super(message);
        this.binding = binding;
        this.nearest = nearest;
        this.proven = proven;
    }

    /** The time limit came, or the search was stopped, before anything was found. */
    public static NoPlacementException outOfTime(Request request) {
        return new NoPlacementException(
                "no placement was found in "
                        + Decimals.exact(request.timeLimit().toNanos() / 1e9) + " s, though one may exist; raise "
                        + Option.TIME_LIMIT + " or ease a constraint",
                Option.TIME_LIMIT,
                null,
                false);
    }

    /** The constraint that stands in the way. */
    public Optional<Option> binding() {
        return Optional.ofNullable(binding);
    }

    /** The value of {@link #binding()}, nearest to the one asked for, that would work; empty if it has to go. */
    public Optional<String> nearest() {
        return Optional.ofNullable(nearest);
    }

    /** True for "none exists", false for "none was found". */
    public boolean proven() {
        return proven;
    }
}
