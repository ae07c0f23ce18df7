package org.snr.storm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.snr.placement.NoPlacementException;

/** One topology's workers, and the slots that it could have, by site. */
final class Slots {
    private final Cluster cluster;
    private final String topologyId;
    private final Map<Worker, WorkerSlot> current = new HashMap<>();
    private final Map<ExecutorDetails, Worker> workerOf = new HashMap<>();
    private final Map<String, List<WorkerSlot>> free = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    /**
     * @param siteOf by supervisor, those that are gone included
     * @param keeps whether a worker may stay although its supervisor is gone
     * @param heedsBlacklist by site
     */
    Slots(
            Cluster cluster,
            String topologyId,
            Map<String, String> siteOf,
            Predicate<WorkerSlot> keeps,
            Predicate<String> heedsBlacklist) {
        this.cluster = cluster;
        this.topologyId = topologyId;
        SchedulerAssignment assignment = cluster.getAssignmentById(topologyId);
        if (assignment != null) {
            assignment.getSlotToExecutors().forEach((slot, executors) -> {
                String site = siteOf.get(slot.getNodeId());
                if (site != null && (isSupervised(slot) || keeps.test(slot))) {
                    Worker worker = new Worker(site, executors);
                    current.put(worker, slot);
                    executors.forEach(executor -> workerOf.put(executor, worker));
                    counts.merge(site, 1, Integer::sum);
                }
            });
        }
        Map<WorkerSlot, Integer> depth = new HashMap<>();
        for (SupervisorDetails supervisor : cluster.getSupervisors().values()) {
            String site = siteOf.get(supervisor.getId());
            if (site == null) {
                continue;
            }
            Set<Integer> ports = new TreeSet<>(
                    heedsBlacklist.test(site) ? cluster.getAssignablePorts(supervisor) : supervisor.getAllPorts());
            Set<Integer> used = cluster.getUsedPorts(supervisor);
            ports.removeAll(used);
            counts.merge(site, ports.size(), Integer::sum);
            int load = used.size();
            for (int port : ports) {
                WorkerSlot slot = new WorkerSlot(supervisor.getId(), port);
                depth.put(slot, load++);
                free.computeIfAbsent(site, key -> new ArrayList<>()).add(slot);
            }
        }
        // A site's workers spread over its supervisors.
        free.values()
                .forEach(slots -> slots.sort(Comparator.comparing((WorkerSlot slot) -> depth.get(slot))
                        .thenComparing(WorkerSlot::getId)));
    }

    private boolean isSupervised(WorkerSlot slot) {
        return cluster.getSupervisorById(slot.getNodeId()) != null;
    }

    /** Whether the site has a supervisor, or a worker that outlives one. */
    boolean isUp(String site) {
        return counts.containsKey(site);
    }

    /** Free slots and the topology's own. */
    int count(String site) {
        return counts.getOrDefault(site, 0);
    }

    Set<Worker> workers() {
        return current.keySet();
    }

    Optional<Worker> workerOf(ExecutorDetails executor) {
        return Optional.ofNullable(workerOf.get(executor));
    }

    /**
     * Makes these the topology's workers, and leaves alone those that it has already. All or nothing.
     *
     * @return the slots in which a worker now starts
     */
    Set<WorkerSlot> assign(List<Worker> wanted) {
        Map<String, Deque<WorkerSlot>> open = new HashMap<>();
        free.forEach((site, slots) -> open.put(site, new ArrayDeque<>(slots)));
        Set<Worker> staying = new HashSet<>(wanted);
        Set<WorkerSlot> vacated = new HashSet<>(cluster.getUsedSlotsByTopologyId(topologyId));
        current.forEach((worker, slot) -> {
            if (staying.contains(worker)) {
                vacated.remove(slot);
            } else if (isSupervised(slot)) {
                open.computeIfAbsent(worker.site, site -> new ArrayDeque<>()).addLast(slot);
            }
        });
        Map<WorkerSlot, Worker> starting = new HashMap<>();
        for (Worker worker : wanted) {
            if (!current.containsKey(worker)) {
                WorkerSlot slot =
                        open.getOrDefault(worker.site, new ArrayDeque<>()).poll();
                if (slot == null) {
                    throw new NoPlacementException("no supervisor at " + worker.site + " can start a worker");
                }
                starting.put(slot, worker);
            }
        }
        cluster.freeSlots(vacated);
        starting.forEach((slot, worker) -> cluster.assign(slot, topologyId, worker.executors));
        return starting.keySet();
    }
}
