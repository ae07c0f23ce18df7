package org.snr.spanedge;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.option.ValueType;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.Weights;

/** The options of a schedule, for every interface: those of the planner's that apply, and a few of its own. */
public final class ScheduleOptions {
    public static final String SUMMARY = "Choose where each operator of a job runs, and compare the bill with today's";

    public static final String MINIMIZE = "minimize";
    public static final String MAX_LATENCY = "max-latency";
    private static final String TODAY = "today";
    private static final String HUBS = "hubs";
    private static final String CLOSEST = "closest";

    /** No more than the controller allows any search. */
    private static final String LONGEST_SCORING_SECONDS = "60";

    public static final List<Parameter> TABLE = List.of(
            new Parameter(
                    MINIMIZE,
                    ValueType.word("cost", "latency"),
                    "The other breaks ties (default: the least bill that is no slower than today)"),
            new Parameter(MAX_LATENCY, ValueType.number("MS"), "The most network delay from any source to any sink"),
            new Parameter(TODAY, ValueType.name("SITE"), "Where the whole job runs today (default: at its first sink)"),
            new Parameter(
                    HUBS, ValueType.set("SITES"), "The sites for global groups, in place of those labelled tier=hub"),
            new Parameter(
                    Option.WEIGHTS.key(),
                    Option.WEIGHTS.row.type,
                    "In place of --minimize: a score, such as delay=0.9,cost=0.1 (the default for a job with no sink)"),
            new Parameter(
                    Option.STRATEGY.key(),
                    ValueType.word(Option.EXACT, CLOSEST),
                    "All operators together (default), or the paper's closest hub for each in turn"),
            Option.ROUTING.row,
            new Parameter(
                    Option.TIME_LIMIT.key(),
                    Option.TIME_LIMIT.row.type,
                    "Answer with the best found after this long (default 10; for a score, a short, fixed effort)"),
            Option.EXCLUDE.row,
            Option.WITHIN.row,
            Option.MAX_DELAY.row,
            Option.MIN_BANDWIDTH.row);

    private final OptionValues values;
    private final Request request;

    /** Refuses an unknown key or a wrong value. */
    public ScheduleOptions(Map<String, List<String>> options) {
        this(OptionValues.parse(TABLE, options, "unknown option %s; a schedule takes %s"));
    }

    private ScheduleOptions(OptionValues values) {
        this.values = values;
        request = new Request(values);
        if (values.text(MINIMIZE).isPresent() && (request.has(Option.WEIGHTS) || isClosest())) {
            throw new BadInputException("give --minimize or "
                    + request.typed(isClosest() ? Option.STRATEGY : Option.WEIGHTS) + ", not both");
        }
    }

    public static List<String> keys() {
        return Parameter.keys(TABLE);
    }

    /** The same with one option's values replaced; with none, without it. */
    public ScheduleOptions with(String key, String... texts) {
        return new ScheduleOptions(values.with(TABLE.get(keys().indexOf(key)), List.of(texts)));
    }

    /** The weights, the routing and the limits on sites and routes. */
    public Request request() {
        return request;
    }

    public List<String> hubs() {
        return values.all(HUBS);
    }

    public Optional<String> today() {
        return values.text(TODAY);
    }

    /** Infinite if it is not given. */
    public double maxLatencyMs() {
        return values.text(MAX_LATENCY).map(Double::valueOf).orElse(Double.POSITIVE_INFINITY);
    }

    public boolean isClosest() {
        return request.strategy().equals(CLOSEST);
    }

    /** What the options ask of this job. */
    public Objective objective(StreamGraph graph) {
        if (values.text(MINIMIZE).isPresent()) {
            return values.all(MINIMIZE).contains("cost") ? Objective.COST : Objective.LATENCY;
        }
        if (request.has(Option.WEIGHTS) || isClosest() || graph.sinks().isEmpty() && today().isEmpty()) {
            return Objective.SCORE;
        }
        return values.text(MAX_LATENCY).isPresent() ? Objective.COST : Objective.COST_AT_TODAYS_LATENCY;
    }

    public boolean isTimed() {
        return values.text(Option.TIME_LIMIT.key()).isPresent();
    }

    /** Starts the clock. A score's effort is fixed unless a time limit is given, so its clock is then only a last resort. */
    public Problem on(Network network, StreamGraph graph, Search search) {
        boolean scored = objective(graph) == Objective.SCORE;
        Request timed = isTimed() || !scored ? request : request.with(Option.TIME_LIMIT, LONGEST_SCORING_SECONDS);
        return Problem.of(
                network,
                scored
                        ? timed
                        : timed.with(Option.WEIGHTS, Weights.someOf(network).toString()),
                search);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ScheduleOptions && values.toMap().equals(((ScheduleOptions) other).values.toMap());
    }

    @Override
    public int hashCode() {
        return values.toMap().hashCode();
    }
}
