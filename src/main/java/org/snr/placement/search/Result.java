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

    /** The same bound, with the other result's solution if that is better. */
    public Result improvedBy(Result other, Goal goal) {
        boolean better =
                other.solution != null && (solution == null || other.solution.value(goal) < solution.value(goal));
        return better ? new Result(other.solution, bound, proven) : this;
    }
}
