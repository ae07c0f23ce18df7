package org.snr.onos;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.snr.engine.Job;
import org.snr.network.BadInputException;
import org.snr.placement.Request;

/** All that a user asks of the controller: the planner's request, the cluster and its job, and when to move. */
public final class Order {
    public static final String CLUSTER = "cluster";
    public static final String AUTO_REBALANCE = "auto-rebalance";
    public static final String HOLD_DOWN = "hold-down";

    private static final double DEFAULT_HOLD_DOWN_SECONDS = 300;

    private final Request request;
    private final Job job;
    private final Optional<String> cluster;
    private final Optional<Double> gainPercent;
    private final Optional<Double> holdDownSeconds;

    private Order(Map<String, List<String>> options) {
        Map<String, List<String>> rest = new LinkedHashMap<>(options);
        cluster = take(rest, CLUSTER);
        gainPercent = take(rest, AUTO_REBALANCE).map(text -> number(AUTO_REBALANCE, text, 1, 99));
        holdDownSeconds = take(rest, HOLD_DOWN).map(text -> number(HOLD_DOWN, text, 0, 31_536_000));
        Map<String, List<String>> forJob = new LinkedHashMap<>(rest);
        forJob.keySet().retainAll(Job.KEYS);
        rest.keySet().removeAll(Job.KEYS);
        job = Job.parse(forJob);
        request = Request.parse(rest);
        if (cluster.isEmpty() && !job.toOptions().isEmpty()) {
            throw new BadInputException("a job needs a --cluster to run on");
        }
        if (gainPercent.isEmpty() && holdDownSeconds.isPresent()) {
            throw new BadInputException("--hold-down needs --auto-rebalance");
        }
    }

    /** Reads the options of a {@link Request}, those of a {@link Job} and this class's own, by their keys. */
    public static Order parse(Map<String, List<String>> options) {
        return new Order(options);
    }

    private static Optional<String> take(Map<String, List<String>> options, String key) {
        List<String> values = Optional.ofNullable(options.remove(key)).orElse(List.of());
        if (values.size() > 1) {
            throw new BadInputException("--" + key + " takes one value");
        }
        return values.stream().findFirst();
    }

    private static double number(String key, String text, int least, int most) {
        double number = NumberUtils.toDouble(text, Double.NaN);
        if (!(number >= least && number <= most)) {
            throw new BadInputException("--" + key + " " + text + " is not a number from " + least + " to " + most);
        }
        return number;
    }

    /** The canonical options, which {@link #parse} reads back to an equal order. */
    public Map<String, List<String>> toOptions() {
        Map<String, List<String>> options = new TreeMap<>(request.toOptions());
        options.putAll(job.toOptions());
        cluster.ifPresent(name -> options.put(CLUSTER, List.of(name)));
        gainPercent.ifPresent(gain -> options.put(AUTO_REBALANCE, List.of(gain.toString())));
        holdDownSeconds.ifPresent(seconds -> options.put(HOLD_DOWN, List.of(seconds.toString())));
        return options;
    }

    public Request request() {
        return request;
    }

    public Job job() {
        return job;
    }

    public Optional<String> cluster() {
        return cluster;
    }

    /** The gain, as a fraction, for which workers move unasked; empty if they never do. */
    public Optional<Double> autoRebalanceGain() {
        return gainPercent.map(percent -> percent / 100);
    }

    /** How long that gain must last first. */
    public Duration holdDown() {
        return Duration.ofMillis(Math.round(holdDownSeconds.orElse(DEFAULT_HOLD_DOWN_SECONDS) * 1e3));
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
