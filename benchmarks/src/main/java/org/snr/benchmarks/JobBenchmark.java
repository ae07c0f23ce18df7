package org.snr.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.snr.benchmarks.SeededJob.Kind;
import org.snr.network.Network;
import org.snr.network.RandomNetwork;
import org.snr.placement.Search;
import org.snr.spanedge.Objective;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;

/** Prints the tables of docs/jobs.md. Every time is the CPU time of the one thread that solves. */
final class JobBenchmark {
    /** Seeds below 2000 served for tuning. */
    private static final long FIRST_SEED = Long.parseLong(System.getenv().getOrDefault("JOB_SEED", "2000"));

    private static final double MILP_SECONDS =
            Double.parseDouble(System.getenv().getOrDefault("MILP_SECONDS", "30"));

    /** A solver that has taken this many times as long as SNR is stopped. */
    private static final double ENOUGH = 110;

    private static final double WARM_UP_MILLIS = 5000;

    /** The limit is on the clock, so it leaves room for a busy machine. */
    private static final int LIMIT_SECONDS = 30;

    /** The clock time that the last solver took for each second of CPU time. */
    private static double slowdown = 2;

    private JobBenchmark() {}

    private static double cpuMillis() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e6;
    }

    private static ScheduleOptions options(boolean atTodaysLatency, double seconds) {
        return new ScheduleOptions(
                Map.of("time-limit", List.of("" + seconds), "minimize", atTodaysLatency ? List.of() : List.of("cost")));
    }

    private static Schedule schedule(SeededJob job, ScheduleOptions options) {
        return Scheduler.best(job.graph, job.network, options, new Search());
    }

    /** The median of five runs, or of as many as a second allows. */
    private static double millis(SeededJob job, ScheduleOptions options) {
        double[] times = new double[5];
        int runs = 0;
        for (double total = 0; runs < times.length && total < 1000; total += times[runs++]) {
            double start = cpuMillis();
            schedule(job, options);
            times[runs] = cpuMillis() - start;
        }
        Arrays.sort(times, 0, runs);
        return times[runs / 2];
    }

    /** Gives the ratio of each job that either side proves. */
    static List<Double> besideMilp() {
        Network network = Instances.hasData() ? Instances.load("cloud") : SeededJob.mesh(60, 1);
        double warm = cpuMillis() + WARM_UP_MILLIS;
        for (long seed = 0; cpuMillis() < warm; seed++) {
            Kind kind = Kind.values()[(int) seed % 3];
            schedule(new SeededJob(kind, 20, network, -seed), options(seed % 2 == 0, 0.1));
        }
        System.out.println(
                "\n| Job | Operators | Latency | $ a month | SNR, ms | Fastest MILP, ms | Ratio |\n|---|--:|---|--:|--:|--:|--:|");
        List<Double> ratios = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            for (int size = 10; size <= 50; size += 10) {
                SeededJob job = new SeededJob(kind, size, network, FIRST_SEED + ratios.size());
                ratios.add(race(kind, job, options(ratios.size() % 2 == 0, LIMIT_SECONDS)));
            }
        }
        ratios.removeIf(ratio -> ratio.isNaN());
        return ratios;
    }

    /** Each solver runs for at most the best time so far. A capped time makes the ratio a lower bound. */
    private static double race(Kind kind, SeededJob job, ScheduleOptions options) {
        double began = cpuMillis();
        Schedule plan = schedule(job, options);
        double firstMillis = cpuMillis() - began;
        double ours = plan.traffic().dollarsPerMonth();
        double millis = plan.provenOptimal() ? millis(job, options) : firstMillis;
        double limitMs = plan.objective() == Objective.COST
                ? Double.POSITIVE_INFINITY
                : Math.max(
                        plan.today().orElseThrow().traffic().latencyMs(),
                        plan.traffic().latencyMs());
        // A solver always gets as long as SNR took, or it could not be seen to win.
        double best = Math.max(Math.min(MILP_SECONDS * 1000, Math.max(1000, ENOUGH * millis)), millis);
        String winner = "";
        for (String solver : List.of("CBC", "HIGHS", "SCIP")) {
            // A solver's limit is on the clock. On a busy machine it is run again, until it has had its CPU time.
            for (boolean cutEarly = true; cutEarly; ) {
                try (JobMilp milp = new JobMilp(solver, job.network, job.graph, limitMs)) {
                    long clock = System.nanoTime();
                    double start = cpuMillis();
                    double theirs = milp.solve(Math.max(0.05, 1.3 * slowdown * best / 1000));
                    double taken = cpuMillis() - start;
                    if (Math.abs(theirs - ours) > 1e-5 * ours && (plan.provenOptimal() || theirs > ours)) {
                        throw new IllegalStateException(
                                job.graph.name() + ": " + solver + " finds " + theirs + ", SNR " + ours);
                    }
                    cutEarly = Double.isNaN(theirs) && taken < best;
                    slowdown = cutEarly ? 1.5 * slowdown : Math.max(1, (System.nanoTime() - clock) / 1e6 / taken);
                    winner = !Double.isNaN(theirs) && taken < best ? solver : winner;
                    best = Double.isNaN(theirs) ? best : Math.min(best, taken);
                }
            }
        }
        String over = winner.isEmpty() ? "> " : "";
        System.out.printf(
                "| %s | %d | %s | %.2f | %.2f%s | %s%.0f %s | %s%.1f |%n",
                kind.name().toLowerCase(Locale.ROOT),
                job.graph.operators().size(),
                switch (plan.objective()) {
                    case COST -> "any";
                    case LATENCY -> "least";
                    default -> "today's";
                },
                ours,
                millis,
                plan.provenOptimal() ? "" : String.format(", gap %.2f%%", 100 * plan.gap()),
                over,
                best,
                winner,
                over,
                best / millis);
        return plan.provenOptimal() || !winner.isEmpty() ? best / millis : Double.NaN;
    }

    /** The first row is the JVM's first schedule, if nothing ran before it. */
    static void scale() {
        System.out.println(
                "\n| Network of 1,000 sites | Operators | Latency | Time, ms | Result |\n|---|--:|---|--:|---|");
        for (boolean sparse : List.of(true, false)) {
            Network network = sparse ? RandomNetwork.SMALL.draw(1000, FIRST_SEED) : SeededJob.mesh(1000, FIRST_SEED);
            if (sparse) {
                network = SeededJob.widened(network, 1000);
            }
            // Beside a million links, the larger job does not fit the heap.
            for (int size : sparse ? List.of(200, 2000) : List.of(200)) {
                SeededJob job = new SeededJob(Kind.TREE, size, network, FIRST_SEED);
                for (String goal : List.of("today's", "any")) {
                    ScheduleOptions options = options(!goal.equals("any"), 4 * LIMIT_SECONDS);
                    double start = cpuMillis();
                    Schedule plan = schedule(job, options);
                    System.out.printf(
                            "| %,d links | %d | %s | %.0f | %s |%n",
                            network.links().size(),
                            size,
                            goal,
                            cpuMillis() - start,
                            plan.provenOptimal() ? "proven" : String.format("gap %.1f%%", 100 * plan.gap()));
                }
            }
        }
    }
}
