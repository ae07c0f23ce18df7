package org.snr.storm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SchedulerAssignmentImpl;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.blacklist.BlacklistScheduler;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.snr.storm.topology.Topologies;

/** Scheduling rounds as Nimbus runs them, on Storm's own cluster state and behind its blacklist. */
final class RoundsOfNimbus implements AutoCloseable {
    final Map<String, Object> conf = Topologies.conf("nimbus");

    private final Map<String, SupervisorDetails> supervisors = new HashMap<>();
    private final Map<String, TopologyDetails> topologies = new HashMap<>();
    private Map<String, SchedulerAssignment> assignments = new HashMap<>();
    private Map<String, String> statuses = Map.of();
    private IScheduler scheduler;

    /** Starts, or restarts with only what ZooKeeper and the disk hold. */
    void start() {
        close();
        scheduler = new BlacklistScheduler(new SnrScheduler());
        scheduler.prepare(conf, new StormMetricsRegistry());
    }

    /** One for each site, with the site's name as its id. */
    void supervisor(String site, int slots) {
        List<Integer> ports = IntStream.range(6700, 6700 + slots).boxed().collect(Collectors.toList());
        supervisors.put(site, new SupervisorDetails(site, site, Map.of("snr.site", site), ports, Map.of()));
    }

    void stopSupervisor(String site) {
        supervisors.remove(site);
    }

    /** The supervisor is gone, and its workers have timed out. */
    void killSite(String site) {
        stopSupervisor(site);
        assignments.replaceAll((id, assignment) -> {
            Map<ExecutorDetails, WorkerSlot> alive = new HashMap<>(assignment.getExecutorToSlot());
            alive.values().removeIf(slot -> slot.getNodeId().equals(site));
            return new SchedulerAssignmentImpl(id, alive, null, null);
        });
    }

    void submit(String id, StormTopology topology, Map<String, Object> settings) {
        Map<String, Object> all = Topologies.conf(id);
        all.putAll(settings);
        Map<ExecutorDetails, String> executors = new HashMap<>();
        Topologies.tasks(topology, all)
                .forEach((task, component) -> executors.put(new ExecutorDetails(task, task), component));
        topologies.put(
                id, new TopologyDetails(id, all, topology, (int) all.get("topology.workers"), executors, "user"));
    }

    void kill(String id) {
        topologies.remove(id);
        assignments.remove(id);
    }

    /** Runs a round, and returns the topology's status. */
    String round(String id) {
        var all = new org.apache.storm.scheduler.Topologies(topologies);
        Cluster cluster = new Cluster(
                new Nimbus.StandaloneINimbus(),
                new ResourceMetrics(new StormMetricsRegistry()),
                supervisors,
                assignments,
                all,
                conf);
        cluster.setStatusMap(statuses);
        scheduler.schedule(all, cluster);
        assignments = cluster.getAssignments();
        statuses = cluster.getStatusMap();
        return statuses.get(id);
    }

    /** By slot, such as {@code a:6700}: each executor's component and task. */
    Map<String, Set<String>> workers(String id) {
        Map<String, Set<String>> workers = new TreeMap<>();
        if (assignments.containsKey(id)) {
            assignments
                    .get(id)
                    .getExecutorToSlot()
                    .forEach((executor, slot) -> workers.computeIfAbsent(slot.getId(), key -> new TreeSet<>())
                            .add(topologies.get(id).getComponentFromExecutor(executor) + " "
                                    + executor.getStartTask()));
        }
        return workers;
    }

    boolean isWhole(String id) {
        return assignments.get(id).getExecutors().equals(topologies.get(id).getExecutors());
    }

    @Override
    public void close() {
        if (scheduler != null) {
            scheduler.cleanup();
        }
    }
}
