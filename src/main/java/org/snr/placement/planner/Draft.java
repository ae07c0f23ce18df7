package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Weights;
import org.snr.placement.scoring.Billing;
import org.snr.placement.scoring.Ideals;
import org.snr.placement.search.Leg;
import org.snr.placement.search.Solution;

/** A search's solution on its way to becoming a {@link Placement}, which takes the ideals as well. */
final class Draft {
    private final String strategy;
    private final Solution solution;
    private final Choice choice;
    private final double gap;
    private final boolean proven;

    /** A strategy's choice, of which nothing is proven. */
    Draft(String strategy, Solution solution, Choice choice) {
        this(strategy, solution, choice, Double.NaN, false);
    }

    Draft(Solution solution, double gap, boolean proven) {
        this(Option.EXACT, solution, null, proven ? 0 : gap, proven);
    }

    private Draft(String strategy, Solution solution, Choice choice, double gap, boolean proven) {
        this.strategy = strategy;
        this.solution = solution;
        this.choice = choice;
        this.gap = gap;
        this.proven = proven;
    }

    Solution solution() {
        return solution;
    }

    /** Null for the exact search. */
    Choice choice() {
        return choice;
    }

    /** The same choice on other routes. */
    Draft on(Solution rerouted) {
        return new Draft(strategy, rerouted, choice);
    }

    /** Another solution under the same bound, given this one's score as a fraction of the other's. */
    Draft replacedBy(Solution other, double fraction) {
        return new Draft(other, Math.max(0, 1 - (1 - gap) * fraction), proven && fraction >= 1 - 1e-9);
    }

    Placement.Builder toPlacement(Problem problem, Weights weights, Ideals ideals) {
        List<Route> routes = new ArrayList<>();
        List<Route> dataRoutes = new ArrayList<>();
        for (Leg leg : solution.legs()) {
            Route route = Route.along(problem.graph().links(leg.arcs()));
            if (leg.isBetweenWorkers()) {
                routes.add(route);
            }
            if (leg.carriesData()) {
                dataRoutes.add(route);
            }
        }
        List<String> workers = choice == null ? problem.ids(solution.sites()) : choice.sites();
        Request request = problem.request();
        Map<String, Integer> slots = slots(problem, workers);
        Placement.Builder builder = Placement.builder();
        if (!problem.rates().isEmpty()) {
            builder.rates(problem.rates(), request.rateMbps().orElse(0));
            Billing.slotPrices(problem.network())
                    .ifPresent(prices -> builder.computeDollarsPerMonth(workers.stream()
                            .mapToDouble(site ->
                                    slots.get(site) * prices[problem.network().indexOf(site)])
                            .sum()));
        }
        return builder.strategy(strategy)
                .master(choice == null || choice.master() == null ? nearestTheOthers(workers, routes) : choice.master())
                .workers(workers)
                .slots(slots)
                .weights(weights)
                .routing(problem.routing())
                .delayCriterion(request.delayCriterion())
                .sources(problem.ids(problem.numbers(problem.sources())))
                .sinks(problem.ids(problem.numbers(problem.sinks())))
                .dataShare(request.dataShare())
                .routes(routes)
                .dataRoutes(dataRoutes)
                .ideals(ideals)
                .provenOptimal(proven)
                .gap(gap);
    }

    private static String nearestTheOthers(List<String> workers, List<Route> routes) {
        Map<String, Double> sums = new HashMap<>();
        for (Route route : routes) {
            double distance = Double.isNaN(route.delayMs()) ? route.links().size() : route.delayMs();
            sums.merge(route.from(), distance, Double::sum);
            sums.merge(route.to(), distance, Double::sum);
        }
        String nearest = workers.get(0);
        for (String worker : workers) {
            nearest = sums.getOrDefault(worker, 0.0) < sums.getOrDefault(nearest, 0.0) * (1 - 1e-12) ? worker : nearest;
        }
        return nearest;
    }

    /** Spreads {@code --slots} as evenly as the sites' free slots allow, by filling the smallest first. */
    private static Map<String, Integer> slots(Problem problem, List<String> workers) {
        Map<String, Integer> taken = new HashMap<>();
        Request request = problem.request();
        if (request.slots().isEmpty()) {
            workers.forEach(worker -> taken.put(worker, request.slotsPerWorker()));
            return taken;
        }
        List<Node> sites = NodeNames.resolve(problem.network(), workers, false);
        sites.sort((one, other) -> Integer.compare(Problem.capacity(one), Problem.capacity(other)));
        int left = request.slots().getAsInt();
        for (Node site : sites) {
            int share = Math.max(1, Math.min(Problem.capacity(site), left / (sites.size() - taken.size())));
            taken.put(site.id(), share);
            left -= share;
        }
        return taken;
    }
}
