package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Routing;
import org.snr.placement.Strategy;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Feasibility;
import org.snr.placement.search.Goal;
import org.snr.placement.search.LinkLoads;
import org.snr.placement.search.Model;
import org.snr.placement.search.Optimizer;
import org.snr.placement.search.Result;
import org.snr.placement.search.SharedLinks;
import org.snr.placement.search.Solution;
import org.snr.placement.strategy.InputOrder;
import org.snr.placement.strategy.SnrWalk;

/** The searches for one problem. They share its ideals, so their scores compare. */
final class Planning {
    private static final double INFINITE = Double.POSITIVE_INFINITY;

    /** The rest of the time limit is for the fallbacks and the routes. */
    private static final double SEARCH_SHARE = 0.96;

    /** The search's own choice and those of the two heuristics are still to be routed when the search ends. */
    private static final int ROUTINGS_AFTER_SEARCH = 3;

    private static final long QUICK_ROUTING_NANOS = 200_000_000;

    private final Problem problem;
    private final Model model;
    private final boolean sizeProven;
    private final Budget budget;
    private final IdealSearches idealSearches;
    private final LinkLoads loads;
    /** Solutions to fall back on when time runs out. */
    private final List<Solution> fallbacks = new ArrayList<>();

    /** By strategy: what it chose, on routes of least delay. */
    private final Map<String, Draft> chosen = new HashMap<>();

    private boolean heuristicsTried;

    /** The model admits nothing, or the time limit came before anything was found. The planner then says why. */
    static final class NothingFits extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final boolean proven;

        NothingFits(boolean proven) {
            super(null, null, false, false);
            this.proven = proven;
        }
    }

    Planning(Problem problem, Sizing sizing, Budget budget) {
        this.problem = problem;

        model = sizing.model().orElseThrow(() -> new NothingFits(sizing.isProven()));
        this.budget = budget.keepingBack(ROUTINGS_AFTER_SEARCH * model.routingNanos(), 0.4)
                .part(SEARCH_SHARE);
        sizeProven = sizing.isProven();
        idealSearches = new IdealSearches(problem, model.count());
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
            if (!idealSearches.has(criterion)) {
                Goal goal = idealSearches.goalFor(criterion);
                if (budget.isSpent()) {
                    // The search could use up the work that is left, and still find nothing.
                    fallbacks();
                }
                Budget time = budget.stage("the best " + criterion, 1.0 / (criteria.size() - i + searchesAfter));
                Result result = Optimizer.minimise(model, goal, idealSearches.solutions(), INFINITE, INFINITE, time);
                idealSearches.put(criterion, noWorseThanHeuristics(result, goal));
            }
        }
    }

    /** The goal whose value is the score, less {@link #constant}. */
    Goal goal(Weights weights) {
        measure(weights, 0);
        return idealSearches.goalFor(weights);
    }

    double constant(Weights weights) {
        return idealSearches.ideals(weights).constant(weights::get);
    }

    Draft optimal(Weights weights) {
        List<Criterion> criteria = weights.criteria();
        boolean single = criteria.size() == 1;
        boolean oneSearch = single
                && loads == null
                && idealSearches.goalFor(criteria.get(0)).hasSum();
        measure(weights, oneSearch ? 0 : 1);
        Goal goal = idealSearches.goalFor(weights);
        double certainty = idealSearches.certainty(weights);
        Result result = idealSearches.result(criteria.get(0));
        double bound = certainty;
        if (!single) {
            Budget time = budget.stage("the best score", loads == null && goal.hasSum() ? 1 : 0.6);
            result = Optimizer.minimise(model, goal, idealSearches.solutions(), idealSearches.widest(), INFINITE, time);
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
        idealSearches.learnFrom(best);
        return new Draft(best, sizeProven ? gap : Double.NaN, proven);
    }

    private Solution settleTies(Model among, Goal goal, Solution solution) {
        return Optimizer.leastDelayAmongEquals(
                among, goal, solution, budget.stage("the least delay among equals", 0.7));
    }

    /** The best solution of a narrower model with a value below the cutoff, on routes that fit the rate. */
    Optional<Solution> bestBelow(Model narrower, Goal goal, double cutoff, Budget time) {
        Optional<Solution> best = Optimizer.minimise(narrower, goal, List.of(), idealSearches.widest(), cutoff, time)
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
            for (Solution fallback : fallbacks()) {
                best = best.improvedBy(onBestRoutes(fallback, goal, budget.finishing(0.05)), goal);
            }
        }
        if (best.solution().isEmpty()) {
            throw new NothingFits(best.isProven());
        }
        return best;
    }

    /** The same sites on the best routes that the time allows. */
    private Solution onBestRoutes(Solution solution, Goal goal, Budget time) {
        Result result = Optimizer.minimise(model.fixedTo(solution.sites()), goal, time);
        return result.improvedBy(solution, goal).solution().orElseThrow();
    }

    private List<Solution> fallbacks() {
        if (!heuristicsTried) {
            heuristicsTried = true;
            // The quicker goes first. The walk ranks every site, but its sites are near each other and so soon routed.
            boolean quick = model.routingNanos() < QUICK_ROUTING_NANOS || problem.routing() == Routing.DIRECT;
            for (Strategy strategy :
                    quick ? List.of(new InputOrder(), new SnrWalk()) : List.of(new SnrWalk(), new InputOrder())) {
                try {
                    choose(strategy);
                } catch (NoPlacementException | Budget.Overdue none) {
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
        try {
            Draft draft = choose(strategy);
            return naming(draft.choice(), () -> settle(draft));
        } catch (NoPlacementException refusal) {
            // If nothing fits at all, the request is at fault and not the strategy.
            Result any = Feasibility.any(model, budget.part(0.5));
            if (any.solution().isEmpty() && any.isProven()) {
                throw new NothingFits(true);
            }
            throw new NoPlacementException("strategy " + strategy.name() + " " + refusal.getMessage() + "; "
                    + Option.STRATEGY + " " + Option.EXACT + " honours every constraint");
        }
    }

    private Draft choose(Strategy strategy) {
        return chosen.computeIfAbsent(strategy.name(), name -> {
            Choice choice;
            try {
                choice = strategy.choose(problem, model.count());
            } catch (NoPlacementException none) {
                throw new NoPlacementException("found no placement: " + none.getMessage());
            }
            return naming(choice, () -> route(name, choice));
        });
    }

    /** Says in a refusal which sites were chosen. */
    private Draft naming(Choice choice, Supplier<Draft> routing) {
        try {
            return routing.get();
        } catch (NoPlacementException refusal) {
            throw new NoPlacementException(
                    "chose " + NodeNames.of(problem.network(), choice.sites()) + ", but " + refusal.getMessage());
        }
    }

    /**
     * The choice on its routes of least delay, which are the quickest to find.
     *
     * @throws NoPlacementException with the constraint that it breaks
     */
    Draft route(String strategy, Choice choice) {
        List<Node> nodes = sitesOf(choice);
        Optional<String> objection = Obstacles.objection(problem, nodes);
        if (objection.isPresent()) {
            throw new NoPlacementException(objection.get());
        }
        int[] sites = problem.numbers(nodes);
        boolean inside = choice.routes() == Choice.Routes.LEAST_DELAY_INSIDE;
        Solution solution = Optimizer.leastDelayRoutes(model, sites, inside ? problem.relays(sites) : null);
        if (solution == null) {
            throw new NoPlacementException(Obstacles.missingRoute(problem, choice.sites()));
        }
        fallbacks.add(solution);
        return new Draft(strategy, solution, choice);
    }

    /** Finds the ideals, and then the routes that the choice asks for. */
    Draft settle(Draft draft) {
        boolean free = draft.choice().routes() == Choice.Routes.BEST;
        measure(problem.weights(), free ? 1 : 0);
        Solution solution = draft.solution();
        Goal goal = goal(problem.weights());
        Budget time = problem.budget().finishing(0.6);
        if (free) {
            solution = onBestRoutes(solution, goal, time);
            solution = Optimizer.leastDelayAmongEquals(model.fixedTo(solution.sites()), goal, solution, time);
        }
        if (loads != null && !loads.fits(solution)) {
            // A strategy that prescribes its routes gets no others.
            solution = free ? loads.reroute(solution, goal, problem.budget().finishing(0.6)) : null;
            if (solution == null) {
                throw new NoPlacementException(
                        "their routes overload a link at " + problem.request().typed(Option.RATE));
            }
        }
        idealSearches.learnFrom(solution);
        return draft.on(solution);
    }

    /** The ideals leave shared links aside, so they are proven for the request only if their own routes fit. */
    private Ideals ideals(Weights weights) {
        Ideals ideals = idealSearches.ideals(weights);
        boolean reached = loads == null
                || weights.criteria().size() == 1
                || idealSearches.solutions().stream().allMatch(loads::fits);
        return ideals.withProven(ideals.proven() && reached);
    }

    /** The placement, timed from the start of the request. */
    Placement finish(Draft draft, Weights weights) {
        return draft.toPlacement(problem, weights, ideals(weights))
                .solveMillis(budget.elapsedNanos() / 1e6)
                .build();
    }
}
