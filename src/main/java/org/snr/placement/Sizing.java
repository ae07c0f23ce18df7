package org.snr.placement;

import java.util.Comparator;
import java.util.Optional;
import org.snr.network.BadInputException;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Feasibility;
import org.snr.placement.search.Model;
import org.snr.placement.search.Result;

/** How many sites a request takes: its {@code --workers}, or the fewest that can hold its {@code --slots}. */
final class Sizing {
    private final Model model;
    private final boolean proven;

    private Sizing(Model model, boolean proven) {
        this.model = model;
        this.proven = proven;
    }

    /** For {@code --workers} this runs no search, so the model may still have no solution. */
    static Sizing of(Problem problem) {
        Request request = problem.request();
        if (request.has(Option.SLOTS)) {
            return bySlots(problem, problem.budget().stage("the fewest sites", 0.3));
        }
        if (!request.has(Option.WORKERS)) {
            throw new BadInputException(
                    "say how large the placement is, with " + Option.WORKERS + " K or " + Option.SLOTS + " N");
        }
        return exactly(problem, request.workers().getAsInt());
    }

    /** Whether the request is small enough to be sized without a refusal. */
    static boolean isWithinReach(Problem problem) {
        long held = problem.candidates().stream()
                .map(Problem::capacity)
                .sorted(Comparator.reverseOrder())
                .limit(Problem.MOST_WORKERS)
                .mapToLong(slots -> slots)
                .sum();
        Request request = problem.request();
        return request.workers().orElse(0) <= Problem.MOST_WORKERS
                && request.slots().orElse(0) <= held;
    }

    static Sizing exactly(Problem problem, int workers) {
        Optional<Model> model = problem.model(workers);
        if (model.isPresent() && workers > Problem.MOST_WORKERS) {
            throw new BadInputException(
                    workers + " sites are too many for one placement; the most is " + Problem.MOST_WORKERS);
        }
        return new Sizing(model.orElse(null), true);
    }

    private static Sizing bySlots(Problem problem, Budget budget) {
        int need = problem.request().slots().getAsInt();
        int[] capacities = problem.candidates().stream()
                .mapToInt(Problem::capacity)
                .sorted()
                .toArray();
        long held = 0;
        boolean proven = true;
        boolean tried = false;
        for (int count = 1; count <= Math.min(need, capacities.length); count++) {
            held += capacities[capacities.length - count];
            if (tried && (count > Problem.MOST_WORKERS || budget.isSpent())) {
                return new Sizing(null, false);
            }
            Model model = held < need ? null : exactly(problem, count).model;
            if (model != null) {
                Result any = Feasibility.any(model, budget.part(0.5));
                if (any.solution().isPresent()) {
                    return new Sizing(model, proven);
                }
                proven &= any.isProven();
                tried = true;
            }
        }
        return new Sizing(null, proven);
    }

    /** Empty if no number of sites will do. */
    Optional<Model> model() {
        return Optional.ofNullable(model);
    }

    /** False if the time limit left open whether fewer sites would do. */
    boolean isProven() {
        return proven;
    }
}
