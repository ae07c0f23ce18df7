package org.snr.engine.graph;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.json.JsonValues;
import org.snr.network.Network;
import org.snr.option.Decimals;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Option;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Search;
import org.snr.placement.routing.Router;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.view.ScheduleText;
import org.snr.view.Text;

/** A job's schedule, as what its engine needs: the workers, the master, and the site of each copy of each operator. */
public final class PinnedJob {
    public final Placement placement;
    public final OperatorPlan plan;

    final Schedule schedule;

    private final JobOutline outline;
    private final Network network;

    /** @param network with no slots where the cluster cannot run */
    public PinnedJob(JobOutline outline, Network network, Search search) {
        this.outline = outline;
        this.network = network;
        StreamGraph graph = StreamGraphJson.read(outline.toJobFile());
        schedule = withoutIdleSites(sites -> Scheduler.best(graph, sites, outline.options.scheduling, search));
        Residency residency = new Residency(outline.unfolded(), graph, network);
        List<String> sites = new ArrayList<>(schedule.traffic().slots().keySet());
        sites.add(0, NodeNames.one(network, graph.sinks().get(0).site()).id());
        String master = residency.master(sites);
        Map<String, String> pins = pins();
        plan = new OperatorPlan(outline, pins, residency.regions(pins, master), scheduleJson());
        Placement free = joining(master);
        placement = free.withRoutes(
                free.routes().stream().map(route -> inItsRegion(route, free)).collect(Collectors.toList()), List.of());
    }

    /** With routes both ways for each stream, and between the master and each site. */
    private Placement joining(String master) {
        Map<String, Integer> slots = schedule.traffic().slots();
        List<List<String>> pairs = new ArrayList<>();
        List<List<String>> routes = new ArrayList<>();
        slots.keySet().forEach(site -> pairs.add(List.of(master, site)));
        // Two hosts have one route, and the last one counts. The fastest keeps every stream within its latency.
        schedule.traffic().flows().stream()
                .flatMap(flow -> flow.route().stream())
                .sorted(Comparator.comparingDouble(Route::delayMs).reversed())
                .forEach(route -> {
                    pairs.add(List.of(route.from(), route.to()));
                    routes.add(route.links());
                });
        return new Assignment(outline.options.scheduling.request(), master, slots, pairs, routes)
                .toPlacement(network, pair -> {
                    throw new NoPlacementException(
                            NodeNames.of(network, pair)
                                    + " must reach each other both ways, for their data or their master, and no allowed route does");
                });
    }

    private Route inItsRegion(Route route, Placement of) {
        Request confined = plan.confine(outline.options.scheduling.request(), route.from(), route.to());
        if (route.path().stream().map(network::resolve).allMatch(confined::admits)) {
            return route;
        }
        return Router.of(network, confined, of)
                .route(route.from(), route.to())
                .orElseThrow(() -> new NoPlacementException("what " + NodeNames.of(network, route.from()) + " sends to "
                        + NodeNames.of(network, route.to()) + " must stay within "
                        + String.join(",", confined.values(Option.WITHIN)) + ", and no allowed route does"));
    }

    /** Where slots have no price, a site on the way ties with the stream's ends. It would only be one more to fail. */
    private Schedule withoutIdleSites(Function<Network, Schedule> scheduler) {
        Schedule first = scheduler.apply(network);
        Set<String> optional = new LinkedHashSet<>(first.traffic().slots().keySet());
        first.graph().operators().stream()
                .filter(operator -> operator.site().isPresent())
                .forEach(operator -> optional.removeAll(first.traffic().sites(operator)));
        if (optional.isEmpty()) {
            return first;
        }
        try {
            Set<String> ends = new LinkedHashSet<>(first.traffic().slots().keySet());
            ends.removeAll(optional);
            Schedule fewer = scheduler.apply(
                    network.withNodes(node -> node.isSite() && !ends.contains(node.id()) ? node.withSlots(0) : node));
            boolean worse = fewer.traffic().estimatedBill() > first.traffic().estimatedBill() * (1 + 1e-7)
                    || fewer.traffic().latencyMs() > first.traffic().latencyMs() * (1 + 1e-7);
            return worse ? first : fewer;
        } catch (NoPlacementException needed) {
            return first;
        }
    }

    private Map<String, String> pins() {
        Map<String, String> pins = new TreeMap<>();
        // One of the scheduler's copies may stand for several, as today's only copy does.
        Map<List<Object>, List<String>> named = new HashMap<>();
        for (OutlineStep step : outline.steps) {
            for (Flow flow : schedule.traffic().flows()) {
                if (!flow.isToSink() && flow.to().equals(step.name)) {
                    List<String> names = step.splittable
                            ? named.get(List.<Object>of(flow.from(), flow.fromCopy())).stream()
                                    .map(step::nameAfter)
                                    .collect(Collectors.toList())
                            : List.of(step.name);
                    for (String name : names) {
                        if (pins.put(name, flow.toSite()) == null) {
                            named.computeIfAbsent(List.of(step.name, flow.toCopy()), key -> new ArrayList<>())
                                    .add(name);
                        }
                    }
                }
            }
        }
        return pins;
    }

    /** Why each operator at which streams meet could not be split among them. */
    private Map<String, String> leftWhole() {
        Map<String, String> reasons = new LinkedHashMap<>();
        outline.unfolded().steps.stream()
                .filter(copy -> copy.inputs.size() > 1 && copy.whyWhole() != null)
                .forEach(copy -> reasons.put(copy.name, copy.whyWhole()));
        return reasons;
    }

    /** The schedule for people, with why operators stay whole and what was guessed. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(ScheduleText.lines(schedule, network, this::matters));
        notes().forEach(note -> lines.addAll(Text.wrap("Note: ", Text.harmless(note))));
        return lines;
    }

    /** Today reads its sources from afar and writes to its sinks from afar, which is no fault in it. */
    private boolean matters(String brokenByToday) {
        return schedule.graph().operators().stream()
                .noneMatch(operator -> brokenByToday.startsWith(operator + " must run at"));
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        new SiteTraffic(plan, placement, Optional.empty()).overhead().ifPresent(notes::add);
        leftWhole().forEach((operator, why) -> notes.add(operator + " stays whole: " + why + "."));
        if (outline.measured != null) {
            notes.add("The rates are measured. Within a task Flink counts only records, whose length is estimated.");
        }
        if (!outline.guesses().isEmpty()) {
            notes.add(outline.guesses().entrySet().stream()
                    .map(guess -> guess.getKey() + "=" + Decimals.exact(guess.getValue()))
                    .collect(Collectors.joining(
                            ", ",
                            "These ratios of bytes out over bytes in are guesses, and any other that --ratio does not give is 1: ",
                            ".")));
        }
        return notes;
    }

    private ObjectNode scheduleJson() {
        ObjectNode json = ScheduleJson.write(schedule);
        json.set("job", outline.toJobFile());
        json.set("leftWhole", JsonValues.tree(leftWhole()));
        return json.set("guessedRatios", JsonValues.tree(outline.guesses()));
    }
}
