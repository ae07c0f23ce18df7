package org.snr.spanedge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Search;
import org.snr.placement.Weights;
import org.snr.placement.routing.Router;
import org.snr.placement.scoring.Ideals;

/** What an engine reports to the controller: the slots that it has taken, and the sites that must reach each other. */
public final class Assignment {
    private final Request request;
    private final String master;
    private final Map<String, Integer> slots;
    private final Set<List<String>> pairs = new TreeSet<>(
            Comparator.comparing((List<String> pair) -> pair.get(0)).thenComparing(pair -> pair.get(1)));
    private final List<List<String>> planned;

    /**
     * @param slots by site; 0 where a site only takes part in the traffic
     * @param pairs of sites, in either order
     * @param planned the links of each route that the plan chose
     */
    public Assignment(
            Request request,
            String master,
            Map<String, Integer> slots,
            Collection<List<String>> pairs,
            Collection<List<String>> planned) {
        this.request = request;
        this.master = master;
        this.slots = new TreeMap<>(slots);
        this.planned = List.copyOf(planned);
        if (!slots.containsKey(master)) {
            throw new BadInputException("the master " + master + " is none of the sites " + this.slots.keySet());
        }
        for (List<String> pair : pairs) {
            if (pair.size() != 2 || !slots.keySet().containsAll(pair)) {
                throw new BadInputException(pair + " is no pair of the sites " + this.slots.keySet());
            }
            if (!pair.get(0).equals(pair.get(1))) {
                this.pairs.add(List.of(Collections.min(pair), Collections.max(pair)));
            }
        }
    }

    public Request request() {
        return request;
    }

    public String master() {
        return master;
    }

    public Map<String, Integer> slots() {
        return Collections.unmodifiableMap(slots);
    }

    public Set<List<String>> pairs() {
        return Collections.unmodifiableSet(pairs);
    }

    public List<List<String>> planned() {
        return planned;
    }

    public Assignment without(Set<List<String>> others) {
        List<List<String>> rest = new ArrayList<>(pairs);
        rest.removeAll(others);
        return new Assignment(request, master, slots, rest, planned);
    }

    /** Equal but for the planned routes, which the controller keeps up once it has them. False for null. */
    public boolean joinsTheSameAs(Assignment other) {
        return other != null
                && request.equals(other.request)
                && master.equals(other.master)
                && slots.equals(other.slots)
                && pairs.equals(other.pairs);
    }

    /**
     * With a route each way for each pair: the planned one where it still holds, and otherwise the best of today.
     *
     * @param unrouted takes each pair that lacks one, because one site that is cut off must not stop the others
     */
    public Placement toPlacement(Network network, Consumer<List<String>> unrouted) {
        for (String site : slots.keySet()) {
            if (!network.resolve(site).isSite() || network.indexOf(site) < 0) {
                throw new BadInputException(site + " is not the id of a site");
            }
        }
        Problem problem = Problem.of(network, request, new Search());
        Weights weights = problem.weights();
        Ideals ideals = meanLinks(network, weights);
        Router router = Router.of(network, request, weights, ideals);
        Map<List<String>, Route> kept = new HashMap<>();
        planned.forEach(links -> along(network, links)
                .filter(router::allows)
                .ifPresent(route -> kept.put(List.of(route.from(), route.to()), route)));
        List<Route> routes = new ArrayList<>();
        for (List<String> pair : pairs) {
            List<Route> both = new ArrayList<>();
            for (List<String> ends : List.of(pair, List.of(pair.get(1), pair.get(0)))) {
                Optional.ofNullable(kept.get(ends))
                        .or(() -> router.route(ends.get(0), ends.get(1)))
                        .ifPresent(both::add);
            }
            if (both.size() == 2) {
                routes.addAll(both);
            } else {
                unrouted.accept(pair);
            }
        }
        return Placement.builder()
                .strategy("spanedge")
                .master(master)
                .workers(List.copyOf(slots.keySet()))
                .slots(slots)
                .weights(weights)
                .routing(problem.routing())
                .ideals(ideals)
                .routes(routes)
                .build();
    }

    /** No search has found ideals here, but a router needs some scale to weigh delay against cost. */
    private static Ideals meanLinks(Network network, Weights weights) {
        Ideals ideals = Ideals.NONE;
        for (Criterion criterion : weights.criteria()) {
            double mean = network.links().stream()
                    .mapToDouble(link -> link.amount(criterion))
                    .filter(amount -> amount > 0)
                    .average()
                    .orElse(1);
            ideals = ideals.with(criterion, mean, 0);
        }
        return ideals;
    }

    /** Empty unless the links all exist and make a path without a loop. */
    private static Optional<Route> along(Network network, List<String> ids) {
        List<Link> links = ids.stream().flatMap(id -> network.link(id).stream()).collect(Collectors.toList());
        boolean whole = !ids.isEmpty() && links.size() == ids.size();
        for (int hop = 1; whole && hop < links.size(); hop++) {
            whole = links.get(hop - 1).to().equals(links.get(hop).from());
        }
        return Optional.ofNullable(whole ? Route.along(links) : null)
                .filter(route -> Set.copyOf(route.path()).size() == route.path().size());
    }
}
