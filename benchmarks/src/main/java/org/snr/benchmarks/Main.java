package org.snr.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.RunnerException;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;

/** Prints the tables of docs/method.md and docs/jobs.md. Instances that need the data folder are left out where it is missing. */
public final class Main {
    private static final String DELAY = "delay=1";
    private static final String MIXED = "delay=1,bandwidth=1,cost=1";
    private static final double MILP_SECONDS =
            Double.parseDouble(System.getenv().getOrDefault("MILP_SECONDS", "3"));
    private static final Planner PLANNER = new Planner(List.of());

    private Main() {}

    public static void main(String[] arguments) throws IOException, RunnerException {
        Locale.setDefault(Locale.ROOT);
        List<String> all = List.of("job-scale", "jobs", "milp", "mixed", "zoo", "scale");
        List<String> parts = arguments.length == 0 ? all : List.of(arguments);
        if (!all.containsAll(parts)) {
            System.err.println("usage: benchmarks/run [DATA_FOLDER] [job-scale] [jobs] [milp] [mixed] [zoo] [scale]");
            System.exit(2);
        }
        if (!Instances.hasData()) {
            System.out.println("No data in " + Instances.DATA + ": only the seeded graphs are run.");
        }
        if (parts.contains("job-scale")) {
            JobBenchmark.scale();
        }
        if (parts.contains("jobs")) {
            summarise("MILP / SNR", JobBenchmark.besideMilp());
        }
        if (parts.stream().anyMatch(part -> !part.startsWith("job"))) {
            warmUp();
        }
        if (parts.contains("milp")) {
            besideMilp();
        }
        if (parts.contains("mixed")) {
            mixed();
        }
        if (parts.contains("zoo") && Instances.hasData()) {
            wholeZoo();
        }
        if (parts.contains("scale")) {
            scale();
        }
    }

    private static Placement place(Network network, int workers, String weights) {
        return PLANNER.place(network, Request.forWorkers(workers).with(Option.WEIGHTS, weights), new Search());
    }

    private static void warmUp() {
        List<Network> networks = List.of(
                Instances.load("geo/80/0"),
                Instances.load("random/25/0"),
                Instances.load("random/9/0").withDirectRouting());
        for (long end = System.nanoTime() + 5_000_000_000L; System.nanoTime() < end; ) {
            for (Network network : networks) {
                place(network, network.routesDirectly() ? 3 : 8, DELAY);
                place(network, 3, MIXED);
            }
        }
    }

    /** Each case is "INSTANCE WORKERS". */
    private static List<String[]> cases(List<String> texts) {
        return texts.stream()
                .map(text -> text.split(" "))
                .filter(words -> Instances.isAvailable(words[0]))
                .collect(Collectors.toList());
    }

    private static List<String> each(String instance, int... workers) {
        List<String> texts = new ArrayList<>();
        for (int count : workers) {
            texts.add(instance + " " + count);
        }
        return texts;
    }

    private static List<String> zoo() throws IOException {
        if (!Instances.hasData()) {
            return List.of();
        }
        try (var files = Files.list(Instances.DATA.resolve("topology-zoo/graphml"))) {
            return files.map(file -> "zoo/" + file.getFileName().toString().replace(".graphml", ""))
                    .sorted()
                    .collect(Collectors.toList());
        }
    }

    /** The most workers, up to so many, that the network has connected sites for; 0 if it has no delays. */
    private static int fitting(Network network, int workers) {
        try {
            PLANNER.place(network, Request.forWorkers(workers).with(Option.WEIGHTS, DELAY), new Search());
            return workers;
        } catch (NoPlacementException tooFew) {
            return tooFew.nearest().map(Integer::parseInt).orElse(0);
        } catch (BadInputException noDelays) {
            return 0;
        }
    }

    private static void besideMilp() throws IOException, RunnerException {
        List<String> texts = new ArrayList<>();
        // Every 18th network of the Zoo, with the most of 4, 8, 16 and 32 workers that leaves half of its sites free.
        List<String> zoo = zoo();
        for (int i = 0; i < zoo.size(); i += 18) {
            int workers = Integer.highestOneBit(fitting(Instances.load(zoo.get(i)), 64) / 2);
            texts.addAll(workers >= 4 ? each(zoo.get(i), workers) : List.of());
        }
        texts.addAll(List.of("zoo/Missouri 32", "zoo/Cogentco 8", "paper/small 8", "paper/medium 8"));
        texts.addAll(each("paper/large", 4, 8, 32));
        texts.addAll(each("cloud", 4, 8, 16, 32));
        texts.addAll(each("geo/100/11", 8, 32));
        texts.addAll(each("random/40/11", 4, 16));
        System.out.println(
                "\n| Instance | Sites | Workers | SNR, ms | Fastest MILP, ms | Ratio |\n|---|--:|--:|--:|--:|--:|");
        List<Double> ratios = new ArrayList<>();
        for (String[] words : cases(texts)) {
            ratios.add(race(words[0], Integer.parseInt(words[1])));
        }
        summarise("MILP / SNR", ratios);
    }

    /** Each solver runs for at most the best time so far. A capped time makes the ratio a lower bound. */
    private static double race(String instance, int workers) throws RunnerException {
        Network network = Instances.load(instance);
        double ours = place(network, workers, DELAY).meanDelayMs();
        double millis = PlaceBenchmark.millis(instance, workers, DELAY);
        double best = MILP_SECONDS * 1000;
        String winner = null;
        for (String solver : List.of("HIGHS", "SCIP", "CBC")) {
            // CBC is quickest only on the smallest models, and overruns its limit by far on the others.
            for (int run = 0; run < (best < 100 ? 3 : 1) && !(solver.equals("CBC") && best > 300); run++) {
                try (Milp milp = new Milp(solver, network, workers)) {
                    long start = System.nanoTime();
                    double theirs = milp.solve(Math.max(0.05, best / 1000));
                    double taken = (System.nanoTime() - start) / 1e6;
                    if (Math.abs(theirs - ours) > 1e-5 * ours) {
                        throw new IllegalStateException(
                                instance + ": " + solver + " finds " + theirs + ", SNR " + ours);
                    }
                    if (!Double.isNaN(theirs) && taken < best) {
                        best = taken;
                        winner = solver;
                    }
                }
            }
        }
        String over = winner == null ? "> " : "";
        System.out.printf(
                "| %s | %d | %d | %.3f | %s%.0f %s | %s%.0f |%n",
                instance,
                network.sites().size(),
                workers,
                millis,
                over,
                best,
                winner == null ? "" : winner,
                over,
                best / millis);
        return best / millis;
    }

    private static void mixed() throws RunnerException {
        List<String> texts = new ArrayList<>();
        for (String instance : List.of("paper/small", "paper/medium", "paper/large", "geo/100/12", "random/60/12")) {
            texts.addAll(each(instance, 4, 8, 16));
        }
        texts.addAll(each("cloud", 4, 8, 16, 32));
        texts.addAll(each("geo/1000/12", 8));
        System.out.println("\n| Instance | Workers | Delay alone, ms | All three, ms | Ratio |\n|---|--:|--:|--:|--:|");
        List<Double> ratios = new ArrayList<>();
        for (String[] words : cases(texts)) {
            int workers = Integer.parseInt(words[1]);
            double one = PlaceBenchmark.millis(words[0], workers, DELAY);
            double three = PlaceBenchmark.millis(words[0], workers, MIXED);
            System.out.printf("| %s | %d | %.3f | %.3f | %.1f |%n", words[0], workers, one, three, three / one);
            ratios.add(three / one);
        }
        summarise("three criteria / one", ratios);
    }

    private static void summarise(String what, List<Double> ratios) {
        var logs = ratios.stream().mapToDouble(Math::log).summaryStatistics();
        System.out.printf(
                "%n%s over %d instances: geometric mean %.1f, least %.1f, most %.1f%n",
                what, logs.getCount(), Math.exp(logs.getAverage()), Math.exp(logs.getMin()), Math.exp(logs.getMax()));
    }

    /** Every number of workers from 2 to 32 on every network, with the default weights and time limit. */
    private static void wholeZoo() throws IOException {
        List<Double> times = new ArrayList<>();
        int networks = 0;
        int unproven = 0;
        String slowest = "";
        double most = 0;
        for (String instance : zoo()) {
            Network network = Instances.load(instance);
            int fitting = fitting(network, 32);
            networks += fitting > 1 ? 1 : 0;
            for (int workers = 2; workers <= fitting; workers++) {
                Placement placement = PLANNER.place(network, Request.forWorkers(workers), new Search());
                times.add(placement.solveMillis());
                unproven += placement.provenOptimal() ? 0 : 1;
                if (placement.solveMillis() > most) {
                    most = placement.solveMillis();
                    slowest = instance + " with " + workers;
                }
            }
        }
        times.sort(null);
        System.out.printf(
                "%nZoo: %d requests on %d networks, %d unproven; median %.2f ms, 99%% within %.0f ms, slowest %.0f ms (%s)%n",
                times.size(),
                networks,
                unproven,
                times.get(times.size() / 2),
                times.get(times.size() * 99 / 100),
                most,
                slowest);
    }

    private static void scale() {
        List<String> texts = new ArrayList<>(each("topohub/world", 8, 32));
        texts.addAll(each("geo/10000/13", 8, 32));
        texts.addAll(List.of("random/200/13 16", "random/200/14 16", "random/200/15 16", "random/10000/13 8"));
        System.out.println("\n| Instance | Nodes | Workers | Time, ms | Result |\n|---|--:|--:|--:|---|");
        for (String[] words : cases(texts)) {
            Network network = Instances.load(words[0]);
            Placement placement = place(network, Integer.parseInt(words[1]), DELAY);
            System.out.printf(
                    "| %s | %d | %s | %.0f | %s |%n",
                    words[0],
                    network.nodes().size(),
                    words[1],
                    placement.solveMillis(),
                    placement.provenOptimal() ? "proven" : String.format("gap %.1f%%", 100 * placement.gap()));
        }
    }
}
