package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.json.Json;

/** The launcher on a local cluster of each line of Flink: what it makes of scripts, and the short form of the comparison. */
@Tag("flink-jobs")
class LauncherIT {
    private static final String TABLES = """
            CREATE TABLE east (k INT, g STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen');
            CREATE TABLE west LIKE east;
            CREATE VIEW clicks AS SELECT * FROM east UNION ALL SELECT * FROM west;
            CREATE TABLE screen (n STRING) WITH ('connector' = 'print');
            """;
    private static final String WINDOW = "INSERT INTO screen SELECT %s FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts),"
            + " INTERVAL '5' SECOND%s)) GROUP BY window_start, window_end";
    private static final String COPY = "INSERT INTO screen SELECT g FROM east;\n";

    /** What follows the tables, from line 5 on, and the start of its refusal. */
    private static final Map<String, String> REFUSED = Map.ofEntries(
            Map.entry("INSERT INTO screen\n  SELECT gg FROM east", "line 6, column 10: Column 'gg' not found"),
            Map.entry("\nINSERT INTO screen SELECT g FORM east", "line 6, column 34: Encountered \"east\""),
            Map.entry("CREATE TABLE t (n INT) WITH ('password' = 'y') 'hunter2'", "line 5, column 48: unexpected text"),
            Map.entry(
                    "CREATE TABLE t (n STRING) WITH ('connector' = 'jdbcc', 'url' = 'x://u:hunter2@db');\n"
                            + "INSERT INTO t SELECT g FROM east",
                    "line 5: Could not find any factory for identifier 'jdbcc'"),
            Map.entry(COPY + "SET 'parallelism.default' = '2'", "line 6: all inserts run as one job"),
            Map.entry("SELECT * FROM east", "line 5: a job's script may only declare things"),
            Map.entry("CREATE TABLE t WITH ('connector' = 'print') AS SELECT g FROM east", "line 5: a job's script"),
            Map.entry("ADD JAR '/udf.jar'", "line 5: a script cannot bring jars"),
            Map.entry("SET 'execution.checkpointing.unaligned.enabled' = 'true';\n" + COPY, "unaligned checkpoints"),
            Map.entry("", "the script has no INSERT"));

    /** An insert, and what is said of the first operator that it keeps whole after the union. */
    private static final Map<String, String> WHOLE = Map.of(
            WINDOW.formatted("MAX(g)", ""),
            "GlobalWindowAggregate: it merges",
            WINDOW.formatted("LISTAGG(g)", ""),
            "LISTAGG may depend on the order",
            WINDOW.formatted("MAX(g)", ", INTERVAL '1' SECOND"),
            "LocalWindowAggregate: its windows are shifted",
            "INSERT INTO screen SELECT MAX(g) FROM clicks GROUP BY k",
            "GroupAggregate: Flink planned no partial stage",
            "INSERT INTO screen SELECT g FROM clicks WHERE ts > CURRENT_WATERMARK(ts)",
            "it reads the watermark");

    private static final String FILES = """
            CREATE TABLE pages (n STRING) WITH ('connector' = 'filesystem', 'path' = '/pages', 'format' = 'csv');
            CREATE TABLE keys_west (n INT) WITH ('connector' = 'filesystem', 'path' = '/keys_west', 'format' = 'csv');
            CREATE TABLE nowhere (n INT) WITH ('connector' = 'blackhole');
            EXECUTE STATEMENT SET BEGIN
            INSERT INTO keys_west SELECT k FROM west;
            INSERT INTO nowhere SELECT k + 1 FROM west;
            INSERT INTO pages SELECT g FROM east;
            END;
            """;

    @TempDir
    private Path folder;

    private Path file(String script, String ending) {
        return folder.resolve(Integer.toHexString(script.hashCode()) + ending);
    }

    private JsonNode outline(String script) {
        return Json.readOwn(file(script, ".json"));
    }

    /** The seeds have windows of each kind, an idle source, a batched group, savepoints and the DataStream job. */
    @ParameterizedTest
    @ValueSource(strings = {"flink", "flink2"})
    void readsJobsAndKeepsTheirResults(String release) throws IOException, InterruptedException {
        for (var scripts : List.of(REFUSED.keySet(), WHOLE.keySet(), List.of(FILES))) {
            for (String script : scripts) {
                Files.writeString(file(script, ".sql"), TABLES + script);
            }
        }
        Process compare = new ProcessBuilder("mininet/flink/compare", release, "6", "10", folder.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(compare.getInputStream().readAllBytes());

        assertThat(compare.waitFor()).as(said).isZero();
        assertThat(said)
                .contains("different: 0", "without a result: 0", "with savepoints: 1")
                .contains("split LocalWindowAggregate", "split LocalGroupAggregate", "split Filter");
        REFUSED.forEach(
                (script, refusal) -> assertThat(outline(script).path("refusal").asText())
                        .startsWith(refusal)
                        .doesNotContain("hunter2"));
        WHOLE.forEach(
                (script, why) -> assertThat(reasons(outline(script)).toString().replace("=", ": "))
                        .contains(why));
        assertSinksAreNamedForTheirTables();
        assertOnlyFunctionsWithoutMemoryAreSplit();
    }

    private static Map<String, String> reasons(JsonNode outline) {
        Map<String, String> reasons = new LinkedHashMap<>();
        assertThat(outline.has("steps")).as("%s", outline).isTrue();
        outline.get("steps")
                .forEach(step -> reasons.put(
                        step.get("name").asText(),
                        step.get("whyWhole").asText(step.get("role").asText())));
        return reasons;
    }

    private void assertSinksAreNamedForTheirTables() {
        Map<String, String> sourceOf = new LinkedHashMap<>();
        for (JsonNode step : outline(FILES).path("steps")) {
            String name = step.get("name").asText();
            sourceOf.put(name, sourceOf.getOrDefault(step.at("/inputs/0").asText(), name));
        }
        assertThat(reasons(outline(FILES)).values()).filteredOn("sink"::equals).hasSize(3);
        assertThat(sourceOf).containsAllEntriesOf(Map.of("pages", "east", "keys_west", "west", "nowhere", "west"));
    }

    private void assertOnlyFunctionsWithoutMemoryAreSplit() {
        Map<String, String> reasons = reasons(Json.readOwn(folder.resolve("functions.json")));
        assertThat(reasons)
                .containsAllEntriesOf(Map.of(
                        "low", "source",
                        "high", "source",
                        "screen", "sink",
                        "constant", "operator",
                        "numbering", "its function may remember earlier records in the field count",
                        "rich", "its function may keep state",
                        "process", "it may keep state or use timers",
                        "watermarks", "it makes watermarks from all of its inputs together"));
        assertThat(reasons.get("distinct")).startsWith("its function may remember");
    }
}
