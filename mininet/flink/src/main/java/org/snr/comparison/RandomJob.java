package org.snr.comparison;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TableEnvironment;
import org.snr.flink.GraphLauncher;

/** One seed's job and events. A seed that ends in 0 stands for {@link StreamJob}, and any other for a script. */
final class RandomJob {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Null for the DataStream job. */
    final RandomSql sql;

    private final LocalCluster cluster;
    private final long seed;
    private final Random random;
    private final int parallelism;
    private final boolean idles;
    private final String job;
    private final JsonNode outline;

    RandomJob(LocalCluster cluster, long seed) throws Exception {
        this.cluster = cluster;
        this.seed = seed;
        // The first numbers of neighbouring seeds are nearly the same.
        random = new Random(new Random(seed).nextLong());
        idles = random.nextInt(4) == 0;
        parallelism = idles ? 1 : 1 + random.nextInt(2);
        sql = seed % 10 == 0 ? null : new RandomSql(random);
        job = sql == null ? StreamJob.class.getName() : seed + ".sql";
        if (sql != null) {
            Files.writeString(LocalCluster.WORK.resolve(job), sql.script());
        }
        Path described = LocalCluster.WORK.resolve(seed + ".json");
        cluster.enter(
                parallelism, null, () -> GraphLauncher.main(new String[] {"describe", described.toString(), job}));
        outline = JSON.readTree(described.toFile());
    }

    /** Flink's planner fails on a few scripts. The launcher may refuse those, and no others. */
    boolean isRefusedByFlink() throws Exception {
        if (!outline.has("refusal")) {
            return false;
        }
        try {
            cluster.enter(parallelism, null, this::submitPlain);
        } catch (RuntimeException plainToo) {
            return true;
        }
        throw new IllegalStateException(outline.get("refusal").asText());
    }

    /** Plays the events through a job that is stopped with a savepoint between legs, each plain or on new random sites. */
    Map<String, Integer> run(List<Boolean> pinnedLegs) throws Exception {
        Results results = new Results();
        System.setOut(results);
        Events events = new Events(seed, parallelism, idles);
        JobID running = null;
        for (boolean pinned : pinnedLegs) {
            String savepoint = running == null ? null : cluster.stopWithSavepoint(running);
            cluster.enter(parallelism, savepoint, pinned ? this::submitPinned : this::submitPlain);
            running = cluster.awaitNewJob();
            for (int round = 0; round < Events.ROUNDS / pinnedLegs.size(); round++) {
                events.playRound();
            }
        }
        events.end();
        cluster.awaitEnd(running);
        return results.rows();
    }

    /** With nothing of SNR's. */
    private void submitPlain() throws Exception {
        if (sql == null) {
            StreamJob.main(new String[0]);
            return;
        }
        TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(sql.settings));
        sql.declarations.forEach(tables::executeSql);
        StatementSet inserts = tables.createStatementSet();
        sql.inserts.forEach(inserts::addInsertSql);
        inserts.execute();
    }

    private void submitPinned() throws Exception {
        ObjectNode plan = JSON.createObjectNode();
        ObjectNode sites = plan.putObject("copies");
        ObjectNode memory = plan.putObject("managedBytes");
        for (List<String> own : copies().values()) {
            own.forEach(copy -> sites.put(copy, LocalCluster.SITES.get(random.nextInt(3))));
        }
        LocalCluster.SITES.forEach(site -> memory.put(site, LocalCluster.MANAGED_BYTES));
        GraphLauncher.main(new String[] {"run", plan.toString(), job});
    }

    /** By the name of their step. */
    Map<String, List<String>> copies() {
        Map<String, List<String>> copies = new HashMap<>();
        for (JsonNode step : outline.get("steps")) {
            String name = step.get("name").asText();
            List<String> inputs = List.of(JSON.convertValue(step.get("inputs"), String[].class));
            copies.put(
                    name,
                    step.get("splittable").asBoolean()
                            ? inputs.stream()
                                    .distinct()
                                    .flatMap(input -> copies.get(input).stream())
                                    .map(input -> name + "(" + input + ")")
                                    .toList()
                            : List.of(name));
        }
        return copies;
    }
}
