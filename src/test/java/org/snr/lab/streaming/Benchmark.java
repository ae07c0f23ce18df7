package org.snr.lab.streaming;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.awaitility.core.ConditionTimeoutException;
import org.snr.json.Json;
import org.snr.lab.engines.Engine;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.topology.TopologyFile;
import org.snr.view.Arguments;
import org.snr.view.Text;
import org.snr.view.Usage;

/** The command {@code mininet/streaming/benchmark}: every run that is asked for and not done yet, then a summary. */
public final class Benchmark {
    /** Where the user was, since the lab is driven from the project's root. */
    private static final Path FOLDER =
            Path.of(System.getProperty("snr.folder", "")).toAbsolutePath();

    private final Experiment experiment;
    private final Path out;
    private final Results results;
    private final Map<String, Path> topologies = new LinkedHashMap<>();

    /** Checks everything that can be checked before a lab is up. */
    Benchmark(String... words) throws IOException {
        Arguments given = usage().parse(List.of(words));
        experiment = new Experiment(given);
        experiment.checkJavaOptions();
        out = FOLDER.resolve(given.value("out").orElse("streaming-results"));
        results = new Results(out, experiment.conditions());
        Usage request = new Usage("snr-place", "", "", Usage.forRequest(List.of()));
        for (String operand : given.operands(1, Integer.MAX_VALUE)) {
            Path topology = FOLDER.resolve(operand);
            Network network = TopologyFile.read(topology);
            for (Setup setup : experiment.setups) {
                for (Engine engine : experiment.engines) {
                    List<String> options = setup.request(experiment, engine);
                    Planner.installed().place(network, request.parse(options).request(), new Search());
                }
            }
            topologies.put(results.admit(topology), topology);
        }
    }

    static Usage usage() {
        List<Option> options = Experiment.options();
        options.add(
                Usage.option("out", "FOLDER", "Runs that are ok there are not repeated (default streaming-results)"));
        return new Usage(
                "mininet/streaming/benchmark",
                "TOPOLOGY...",
                "Measure the Yahoo streaming benchmark's query under each placement strategy",
                options);
    }

    public static void main(String[] words) {
        if (List.of(words).contains("--help")) {
            usage().help().forEach(System.out::println);
            return;
        }
        try {
            Benchmark benchmark = new Benchmark(words);
            boolean right = benchmark.run();
            System.out.println(new Summary(benchmark.results.runs()).table());
            System.exit(right ? 0 : 1);
        } catch (BadInputException | NoPlacementException e) {
            fail(e.getMessage(), 2);
        } catch (IOException e) {
            fail("a file could not be read or written: " + e, 1);
        } catch (AssertionError | IllegalStateException | ConditionTimeoutException e) {
            fail(e.getMessage().strip() + "\nThe logs are in target/lab/streaming. The same command carries on.", 1);
        }
    }

    private static void fail(String message, int status) {
        System.err.println("benchmark: " + message);
        System.exit(status);
    }

    /** Returns whether every new run had the right counts. */
    boolean run() throws IOException {
        Files.createDirectories(out);
        new Summary(results.runs()).write(out);
        if (topologies.keySet().stream().anyMatch(network -> !due(network).isEmpty())) {
            Testbed.build();
        }
        boolean right = true;
        for (Map.Entry<String, Path> topology : topologies.entrySet()) {
            List<ObjectNode> due = due(topology.getKey());
            if (!due.isEmpty()) {
                System.err.println("Starting the lab for " + topology.getValue());
                try (Testbed testbed = new Testbed(topology.getValue(), experiment)) {
                    for (ObjectNode run : due) {
                        System.err.printf("%d of %d: %s%n", due.indexOf(run) + 1, due.size(), label(run));
                        measure(testbed, run);
                        right &= !run.has("fault");
                    }
                }
            }
        }
        return right;
    }

    /** Strategies take turns, and each round starts with another, so that the machine's drift favours none. */
    List<ObjectNode> due(String network) {
        List<ObjectNode> due = new ArrayList<>();
        List<Setup> setups = experiment.setups;
        for (Engine engine : experiment.engines) {
            for (int rate : experiment.rates) {
                for (int round = 0; round < experiment.runs; round++) {
                    for (int turn = 0; turn < setups.size(); turn++) {
                        Setup setup = setups.get((round + turn) % setups.size());
                        due.add(Results.identity(network, engine, rate, setup, round + 1));
                    }
                }
            }
        }
        return due.stream().distinct().filter(run -> !results.has(run)).collect(Collectors.toList());
    }

    private void measure(Testbed testbed, ObjectNode run) throws IOException {
        Engine engine = Experiment.engine(run.get("engine").asText());
        run.setAll(testbed.run(
                engine, new Setup(run.get("strategy").asText()), run.get("rate").asInt()));
        results.add(run);
        new Summary(results.runs()).write(out);
        System.err.printf(
                "  %s: %s%n",
                run.get("status").asText(),
                run.has("fault")
                        ? run.get("fault").asText()
                        : "p50 " + figure(run, "p50_ms") + " ms, p99 " + figure(run, "p99_ms") + " ms, CPU share "
                                + figure(run, "cpu_share"));
    }

    private static String figure(JsonNode run, String name) {
        return Text.number(Json.amount(run.path(name)));
    }

    private static String label(JsonNode run) {
        return run.get("engine").asText() + ", " + run.get("strategy").asText() + ", " + run.get("rate") + " events/s";
    }
}
