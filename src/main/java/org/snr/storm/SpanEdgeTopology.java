package org.snr.storm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.storm.daemon.Acker;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.spout.CheckpointSpout;
import org.snr.job.DataSource;
import org.snr.job.Group;
import org.snr.job.LabelRule;
import org.snr.job.Operator;
import org.snr.job.Stream;
import org.snr.job.StreamGraph;
import org.snr.network.BadInputException;
import org.snr.spanedge.ScheduleOptions;
import org.snr.storm.topology.SpanEdge;
import org.snr.storm.topology.TaskGroups;

/** A submitted topology as a stream graph, with the executors of each group. */
final class SpanEdgeTopology {
    final StreamGraph graph;
    final ScheduleOptions options;

    private final TopologyDetails details;
    private final Map<String, List<ExecutorDetails>> executors = new TreeMap<>();
    private final Map<String, StormSettings> settings = new TreeMap<>();

    /** @throws BadInputException if its configuration is wrong */
    SpanEdgeTopology(TopologyDetails details) {
        this.details = details;
        StormTopology topology = details.getTopology();
        if (!topology.get_bolts().containsKey(TaskGroups.STANDBY)) {
            throw new BadInputException(
                    "its local tuples would cross the WAN; submit SpanEdge.prepare(topology, conf)");
        }
        details.getComponentToExecutors()
                .forEach((component, own) -> executors.put(
                        component,
                        own.stream()
                                .sorted(Comparator.comparingInt(ExecutorDetails::getStartTask))
                                .collect(Collectors.toList())));
        StormCommon.allComponents(topology)
                .forEach((id, component) ->
                        settings.put(id, new StormSettings(id, StormCommon.componentConf(component))));
        graph = read(topology, new TaskGroups(topology));
        StormSettings own = new StormSettings("topology", details.getConf());
        Map<String, List<String>> given = new LinkedHashMap<>();
        ScheduleOptions.keys().forEach(key -> given.put(key, own.texts("snr." + key)));
        // Nimbus schedules every topology on one thread.
        if (!own.texts("snr.time-limit").isEmpty()) {
            throw new BadInputException("snr.time-limit would hold up Nimbus; leave it out");
        }
        for (String key : List.of("snr.minimize", "snr.today")) {
            if (!own.texts(key).isEmpty()) {
                throw new BadInputException(key + " is for a job with sinks, which a topology lacks; use snr.weights");
            }
        }
        options = new ScheduleOptions(given);
    }

    private StreamGraph read(StormTopology topology, TaskGroups names) {
        Map<String, Group> groupOf = new TreeMap<>();
        addGroups(names.local(), true, groupOf);
        addGroups(names.global(), false, groupOf);
        Map<String, DataSource> sourceOf = new HashMap<>();
        List<Stream> streams = new ArrayList<>();
        groupOf.forEach((id, group) -> {
            StormSettings own = settings.get(id);
            if (topology.get_bolts().containsKey(id)) {
                topology.get_bolts().get(id).get_common().get_inputs().keySet().stream()
                        .filter(input -> !input.get_streamId().equals(CheckpointSpout.CHECKPOINT_STREAM_ID))
                        .map(input -> input.get_componentId())
                        .filter(groupOf::containsKey)
                        .distinct()
                        .sorted()
                        .forEach(from -> streams.add(
                                new Stream(from, id, settings.get(from).number(SpanEdge.RATE, Double.NaN))));
            } else if (group.isLocal() || own.text(SpanEdge.SOURCE_TYPE).isPresent()) {
                String type = own.text(SpanEdge.SOURCE_TYPE).orElse(id);
                sourceOf.put(
                        id,
                        new DataSource(
                                type, own.number(SpanEdge.SOURCE_RATE, Double.NaN), List.of(), LabelRule.ANYWHERE));
            }
        });
        if (names.global().isEmpty()) {
            // The ackers still need a hub, near the spouts.
            groupOf.put(Acker.ACKER_COMPONENT_ID, new Group("$ackers", false, 1, LabelRule.ANYWHERE));
            sourceOf.keySet().forEach(id -> streams.add(new Stream(id, Acker.ACKER_COMPONENT_ID, Double.NaN)));
        }
        List<Operator> operators = new ArrayList<>();
        groupOf.forEach((id, group) -> operators.add(new Operator(id)
                .withGroup(group)
                .withSources(sourceOf.containsKey(id) ? List.of(sourceOf.get(id)) : List.of())));
        return new StreamGraph(details.getName(), operators, streams, List.of());
    }

    private void addGroups(Map<String, String> names, boolean local, Map<String, Group> groupOf) {
        for (String name : new TreeSet<>(names.values())) {
            List<String> members = names.keySet().stream()
                    .filter(id -> names.get(id).equals(name))
                    .collect(Collectors.toList());
            Set<List<String>> rules = members.stream()
                    .map(id -> settings.get(id).texts(SpanEdge.WITHIN))
                    .filter(rule -> !rule.isEmpty())
                    .collect(Collectors.toSet());
            if (rules.size() > 1) {
                throw new BadInputException(
                        "the components of " + name + " differ in " + SpanEdge.WITHIN + ": " + rules);
            }
            int workers = members.stream()
                    .mapToInt(id -> (int) settings.get(id).number(SpanEdge.WORKERS, 1))
                    .max()
                    .orElseThrow();
            if (local && workers != 1) {
                throw new BadInputException(SpanEdge.WORKERS + " is for global groups; " + name + " is local");
            }
            int most = members.stream().mapToInt(id -> executorsOf(id).size()).sum();
            Group group = new Group(
                    name,
                    local,
                    Math.min(workers, most),
                    new LabelRule(
                            "group " + name + ": within",
                            rules.stream().findAny().orElse(List.of())));
            members.forEach(id -> groupOf.put(id, group));
        }
    }

    List<ExecutorDetails> executorsOf(String component) {
        return executors.getOrDefault(component, List.of());
    }

    List<String> members(Group group) {
        return graph.operators().stream()
                .filter(operator -> operator.group().orElseThrow() == group)
                .map(Operator::name)
                .collect(Collectors.toList());
    }

    /** The component that limits how many sites a local group can serve: each needs one of its executors. */
    String scarcest(Group group) {
        return members(group).stream()
                .min(Comparator.comparingInt(component -> executorsOf(component).size()))
                .orElseThrow();
    }

    int replicas(Group group) {
        return executorsOf(scarcest(group)).size();
    }

    /** A replica's even share of a local component. It never changes, so state and keys stay with their replica. */
    List<ExecutorDetails> share(String component, int replica) {
        List<ExecutorDetails> all = executorsOf(component);
        int replicas =
                replicas(graph.operator(component).flatMap(Operator::group).orElseThrow());
        return all.subList(replica * all.size() / replicas, (replica + 1) * all.size() / replicas);
    }

    /** Ackers, the checkpoint spout, and whatever else Storm adds. */
    List<ExecutorDetails> systemExecutors() {
        return executors.keySet().stream()
                .filter(component -> graph.operator(component).isEmpty() && !component.equals(TaskGroups.STANDBY))
                .flatMap(component -> executorsOf(component).stream())
                .collect(Collectors.toList());
    }

    String componentOf(ExecutorDetails executor) {
        return details.getComponentFromExecutor(executor);
    }
}
