package org.snr.lab.streaming;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.snr.json.Json;
import org.snr.topology.table.Cells;
import org.snr.view.BarPlot;
import org.snr.view.LinePlot;
import org.snr.view.Table;
import org.snr.view.Text;

/** The median and range of each combination's runs, as a table, CSV and plots. Only runs that are ok count. */
final class Summary {
    private static final List<String> KEYS = List.of("network", "engine", "rate", "strategy");
    private static final List<String> FIGURES = List.of(
            "p50_ms", "p95_ms", "p99_ms", "events_per_s", "backlog_events_per_s", "wan_bytes", "dollars", "cpu_share");
    private static final List<String> DETAILS =
            List.of("run", "status", "workers", "master", "mean_delay_ms", "max_delay_ms", "counts_checked", "fault");

    private final List<JsonNode> runs;
    private final Map<List<String>, List<JsonNode>> groups = new LinkedHashMap<>();

    Summary(List<JsonNode> runs) {
        this.runs = runs;
        for (JsonNode run : runs) {
            List<String> key =
                    KEYS.stream().map(field -> run.get(field).asText()).collect(Collectors.toList());
            groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
        }
    }

    /** The median, least and most of a figure, which are unknown if no run counts. */
    private double[] spread(List<String> key, String figure) {
        double[] amounts = groups.getOrDefault(key, List.of()).stream()
                .filter(Results::isOk)
                .mapToDouble(run -> Json.amount(run.path(figure)))
                .sorted()
                .toArray();
        int last = amounts.length - 1;
        return last < 0
                ? new double[] {Double.NaN, Double.NaN, Double.NaN}
                : new double[] {(amounts[last / 2] + amounts[(last + 1) / 2]) / 2, amounts[0], amounts[last]};
    }

    private long counted(List<String> key) {
        return groups.get(key).stream().filter(Results::isOk).count();
    }

    /** How many times lower the p99 is than that of default placement with stock settings. */
    private double gain(List<String> key) {
        return spread(List.of(key.get(0), key.get(1), key.get(2), "default"), "p99_ms")[0] / spread(key, "p99_ms")[0];
    }

    Table table() {
        Table table = new Table("Network", "Engine", "Rate", "Strategy", "Runs", "p50 ms", "p99 ms", "Range", "Gain");
        groups.forEach((key, all) -> {
            double[] p99 = spread(key, "p99_ms");
            table.row(
                    key.get(0),
                    key.get(1),
                    key.get(2),
                    key.get(3),
                    counted(key) + " of " + all.size(),
                    spread(key, "p50_ms")[0],
                    p99[0],
                    Text.number(p99[1]) + " to " + Text.number(p99[2]),
                    gain(key));
        });
        return table;
    }

    void write(Path folder) throws IOException {
        writeRuns(folder.resolve("runs.csv"));
        writeGroups(folder.resolve("summary.csv"));
        for (String figure : FIGURES) {
            BarPlot bars = new BarPlot(figure + ": median and range of the runs");
            for (List<String> key : groups.keySet()) {
                double[] spread = spread(key, figure);
                String panel = key.get(0) + ", " + key.get(1) + ", " + key.get(2) + " events/s";
                bars.add(panel, key.get(3), spread[0], spread[1], spread[2]);
            }
            Files.writeString(folder.resolve(figure + ".svg"), bars.toSvg());
        }
        LinePlot lines = new LinePlot("events a second");
        for (List<String> key : groups.keySet()) {
            String panel = key.get(0) + ", " + key.get(1) + ": p99 (ms)";
            lines.add(panel, key.get(3), Integer.parseInt(key.get(2)), spread(key, "p99_ms")[0]);
        }
        Files.writeString(folder.resolve("p99_by_rate.svg"), lines.toSvg());
    }

    private void writeRuns(Path file) throws IOException {
        List<Object> columns = new ArrayList<>(KEYS);
        columns.addAll(DETAILS);
        columns.addAll(FIGURES);
        List<List<Object>> rows = new ArrayList<>(List.of(columns));
        for (JsonNode run : runs) {
            rows.add(columns.stream()
                    .map(column -> Json.mapper().convertValue(run.get((String) column), Object.class))
                    .collect(Collectors.toList()));
        }
        writeCsv(file, rows);
    }

    private void writeGroups(Path file) throws IOException {
        List<Object> columns = new ArrayList<>(KEYS);
        columns.addAll(List.of("runs", "left_out", "p99_gain"));
        FIGURES.forEach(figure -> columns.addAll(List.of(figure, figure + "_least", figure + "_most")));
        List<List<Object>> rows = new ArrayList<>(List.of(columns));
        groups.forEach((key, all) -> {
            List<Object> row = new ArrayList<>(key);
            row.addAll(List.of(counted(key), all.size() - counted(key)));
            row.add(known(gain(key)));
            for (String figure : FIGURES) {
                for (double amount : spread(key, figure)) {
                    row.add(known(amount));
                }
            }
            rows.add(row);
        });
        writeCsv(file, rows);
    }

    private static Double known(double amount) {
        return Double.isFinite(amount) ? amount : null;
    }

    private static void writeCsv(Path file, List<List<Object>> rows) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            Cells cells = new Cells(out, ',');
            rows.forEach(cells::row);
            cells.flush();
        }
    }
}
