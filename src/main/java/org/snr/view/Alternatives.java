package org.snr.view;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.api.OptionsJson;
import org.snr.api.PlacementJson;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Outcome;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;

/** What else could have been chosen, and at what price: the answers that the {@link MapPage} shows beside a placement. */
public final class Alternatives {
    /** The most that a saved page spends on each of the comparison, the trade-offs and the sites that were not chosen. */
    private static final Duration SAVED_BUDGET = Duration.ofSeconds(2);

    private static final Duration SITE_BUDGET = Duration.ofMillis(500);
    private static final List<String> SUMMARY = List.of(
            "strategy",
            "workers",
            "score",
            "delayCriterion",
            "meanDelayMs",
            "maxDelayMs",
            "minBandwidthMbps",
            "totalCostPerGb");

    private final Planner planner;
    private final Network network;
    private final Request request;
    private final Search search;

    public Alternatives(Planner planner, Network network, Request request, Search search) {
        this.planner = planner;
        this.network = network;
        this.request = request;
        this.search = search;
    }

    /** The same request, with a time limit no longer than this. */
    public static Request within(Duration limit, Request request) {
        return request.timeLimit().compareTo(limit) <= 0
                ? request
                : request.with(Option.TIME_LIMIT, String.valueOf(limit.toMillis() / 1e3));
    }

    public ObjectNode comparison() {
        return PlacementJson.writeComparison(planner.compare(network, request, search));
    }

    public ObjectNode tradeoffs() {
        return PlacementJson.write(planner.tradeoffs(network, request, search));
    }

    /** The request's placement as {@code free}, and as {@code required} the one that it gives if it requires the site. */
    public ObjectNode including(String site) {
        return including(network.resolve(site).id(), planner.place(network, request, search), request);
    }

    private ObjectNode including(String site, Placement free, Request asked) {
        List<String> sites = new ArrayList<>(asked.required());
        sites.add(site);
        Placement required = planner.place(network, asked.with(Option.REQUIRE, sites.toArray(String[]::new)), search);
        ObjectNode json = Json.object().put("site", site);
        json.set("free", PlacementJson.write(free).retain(SUMMARY));
        return json.set("required", onScaleOf(free, required).retain(SUMMARY));
    }

    /** A score counts from its own request's ideals, so two compare only once they share them. */
    private static ObjectNode onScaleOf(Placement standard, Placement other) {
        return PlacementJson.write(other.toBuilder().ideals(standard.ideals()).build());
    }

    /**
     * A page that holds the request's placement and every answer about it, since it can ask nobody later. The answers
     * share what the placement has left of the time limit.
     */
    public String savedPage(Placement placement) {
        long deadline = System.nanoTime() + request.timeLimit().toNanos() - (long) (placement.solveMillis() * 1e6);
        ObjectNode data = Json.object().put("strategy", placement.strategy());
        data.set("network", MapPage.network(network));
        data.set("options", OptionsJson.write(request.toOptions()));
        data.set("comparison", beside(placement, deadline));
        data.set(
                "tradeoffs",
                orRefusal(() ->
                        PlacementJson.write(planner.tradeoffs(network, share(deadline, 2, SAVED_BUDGET), search))));
        ArrayNode inclusions = data.putArray("inclusions");
        long end = System.nanoTime() + Math.min(SAVED_BUDGET.toNanos(), deadline - System.nanoTime());
        nearestFirst(placement).stream()
                .takeWhile(site -> hasTime(end))
                .forEach(site -> inclusions.add(orRefusal(() -> including(site, placement, share(end, 1, SITE_BUDGET)))
                        .put("site", site)));
        return MapPage.html(data);
    }

    private boolean hasTime(long deadline) {
        return deadline - System.nanoTime() > 0 && !search.isStopped();
    }

    /** The request with one of so many equal parts of the time that is left, and no more than the most. */
    private Request share(long deadline, int parts, Duration most) {
        if (!hasTime(deadline)) {
            throw new NoPlacementException("the placement left no time for this; raise " + Option.TIME_LIMIT);
        }
        long millis = Math.min(most.toMillis(), (deadline - System.nanoTime()) / parts / 1_000_000);
        return within(Duration.ofMillis(Math.max(1, millis)), request);
    }

    /** The comparison, with the placement itself in place of what a shorter search by its strategy would find. */
    private ObjectNode beside(Placement placement, long deadline) {
        List<Outcome> others = new ArrayList<>();
        try {
            others.addAll(planner.compare(network, share(deadline, 3, SAVED_BUDGET), search));
            others.removeIf(outcome -> outcome.strategy().equals(placement.strategy()));
        } catch (NoPlacementException outOfTime) {
            others.clear();
        }
        ObjectNode json = PlacementJson.writeComparison(others);
        ArrayNode placements = json.putArray("placements").add(PlacementJson.write(placement));
        others.forEach(other -> other.placement().ifPresent(found -> placements.add(onScaleOf(placement, found))));
        return json;
    }

    /** The sites that were not chosen, by hops from the workers: those are the ones that people wonder about. */
    private List<String> nearestFirst(Placement placement) {
        List<String> reached = new ArrayList<>(placement.workers());
        Set<String> seen = new HashSet<>(reached);
        for (int next = 0; next < reached.size(); next++) {
            network.linksFrom(reached.get(next)).stream()
                    .map(link -> link.to())
                    .filter(seen::add)
                    .forEach(reached::add);
        }
        return Stream.concat(reached.stream(), network.sites().stream().map(Node::id))
                .distinct()
                .filter(id ->
                        network.resolve(id).isSite() && !placement.workers().contains(id))
                .collect(Collectors.toList());
    }

    private static ObjectNode orRefusal(Supplier<ObjectNode> answer) {
        try {
            return answer.get();
        } catch (NoPlacementException | BadInputException refusal) {
            return Json.object().put("message", refusal.getMessage());
        }
    }
}
