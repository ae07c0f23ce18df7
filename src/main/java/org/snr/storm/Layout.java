package org.snr.storm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.storm.scheduler.ExecutorDetails;
import org.snr.job.Group;
import org.snr.job.Operator;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.spanedge.scheduler.ScorePlanning;
import org.snr.spanedge.tasks.Sites;
import org.snr.storm.topology.TaskGroups;

/**
 * One topology in one scheduling round: from the network and the slots to its workers.
 *
 * <p>Each replica of a local group is one worker at its site, and each global group has its own workers at its hub.
 * The ackers join the first global group, which takes the partial results. Local executors that no site needs now wait
 * in a standby worker at a hub, so the assignment is whole and checkpoints go on while a spoke is down.
 */
final class Layout {
    private final SpanEdgeTopology topology;
    private final Network network;
    private final Slots slots;
    private final Sites sites;
    private final ExecutorDetails marker;
    private final Map<Group, Replicas> replicas = new LinkedHashMap<>();
    private final Map<Group, Set<String>> served = new HashMap<>();
    private final Map<String, Integer> taken = new HashMap<>();
    private final List<String> shortfalls = new ArrayList<>();
    private final boolean running;
    private final ScorePlanning scheduler;

    /**
     * @param homes by local group, from the last round
     * @param running whether it has been assigned before; then a site that cannot be served does not stop the others
     */
    Layout(SpanEdgeTopology topology, Network view, Slots slots, Map<String, List<String>> homes, boolean running) {
        this.topology = topology;
        this.slots = slots;
        this.running = running;
        network = view.withNodes(node -> node.withSlots(slots.count(node.id())));
        sites = running
                ? Scheduler.survey(topology.graph, network, topology.options)
                : Scheduler.locate(topology.graph, network, topology.options);
        marker = topology.executorsOf(TaskGroups.STANDBY).get(0);
        Map<Group, Map<Integer, String>> live = new HashMap<>();
        for (Group group : topology.graph.groups()) {
            if (group.isLocal()) {
                live.put(group, liveReplicas(group));
                List<String> remembered = homes.getOrDefault(group.name(), List.of());
                replicas.put(
                        group, new Replicas(topology.replicas(group), remembered, live.get(group), sites.of(group)));
                served.put(group, new HashSet<>());
            }
        }
        // Where slots are short, the groups that run at a site keep it.
        for (boolean there : List.of(true, false)) {
            replicas.keySet()
                    .forEach(group -> sites.of(group).stream()
                            .filter(site -> live.get(group).containsValue(site) == there)
                            .forEach(site -> serve(group, site)));
        }
        scheduler = Scheduler.running(
                topology.graph,
                network,
                topology.options,
                (group, site) -> served.get(group).contains(site));
    }

    private Map<Integer, String> liveReplicas(Group group) {
        Map<Integer, String> live = new HashMap<>();
        for (String component : topology.members(group)) {
            for (int replica = 0; replica < topology.replicas(group); replica++) {
                Optional<Worker> worker =
                        slots.workerOf(topology.share(component, replica).get(0));
                if (worker.isPresent() && !worker.get().executors.contains(marker)) {
                    live.put(replica, worker.get().site);
                }
            }
        }
        return live;
    }

    private void serve(Group group, String site) {
        if (replicas.get(group).of(site) < 0) {
            fallShort(group + " has sources at " + sites.of(group).size() + " sites, but " + topology.scarcest(group)
                    + " has executors for " + topology.replicas(group) + ", so none is left for " + site
                    + "; raise its parallelism");
        } else if (!slots.isUp(site)) {
            shortfalls.add(group + " waits for a supervisor at " + site);
        } else if (taken.getOrDefault(site, 0) >= slots.count(site)) {
            fallShort(group + " needs a free slot at " + site);
        } else {
            taken.merge(site, 1, Integer::sum);
            served.get(group).add(site);
        }
    }

    private void fallShort(String reason) {
        if (!running) {
            throw new NoPlacementException(reason);
        }
        shortfalls.add(reason);
    }

    /** The source sites that are not served, each with the reason. */
    List<String> shortfalls() {
        return shortfalls;
    }

    Map<String, List<String>> homes() {
        Map<String, List<String>> homes = new TreeMap<>();
        replicas.forEach((group, own) -> homes.put(group.name(), own.homes()));
        return homes;
    }

    /** The hub of each global group that has a live worker. */
    Map<String, String> currentHubs() {
        Map<String, String> hubs = new HashMap<>();
        for (Group group : topology.graph.groups()) {
            if (!group.isLocal()) {
                executorsOf(group).stream()
                        .flatMap(executor -> slots.workerOf(executor).stream())
                        .findFirst()
                        .ifPresent(worker -> hubs.put(group.name(), worker.site));
            }
        }
        return hubs;
    }

    private List<ExecutorDetails> executorsOf(Group group) {
        return topology.members(group).stream()
                .flatMap(component -> topology.executorsOf(component).stream())
                .collect(Collectors.toList());
    }

    Schedule plan(double tolerance) {
        return scheduler.replan(currentHubs(), tolerance);
    }

    /** The first of them holds the ackers. */
    List<Worker> workers(Schedule plan) {
        List<Worker> workers = new ArrayList<>();
        plan.sites().forEach((group, at) -> {
            List<ExecutorDetails> all = executorsOf(group);
            for (int worker = 0; !group.isLocal() && worker < group.slots(); worker++) {
                List<ExecutorDetails> own = new ArrayList<>(workers.isEmpty() ? topology.systemExecutors() : List.of());
                for (int next = worker; next < all.size(); next += group.slots()) {
                    own.add(all.get(next));
                }
                workers.add(new Worker(at.get(0), own));
            }
        });
        Set<ExecutorDetails> idle = new HashSet<>(Set.of(marker));
        for (Group group : replicas.keySet()) {
            idle.addAll(executorsOf(group));
            for (String site : plan.sites().get(group)) {
                Worker worker = replicaAt(group, site);
                workers.add(worker);
                idle.removeAll(worker.executors);
            }
        }
        addStandby(workers, idle);
        // With neither global tasks nor ackers, the first has nothing to do.
        workers.removeIf(worker -> worker.executors.isEmpty());
        return workers;
    }

    private Worker replicaAt(Group group, String site) {
        List<ExecutorDetails> executors = new ArrayList<>();
        for (String component : topology.members(group)) {
            Operator operator = topology.graph.operator(component).orElseThrow();
            if (operator.sources().isEmpty() || sites.origins(operator).contains(site)) {
                executors.addAll(topology.share(component, replicas.get(group).of(site)));
            }
        }
        return new Worker(site, executors);
    }

    /** A worker of its own, so that a change at one spoke restarts nothing else; failing that, the ackers' worker. */
    private void addStandby(List<Worker> workers, Collection<ExecutorDetails> idle) {
        Worker first = workers.get(0);
        Set<ExecutorDetails> both = new HashSet<>(idle);
        both.addAll(first.executors);
        Worker shared = new Worker(first.site, both);
        List<String> candidates = new ArrayList<>();
        slots.workerOf(marker).ifPresent(worker -> candidates.add(worker.site));
        candidates.add(first.site);
        candidates.addAll(sites.hubs());
        Optional<String> hub = candidates.stream()
                .filter(site -> site.equals(first.site) || sites.hubs().contains(site) && suitsEveryGroup(site))
                .filter(site -> slots.count(site)
                        > workers.stream()
                                .filter(worker -> worker.site.equals(site))
                                .count())
                .findFirst();
        if (hub.isEmpty() || replicas.isEmpty() || slots.workers().contains(shared)) {
            workers.set(0, shared);
        } else {
            workers.add(new Worker(hub.get(), idle));
        }
    }

    private boolean suitsEveryGroup(String site) {
        return topology.graph.groups().stream()
                .allMatch(group -> group.mayRunAt(network.node(site).orElseThrow()));
    }
}
