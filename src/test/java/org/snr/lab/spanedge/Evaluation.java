package org.snr.lab.spanedge;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.snr.view.BarPlot;
import org.snr.view.Table;
import org.snr.view.Text;

/** The paper's evaluation: one job under Storm's default scheduler, at one central site, and under SpanEdge. */
final class Evaluation {
    final Map<String, Run> runs = new LinkedHashMap<>();

    /** It leaves the last mode's topology running. The counts are of each origin's readings. */
    Evaluation(StormLab storm, Workload workload, List<String> modes, int warmUp, int measured) throws IOException {
        for (String mode : modes) {
            workload.submit(mode);
            workload.release(warmUp);
            workload.awaitAll(warmUp);
            Run run = new Run();
            run.bytesByLink = storm.lab.bytesDuring(() -> {
                workload.release(warmUp + measured);
                workload.awaitAll(warmUp + measured);
            });
            run.load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
            run.localMs = workload.latenciesMs("local", warmUp);
            run.globalMs = workload.latenciesMs("global", warmUp);
            run.totals = workload.notes("global");
            runs.put(mode, run);
            System.out.printf(
                    "Ran %s: %s MB, local results in %s ms%n",
                    mode, Text.number(run.megabytes()), Text.number(at(run.localMs, 0.5)));
            if (runs.size() < modes.size()) {
                workload.end(mode);
            }
        }
        Table table = new Table(
                "Scheduler", "WAN MB", "Local p50, ms", "Local p99, ms", "Global p50, ms", "Global p99, ms", "Load");
        runs.forEach((mode, run) -> table.row(
                mode,
                run.megabytes(),
                at(run.localMs, 0.5),
                at(run.localMs, 0.99),
                at(run.globalMs, 0.5),
                at(run.globalMs, 0.99),
                run.load));
        Path plot = Files.writeString(storm.lab.logs().resolve("evaluation.svg"), plot());
        System.out.printf(
                "%s%nThe sensors yielded %s MB. Against the central site: %sx fewer WAN bytes, %sx lower local latency.%n"
                        + "The plot is %s%n",
                table,
                Text.number(1e-6 * measured * Workload.READING_BYTES * workload.origins()),
                Text.number(gain(Run::megabytes)),
                Text.number(gain(run -> at(run.localMs, 0.5))),
                plot);
    }

    /** The centralised run's figure over SpanEdge's. */
    private double gain(ToDoubleFunction<Run> figure) {
        return figure.applyAsDouble(runs.get("central")) / figure.applyAsDouble(runs.get("spanedge"));
    }

    private static double at(double[] sorted, double quantile) {
        return sorted[(int) (quantile * (sorted.length - 1))];
    }

    private String plot() {
        BarPlot plot = new BarPlot("One Storm job under three schedulers");
        runs.forEach((mode, run) -> {
            plot.add("Bytes on all WAN links, MB", mode, run.megabytes());
            plot.add("Local results, median ms", mode, at(run.localMs, 0.5));
            plot.add("Global results, median ms", mode, at(run.globalMs, 0.5));
        });
        return plot.toSvg();
    }

    /** What one mode's measured readings took. */
    static final class Run {
        Map<List<String>, Long> bytesByLink;
        Map<String, String> totals;
        double[] localMs;
        double[] globalMs;
        double load;

        double megabytes() {
            return bytesByLink.values().stream().mapToLong(Long::longValue).sum() / 1e6;
        }
    }
}
