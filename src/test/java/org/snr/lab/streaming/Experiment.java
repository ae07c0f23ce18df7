package org.snr.lab.streaming;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.snr.lab.Lab;
import org.snr.lab.engines.Engine;
import org.snr.network.BadInputException;
import org.snr.view.Arguments;
import org.snr.view.Usage;

/** What the benchmark is asked to measure, and how. */
final class Experiment {
    /** An option, with its default and the value of the SNR paper's section 4.3. */
    private enum Knob {
        ENGINES("engines", "NAMES", "Of flink, storm and spark", "flink,storm,spark", "flink,storm,spark"),
        STRATEGIES(
                "strategies",
                "NAMES",
                "Of default, snr, optimal and one-site; +wan after a name adds the WAN settings,"
                        + " and +open at the end switches security off",
                "default,snr,optimal,optimal+wan,one-site,one-site+wan",
                "default,snr,optimal,optimal+wan,one-site,one-site+wan"),
        RATES("rates", "NUMBERS", "Events a second", "1500", "10000,20000,30000,40000,50000"),
        RUNS("runs", "N", "Deployments of each combination", "3", "3"),
        WORKERS("workers", "K", "Sites to choose", "3", "8"),
        SLOTS("slots", "N", "Parallel tasks on each worker", "1", "6"),
        WEIGHTS("weights", "WEIGHTS", "As for snr-place", "delay=1", "delay=0.9,bandwidth=0.1"),
        // No multiple of an engine's timers, so that windows end at every phase of them.
        WINDOW("window", "MS", "A window's length", "170", "10000"),
        TRIGGER("trigger", "MS", "Spark's batch interval; 0 starts a batch when the last has ended", "0", "10000"),
        WARM_UP("warm-up", "SECONDS", "Discarded after the job has caught up", "5", "60"),
        SECONDS("seconds", "SECONDS", "Measured in each run", "10", "600"),
        BACKLOG("backlog", "SECONDS", "Of events that wait for the job, to measure how fast it can go", "0", "0"),
        MEMORY("memory", "MB", "Of each worker", "1024", "6700"),
        JAVA(
                "java-options",
                "TEXT",
                "For the workers, Kafka and the generator",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=4 -XX:-UseSerialGC -XX:+UseG1GC");

        final Option option;
        final String usual;
        final String paper;

        Knob(String key, String metavar, String help, String usual, String paper) {
            option = Usage.option(key, metavar, help + " (default " + usual + ")");
            this.usual = usual;
            this.paper = paper;
        }
    }

    private static final int MOST = 10_000_000;
    /** Fewer would leave a window without a view, or a partition without an event to close it. */
    private static final int LEAST_EVENTS_IN_WINDOW = 50;

    private final Map<Knob, String> values = new LinkedHashMap<>();

    final List<Engine> engines;
    final List<Setup> setups;
    final List<Integer> rates;
    final int runs;
    final int workers;
    final int slots;
    final String weights;
    final int windowMs;
    final int triggerMs;
    final int warmUpSeconds;
    final int seconds;
    final int backlogSeconds;
    final int memoryMb;
    final String javaOptions;

    Experiment(Arguments given) {
        boolean paper = given.choice("preset", new String[] {"paper"}).isPresent();
        for (Knob knob : Knob.values()) {
            values.put(knob, given.value(knob.option.getLongOpt()).orElse(paper ? knob.paper : knob.usual));
        }
        engines = list(Knob.ENGINES).stream().map(Experiment::engine).collect(Collectors.toList());
        setups = list(Knob.STRATEGIES).stream().map(Setup::new).collect(Collectors.toList());
        runs = whole(Knob.RUNS, 1);
        workers = whole(Knob.WORKERS, 1);
        slots = whole(Knob.SLOTS, 1);
        weights = values.get(Knob.WEIGHTS);
        windowMs = whole(Knob.WINDOW, 20);
        triggerMs = whole(Knob.TRIGGER, 0);
        warmUpSeconds = whole(Knob.WARM_UP, 0);
        seconds = whole(Knob.SECONDS, 1 + 2 * windowMs / 1000);
        backlogSeconds = whole(Knob.BACKLOG, 0);
        memoryMb = whole(Knob.MEMORY, 1024);
        javaOptions = values.get(Knob.JAVA);
        int leastRate = 1000 * Math.max(LEAST_EVENTS_IN_WINDOW, partitions()) / windowMs + 1;
        rates = list(Knob.RATES).stream()
                .map(rate -> whole(Knob.RATES, rate, leastRate))
                .collect(Collectors.toList());
    }

    static List<Option> options() {
        List<Option> options = new ArrayList<>();
        options.add(Usage.option("preset", "paper", "Take the defaults from the SNR paper's section 4.3"));
        Arrays.stream(Knob.values()).forEach(knob -> options.add(knob.option));
        return options;
    }

    static Engine engine(String name) {
        return List.of(Engine.FLINK, Engine.STORM, Engine.SPARK).stream()
                .filter(engine -> engine.toString().equals(name))
                .findAny()
                .orElseThrow(() -> new BadInputException("--engines " + name + " is none of flink, storm, spark"));
    }

    /** The start of a command that runs Kafka or the generator. */
    List<String> java() {
        List<String> words = new ArrayList<>(List.of(
                Path.of(Lab.javaHome(), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"));
        Arrays.stream(javaOptions.split("\\s+")).filter(word -> !word.isEmpty()).forEach(words::add);
        return words;
    }

    /** Otherwise a wrong one would show only as a Kafka that never answers. */
    void checkJavaOptions() throws IOException {
        ProcessBuilder trial = new ProcessBuilder(java()).redirectErrorStream(true);
        trial.command().add("-version");
        Process jvm = trial.start();
        String said = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (jvm.onExit().join().exitValue() != 0) {
            throw new BadInputException("Java refuses --java-options " + javaOptions + ":\n" + said.strip());
        }
    }

    int partitions() {
        return workers * slots;
    }

    /** The options that runs must share to be compared. The others only say which runs there are. */
    Map<String, String> conditions() {
        Map<String, String> conditions = new TreeMap<>();
        values.forEach((knob, value) -> {
            if (knob.compareTo(Knob.RUNS) > 0) {
                conditions.put(knob.option.getLongOpt(), value);
            }
        });
        return conditions;
    }

    private List<String> list(Knob knob) {
        return List.of(values.get(knob).split("\\s*,\\s*", -1));
    }

    private int whole(Knob knob, int least) {
        return whole(knob, values.get(knob), least);
    }

    private static int whole(Knob knob, String text, int least) {
        return Arguments.whole(knob.option.getLongOpt(), text, least, MOST);
    }
}
