package org.snr.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.snr.network.Network;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;

/** One whole call of the planner, from a network to a placement with its routes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PlaceBenchmark {
    @Param("random/50/1")
    public String instance;

    @Param("8")
    public int workers;

    @Param("delay=1")
    public String weights;

    private final Planner planner = new Planner(List.of());
    private Network network;
    private Request request;

    /** The mean time of a call. It runs in this JVM, compiled for all the instances at once as in a controller. */
    static double millis(String instance, int workers, String weights) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(PlaceBenchmark.class.getName())
                .param("instance", instance)
                .param("workers", Integer.toString(workers))
                .param("weights", weights)
                .forks(0)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(150))
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(80))
                .verbosity(VerboseMode.SILENT)
                .build();
        return new Runner(options).runSingle().getPrimaryResult().getScore();
    }

    @Setup
    public void load() {
        network = Instances.load(instance);
        request = Request.forWorkers(workers).with(Option.WEIGHTS, weights);
    }

    @Benchmark
    public Placement place() {
        return planner.place(network, request, new Search());
    }
}
