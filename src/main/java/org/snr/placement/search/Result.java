package org.snr.placement.search;

import java.util.Optional;

/** How a search ended. */
public final class Result {
    final Solution solution;
    final double bound;
    final boolean proven;

    Result(Solution solution, double bound, boolean proven) {
        this.solution = solution;
        this.bound = bound;
        this.proven = proven;
    }

    public Optional<Solution> solution() {
        return Optional.ofNullable(solution);
    }

    /** No solution has a lower value. */
    public double bound() {
        return bound;
    }

    /** Whether the solution is the best or, with none, that none exists. */
    public boolean isProven() {
        return proven;
    }

    /** The same bound, with the other solution if that is better. */
    public Result improvedBy(Solution other, Goal goal) {
        return solution == null || other.value(goal) < solution.value(goal) ? new Result(other, bound, proven) : this;
    }
}
