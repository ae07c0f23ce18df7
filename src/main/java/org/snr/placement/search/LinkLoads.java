package org.snr.placement.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Routes that each carry one rate, and the links that they share. */
public final class LinkLoads {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final int ROUNDS = 12;
    private static final double CONGESTION_FACTOR = 1.5;

    private final Model model;
    private final Graph graph;
    /** How many routes each arc can carry. */
    private final int[] room;

    public LinkLoads(Model model, double rateMbps) {
        this.model = model;
        graph = model.graph;
        room = new int[graph.arcs()];
        for (int arc = 0; arc < room.length; arc++) {
            room[arc] = (int) (graph.bandwidth[arc] / rateMbps * (1 + 1e-12));
        }
    }

    public boolean fits(Solution solution) {
        return overloaded(solution.legs).length == 0;
    }

    private int[] overloaded(List<Leg> legs) {
        int[] left = room.clone();
        return legs.stream()
                .flatMapToInt(leg -> Arrays.stream(leg.arcs))
                .filter(arc -> --left[arc] == -1)
                .toArray();
    }

    /** The highest rate at which the solution's own routes fit. */
    public static double highestRate(Graph graph, Solution solution) {
        int[] load = new int[graph.arcs()];
        double rate = INFINITE;
        for (Leg leg : solution.legs) {
            for (int arc : leg.arcs) {
                rate = Math.min(rate, graph.bandwidth[arc] / ++load[arc]);
            }
        }
        return rate;
    }

    /** Whether a site's own links could carry a route to and from each other worker. */
    boolean canHost(int site) {
        Graph back = graph.reversed();
        long out = 0;
        long in = 0;
        for (int arc = graph.first[site]; arc < graph.first[site + 1]; arc++) {
            out += room[arc];
        }
        for (int arc = back.first[site]; arc < back.first[site + 1]; arc++) {
            in += room[back.forwardArc[arc]];
        }
        return Math.min(out, in) >= model.count - 1;
    }

    /** Whether some link is the only way for more of the pairs than it can carry, so that no routing can fit. */
    boolean isHopeless(Solution solution) {
        for (int arc : overloaded(solution.legs)) {
            Paths without = new Paths(graph, Goal.DELAY, model.limits.floor);
            without.stretch(arc, INFINITE);
            int bound = 0;
            int started = -1;
            for (Leg leg : solution.legs) {
                if (leg.from != started) {
                    without.start(leg.from, model.limits.eased().ceiling);
                    started = leg.from;
                }
                bound += without.length(leg.to) == INFINITE ? 1 : 0;
            }
            if (bound > room[arc]) {
                return true;
            }
        }
        return false;
    }

    /** The same sites on routes that fit, as good as a heuristic makes them; null if it finds none. */
    public Solution reroute(Solution solution, Goal goal, Budget budget) {
        if (fits(solution)) {
            return solution;
        }
        boolean narrowed = goal.narrowness > 0 && solution.limits.floor > model.limits.floor;
        Solution wide = narrowed ? negotiate(solution, goal, solution.limits.floor, budget) : null;
        Solution any = negotiate(solution, goal, model.limits.floor, budget);
        return wide != null && (any == null || wide.value(goal) <= any.value(goal)) ? wide : any;
    }

    /**
     * Routes the pairs one by one over the room that is left, short ones first. After a round that fails, the pairs
     * that found no way go first, and the links that filled up look longer, so that pairs with another way take it.
     */
    private Solution negotiate(Solution solution, Goal goal, double floor, Budget budget) {
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < solution.legs.size(); i++) {
            order.add(i);
        }
        order.sort(Comparator.comparingInt(i -> solution.legs.get(i).arcs.length));
        double[] stretch = new double[room.length];
        Arrays.fill(stretch, 1);
        for (int round = 0; round < ROUNDS && (round == 0 || !budget.isSpent()); round++) {
            Paths paths = new Paths(graph, goal, floor);
            for (int arc = 0; arc < room.length; arc++) {
                paths.stretch(arc, stretch[arc]);
            }
            int[] left = room.clone();
            Leg[] legs = new Leg[order.size()];
            for (int i : order) {
                legs[i] = take(solution.legs.get(i), paths, left);
            }
            if (!Arrays.asList(legs).contains(null)) {
                return new Solution(model, solution.sites, List.of(legs));
            }
            order.sort(Comparator.comparing(i -> legs[i] != null));
            for (int arc = 0; arc < room.length; arc++) {
                stretch[arc] *= left[arc] == 0 ? CONGESTION_FACTOR : 1;
            }
        }
        return null;
    }

    private Leg take(Leg pair, Paths paths, int[] left) {
        paths.start(pair.from, model.limits.eased().ceiling);
        int[] arcs = paths.arcsTo(pair.to);
        if (arcs == null) {
            return null;
        }
        for (int arc : arcs) {
            if (--left[arc] == 0) {
                paths.stretch(arc, INFINITE);
            }
        }
        return new Leg(pair.from, pair.to, arcs, pair.betweenWorkers, pair.dataFlows);
    }
}
