package org.snr.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.Criterion;
import org.snr.placement.Placement;

/** One strategy's answer to one question of an {@link Evaluation}. */
final class Trial {
    static final List<Object> HEADINGS = List.of(
            "network",
            "clean",
            "priority",
            "workers",
            "strategy",
            "routes",
            "refusal",
            "mean_delay_ms",
            "max_delay_ms",
            "min_bandwidth_mbps",
            "total_cost_per_gb",
            "mean_hops",
            "score",
            "proven_optimal",
            "weights",
            "sites");

    /** What all strategies were asked alike. */
    static final class Question {
        final String network;
        final boolean clean;
        /** The criterion that weighs most in the paper's section 4.1; empty in its section 4.2. */
        final Optional<Criterion> priority;

        final int workers;

        Question(String network, boolean clean, Optional<Criterion> priority, int workers) {
            this.network = network;
            this.clean = clean;
            this.priority = priority;
            this.workers = workers;
        }
    }

    final Question question;
    final String strategy;
    /** Whether the strategy's sites were given the best routes in place of its own. */
    final boolean bestRoutes;

    final Optional<Placement> placement;
    private final String refusal;

    Trial(Question question, String strategy, boolean bestRoutes, Optional<Placement> placement, String refusal) {
        this.question = question;
        this.strategy = strategy;
        this.bestRoutes = bestRoutes;
        this.placement = placement;
        this.refusal = refusal;
    }

    /** In the order of {@link #HEADINGS}; what is unknown is null. */
    List<Object> cells() {
        List<Object> cells = new ArrayList<>(Arrays.asList(
                question.network,
                question.clean,
                question.priority.orElse(null),
                question.workers,
                strategy,
                bestRoutes ? "best" : "own",
                refusal));
        List<Function<Placement, Object>> figures = List.of(
                Placement::meanDelayMs,
                Placement::maxDelayMs,
                Placement::minBandwidthMbps,
                Placement::totalCostPerGb,
                Placement::meanHops,
                Placement::score,
                Placement::provenOptimal,
                Placement::weights,
                found -> String.join(" ", found.workers()));
        figures.forEach(figure -> cells.add(placement
                .map(figure)
                .filter(value -> !(value instanceof Double) || Double.isFinite((Double) value))
                .orElse(null)));
        return cells;
    }
}
