package org.example;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Problem;
import org.snr.placement.Route;
import org.snr.placement.Strategy;

/** An example strategy: the master whose nearest sites are nearest, and those sites. */
public final class Nearest implements Strategy {
    @Override
    public String name() {
        return "nearest";
    }

    @Override
    public Choice choose(Problem problem, int workers) {
        Choice best = null;
        double leastDelayMs = Double.POSITIVE_INFINITY;
        for (Node master : problem.candidates()) {
            if (problem.isOutOfTime() && best != null) {
                break;
            }
            List<Route> routes = new ArrayList<>();
            for (Node site : problem.candidates()) {
                problem.route(master.id(), site.id()).ifPresent(routes::add);
            }
            if (routes.size() < workers - 1) {
                continue;
            }
            routes.sort(Comparator.comparingDouble(Route::delayMs));
            List<String> sites = new ArrayList<>(List.of(master.id()));
            double delayMs = 0;
            for (Route route : routes.subList(0, workers - 1)) {
                sites.add(route.to());
                delayMs += route.delayMs();
            }
            if (best == null || delayMs < leastDelayMs) {
                best = Choice.of(sites).withMaster(master.id());
                leastDelayMs = delayMs;
            }
        }
        if (best == null) {
            throw new NoPlacementException("no site reaches " + (workers - 1) + " others");
        }
        return best;
    }
}
