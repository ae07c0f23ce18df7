package org.snr.engine.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.job.DataSource;
import org.snr.job.StreamGraph;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.NoPlacementException;
import org.snr.placement.NodeNames;

/** What {@code stayWithin} asks beyond the sites of the operators: of the saved state, the master and the routes. */
final class Residency {
    private final JobOutline copies;
    private final Network network;
    /** By copy, the sources whose rule binds what it sends. */
    private final Map<String, Set<DataSource>> sent = new HashMap<>();
    /** The copies whose saved state may hold bound data, each with the sources of that data. */
    private final Map<String, Set<DataSource>> kept = new LinkedHashMap<>();

    /** Refuses a store for checkpoints that would take bound data out of its region. */
    Residency(JobOutline copies, StreamGraph graph, Network network) {
        this.copies = copies;
        this.network = network;
        for (OutlineStep copy : copies.steps) {
            Set<DataSource> bound = new LinkedHashSet<>();
            if (copy.region != null) {
                bound.addAll(graph.operator(copy.name).orElseThrow().sources());
            }
            copy.inputs.forEach(input -> bound.addAll(sent.get(input)));
            sent.put(copy.name, copy.exportable ? Set.of() : bound);
            if (copy.mayKeepRecords() && copies.savesState() && !bound.isEmpty()) {
                kept.put(copy.name, bound);
            }
        }
        checkTheStore();
    }

    private void checkTheStore() {
        Node store = copies.options
                .stateAt()
                .map(site -> NodeNames.one(network, site))
                .orElse(null);
        kept.forEach((operator, sources) -> sources.forEach(source -> {
            if (store == null || !source.stayWithin().admits(store)) {
                throw new NoPlacementException("the checkpoints of " + operator + " may hold data of " + source.type()
                        + ", which must stay within " + source.stayWithin() + ", and all sites share one stateDir. Give"
                        + " the cluster a stateDir there and name its site with --" + GraphOptions.STATE_AT
                        + ", or make an operator before " + operator + " --" + GraphOptions.EXPORTABLE);
            }
        }));
    }

    /** The first of these sites that may hold the master. Flink passes small state through it. */
    String master(List<String> sites) {
        Set<DataSource> inState = new LinkedHashSet<>();
        kept.values().forEach(inState::addAll);
        return sites.stream()
                .filter(site ->
                        inState.stream().allMatch(source -> source.stayWithin().admits(network.resolve(site))))
                .findFirst()
                .orElseThrow(() -> new NoPlacementException("checkpoints pass through the master, and none of the job's"
                        + " sites is within the regions of all of "
                        + inState.stream().map(DataSource::type).collect(Collectors.joining(", "))));
    }

    /**
     * By sending and then by receiving site, the labels that the route of bound data must keep to, as {@code --within} takes
     * them. Two hosts have one route, so it must suit every stream between them.
     */
    Map<String, Map<String, List<String>>> regions(Map<String, String> pins, String master) {
        Map<List<String>, Set<DataSource>> carried = new HashMap<>();
        for (OutlineStep copy : copies.steps) {
            String site = pins.get(copy.name);
            copy.inputs.forEach(input -> carry(carried, pins.get(input), site, sent.get(input)));
            carry(carried, site, master, kept.getOrDefault(copy.name, Set.of()));
            carry(carried, master, site, kept.getOrDefault(copy.name, Set.of()));
        }
        Map<String, Map<String, List<String>>> regions = new TreeMap<>();
        carried.forEach((pair, sources) ->
                regions.computeIfAbsent(pair.get(0), from -> new TreeMap<>()).put(pair.get(1), common(sources)));
        return regions;
    }

    private static void carry(
            Map<List<String>, Set<DataSource>> carried, String from, String to, Set<DataSource> data) {
        if (!from.equals(to) && !data.isEmpty()) {
            carried.computeIfAbsent(List.of(from, to), pair -> new LinkedHashSet<>())
                    .addAll(data);
        }
    }

    /** No label is left without a value, since the route's own ends keep to every rule. */
    private List<String> common(Collection<DataSource> sources) {
        Map<String, Set<String>> allowed = new TreeMap<>();
        Stream.concat(
                        Stream.of(copies.options.scheduling.request().within()),
                        sources.stream().map(source -> source.stayWithin().labels()))
                .forEach(rule ->
                        rule.forEach((label, values) -> allowed.computeIfAbsent(label, key -> new TreeSet<>(values))
                                .retainAll(values)));
        List<String> entries = new ArrayList<>();
        allowed.forEach((label, values) -> values.forEach(value -> entries.add(label + "=" + value)));
        return entries;
    }
}
