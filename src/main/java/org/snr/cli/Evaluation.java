package org.snr.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.placement.search.Components;

/** Puts the questions of the paper's sections 4.1 and 4.2 to every strategy. */
final class Evaluation {
    private static final int LEAST_CLEAN_NODES = 16;

    private final Planner planner;
    private final Request base;
    private final List<Integer> counts;

    /** @param counts the numbers of workers, in rising order */
    Evaluation(Planner planner, Request base, List<Integer> counts) {
        this.planner = planner;
        this.base = base;
        this.counts = counts;
    }

    List<Trial> run(String name, Network network) {
        boolean clean = isClean(network);
        boolean knowsAll = Arrays.stream(Criterion.values()).allMatch(network::isKnownOnEveryLink);
        Request alike = base.has(Option.WEIGHTS) || knowsAll ? base : base.with(Option.WEIGHTS, "delay=1");
        List<Trial> trials = new ArrayList<>();
        for (int workers : counts) {
            trials.addAll(ask(new Trial.Question(name, clean, Optional.empty(), workers), network, alike));
        }
        for (Criterion first : knowsAll ? List.of(Criterion.values()) : List.<Criterion>of()) {
            String[] weights = Arrays.stream(Criterion.values())
                    .map(criterion -> criterion + (criterion == first ? "=0.9" : "=0.05"))
                    .toArray(String[]::new);
            Trial.Question question =
                    new Trial.Question(name, clean, Optional.of(first), counts.get(counts.size() - 1));
            trials.addAll(ask(question, network, base.with(Option.WEIGHTS, weights)));
        }
        return trials;
    }

    private List<Trial> ask(Trial.Question question, Network network, Request unsized) {
        Request request = unsized.with(Option.WORKERS, String.valueOf(question.workers));
        List<Trial> trials = new ArrayList<>();
        try {
            for (Outcome outcome : planner.compare(network, request, new Search())) {
                String strategy = outcome.strategy();
                String refusal = outcome.refusal().orElse(null);
                Optional<Placement> rerouted = outcome.placement()
                        .map(own -> strategy.equals(Planner.OPTIMAL)
                                ? own
                                : planner.score(network, request, own.workers(), new Search()));
                trials.add(new Trial(question, strategy, false, outcome.placement(), refusal));
                trials.add(new Trial(question, strategy, true, rerouted, refusal));
            }
            return trials;
        } catch (NoPlacementException | BadInputException e) {
            // Too few sites, or no delay at all: the network's row says so, and the others go on.
            return List.of(new Trial(question, Planner.OPTIMAL, false, Optional.empty(), e.getMessage()));
        }
    }

    /** Large enough to leave a choice, connected, and with no assumed delay. */
    private static boolean isClean(Network network) {
        return network.nodes().size() >= LEAST_CLEAN_NODES
                && network.isKnownOnEveryLink(Criterion.DELAY)
                && Components.isConnected(network);
    }
}
