package org.snr.spanedge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.Option;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** The options of a schedule, for every interface: those of the planner's that apply, and a few of its own. */
public final class ScheduleOptions {
    public static final String HUBS = "hubs";
    public static final List<Option> SHARED = List.of(
            Option.WEIGHTS,
            Option.STRATEGY,
            Option.ROUTING,
            Option.TIME_LIMIT,
            Option.EXCLUDE,
            Option.WITHIN,
            Option.MAX_DELAY,
            Option.MIN_BANDWIDTH);

    private static final String CLOSEST = "closest";

    private final Request request;
    private final List<String> hubs = new ArrayList<>();
    private final boolean timed;

    /** @throws BadInputException for an unknown key or a wrong value */
    public ScheduleOptions(Map<String, List<String>> options) {
        for (String key : options.keySet()) {
            if (!keys().contains(key)) {
                throw new BadInputException(
                        "unknown option " + key + "; a schedule takes " + String.join(", ", keys()));
            }
        }
        Map<String, List<String>> shared = new LinkedHashMap<>(options);
        shared.remove(HUBS);
        request = Request.parse(shared);
        if (!List.of("optimal", CLOSEST).contains(request.strategy())) {
            throw new BadInputException(Option.STRATEGY + " " + request.strategy() + " must be optimal or closest");
        }
        for (String list : options.getOrDefault(HUBS, List.of())) {
            for (String hub : list.split(",", -1)) {
                if (hub.isBlank()) {
                    throw new BadInputException("--hubs '" + list + "' has an empty entry");
                }
                hubs.add(hub.strip());
            }
        }
        timed = !options.getOrDefault(Option.TIME_LIMIT.key(), List.of()).isEmpty();
    }

    public static List<String> keys() {
        List<String> keys = new ArrayList<>(List.of(HUBS));
        SHARED.forEach(option -> keys.add(option.key()));
        return keys;
    }

    /** The weights, the routing and the limits on sites and routes. */
    public Request request() {
        return request;
    }

    List<String> hubs() {
        return hubs;
    }

    boolean isClosest() {
        return request.strategy().equals(CLOSEST);
    }

    /** Without a time limit, the search's effort is fixed. */
    boolean isTimed() {
        return timed;
    }

    /** Starts the clock, which never runs out unless a time limit is given. */
    Problem on(Network network, Search search) {
        return Problem.of(network, timed ? request : request.with(Option.TIME_LIMIT, "1e9"), search);
    }
}
