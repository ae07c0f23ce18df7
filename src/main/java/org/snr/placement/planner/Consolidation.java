package org.snr.placement.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snr.network.Node;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.SingleSite;
import org.snr.placement.scoring.Billing;
import org.snr.placement.search.Budget;
import org.snr.placement.search.Goal;

/** Finds the cheapest {@link SingleSite}, on the routes of least delay. */
final class Consolidation {
    private static final double SAME = 1e-9;

    private Consolidation() {}

    /** The placement with its single site, if there is one and the time allows. */
    static Placement of(Problem problem, Placement placement) {
        if (placement.workers().size() == 1
                || Double.isNaN(placement.dollarsPerMonth())
                || problem.request().has(Option.SPREAD)
                || problem.required().size() > 1) {
            return placement;
        }
        int slots = placement.slots().values().stream().mapToInt(taken -> taken).sum();
        Optional<double[]> prices = Billing.slotPrices(problem.network());
        Placement best = placement;
        try {
            for (Node site : problem.required().isEmpty() ? problem.candidates() : problem.required()) {
                List<Route> routes = site.slots().orElse(slots) < slots ? null : routes(problem, placement, site.id());
                Placement alone = routes == null
                        ? placement
                        : placement.toBuilder()
                                .workers(List.of(site.id()))
                                .master(site.id())
                                .routes(List.of())
                                .dataRoutes(routes)
                                .computeDollarsPerMonth(prices.map(each ->
                                                slots * each[problem.network().indexOf(site.id())])
                                        .orElse(Double.NaN))
                                .build();
                boolean slower = alone.latencyMs() > placement.latencyMs() * (1 + SAME);
                best = !slower && alone.dollarsPerMonth() < best.dollarsPerMonth() * (1 - SAME) ? alone : best;
            }
        } catch (Budget.Overdue late) {
            // The best so far is a true example, if not the cheapest.
        }
        return best == placement
                ? placement
                : placement.toBuilder()
                        .singleSite(new SingleSite(best.master(), best.dollarsPerMonth(), best.latencyMs()))
                        .build();
    }

    /** Null if a source or a sink has no route that is wide enough for all its data. */
    private static List<Route> routes(Problem problem, Placement placement, String site) {
        List<Route> routes = new ArrayList<>();
        Request request = problem.request();
        for (boolean toSink : List.of(false, true)) {
            (toSink ? placement.rates().sinkMbps() : placement.rates().sourceMbps()).forEach((end, mbps) -> {
                if (!end.equals(site)) {
                    Route route = problem.trees()
                            .shortest(
                                    toSink ? site : end,
                                    toSink ? end : site,
                                    toSink,
                                    Goal.DELAY,
                                    request.floorMbps(),
                                    request.ceilingMs());
                    routes.add(route == null || route.bandwidthMbps() < mbps ? null : route);
                }
            });
        }
        return routes.contains(null) ? null : routes;
    }
}
