package org.snr.storm.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** One worker's view of a prepared topology, from which Storm makes its groupings and contexts. */
final class Site {
    final Map<String, Object> conf;

    private final StormTopology topology;
    private final Map<Integer, String> components;
    private final Map<String, List<Integer>> everywhere = new HashMap<>();
    private final Map<String, Map<String, Fields>> fields = new HashMap<>();
    private final List<Integer> here = new ArrayList<>();

    Site(TopologyBuilder builder, Map<String, Object> conf) {
        this.conf = conf;
        topology = SpanEdge.prepare(builder.createTopology(), conf);
        components = Topologies.tasks(topology, conf);
        components.keySet().stream()
                .sorted()
                .forEach(task -> everywhere
                        .computeIfAbsent(components.get(task), key -> new ArrayList<>())
                        .add(task));
        StormCommon.allComponents(topology).forEach((id, component) -> {
            fields.put(id, new HashMap<>());
            StormCommon.getComponentCommon(component)
                    .get_streams()
                    .forEach((stream, info) -> fields.get(id).put(stream, new Fields(info.get_output_fields())));
        });
    }

    /** Puts some of a component's tasks, by their indices, into the worker. */
    Site with(String component, int... indices) {
        for (int index : indices) {
            here.add(everywhere.get(component).get(index));
        }
        return this;
    }

    List<Integer> tasks(String component) {
        return everywhere.get(component).stream().filter(here::contains).collect(Collectors.toList());
    }

    TopologyContext context(int task) {
        return new TopologyContext(
                topology,
                conf,
                components,
                everywhere,
                fields,
                null,
                "id",
                null,
                null,
                task,
                6700,
                here,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    CustomStreamGrouping grouping(String from, String stream, String to) {
        return GrouperFactory.mkGrouper(
                context(here.get(0)),
                from,
                stream,
                fields.get(from).get(stream),
                topology.get_bolts().get(to).get_common().get_inputs().get(new GlobalStreamId(from, stream)),
                everywhere.get(to),
                conf);
    }
}
