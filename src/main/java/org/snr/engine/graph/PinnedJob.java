package org.snr.engine.graph;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.snr.api.ScheduleJson;
import org.snr.api.StreamGraphJson;
import org.snr.engine.graph.JobOutline.OutlineStep;
import org.snr.job.DataSource;
import org.snr.job.Operator;
import org.snr.job.StreamGraph;
import org.snr.json.JsonValues;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.Decimals;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.ScheduleOptions;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.view.ScheduleText;
import org.snr.view.Text;

/** A job's schedule, as what its engine needs: the workers, the master, and the site of each copy of each operator. */
public final class PinnedJob {
    public final Placement placement;

    private final Schedule schedule;
    private final JobOutline outline;
    private final Network network;

    /** By step, the sources whose {@code stayWithin} binds what it takes in. */
    private final Map<String, Set<DataSource>> bound = new HashMap<>();
    /** The sources whose bound data may be in the job's saved state, each with an operator that holds it. */
    private final Map<DataSource, String> inState = new LinkedHashMap<>();

    /** @param network with no slots where the cluster cannot run */
    public PinnedJob(JobOutline outline, Network network, Search search) {
        this.outline = outline;
        this.network = network;
        StreamGraph graph = StreamGraphJson.read(outline.toJobFile());
        ScheduleOptions options = outline.options.scheduling;
        Request limits = options.request();
        schedule = withoutIdleSites(sites -> Scheduler.plan(graph, sites, options, search));
        PredictedTraffic traffic = schedule.traffic();
        followResidency();
        checkWhereStateIs();
        String master = master();
        List<List<String>> pairs = new ArrayList<>();
        List<List<String>> routes = new ArrayList<>();
        traffic.slots().keySet().forEach(site -> pairs.add(List.of(master, site)));
        for (Flow flow : traffic.flows()) {
            flow.route().ifPresent(route -> {
                pairs.add(List.of(flow.fromSite(), flow.toSite()));
                routes.add(route.links());
            });
        }
        placement = new Assignment(limits, master, traffic.slots(), pairs, routes).toPlacement(network, pair -> {
            throw new NoPlacementException(NodeNames.of(network, pair)
                    + " must reach each other both ways, for their data or their master, and no allowed route does");
        });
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

    private void followResidency() {
        for (OutlineStep step : outline.steps) {
            Set<DataSource> own = new LinkedHashSet<>(operator(step.name).sources());
            own.removeIf(source -> source.stayWithin().isAnywhere());
            step.inputs.forEach(input -> own.addAll(boundAfter(input)));
            bound.put(step.name, own);
            if (step.mayKeepRecords && outline.savesState) {
                own.forEach(source -> inState.putIfAbsent(source, step.name));
            }
        }
    }

    private Set<DataSource> boundAfter(String step) {
        return operator(step).isExportable() ? Set.of() : bound.get(step);
    }

    private Operator operator(String step) {
        return schedule.graph().operator(step).orElseThrow();
    }

    private void checkWhereStateIs() {
        Node store = outline.options
                .stateAt()
                .map(site -> NodeNames.one(network, site))
                .orElse(null);
        inState.forEach((source, operator) -> {
            if (store == null || !source.stayWithin().admits(store)) {
                throw new NoPlacementException("the checkpoints of " + operator + " may hold data of " + source.type()
                        + ", which must stay within " + source.stayWithin() + ", and all sites share one stateDir. Give"
                        + " the cluster a stateDir there and name its site with --" + GraphOptions.STATE_AT
                        + ", or make an operator before " + operator + " --" + GraphOptions.EXPORTABLE);
            }
        });
    }

    /** At the first sink if it may be. Flink passes small state through its master, which must then be in the region too. */
    private String master() {
        List<String> sites = new ArrayList<>(schedule.traffic().slots().keySet());
        sites.add(
                0,
                NodeNames.one(network, schedule.graph().sinks().get(0).site()).id());
        return sites.stream()
                .filter(site -> inState.keySet().stream()
                        .allMatch(source -> source.stayWithin().admits(network.resolve(site))))
                .findFirst()
                .orElseThrow(() -> new NoPlacementException("checkpoints pass through the master, and none of the job's"
                        + " sites is within the regions of all of "
                        + inState.keySet().stream().map(DataSource::type).collect(Collectors.joining(", "))));
    }

    /** The site of each copy. A splittable operator has one for each copy that feeds it, named as {@code Calc < clicks_eu}. */
    public Map<String, String> pins() {
        Map<String, String> pins = new TreeMap<>();
        // One of the scheduler's copies may stand for several, as today's only copy does.
        Map<List<Object>, List<String>> named = new HashMap<>();
        for (OutlineStep step : outline.steps) {
            for (Flow flow : schedule.traffic().flows()) {
                if (!flow.isToSink() && flow.to().equals(step.name)) {
                    List<String> names = step.isSplittable()
                            ? named.get(List.<Object>of(flow.from(), flow.fromCopy())).stream()
                                    .map(input -> step.name + " < " + input)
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
        Map<String, Long> copies = new HashMap<>();
        Map<String, String> reasons = new LinkedHashMap<>();
        for (OutlineStep step : outline.steps) {
            long inputs = step.inputs.stream().distinct().mapToLong(copies::get).sum();
            copies.put(step.name, step.isSplittable() ? inputs : 1);
            if (inputs > 1 && step.whyWhole() != null) {
                reasons.put(step.name, step.whyWhole());
            }
        }
        return reasons;
    }

    /** The schedule for people, with why operators stay whole and what was guessed. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(ScheduleText.lines(schedule, network));
        notes().forEach(note -> lines.addAll(Text.wrap("Note: ", Text.harmless(note))));
        return lines;
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        leftWhole().forEach((operator, why) -> notes.add(operator + " stays whole: " + why + "."));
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

    public ObjectNode toJson() {
        ObjectNode json = ScheduleJson.write(schedule);
        json.set("copies", JsonValues.tree(pins()));
        json.set("leftWhole", JsonValues.tree(leftWhole()));
        return json.set("guessedRatios", JsonValues.tree(outline.guesses()));
    }
}
