package org.snr.storm;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.snr.job.Stream;
import org.snr.spanedge.Assignment;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.Schedule;

/** Which sites of a topology must reach each other. */
final class Connections {
    private Connections() {}

    /**
     * More than the plan's flows. Every worker talks to the ackers. And a worker starts only once it has connected to
     * every task of the components that it feeds, so the replicas of a local group keep idle connections to each other.
     */
    static Assignment of(SpanEdgeTopology topology, Schedule plan, List<Worker> workers) {
        String ackers = workers.get(0).site;
        Map<String, Integer> slots = new TreeMap<>();
        Map<String, Set<String>> sitesOf = new HashMap<>();
        Set<List<String>> pairs = new HashSet<>();
        for (Worker worker : workers) {
            slots.merge(worker.site, 1, Integer::sum);
            pairs.add(List.of(worker.site, ackers));
            worker.executors.forEach(
                    executor -> sitesOf.computeIfAbsent(topology.componentOf(executor), component -> new HashSet<>())
                            .add(worker.site));
        }
        for (Stream stream : topology.graph.streams()) {
            for (String from : sitesOf.get(stream.from())) {
                sitesOf.getOrDefault(stream.to(), Set.of()).forEach(to -> pairs.add(List.of(from, to)));
            }
        }
        Set<List<String>> planned = new HashSet<>();
        for (Flow flow : plan.traffic().flows()) {
            // A source that a global spout reads has no worker at its site.
            slots.putIfAbsent(flow.fromSite(), 0);
            pairs.add(List.of(flow.fromSite(), flow.toSite()));
            flow.route().ifPresent(route -> planned.add(route.links()));
        }
        return new Assignment(topology.options.request(), ackers, slots, pairs, planned);
    }
}
