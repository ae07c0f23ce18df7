package org.snr.storm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.utils.ConfigUtils;
import org.snr.storm.topology.TaskGroups;

/**
 * Keeps each placed topology on its own hosts, puts local and global tasks on spokes and hubs, and schedules every
 * other topology as Storm would.
 */
public final class SnrScheduler implements IScheduler {
    private NetworkFeed feed;
    private SpanEdgeScheduler spanEdge;

    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {
        StormSettings nimbus = new StormSettings("storm.yaml", conf);
        Memory memory = new Memory(Path.of(ConfigUtils.absoluteStormLocalDir(conf), "snr"));
        feed = new NetworkFeed(nimbus, memory);
        spanEdge = new SpanEdgeScheduler(nimbus, memory, feed);
    }

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        Set<String> ours = new HashSet<>();
        List<TopologyDetails> grouped = new ArrayList<>();
        for (TopologyDetails topology : topologies) {
            if (TaskGroups.areDeclaredBy(topology.getTopology())) {
                grouped.add(topology);
                ours.add(topology.getId());
            } else if (Confinement.appliesTo(topology)) {
                Confinement.schedule(topology, cluster);
                ours.add(topology.getId());
            }
        }
        // Where slots are short, the older topology has them.
        grouped.sort(Comparator.comparingInt(TopologyDetails::getLaunchTime).thenComparing(TopologyDetails::getId));
        spanEdge.schedule(grouped, cluster);
        // Storm's scheduler takes whatever is unassigned, so it is shown a cluster in which ours need nothing.
        Cluster rest = new Cluster(cluster) {
            @Override
            public List<TopologyDetails> needsSchedulingTopologies() {
                return super.needsSchedulingTopologies().stream()
                        .filter(topology -> !ours.contains(topology.getId()))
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

    @Override
    public void cleanup() {
        if (feed != null) {
            feed.close();
        }
    }
}
