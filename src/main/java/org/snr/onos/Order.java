package org.snr.onos;

import static org.snr.option.ValueType.range;
import static org.snr.option.ValueType.verbatim;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.snr.engine.graph.GraphOptions;
import org.snr.engine.spec.Job;
import org.snr.network.BadInputException;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.placement.Option;
import org.snr.placement.Request;

/** All that a user asks of the controller: the planner's request, the cluster and its job, and when to move. */
public final class Order {
    public static final String CLUSTER = "cluster";
    public static final String AUTO_REBALANCE = "auto-rebalance";
    public static final String HOLD_DOWN = "hold-down";

    /** The options beyond those of a {@link Request}. */
    public static final List<Parameter> OWN = Parameter.join(
            List.of(new Parameter(
                    CLUSTER, verbatim("NAME", false), "The cluster to tell or start, from apps/org.snr/clusters")),
            Job.TABLE,
            GraphOptions.TABLE,
            List.of(
                    new Parameter(
                            AUTO_REBALANCE,
                            range("PERCENT", 1, 99),
                            "Move workers unasked when that gains this much (default never)"),
                    new Parameter(
                            HOLD_DOWN,
                            range("SECONDS", 0, 31_536_000),
                            "How long that gain must last first (default 300)")));

    private static final List<Parameter> TABLE = Parameter.join(Option.TABLE, OWN);

    private final OptionValues values;
    private final Request request;
    private final Job job;
    private final Optional<GraphOptions> graph;

    private Order(OptionValues values) {
        this.values = values;
        job = new Job(values);
        request = new Request(values);
        graph = GraphOptions.ifAsked(values, job);
        if (cluster().isEmpty() && !job.toOptions().isEmpty()) {
            throw new BadInputException("a job needs a --cluster to run on");
        }
        if (autoRebalanceGain().isEmpty() && values.text(HOLD_DOWN).isPresent()) {
            throw new BadInputException("--hold-down needs --auto-rebalance");
        }
    }

    /** Reads the options of a {@link Request}, those of a {@link Job} and this class's own, by their keys. */
    public static Order parse(Map<String, List<String>> options) {
        return new Order(OptionValues.parse(TABLE, options, "unknown option %s; the options are %s"));
    }

    /** The canonical options, which {@link #parse} reads back to an equal order. */
    public Map<String, List<String>> toOptions() {
        return new TreeMap<>(values.toMap());
    }

    public Request request() {
        return request;
    }

    public Job job() {
        return job;
    }

    /** Present if the job is to run by its graph. */
    public Optional<GraphOptions> graph() {
        return graph;
    }

    /** The same order with another request. */
    public Order with(Request other) {
        Map<String, List<String>> options = toOptions();
        options.keySet().removeAll(Parameter.keys(Option.TABLE));
        options.putAll(other.toOptions());
        return parse(options);
    }

    public Optional<String> cluster() {
        return values.text(CLUSTER);
    }

    /** The gain, as a fraction, for which workers move unasked; empty if they never do. */
    public Optional<Double> autoRebalanceGain() {
        return values.text(AUTO_REBALANCE).map(percent -> Double.parseDouble(percent) / 100);
    }

    /** How long that gain must last first. */
    public Duration holdDown() {
        return Duration.ofMillis(
                Math.round(Double.parseDouble(values.text(HOLD_DOWN).orElse("300")) * 1e3));
    }

    @Override
    public boolean equals(Object other) {
        return other == this || (other instanceof Order && toOptions().equals(((Order) other).toOptions()));
    }

    @Override
    public int hashCode() {
        return toOptions().hashCode();
    }
}
