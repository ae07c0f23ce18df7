package org.snr.comparison;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** A seeded script of one or two queries over a union of the fed tables, each with a definite result. */
final class RandomSql {
    final Map<String, String> settings = new LinkedHashMap<>();
    final List<String> declarations = new ArrayList<>();
    final List<String> inserts = new ArrayList<>();

    private final Random random;

    RandomSql(Random random) {
        this.random = random;
        settings.put("table.local-time-zone", any("UTC", "UTC", "Europe/Dublin", "Asia/Kolkata"));
        for (String table : Events.TABLES) {
            declarations.add("CREATE TABLE " + table + " (" + Events.COLUMNS
                    + ", WATERMARK FOR ts AS SOURCE_WATERMARK()) WITH ('connector' = 'fed')");
        }
        List<String> branches = new ArrayList<>();
        for (String table : Events.TABLES.subList(0, 2 + random.nextInt(2))) {
            branches.add(
                    "SELECT k, g, " + any("v", "v", "v + k AS v", "ABS(v) AS v") + ", d, ts FROM " + table + filter());
        }
        if (random.nextInt(6) == 0) {
            branches.add(branches.get(0));
        }
        declarations.add("CREATE VIEW clicks AS " + String.join(" UNION ALL ", branches));
        for (int i = random.nextInt(5) == 0 ? 2 : 1; i > 0; i--) {
            declarations.add("CREATE TABLE out" + i
                    + " (line STRING) WITH ('connector' = 'print', 'print-identifier' = '" + Results.MARK + i + "')");
            inserts.add("INSERT INTO out" + i + " " + query());
        }
    }

    String script() {
        List<String> statements = new ArrayList<>();
        settings.forEach((key, value) -> statements.add("SET '" + key + "' = '" + value + "'"));
        statements.addAll(declarations);
        statements.addAll(inserts);
        return String.join(";\n", statements) + ";\n";
    }

    private String query() {
        return switch (random.nextInt(16)) {
            case 0 -> line("k", "g", "x", "ts") + "(SELECT *, v * 2 + k AS x FROM clicks" + filter() + ")";
            case 1 -> line("k", "x", "ts") + "clicks CROSS JOIN UNNEST(ARRAY[v, k]) AS u (x)" + filter();
            case 2, 3 -> batched(line("k", "a", "b") + "(SELECT k, " + aggregates() + " FROM clicks GROUP BY k)");
            case 4 ->
                batched(line("k", "g", "a", "b") + "(SELECT k, g, " + aggregates()
                        + " FROM clicks GROUP BY ROLLUP (k, g))");
            case 5 ->
                batched(line("k", "a", "b")
                        + "(SELECT k, SUM(n) AS a, MAX(n) AS b FROM (SELECT k, g, COUNT(*) AS n FROM"
                        + " east GROUP BY k, g UNION ALL SELECT k, g, COUNT(v) FROM west GROUP BY k, g) GROUP BY k)");
            case 6 ->
                line("c.k", "c.d", "n.d") + "(SELECT * FROM clicks" + filter() + ") c " + any("JOIN", "LEFT JOIN")
                        + " north n ON c.k = n.k AND c.v = n.v";
            case 7 ->
                line("k", "w", "a", "b") + "(SELECT k, TUMBLE_END(ts, INTERVAL '5' SECOND) AS w, " + aggregates()
                        + " FROM clicks GROUP BY k, TUMBLE(ts, INTERVAL '5' SECOND))";
            case 8, 9 ->
                line("k", "window_end", "a", "place") + "(SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start,"
                        + " window_end ORDER BY a DESC, k) AS place FROM " + windowed("k, ") + ") WHERE place <= 2";
            case 10 -> line("window_start", "window_end", "a", "b") + windowed("");
            case 11 -> line("k", "g", "window_start", "window_end", "a", "b") + windowed("k, g, ");
            default -> line("k", "window_start", "window_end", "a", "b") + windowed("k, ") + any("", " WHERE a > 2");
        };
    }

    private String windowed(String keys) {
        String table = "(TABLE clicks, DESCRIPTOR(ts), ";
        String window = any(
                "TUMBLE" + table + "INTERVAL '" + any("2", "5", "7", "10") + "' SECOND"
                        + any("", "", "", ", INTERVAL '1' SECOND"),
                "HOP" + table + "INTERVAL '" + any("2", "3") + "' SECOND, INTERVAL '" + any("6", "12") + "' SECOND",
                "CUMULATE" + table + "INTERVAL '" + any("2", "5") + "' SECOND, INTERVAL '20' SECOND");
        return "(SELECT " + keys + "window_start, window_end, " + aggregates() + " FROM TABLE(" + window + "))"
                + filter() + " GROUP BY " + keys + "window_start, window_end)";
    }

    private String batched(String query) {
        if (random.nextInt(4) > 0) {
            settings.put("table.exec.mini-batch.enabled", "true");
            settings.put("table.exec.mini-batch.allow-latency", "1 s");
            settings.put("table.exec.mini-batch.size", any("7", "1000"));
            settings.put("table.optimizer.distinct-agg.split.enabled", any("false", "false", "true"));
        }
        return query;
    }

    private String aggregates() {
        return any("COUNT(*)", "SUM(v)", "MAX(v)", "COUNT(DISTINCT v)", "COUNT(*) FILTER (WHERE v > 10)") + " AS a, "
                + any(
                        "SUM(d)",
                        "AVG(d)",
                        "MIN(g)",
                        "AVG(v)",
                        "COUNT(g)",
                        "SUM(DISTINCT v)",
                        "MIN(d)",
                        "CHAR_LENGTH(LISTAGG(g))")
                + " AS b";
    }

    private String filter() {
        return any("", "", "", " WHERE v > 0", " WHERE g <> 'g1' OR k = 2", " WHERE MOD(k, 2) = 0", " WHERE d < 70");
    }

    private static String line(String... columns) {
        return List.of(columns).stream()
                .map(column -> "COALESCE(CAST(" + column + " AS STRING), 'null')")
                .collect(Collectors.joining(", ", "SELECT CONCAT_WS('|', ", ") FROM "));
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
