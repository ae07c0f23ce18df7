package org.snr.spanedge.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snr.placement.NoPlacementException;
import org.snr.spanedge.routing.CostRouter;
import org.snr.spanedge.tasks.LocatedJob;
import org.snr.spanedge.tasks.Task;
import org.snr.spanedge.tasks.TaskGraph;
import org.snr.spanedge.tasks.Transfer;

/**
 * The paper's second step. Each global group in turn, upstream first, takes the hub with room whose longest delay from
 * the group's upstream sites is least. An operator with no group does the same, whole, among all the sites.
 */
final class ClosestHub {
    private final LocatedJob job;
    private final CostRouter delays;
    private final TaskGraph tasks;
    private final int[] free;

    /** By group or operator. */
    private final Map<Object, List<Task>> members = new LinkedHashMap<>();

    private final Map<Object, Integer> chosen = new HashMap<>();

    private ClosestHub(LocatedJob job, CostRouter delays) {
        this.job = job;
        this.delays = delays;
        tasks = new TaskGraph(job.graph, job.sites, null, Set.of());
        free = job.freeSlots.clone();
        tasks.tasks.stream()
                .filter(task -> task.site == null)
                .forEach(task -> members.computeIfAbsent(task.owner(), key -> new ArrayList<>())
                        .add(task));
    }

    /** @param current each group's node, which it keeps while it can */
    static Map<Object, Integer> choose(LocatedJob job, CostRouter delays, Map<Object, Integer> current) {
        ClosestHub search = new ClosestHub(job, delays);
        for (Object owner : search.members.keySet()) {
            if (current.containsKey(owner)) {
                search.takeClosest(owner, current.get(owner));
            }
        }
        search.members.forEach((owner, own) -> {
            if (!search.chosen.containsKey(owner) && !search.takeClosest(owner, job.nodesFor(own.get(0), true))) {
                throw new NoPlacementException("the groups before it leave "
                        + (own.get(0).isInGlobalGroup() ? "global group " + owner + " no hub" : owner + " no site")
                        + "; --strategy optimal fits them all");
            }
        });
        return search.chosen;
    }

    private boolean takeClosest(Object owner, int... nodes) {
        List<Transfer> touching = new ArrayList<>(tasks.transfers);
        touching.removeIf(transfer -> belongs(transfer.from, owner) == belongs(transfer.to, owner));
        int slots = members.get(owner).get(0).operator.slots();
        int closest = -1;
        double leastMs = Double.POSITIVE_INFINITY;
        for (int node : nodes) {
            boolean fits = free[node] >= slots
                    && members.get(owner).stream()
                            .allMatch(task -> Arrays.binarySearch(job.nodesFor(task, true), node) >= 0);
            double ms = fits ? longestDelayMs(owner, node, touching) : Double.POSITIVE_INFINITY;
            closest = ms < leastMs ? node : closest;
            leastMs = Math.min(leastMs, ms);
        }
        if (closest >= 0) {
            chosen.put(owner, closest);
            free[closest] -= slots;
        }
        return closest >= 0;
    }

    private static boolean belongs(Task task, Object owner) {
        return task.site == null && task.owner() == owner;
    }

    /** Infinite if a site that is already settled has no route from the node or to it. */
    private double longestDelayMs(Object owner, int node, List<Transfer> touching) {
        double longest = 0;
        for (Transfer transfer : touching) {
            boolean inward = belongs(transfer.to, owner);
            Task other = inward ? transfer.from : transfer.to;
            int there = other.site == null ? chosen.getOrDefault(other.owner(), -1) : job.network.indexOf(other.site);
            if (there >= 0) {
                boolean[] zone = job.zone(tasks.boundBy(transfer));
                double ms = delays.price(inward ? delays.route(there, node, zone) : delays.route(node, there, zone));
                longest = inward || Double.isInfinite(ms) ? Math.max(longest, ms) : longest;
            }
        }
        return longest;
    }
}
