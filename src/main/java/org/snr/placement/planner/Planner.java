package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Rebalance;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.Strategy;
import org.snr.placement.Tradeoffs;
import org.snr.placement.Weights;
import org.snr.placement.search.Budget;
import org.snr.placement.strategy.InputOrder;
import org.snr.placement.strategy.SnrWalk;

/**
 * Places workers on a network. It keeps nothing between calls and starts no thread, so any number of threads may
 * share one.
 *
 * <p>Each method throws {@link BadInputException} if the request does not suit the network, {@link
 * NoPlacementException} if nothing meets it, and {@link java.util.concurrent.CancellationException} if the search is
 * cancelled.
 */
public final class Planner {
    /** The name of the exact search, which is the default strategy. */
    public static final String OPTIMAL = Option.EXACT;
    /** The strategy of a placement whose sites the user named. */
    public static final String GIVEN = "given";

    private final Map<String, Strategy> heuristics = new LinkedHashMap<>();

    /**
     * The three built-in strategies and these.
     *
     * @throws IllegalArgumentException if two have one name
     */
    public Planner(Collection<? extends Strategy> extra) {
        List<Strategy> all = new ArrayList<>(List.of(new SnrWalk(), new InputOrder()));
        all.addAll(extra);
        for (Strategy strategy : all) {
            String name = strategy.name();
            if (name.equals(OPTIMAL) || name.equals(GIVEN) || heuristics.putIfAbsent(name, strategy) != null) {
                throw new IllegalArgumentException(
                        "strategy " + strategy.getClass().getName() + " needs another name: " + name + " is taken");
            }
        }
    }

    /** The built-in strategies and those on the class path. */
    public static Planner installed() {
        return new Planner(ServiceLoader.load(Strategy.class).stream()
                .map(ServiceLoader.Provider::get)
                .collect(Collectors.toList()));
    }

    public List<String> strategyNames() {
        List<String> names = new ArrayList<>(List.of(OPTIMAL));
        names.addAll(heuristics.keySet());
        return names;
    }

    /** The placement that the request's strategy makes. */
    public Placement place(Network network, Request request, Search search) {
        String name = request.strategy();
        if (!strategyNames().contains(name)) {
            throw new BadInputException(
                    "unknown strategy " + name + "; the strategies are " + String.join(", ", strategyNames()));
        }
        Problem problem = Problem.of(network, request, search);
        return explaining(problem, () -> {
            Planning planning = new Planning(problem, Sizing.of(problem), problem.budget());
            return Consolidation.of(problem, planning.finish(draft(planning, problem, name), problem.weights()));
        });
    }

    private Draft draft(Planning planning, Problem problem, String name) {
        return name.equals(OPTIMAL) ? planning.optimal(problem.weights()) : planning.by(heuristics.get(name));
    }

    /**
     * The figures of named sites on their best routes, scored against what as many sites could reach. The names are
     * ids, unique labels or globs. The sites need no free slot, since the cluster may be running on them.
     */
    public Placement score(Network network, Request request, List<String> sites, Search search) {
        List<Node> named = NodeNames.sitesIn(network, sites);
        if (named.isEmpty()) {
            throw new BadInputException("name the sites to score");
        }
        if (named.size() != request.workers().orElse(named.size())) {
            throw new BadInputException(named.size() + " sites are named, but " + request.typed(Option.WORKERS));
        }
        named.stream().filter(node -> !node.isSite()).findAny().ifPresent(node -> {
            throw new BadInputException(NodeNames.of(network, node.id()) + " only forwards and can host no worker");
        });
        List<String> ids = named.stream().map(Node::id).collect(Collectors.toList());
        int each = request.slotsPerWorker();
        Network freed = network.withNodes(
                node -> node.slots().orElse(each) < each && ids.contains(node.id()) ? node.withSlots(each) : node);
        Problem problem = Problem.of(freed, request, search);
        try {
            Obstacles.objection(problem, NodeNames.resolve(freed, ids, false)).ifPresent(objection -> {
                throw new NoPlacementException(objection);
            });
            Planning planning = new Planning(problem, Sizing.exactly(problem, ids.size()), problem.budget());
            return planning.finish(planning.settle(planning.route(GIVEN, Choice.of(ids))), problem.weights());
        } catch (NoPlacementException refusal) {
            throw new NoPlacementException("the named sites do not meet the request: " + refusal.getMessage());
        } catch (Budget.Overdue late) {
            throw NoPlacementException.outOfTime(request);
        }
    }

    /** Every strategy on the same request and the same ideals, {@code optimal} first. */
    public List<Outcome> compare(Network network, Request request, Search search) {
        Problem problem = Problem.of(network, request, search);
        return explaining(problem, () -> {
            Planning planning = new Planning(problem, Sizing.of(problem), problem.budget());
            Map<String, Draft> drafts = new LinkedHashMap<>();
            Map<String, Long> nanos = new LinkedHashMap<>();
            Map<String, String> refusals = new LinkedHashMap<>();
            long last = 0;
            for (String name : strategyNames()) {
                try {
                    drafts.put(name, draft(planning, problem, name));
                } catch (NoPlacementException refusal) {
                    refusals.put(name, refusal.getMessage());
                } catch (Budget.Overdue late) {
                    refusals.put(name, NoPlacementException.outOfTime(request).getMessage());
                }
                nanos.put(name, problem.budget().elapsedNanos() - last);
                last += nanos.get(name);
            }
            List<Outcome> outcomes = new ArrayList<>();
            for (String name : strategyNames()) {
                Placement placement = drafts.containsKey(name)
                        ? planning.finish(drafts.get(name), problem.weights()).toBuilder()
                                .solveMillis(nanos.get(name) / 1e6)
                                .build()
                        : null;
                outcomes.add(new Outcome(name, placement, refusals.get(name)));
            }
            return outcomes;
        });
    }

    /** The choices between the criteria that the network has. The request's weights and strategy play no part. */
    public Tradeoffs tradeoffs(Network network, Request request, Search search) {
        Request open = request.without(Option.STRATEGY)
                .with(Option.WEIGHTS, Weights.someOf(network).toString());
        Problem problem = Problem.of(network, open, search);
        return explaining(problem, () -> Frontier.of(problem));
    }

    /**
     * The placement that moves the fewest of the current workers, among those whose score is at most {@code 1 +
     * tolerance} times the best. It is the exact search whatever the request's strategy. Current workers and excluded
     * sites may be missing from the network.
     */
    public Rebalance rebalance(
            Network network, Request request, List<String> currentWorkers, double tolerance, Search search) {
        if (!(tolerance >= 0)) {
            throw new BadInputException("tolerance " + tolerance + " must be zero or more");
        }
        Problem problem = Problem.of(network, Rebalancing.afterLosses(network, request), search);
        return explaining(problem, () -> Rebalancing.of(problem, currentWorkers, tolerance));
    }

    private static <T> T explaining(Problem problem, Supplier<T> planning) {
        try {
            return planning.get();
        } catch (Planning.NothingFits none) {
            throw Explanation.of(problem, none.proven);
        } catch (Budget.Overdue late) {
            throw NoPlacementException.outOfTime(problem.request());
        }
    }
}
