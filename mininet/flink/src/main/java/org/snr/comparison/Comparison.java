package org.snr.comparison;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snr.flink.GraphLauncher;

/** The program that mininet/flink/compare runs. */
public final class Comparison {
    private static final PrintStream OUT = System.out;
    private static final List<Boolean> THERE_AND_BACK = List.of(false, true, true, false);

    private Comparison() {}

    public static void main(String[] words) {
        int status = 1;
        try {
            LocalCluster cluster = new LocalCluster();
            if (words.length > 2) {
                describe(cluster, Path.of(words[2]));
            }
            status = compare(cluster, Long.parseLong(words[0]), Long.parseLong(words[1])) ? 0 : 1;
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
        }
        System.exit(status);
    }

    private static void describe(LocalCluster cluster, Path folder) throws Exception {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path script :
                    files.filter(file -> file.toString().endsWith(".sql")).toList()) {
                String name = script.getFileName().toString();
                Files.copy(script, LocalCluster.WORK.resolve(name));
                String answer = script.toString().replaceFirst("sql$", "json");
                cluster.enter(1, null, () -> GraphLauncher.main(new String[] {"describe", answer, name}));
            }
        }
        String[] words = {"describe", folder.resolve("functions.json").toString(), FunctionsJob.class.getName()};
        cluster.enter(1, null, () -> GraphLauncher.main(words));
    }

    /** Every eighth job also goes from plain to pinned, to other sites, and back, beside one that is restarted plain. */
    private static boolean compare(LocalCluster cluster, long first, long last) throws Exception {
        Map<String, Integer> tally = new TreeMap<>(Map.of("different", 0));
        for (long seed = first; seed <= last; seed++) {
            RandomJob job = new RandomJob(cluster, seed);
            if (job.isRefusedByFlink()) {
                OUT.println("seed " + seed + ": plain Flink refuses it too");
                tally.merge("refused by plain Flink too", 1, Integer::sum);
                continue;
            }
            List<Boolean> legs = seed % 8 == 0 ? THERE_AND_BACK : List.of(true);
            Map<String, Integer> plain = job.run(Collections.nCopies(legs.size(), false));
            Map<String, Integer> pinned = job.run(legs);
            List<String> split = job.copies().entrySet().stream()
                    .filter(step -> step.getValue().size() > 1)
                    .map(step -> step.getKey().replaceFirst("#.*", ""))
                    .distinct()
                    .sorted()
                    .toList();
            OUT.println("seed " + seed + ": " + plain.size() + " rows, split " + split);
            split.forEach(kind -> tally.merge("with a split " + kind, 1, Integer::sum));
            tally.merge(job.sql == null ? "DataStream" : "SQL", 1, Integer::sum);
            tally.merge("with savepoints", legs.size() > 1 ? 1 : 0, Integer::sum);
            tally.merge("without a result", plain.isEmpty() ? 1 : 0, Integer::sum);
            if (!plain.equals(pinned)) {
                tally.merge("different", 1, Integer::sum);
                OUT.println(job.sql == null ? "" : job.sql.script());
                OUT.println("  only plain:  " + without(plain, pinned) + "\n  only pinned: " + without(pinned, plain));
            }
        }
        tally.forEach((what, count) -> OUT.println(what + ": " + count));
        return tally.get("different") == 0;
    }

    private static Map<String, Integer> without(Map<String, Integer> rows, Map<String, Integer> others) {
        Map<String, Integer> rest = new TreeMap<>(rows);
        rest.entrySet().removeAll(others.entrySet());
        return rest;
    }
}
