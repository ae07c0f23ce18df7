package org.snr.storm;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;

/** Keeps each placed topology on its own hosts, and schedules every other as Storm would. */
public final class SnrScheduler implements IScheduler {
    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        for (TopologyDetails topology : topologies) {
            if (Confinement.appliesTo(topology)) {
                Confinement.schedule(topology, cluster);
            }
        }
        // Storm's scheduler takes whatever is unassigned, so it is shown a cluster in which ours need nothing.
        Cluster rest = new Cluster(cluster) {
            @Override
            public List<TopologyDetails> needsSchedulingTopologies() {
                return super.needsSchedulingTopologies().stream()
                        .filter(topology -> !Confinement.appliesTo(topology))
                        .collect(Collectors.toList());
            }
        };
        DefaultScheduler.defaultSchedule(topologies, rest);
        cluster.updateFrom(rest);
    }

    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }
}
