package org.snr.placement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Feasibility;
import org.snr.placement.search.Goal;
import org.snr.placement.search.LinkLoads;
import org.snr.placement.search.Model;
import org.snr.placement.search.Optimizer;
import org.snr.placement.search.Result;
import org.snr.placement.search.SharedLinks;
import org.snr.placement.search.Solution;

/** The searches for one problem. They share its ideals, so their scores compare. */
final class Planning {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** The rest of the time limit is for the fallbacks and the routes. */
    private static final double SEARCH_SHARE = 0.96;

    private final Problem problem;
    private final Model model;
    private final boolean sizeProven;
    private final Budget budget;
    private final Yardstick yardstick;
    private final LinkLoads loads;
    /** Sites to fall back on when time runs out. */
    private final List<int[]> fallbacks = new ArrayList<>();

    private boolean heuristicsTried;

    /** The model admits nothing, or the time limit came before anything was found. {@link Explanation} says why. */
    static final class NothingFits extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final boolean proven;

        NothingFits(boolean proven) {
            super(null, null, false, false);
            this.proven = proven;
        }

        boolean isProven() {
            return proven;
        }
    }

    Planning(Problem problem, Sizing sizing, Budget budget) {
        this.problem = problem;
        this.budget = budget.part(SEARCH_SHARE);
        model = sizing.model().orElseThrow(() -> new NothingFits(sizing.isProven()));
        sizeProven = sizing.isProven();
        yardstick = new Yardstick(problem, model.count());
        loads = problem.request().has(Option.RATE) ? new LinkLoads(model, rate()) : null;
        budget.isSpent();
    }

    Model model() {
        return model;
    }

    private double rate() {
        return problem.request().rateMbps().getAsDouble();
    }

    /** Finds the ideals that are still missing, leaving time for so many searches after them. */
    private void measure(Weights weights, int searchesAfter) {
        List<Criterion> criteria = weights.criteria();
        for (int i = 0; i < criteria.size(); i++) {
            Criterion criterion = criteria.get(i);
            if (!yardstick.has(criterion)) {
                Goal goal = yardstick.goalFor(criterion);
                Budget time = budget.stage("the best " + criterion, 1.0 / (criteria.size() - i + searchesAfter));
                Result result = Optimizer.minimise(model, goal, yardstick.solutions(), INFINITE, INFINITE, time);
                yardstick.put(criterion, noWorseThanHeuristics(result, goal));
            }
        }
    }

    /** The goal whose value is the score, less {@link #constant}. */
    Goal goal(Weights weights) {
        measure(weights, 0);
        return yardstick.goalFor(weights);
    }

    double constant(Weights weights) {
        return yardstick.constant(weights);
    }

    Draft optimal(Weights weights) {
        List<Criterion> criteria = weights.criteria();
        boolean single = criteria.size() == 1;
        boolean oneSearch =
                single && loads == null && yardstick.goalFor(criteria.get(0)).hasSum();
        measure(weights, oneSearch ? 0 : 1);
        Goal goal = yardstick.goalFor(weights);
        double certainty = yardstick.certainty(weights);
        Result result = yardstick.result(criteria.get(0));
        double bound = certainty;
        if (!single) {
            Budget time = budget.stage("the best score", loads == null && goal.hasSum() ? 1 : 0.6);
            result = Optimizer.minimise(model, goal, yardstick.solutions(), yardstick.widest(), INFINITE, time);
            result = noWorseThanHeuristics(result, goal);
            // No score is below 1 on the true ideals, and those raise a score by at most 1 / certainty.
            bound = Math.max(1, result.bound() + constant(weights)) * certainty;
        }
        Solution best = settleTies(model, goal, result.solution().orElseThrow());
        boolean proven = result.isProven() && sizeProven && ideals(weights).proven();
        if (loads != null && !loads.fits(best)) {
            Result shared = SharedLinks.fit(model, goal, rate(), INFINITE, budget.stage("routes that fit", 0.7));
            // With --slots, more sites might fit, so failing on these proves nothing.
            best = shared.solution()
                    .orElseThrow(() -> new NothingFits(
                            shared.isProven() && !problem.request().has(Option.SLOTS)));
            proven = false;
        }
        double gap = Math.max(0, 1 - bound / (best.value(goal) + constant(weights)));
        yardstick.learnFrom(best);
        return new Draft(best, sizeProven ? gap : Double.NaN, proven);
    }

    private Solution settleTies(Model among, Goal goal, Solution solution) {
        return Optimizer.leastDelayAmongEquals(
                among, goal, solution, budget.stage("the least delay among equals", 0.7));
    }

    /** The best solution of a narrower model with a value below the cutoff, on routes that fit the rate. */
    Optional<Solution> bestBelow(Model narrower, Goal goal, double cutoff, Budget time) {
        Optional<Solution> best = Optimizer.minimise(narrower, goal, List.of(), yardstick.widest(), cutoff, time)
                .solution()
                .map(solution -> Optimizer.leastDelayAmongEquals(narrower, goal, solution, time));
        return best.isEmpty() || loads == null || loads.fits(best.get())
                ? best
                : SharedLinks.fit(narrower, goal, rate(), cutoff, time).solution();
    }

    /** A search that time cut short may have found less than the built-in heuristics do, or nothing. */
    private Result noWorseThanHeuristics(Result result, Goal goal) {
        Result best = result;
        if (!result.isProven()) {
            for (int[] sites : fallbacks()) {
                best = best.improvedBy(Optimizer.minimise(model.fixedTo(sites), goal, budget.untimed()), goal);
            }
        }
        if (best.solution().isEmpty()) {
            throw new NothingFits(best.isProven());
        }
        return best;
    }

    private List<int[]> fallbacks() {
        if (!heuristicsTried) {
            heuristicsTried = true;
            for (Strategy strategy : List.of(new SnrWalk(), new InputOrder())) {
                try {
                    List<Node> sites = sitesOf(strategy.choose(problem, model.count()));
                    if (problem.objection(sites).isEmpty()) {
                        fallbacks.add(problem.numbers(sites));
                    }
                } catch (NoPlacementException none) {
                    // A heuristic that finds nothing has nothing to add.
                }
            }
        }
        return fallbacks;
    }

    private List<Node> sitesOf(Choice choice) {
        List<Node> sites = new ArrayList<>();
        for (String id : choice.sites()) {
            Node site = problem.network().node(id).orElse(null);
            if (site == null || sites.contains(site)) {
                throw new NoPlacementException(site == null ? id + " is no node" : id + " is chosen twice");
            }
            sites.add(site);
        }
        if (sites.size() != model.count()) {
            throw new NoPlacementException(sites.size() + " sites are chosen, not " + model.count());
        }
        if (choice.master() != null && !choice.sites().contains(choice.master())) {
            throw new NoPlacementException("the master " + choice.master() + " is none of the chosen sites");
        }
        return sites;
    }

    /** Some solution, shared links aside. */
    Solution any() {
        Result any = Feasibility.any(model, budget.part(0.5));
        return any.solution().orElseThrow(() -> new NothingFits(any.isProven()));
    }

    /** The strategy's choice with its routes. If it breaks a constraint, the strategy is refused. */
    Draft by(Strategy strategy) {
        String chose = "";
        try {
            Choice choice = strategy.choose(problem, model.count());
            chose = " chose " + String.join(", ", choice.sites());
            return judge(strategy.name(), choice);
        } catch (NoPlacementException refusal) {
            // If nothing fits at all, the request is at fault and not the strategy.
            Result any = Feasibility.any(model, budget.part(0.5));
            if (any.solution().isEmpty() && any.isProven()) {
                throw new NothingFits(true);
            }
            throw new NoPlacementException("strategy " + strategy.name()
                    + (chose.isEmpty() ? " found no placement: " : chose + ", but ") + refusal.getMessage()
                    + "; " + Option.STRATEGY + " " + Planner.OPTIMAL + " honours every constraint");
        }
    }

    /**
     * Routes chosen sites.
     *
     * @throws NoPlacementException with the constraint that they break
     */
    Draft judge(String strategy, Choice choice) {
        List<Node> nodes = sitesOf(choice);
        Optional<String> objection = problem.objection(nodes);
        if (objection.isPresent()) {
            throw new NoPlacementException(objection.get());
        }
        int[] sites = problem.numbers(nodes);
        boolean inside = choice.routes() == Choice.Routes.LEAST_DELAY_INSIDE;
        Solution solution = Optimizer.leastDelayRoutes(model, sites, inside ? relaysAmong(sites) : null);
        if (solution == null) {
            throw new NoPlacementException(Explanation.missingRoute(problem, choice.sites()));
        }
        fallbacks.add(sites);
        Goal goal = Goal.DELAY;
        measure(problem.weights(), 0);
        if (choice.routes() == Choice.Routes.BEST) {
            goal = goal(problem.weights());
            Model fixed = model.fixedTo(sites);
            Solution best =
                    Optimizer.minimise(fixed, goal, budget.untimed()).solution().orElseThrow();
            solution = Optimizer.leastDelayAmongEquals(fixed, goal, best, budget.untimed());
        }
        if (loads != null && !loads.fits(solution)) {
            // A strategy that prescribes its routes gets no others.
            solution = choice.routes() == Choice.Routes.BEST ? loads.reroute(solution, goal, budget.untimed()) : null;
            if (solution == null) {
                throw new NoPlacementException(
                        "their routes overload a link at " + problem.request().typed(Option.RATE));
            }
        }
        yardstick.learnFrom(solution);
        return new Draft(strategy, solution, choice);
    }

    private boolean[] relaysAmong(int[] sites) {
        boolean[] relays = new boolean[problem.network().nodes().size()];
        Arrays.fill(relays, true);
        for (int candidate : problem.numbers(problem.candidates())) {
            relays[candidate] = false;
        }
        for (int site : sites) {
            relays[site] = true;
        }
        return relays;
    }

    /** The ideals leave shared links aside, so they are proven for the request only if their own routes fit. */
    private Ideals ideals(Weights weights) {
        Ideals ideals = yardstick.ideals(weights);
        boolean reached = loads == null
                || weights.criteria().size() == 1
                || yardstick.solutions().stream().allMatch(loads::fits);
        return ideals.withProven(ideals.proven() && reached);
    }

    /** The placement, timed from the start of the request. */
    Placement finish(Draft draft, Weights weights) {
        return draft.toPlacement(problem, weights, ideals(weights))
                .solveMillis(budget.elapsedNanos() / 1e6)
                .build();
    }
}
