package org.snr.spanedge;

import java.util.List;
import java.util.Map;
import org.snr.network.Network;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.option.ValueType;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** The options of a schedule, for every interface: those of the planner's that apply, and a few of its own. */
public final class ScheduleOptions {
    public static final String SUMMARY = "Plan a stream graph's local tasks on spokes and its global tasks on hubs";

    private static final String HUBS = "hubs";
    private static final String CLOSEST = "closest";

    public static final List<Parameter> TABLE = List.of(
            new Parameter(HUBS, ValueType.set("SITES"), "The central sites, in place of those labelled tier=hub"),
            Option.WEIGHTS.row,
            new Parameter(
                    Option.STRATEGY.key(),
                    ValueType.word(Option.EXACT, CLOSEST),
                    "All global groups together (default), or the paper's closest hub for each"),
            Option.ROUTING.row,
            new Parameter(
                    Option.TIME_LIMIT.key(),
                    Option.TIME_LIMIT.row.type,
                    "Search this long for a proof (default: a short, fixed effort)"),
            Option.EXCLUDE.row,
            Option.WITHIN.row,
            Option.MAX_DELAY.row,
            Option.MIN_BANDWIDTH.row);

    private final OptionValues values;
    private final Request request;

    /** Refuses an unknown key or a wrong value. */
    public ScheduleOptions(Map<String, List<String>> options) {
        values = OptionValues.parse(TABLE, options, "unknown option %s; a schedule takes %s");
        request = new Request(values);
    }

    public static List<String> keys() {
        return Parameter.keys(TABLE);
    }

    /** The weights, the routing and the limits on sites and routes. */
    public Request request() {
        return request;
    }

    List<String> hubs() {
        return values.all(HUBS);
    }

    boolean isClosest() {
        return request.strategy().equals(CLOSEST);
    }

    /** Without a time limit, the search's effort is fixed. */
    boolean isTimed() {
        return values.text(Option.TIME_LIMIT.key()).isPresent();
    }

    /** Starts the clock, which never runs out unless a time limit is given. */
    Problem on(Network network, Search search) {
        return Problem.of(network, isTimed() ? request : request.with(Option.TIME_LIMIT, "1e9"), search);
    }
}
