package org.snr.placement.strategy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Problem;
import org.snr.placement.Strategy;
import org.snr.placement.search.Components;

/** What the engines do unaided: the first sites in input order, of the first connected group that has enough. */
public final class InputOrder implements Strategy {
    @Override
    public String name() {
        return "default";
    }

    @Override
    public Choice choose(Problem problem, int workers) {
        int[] required = problem.numbers(problem.required());
        int[] candidates = problem.numbers(problem.candidates());
        for (int[] group : Components.group(problem.graph(), problem.request().floorMbps(), candidates)) {
            boolean hasRequired = Arrays.stream(required).allMatch(site -> Arrays.binarySearch(group, site) >= 0);
            if (group.length >= workers && hasRequired) {
                List<String> sites = problem.ids(IntStream.concat(Arrays.stream(required), Arrays.stream(group))
                        .distinct()
                        .limit(workers)
                        .sorted()
                        .toArray());
                return Choice.of(sites).withMaster(sites.get(0)).withRoutes(Choice.Routes.LEAST_DELAY);
            }
        }
        throw new NoPlacementException("no connected group has " + workers + " sites");
    }
}
