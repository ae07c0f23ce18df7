package org.snr.placement.strategy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.snr.network.Criterion;
import org.snr.network.Node;
import org.snr.placement.Choice;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Problem;
import org.snr.placement.Route;
import org.snr.placement.Routing;
import org.snr.placement.Strategy;
import org.snr.placement.Weights;
import org.snr.placement.search.Goal;
import org.snr.placement.search.Paths;

/**
 * The SNR algorithm of Mostafaei, Afridi and Abawajy, "Network-aware worker placement for wide-area streaming
 * analytics" (Future Generation Computer Systems, 2022), section 3.1: start at the site with the best links, and keep
 * stepping to the best neighbour that is not yet chosen.
 *
 * <p>The paper is silent on a site with no free neighbour. The walk then goes back to the latest chosen site that has
 * one, which keeps the subgraph connected (Theorem 1).
 */
public final class SnrWalk implements Strategy {
    /** The tables and their ranking, in the steps that a budget counts. */
    private static final int STEPS_PER_NEIGHBOUR = 20;

    @Override
    public String name() {
        return "snr";
    }

    @Override
    public Choice choose(Problem problem, int workers) {
        Neighbourhood graph = new Neighbourhood(problem);
        Set<String> tried = new HashSet<>();
        for (String first : byRank(firstNodeTable(graph), problem.weights())) {
            // A walk that ends early has used up a component that is too small.
            if (tried.contains(first)) {
                continue;
            }
            List<String> chosen = walk(graph, first, workers);
            if (chosen.size() == workers) {
                return Choice.of(chosen).withMaster(first).withRoutes(Choice.Routes.LEAST_DELAY_INSIDE);
            }
            tried.addAll(problem.routing() == Routing.DIRECT ? List.of() : chosen);
        }
        throw new NoPlacementException("no walk reaches " + workers + " sites that are linked both ways");
    }

    /** Algorithm 1, lines 13 to 25. */
    private static List<String> walk(Neighbourhood graph, String first, int workers) {
        List<String> chosen = new ArrayList<>(List.of(first));
        int last = 0;
        while (chosen.size() < workers && last >= 0) {
            String next = byRank(nextNodeTable(graph, chosen.get(last)), graph.problem.weights()).stream()
                    .filter(site -> !chosen.contains(site) && graph.joins(site, chosen))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                last--;
            } else {
                last = chosen.size();
                chosen.add(next);
            }
        }
        return chosen;
    }

    /** Algorithm 2 and Equation 4, the paper's Table 1: each site's mean link, against the best mean of any site. */
    static Map<String, double[]> firstNodeTable(Neighbourhood graph) {
        Map<String, double[]> means = new LinkedHashMap<>();
        List<String> alone = new ArrayList<>();
        for (Node site : graph.problem.candidates()) {

            Map<String, double[]> links = graph.linksOf(site.id());
            double[] mean = new double[Criterion.values().length];
            for (double[] link : links.values()) {
                Arrays.setAll(mean, criterion -> mean[criterion] + link[criterion] / links.size());
            }
            if (links.isEmpty()) {
                alone.add(site.id());
            } else {
                means.put(site.id(), mean);
            }
        }
        normalise(means);
        alone.forEach(site -> means.put(site, new double[Criterion.values().length]));
        return means;
    }

    /** Equation 6, the paper's Table 2: each link of a site, against the best of that site's links. */
    static Map<String, double[]> nextNodeTable(Neighbourhood graph, String site) {
        Map<String, double[]> links = graph.linksOf(site);
        normalise(links);
        return links;
    }

    /** Turns each value into its fraction of the best. The best ranks 1 even if it is zero. */
    private static void normalise(Map<String, double[]> table) {
        for (Criterion criterion : Criterion.values()) {
            int column = criterion.ordinal();
            boolean higherIsBetter = criterion == Criterion.BANDWIDTH;
            double best = higherIsBetter ? 0 : Double.POSITIVE_INFINITY;
            for (double[] row : table.values()) {
                best = higherIsBetter ? Math.max(best, row[column]) : Math.min(best, row[column]);
            }
            for (double[] row : table.values()) {
                row[column] = row[column] == best ? 1 : Math.min(row[column], best) / Math.max(row[column], best);
            }
        }
    }

    /** Equation 5: the sites by falling weighted sum, equal ones in the table's order. */
    private static List<String> byRank(Map<String, double[]> table, Weights weights) {
        Map<String, Double> ranks = new LinkedHashMap<>();
        for (Criterion criterion : weights.criteria()) {
            table.forEach(
                    (site, row) -> ranks.merge(site, weights.get(criterion) * row[criterion.ordinal()], Double::sum));
        }
        List<String> sites = new ArrayList<>(ranks.keySet());
        // Rounded, so that the last bits of a mean do not decide between equal sites.
        sites.sort(Comparator.comparingLong(site -> -Math.round(ranks.get(site) * 1e12)));
        return sites;
    }

    /** The paper's graph, in which every node is a site: sites joined only through other nodes are neighbours. */
    static final class Neighbourhood {
        private final Problem problem;
        private final boolean[] forwards;
        private final Paths paths;

        Neighbourhood(Problem problem) {
            this.problem = problem;
            forwards = problem.relays();
            paths = new Paths(problem.graph(), Goal.DELAY, problem.request().floorMbps()).through(forwards);
        }

        /** The delay, bandwidth and cost of the fastest way to each neighbour, in the order of the site's links. */
        Map<String, double[]> linksOf(String site) {
            paths.start(problem.network().indexOf(site), problem.request().ceilingMs());
            paths.next();
            Map<Long, Route> ways = new TreeMap<>();
            for (int node = paths.next(); node >= 0; node = paths.next()) {
                if (!forwards[node]) {
                    int[] arcs = paths.arcsTo(node);
                    ways.put(
                            (long) arcs[0] << Integer.SIZE | node,
                            Route.along(problem.graph().links(arcs)));
                }
            }
            problem.budget().charge((long) STEPS_PER_NEIGHBOUR * ways.size());
            Map<String, double[]> links = new LinkedHashMap<>();
            for (Route way : ways.values()) {
                links.put(way.to(), new double[] {way.delayMs(), way.bandwidthMbps(), way.costPerGb()});
            }
            return links;
        }

        /** Whether a neighbour has a way back to the chosen sites or, with direct routing, links with each. */
        boolean joins(String site, List<String> chosen) {
            Set<String> back = linksOf(site).keySet();
            return problem.routing() == Routing.DIRECT
                    ? chosen.stream()
                            .allMatch(other -> back.contains(other)
                                    && problem.route(other, site).isPresent())
                    : chosen.stream().anyMatch(back::contains);
        }
    }
}
