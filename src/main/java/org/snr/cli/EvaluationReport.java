package org.snr.cli;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.placement.Placement;
import org.snr.placement.planner.Planner;
import org.snr.view.LinePlot;
import org.snr.view.Table;
import org.snr.view.Text;

/** An evaluation's trials as the paper's Tables 5 to 7 and Figures 6 and 7. */
final class EvaluationReport {
    /** Of more networks than this, only the summaries are shown and drawn. */
    private static final int MOST_SHOWN = 9;

    private final List<Trial> answered;
    private final List<Integer> counts;
    private final Map<Trial.Question, Placement> best = new IdentityHashMap<>();
    private final Map<String, Predicate<Trial>> groups = new LinkedHashMap<>();

    /** A question counts only if every strategy answered it, so that all means are over the same networks. */
    EvaluationReport(List<Trial> trials, List<Integer> counts) {
        this.counts = counts;
        answered = by(trials.stream(), trial -> trial.question).values().stream()
                .filter(answers -> answers.stream().allMatch(trial -> trial.placement.isPresent()))
                .flatMap(List::stream)
                .collect(Collectors.toList());
        answered.stream()
                .filter(trial -> trial.strategy.equals(Planner.OPTIMAL))
                .forEach(trial -> best.put(trial.question, trial.placement.orElseThrow()));
        if (answered.stream().map(trial -> trial.question.clean).distinct().count() > 1) {
            groups.put("Clean networks", trial -> trial.question.clean);
        }
        groups.put("All networks", trial -> true);
    }

    private static <K> Map<K, List<Trial>> by(Stream<Trial> trials, Function<Trial, K> key) {
        return trials.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private Stream<Trial> scaling() {
        return answered.stream().filter(trial -> trial.question.priority.isEmpty());
    }

    boolean isEmpty() {
        return answered.isEmpty();
    }

    boolean showsEachNetwork() {
        return by(answered.stream(), trial -> trial.question.network).size() <= MOST_SHOWN;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (showsEachNetwork()) {
            by(
                            answered.stream().filter(trial -> trial.question.priority.isPresent() && !trial.bestRoutes),
                            trial -> trial.question.network)
                    .forEach((network, trials) -> lines.addAll(priorities(network, trials)));
        }
        groups.forEach((group, member) -> {
            lines.add(group + ": geometric means of each strategy's figure over optimal's");
            lines.addAll(ratios(member).lines());
            lines.add("");
        });
        return lines;
    }

    private static List<String> priorities(String network, List<Trial> trials) {
        Table table = new Table("PRIORITY", "STRATEGY", "LEAST Mbit/s", "MEAN ms", "COST $/GB");
        trials.forEach(trial -> {
            Placement placement = trial.placement.orElseThrow();
            table.row(
                    trial.question.priority.orElseThrow(),
                    trial.strategy,
                    placement.minBandwidthMbps(),
                    placement.meanDelayMs(),
                    placement.totalCostPerGb());
        });
        List<String> lines = new ArrayList<>(List.of(Text.harmless(network) + ": "
                + Text.count(trials.get(0).question.workers, "worker") + ", one criterion weighing 0.9"));
        lines.addAll(table.lines());
        lines.add("");
        return lines;
    }

    private Table ratios(Predicate<Trial> member) {
        Table table =
                new Table(Stream.concat(Stream.of("WORKERS"), counts.stream().map(String::valueOf))
                        .toArray(String[]::new));
        by(scaling().filter(member), trial -> trial.strategy).forEach((strategy, trials) -> {
            if (strategy.equals(Planner.OPTIMAL)) {
                row(table, "networks", trials, false, List::size);
            } else {
                row(table, strategy + ", score", trials, false, some -> ratio(some, Placement::score));
                row(table, strategy + ", delay", trials, false, some -> ratio(some, Placement::meanDelayMs));
                row(
                        table,
                        strategy + ", delay on the best routes",
                        trials,
                        true,
                        some -> ratio(some, Placement::meanDelayMs));
                row(table, strategy + ", hops", trials, false, some -> ratio(some, Placement::meanHops));
            }
        });
        return table;
    }

    private void row(
            Table table, String name, List<Trial> trials, boolean bestRoutes, ToDoubleFunction<List<Trial>> figure) {
        Map<Integer, List<Trial>> byCount =
                by(trials.stream().filter(trial -> trial.bestRoutes == bestRoutes), trial -> trial.question.workers);
        table.row(Stream.concat(
                        Stream.of(name),
                        counts.stream().map(count -> figure.applyAsDouble(byCount.getOrDefault(count, List.of()))))
                .toArray());
    }

    private double ratio(List<Trial> trials, ToDoubleFunction<Placement> figure) {
        return Math.rint(100
                        * geometricMean(
                                trials,
                                trial -> figure.applyAsDouble(trial.placement.orElseThrow())
                                        / figure.applyAsDouble(best.get(trial.question))))
                / 100.0;
    }

    /** A figure of zero has no ratio, and is left out. */
    private static double geometricMean(List<Trial> trials, ToDoubleFunction<Trial> figure) {
        return Math.exp(trials.stream()
                .mapToDouble(figure)
                .map(Math::log)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    }

    /** Figure 6. */
    LinePlot eachNetwork() {
        LinePlot plot = new LinePlot("Workers");
        scaling()
                .filter(trial -> !trial.bestRoutes)
                .forEach(trial -> plot.add(
                        trial.question.network + ": mean delay (ms)",
                        trial.strategy,
                        trial.question.workers,
                        trial.placement.orElseThrow().meanDelayMs()));
        return plot;
    }

    /** Figure 7, as geometric means. */
    LinePlot overNetworks() {
        LinePlot plot = new LinePlot("Workers");
        groups.forEach((group, member) -> {
            addMeans(plot, group + ": delay (ms)", member.and(trial -> !trial.bestRoutes), Placement::meanDelayMs);
            addMeans(
                    plot,
                    group + ": delay on the best routes",
                    member.and(trial -> trial.bestRoutes),
                    Placement::meanDelayMs);
            addMeans(plot, group + ": hops", member.and(trial -> !trial.bestRoutes), Placement::meanHops);
        });
        return plot;
    }

    private void addMeans(LinePlot plot, String panel, Predicate<Trial> member, ToDoubleFunction<Placement> figure) {
        by(scaling().filter(member), trial -> List.of(trial.strategy, trial.question.workers))
                .values()
                .forEach(trials -> plot.add(
                        panel,
                        trials.get(0).strategy,
                        trials.get(0).question.workers,
                        geometricMean(trials, trial -> figure.applyAsDouble(trial.placement.orElseThrow()))));
    }
}
