package org.snr.storm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Schedules a topology whose {@code snr.hosts} maps supervisors' hosts to numbers of workers. When some of those hosts
 * are away the others take the executors, and no other host ever does.
 */
final class Confinement {
    static final String HOSTS = "snr.hosts";

    private Confinement() {}

    static boolean appliesTo(TopologyDetails topology) {
        return topology.getConf().get(HOSTS) != null;
    }

    /** Whether the topology may use the host. One that Nimbus no longer knows, which is null, was allowed once. */
    static boolean allows(TopologyDetails topology, String host) {
        return host == null
                || !appliesTo(topology)
                || wanted(topology.getConf().get(HOSTS)).containsKey(host);
    }

    static void schedule(TopologyDetails topology, Cluster cluster) {
        Map<String, Integer> wanted = wanted(topology.getConf().get(HOSTS));
        if (wanted.isEmpty()) {
            cluster.setStatus(topology, "Not scheduled: " + HOSTS + " must map host names to numbers of workers");
            return;
        }
        Set<WorkerSlot> held = Set.copyOf(cluster.getUsedSlotsByTopologyId(topology.getId()));
        // Workers outlive their supervisor, whose host Nimbus then no longer knows.
        boolean astray = held.stream()
                .map(slot -> cluster.getHost(slot.getNodeId()))
                .anyMatch(host -> host != null && !wanted.containsKey(host));
        if (!astray && !cluster.needsScheduling(topology)) {
            return;
        }
        cluster.unassign(topology.getId());
        List<WorkerSlot> slots = new ArrayList<>();
        Set<String> lacking = new TreeSet<>();
        wanted.forEach((host, count) -> {
            // The slots that it held come first, so that a worker whose executors stay the same is not restarted.
            List<WorkerSlot> taken = cluster.getSupervisorsByHost(host).stream()
                    .flatMap(supervisor -> supervisor.getAllPorts().stream()
                            // Storm shuns a returning supervisor for half an hour, but no other may stand in.
                            .filter(port -> !cluster.getUsedPorts(supervisor).contains(port))
                            .map(port -> new WorkerSlot(supervisor.getId(), port)))
                    .sorted(Comparator.comparing((WorkerSlot slot) -> !held.contains(slot))
                            .thenComparing(WorkerSlot::getPort))
                    .limit(count)
                    .sorted(Comparator.comparing(WorkerSlot::getPort))
                    .collect(Collectors.toList());
            slots.addAll(taken);
            if (taken.size() < count) {
                lacking.add(host);
            }
        });
        List<ExecutorDetails> executors = new ArrayList<>(topology.getExecutors());
        executors.sort(Comparator.comparing(ExecutorDetails::getStartTask));
        for (int first = 0; first < Math.min(slots.size(), executors.size()); first++) {
            List<ExecutorDetails> share = new ArrayList<>();
            for (int i = first; i < executors.size(); i += slots.size()) {
                share.add(executors.get(i));
            }
            cluster.assign(slots.get(first), topology.getId(), share);
        }
        cluster.setStatus(
                topology,
                (slots.isEmpty() ? "Not scheduled" : "Confined to " + wanted.keySet())
                        + (lacking.isEmpty() ? "" : ": too few free slots on " + lacking));
    }

    /** Empty if the setting is malformed: an exception here would end Nimbus. */
    private static Map<String, Integer> wanted(Object setting) {
        Map<String, Integer> wanted = new TreeMap<>();
        for (Map.Entry<?, ?> host : (setting instanceof Map ? (Map<?, ?>) setting : Map.of()).entrySet()) {
            if (!(host.getValue() instanceof Number) || ((Number) host.getValue()).intValue() < 1) {
                return Map.of();
            }
            wanted.put(String.valueOf(host.getKey()), ((Number) host.getValue()).intValue());
        }
        return wanted;
    }
}
