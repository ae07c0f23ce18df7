package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Rebalance;
import org.snr.placement.Request;
import org.snr.placement.Weights;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Model;
import org.snr.placement.search.Rule;
import org.snr.placement.search.Solution;

/** Finds a {@link Rebalance}: the best placement first, then the one near it that keeps the most current workers. */
final class Rebalancing {
    private Rebalancing() {}

    /** The request without the excluded sites that are gone. One that misses a node which it needs cannot be met. */
    static Request afterLosses(Network network, Request request) {
        List<String> excluded = new ArrayList<>(request.excluded());
        excluded.removeIf(name -> isGone(network, name, false));
        for (Option option : List.of(Option.REQUIRE, Option.SOURCE, Option.SINK)) {
            for (String name : request.values(option)) {
                if (isGone(network, name, option != Option.REQUIRE)) {
                    throw new NoPlacementException(option + " " + name + " is not in the network", option, null, true);
                }
                if (option == Option.REQUIRE
                        && !network.node(name).map(Node::isSite).orElse(true)) {
                    throw new NoPlacementException(option + " " + name + " can host no worker now", option, null, true);
                }
            }
        }
        return request.with(Option.EXCLUDE, excluded.toArray(new String[0]));
    }

    private static boolean isGone(Network network, String name, boolean anyNode) {
        try {
            return NodeNames.resolve(network, List.of(name), anyNode).isEmpty();
        } catch (BadInputException unknown) {
            return true;
        }
    }

    static Rebalance of(Problem problem, List<String> current, double tolerance) {
        Weights weights = problem.weights();
        Planning planning = new Planning(
                problem,
                Sizing.keeping(problem, current.size(), tolerance),
                problem.budget().part(0.6));
        // The current workers come first: no answer can do without them, and the search may use up the time.
        Draft routed = ifItFits(() -> planning.route(problem.request().strategy(), Choice.of(current)));
        Draft best = planning.optimal(weights);
        Draft staying = routed == null ? null : ifItFits(() -> planning.settle(routed));
        Goal goal = planning.goal(weights);
        double constant = planning.constant(weights);
        double cutoff = (best.solution().value(goal) + constant) * (1 + tolerance) * (1 + 1e-8) - constant;

        int[] kept = new int[problem.network().nodes().size()];
        List<Node> able = new ArrayList<>(problem.candidates());
        able.removeIf(site -> !current.contains(site.id()));
        Arrays.stream(problem.numbers(able)).forEach(site -> kept[site] = 1);
        int keptByBest =
                Arrays.stream(best.solution().sites()).map(site -> kept[site]).sum();

        Draft chosen = best;
        Model model = planning.model();
        for (int keep = Math.min(able.size(), model.count()); keep > keptByBest; keep--) {
            Budget time = problem.budget().stage("a placement that keeps " + keep + " workers", 0.5);
            Optional<Solution> near = planning.bestBelow(model.with(Rule.quota(kept, keep)), goal, cutoff, time);
            if (near.isEmpty() && staying != null && staying.solution().value(goal) < cutoff) {
                // A search that was cut short must not move workers that may all stay.
                near = Optional.of(staying.solution());
            }
            if (near.isPresent()) {
                chosen = best.replacedBy(
                        near.get(),
                        (best.solution().value(goal) + constant) / (near.get().value(goal) + constant));
            }
            if (near.isPresent() || problem.budget().isSpent()) {
                break;
            }
        }
        Placement placement = planning.finish(chosen, weights);
        List<String> leaving = new ArrayList<>(current);
        leaving.removeAll(placement.workers());
        return new Rebalance(
                placement,
                staying == null ? null : planning.finish(staying, weights),
                chosen == best
                        ? placement.score()
                        : planning.finish(best, weights).score(),
                leaving);
    }

    private static Draft ifItFits(Supplier<Draft> routing) {
        try {
            return routing.get();
        } catch (NoPlacementException noLongerFits) {
            return null;
        }
    }
}
