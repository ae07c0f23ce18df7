package org.snr.onos;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Request;

/**
 * How much a search asks of the controller, whose heap and threads every other app needs too. No search gets its network
 * without one. An answer's size is that of its routes, which grow with the square of the workers.
 */
public final class SearchSize {
    /** 100 workers. */
    private static final int MOST_ROUTES = 10_000;

    /** 32 workers: the answer holds up to 40 placements. */
    private static final int MOST_ROUTES_OF_A_TRADEOFF = 1_000;

    /** A web server cannot tell that a client has hung up, so nothing else would end a search. */
    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(60);

    private final Request request;
    private final ToLongFunction<Network> routes;
    private final int mostRoutes;

    private SearchSize(Request request, ToLongFunction<Network> routes, int mostRoutes) {
        this.request = request;
        this.routes = routes;
        this.mostRoutes = mostRoutes;
    }

    public static SearchSize ofPlacement(Request request) {
        return new SearchSize(
                request, network -> routes(network, request, fewestWorkers(network, request)), MOST_ROUTES);
    }

    public static SearchSize ofTradeoffs(Request request) {
        return new SearchSize(request, ofPlacement(request).routes, MOST_ROUTES_OF_A_TRADEOFF);
    }

    public static SearchSize ofScore(Request request, List<String> sites) {
        return new SearchSize(
                request,
                network -> routes(
                        network, request, NodeNames.sitesIn(network, sites).size()),
                MOST_ROUTES);
    }

    /** For a schedule or an assignment, which needs at least so many routes. */
    public static SearchSize ofRoutes(Request request, long routes) {
        return new SearchSize(request, network -> routes, MOST_ROUTES);
    }

    /** Refuses a search that would take too long or have too many routes. */
    public void check(Network network) {
        if (request.timeLimit().compareTo(LONGEST_SEARCH) > 0) {
            throw new BadInputException(request.typed(Option.TIME_LIMIT) + " is more than the controller's limit of "
                    + LONGEST_SEARCH.toSeconds()
                    + " s; bin/snr has none, and plans on the output of snr-network --json");
        }
        long count = routes.applyAsLong(network);
        if (count > mostRoutes) {
            throw new BadInputException(count + " routes are more than the controller's limit of " + mostRoutes
                    + " for " + (mostRoutes == MOST_ROUTES ? "a placement" : "each of the trade-offs")
                    + "; use fewer workers, sources or sinks");
        }
    }

    private static long routes(Network network, Request request, int workers) {
        int ends = NodeNames.resolve(network, request.sources(), true).size()
                + NodeNames.resolve(network, request.sinks(), true).size();
        return (long) workers * (workers - 1 + ends);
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
