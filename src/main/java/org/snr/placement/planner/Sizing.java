package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.network.BadInputException;
import org.snr.network.Node;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.scoring.Blend;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Feasibility;
import org.snr.placement.search.Model;
import org.snr.placement.search.Result;
import org.snr.placement.search.RouteLimits;
import org.snr.placement.search.RouteShares;
import org.snr.placement.search.Rule;

/** How many sites a request takes: its {@code --workers}, or for {@code --slots} as many as {@link SizeChoice} says. */
final class Sizing {
    /** A placement holds a route for each ordered pair, so its size grows with the square of this. */
    private static final int MOST_WORKERS = 500;

    private final Model model;
    private final boolean proven;

    private Sizing(Model model, boolean proven) {
        this.model = model;
        this.proven = proven;
    }

    /** For {@code --workers} this runs no search, so the model may still have no solution. */
    static Sizing of(Problem problem) {
        return keeping(problem, 0, 0);
    }

    /** The same, but {@code --slots} keeps the current number of sites while that is within the tolerance of the best. */
    static Sizing keeping(Problem problem, int current, double tolerance) {
        Sizing fewest = fewest(problem);
        if (fewest.model == null || !problem.request().has(Option.SLOTS)) {
            return fewest;
        }
        int most = Math.min(
                Math.min(MOST_WORKERS, problem.request().slots().getAsInt()),
                problem.candidates().size());
        try {
            SizeChoice choice = new SizeChoice(
                    problem, fewest.model.count(), most, problem.budget().stage("the best number of sites", 0.5));
            Model model = model(problem, choice.choose(current, tolerance)).orElseThrow();
            return new Sizing(model, fewest.proven && choice.isProven());
        } catch (Budget.Overdue late) {
            return new Sizing(fewest.model, false);
        }
    }

    /** For {@code --slots}, the fewest sites that hold them, which is enough to tell whether anything fits. */
    static Sizing fewest(Problem problem) {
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
                .limit(MOST_WORKERS)
                .mapToLong(slots -> slots)
                .sum();
        Request request = problem.request();
        return request.workers().orElse(0) <= MOST_WORKERS && request.slots().orElse(0) <= held;
    }

    static Sizing exactly(Problem problem, int workers) {
        Optional<Model> model = model(problem, workers);
        if (model.isPresent() && workers > MOST_WORKERS) {
            throw new BadInputException(workers + " sites are too many for one placement; the most is " + MOST_WORKERS);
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
            if (tried && (count > MOST_WORKERS || budget.isSpent())) {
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

    /** False if the time limit left open whether another number of sites is better. */
    boolean isProven() {
        return proven;
    }

    /** The search's view for so many workers; empty if it is plain that they cannot be placed. */
    static Optional<Model> model(Problem problem, int workers) {
        Request request = problem.request();
        if (workers > problem.candidates().size()
                || workers < problem.required().size()
                || !problem.candidates().containsAll(problem.required())) {
            return Optional.empty();
        }
        List<Node> optional = new ArrayList<>(problem.candidates());
        optional.removeAll(new HashSet<>(problem.required()));
        Blend blend = problem.blend(workers);
        RouteShares traffic = new RouteShares(
                problem.numbers(problem.sources()),
                problem.numbers(problem.sinks()),
                problem.rates()
                        .weights(
                                problem.ids(problem.numbers(problem.sources())),
                                problem.ids(problem.numbers(problem.sinks()))),
                blend.perPair(),
                blend.perDataPair(),
                blend.dataShare());
        RouteLimits limits = new RouteLimits(request.floorMbps(), request.ceilingMs(), request.ceilingMs());
        return Optional.of(new Model(
                problem.graph(),
                workers,
                problem.numbers(problem.required()),
                problem.numbers(optional),
                rules(problem),
                traffic,
                limits));
    }

    private static List<Rule> rules(Problem problem) {
        Request request = problem.request();
        List<Rule> rules = new ArrayList<>();
        List<Node> nodes = problem.network().nodes();
        if (request.slots().isPresent()) {
            int need = request.slots().getAsInt();
            rules.add(Rule.quota(
                    nodes.stream()
                            .mapToInt(node -> Math.min(need, Problem.capacity(node)))
                            .toArray(),
                    need));
        }
        for (Map.Entry<String, Integer> spread : request.spread().entrySet()) {
            Map<String, Integer> groups = new HashMap<>();
            int[] group = new int[nodes.size()];
            for (int node = 0; node < group.length; node++) {
                String value = nodes.get(node).labels().get(spread.getKey());
                group[node] = value == null ? -1 : groups.computeIfAbsent(value, fresh -> groups.size());
            }
            rules.add(Rule.spread(group, spread.getValue()));
        }
        return rules;
    }
}
