package org.snr.onos;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Request;

/**
 * The most that one request may ask of the controller, whose heap and threads every other app needs too. It is checked
 * before the search starts. An answer's size is that of its routes, which grow with the square of the workers.
 */
public enum Allowance {
    /** 100 workers. */
    PLACEMENT(10_000, "a placement"),
    /** 32 workers: the answer holds up to 40 placements. */
    TRADEOFFS(1_000, "each of the trade-offs");

    /** A web server cannot tell that a client has hung up, so nothing else would end a search. */
    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(60);

    private final int mostRoutes;
    private final String subject;

    Allowance(int mostRoutes, String subject) {
        this.mostRoutes = mostRoutes;
        this.subject = subject;
    }

    /** Refuses options whose {@code --time-limit} is too long. */
    public static void checkTime(Map<String, List<String>> options) {
        String key = Option.TIME_LIMIT.key();
        Request timed = Request.parse(Map.of(key, options.getOrDefault(key, List.of())));
        if (timed.timeLimit().compareTo(LONGEST_SEARCH) > 0) {
            throw new BadInputException(timed + " is more than the controller's limit of " + LONGEST_SEARCH.toSeconds()
                    + " s; bin/snr has none, and plans on the output of snr-network --json");
        }
    }

    /** Refuses a request that would take too long or have too many routes. */
    public void check(Network network, Request request) {
        check(network, request, fewestWorkers(network, request));
    }

    /** The same where the number of workers is known. */
    public void check(Network network, Request request, int workers) {
        checkTime(request.toOptions());
        int ends = NodeNames.resolve(network, request.sources(), true).size()
                + NodeNames.resolve(network, request.sinks(), true).size();
        checkRoutes((long) workers * (workers - 1 + ends));
    }

    public void checkRoutes(long routes) {
        if (routes > mostRoutes) {
            throw new BadInputException(routes + " routes are more than the controller's limit of " + mostRoutes
                    + " for " + subject + "; use fewer workers, sources or sinks");
        }
    }

    /** Never more than the allowed sites, so that on a small network the planner says what is lacking. */
    private static int fewestWorkers(Network network, Request request) {
        Set<Node> excluded = new HashSet<>(NodeNames.resolve(network, request.excluded(), false));
        List<Integer> slots = network.sites().stream()
                .filter(site -> request.admits(site) && !excluded.contains(site))
                .map(site -> site.slots().orElse(1))
                .sorted(Comparator.reverseOrder())
                .collect(Collectors.toList());
        int workers = Math.min(request.workers().orElse(0), slots.size());
        for (long held = 0; held < request.slots().orElse(0) && workers < slots.size(); workers++) {
            held += slots.get(workers);
        }
        return workers;
    }
}
