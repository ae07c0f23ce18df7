package org.snr.storm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.storm.DaemonConfig;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.utils.Time;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.tasks.Sites;
import org.snr.storm.topology.SpanEdge;

/** Schedules the topologies that have local and global tasks, round after round. It never waits for the network. */
final class SpanEdgeScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(SpanEdgeScheduler.class);
    private static final double DEFAULT_TOLERANCE = 0.25;
    private static final double DEFAULT_HOLD_SECS = 60;
    private static final int MOST_LISTED = 12;

    private final NetworkFeed feed;
    private final Memory memory;
    private final long launchMillis;
    /** By supervisor. One that is gone stays while it has workers. */
    private final Map<String, String> declaredSites = new HashMap<>();

    private final Map<WorkerSlot, Long> startedMillis = new HashMap<>();
    private final Map<String, Long> driftingSinceMillis = new HashMap<>();
    private final Set<String> assignedBefore = new HashSet<>();

    SpanEdgeScheduler(StormSettings nimbus, Memory memory, NetworkFeed feed) {
        this.feed = feed;
        this.memory = memory;
        launchMillis = (long) (1000 * nimbus.number(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, 0));
    }

    void schedule(Collection<TopologyDetails> topologies, Cluster cluster) {
        Set<String> ids = topologies.stream().map(TopologyDetails::getId).collect(Collectors.toSet());
        assignedBefore.retainAll(ids);
        driftingSinceMillis.keySet().retainAll(ids);
        startedMillis.values().removeIf(start -> Time.currentTimeMillis() - start > launchMillis);
        noteSupervisors(cluster);
        feed.reports().keepOnly(ids, new TreeSet<>(declaredSites.values()));
        for (TopologyDetails topology : topologies) {
            List<String> status = new ArrayList<>();
            try {
                schedule(topology, cluster, status);
            } catch (BadInputException | NoPlacementException e) {
                status.add(0, refuse(topology, cluster, e.getMessage()));
            } catch (RuntimeException e) {
                // An exception would end Nimbus, and every other topology's scheduling with it.
                LOG.error("Cannot schedule {}", topology.getId(), e);
                status.add(0, refuse(topology, cluster, e.toString()));
            }
            feed.trouble().ifPresent(status::add);
            feed.reports().trouble(topology.getId()).ifPresent(status::add);
            String line = String.join(". ", status);
            if (!line.equals(cluster.getStatus(topology.getId()))) {
                cluster.setStatus(topology, line);
            }
        }
    }

    private void noteSupervisors(Cluster cluster) {
        declaredSites
                .keySet()
                .retainAll(cluster.getUsedSlots().stream()
                        .map(WorkerSlot::getNodeId)
                        .collect(Collectors.toSet()));
        for (SupervisorDetails supervisor : cluster.getSupervisors().values()) {
            Map<?, ?> meta = (Map<?, ?>) supervisor.getSchedulerMeta();
            Object site = meta == null ? null : meta.get(SpanEdge.SITE);
            declaredSites.compute(supervisor.getId(), (id, before) -> site == null ? null : site.toString());
        }
    }

    /** An assignment is whole or absent. */
    private static String refuse(TopologyDetails topology, Cluster cluster, String reason) {
        if (cluster.getUnassignedExecutors(topology).isEmpty()) {
            return "Left as it is: " + reason;
        }
        cluster.unassign(topology.getId());
        return "Not scheduled: " + reason;
    }

    private void schedule(TopologyDetails details, Cluster cluster, List<String> status) {
        SpanEdgeTopology topology = new SpanEdgeTopology(details);
        Network view = feed.network().orElseThrow(() -> new NoPlacementException("the network is not known yet"));
        Map<String, String> siteOf = new HashMap<>();
        Set<String> unknown = new TreeSet<>();
        declaredSites.forEach((supervisor, site) -> {
            try {
                siteOf.put(supervisor, view.resolve(site).id());
            } catch (BadInputException e) {
                unknown.add(site);
            }
        });
        siteOf.keySet().removeIf(supervisor -> !Confinement.allows(details, cluster.getHost(supervisor)));
        if (!unknown.isEmpty()) {
            status.add("Supervisors declare sites that the network lacks: " + listed(unknown));
        }
        String id = details.getId();
        if (!cluster.getUsedSlotsByTopologyId(id).isEmpty()) {
            assignedBefore.add(id);
        }
        // Nimbus takes a new worker for alive without a heartbeat, so only an older one can outlive its supervisor.
        // Storm blacklists a supervisor that was away, but a source's site has no substitute.
        Slots cautious = new Slots(
                cluster,
                id,
                siteOf,
                slot -> !startedMillis.containsKey(slot),
                site -> Sites.sourcesAt(view.node(site).orElseThrow()).isEmpty());
        try {
            assign(details, topology, view, cautious, status);
        } catch (NoPlacementException e) {
            if (runsWhole(details, cautious)) {
                throw e;
            }
            assign(details, topology, view, new Slots(cluster, id, siteOf, slot -> false, site -> false), status);
        }
    }

    private static boolean runsWhole(TopologyDetails details, Slots slots) {
        return details.getExecutors().stream()
                .allMatch(executor -> slots.workerOf(executor).isPresent());
    }

    private void assign(
            TopologyDetails details, SpanEdgeTopology topology, Network view, Slots slots, List<String> status) {
        String id = details.getId();
        StormSettings settings = new StormSettings("topology", details.getConf());
        Layout layout = new Layout(topology, view, slots, memory.homes(details.getName()), assignedBefore.contains(id));
        Schedule plan = layout.plan(settings.number("snr.drift.tolerance", DEFAULT_TOLERANCE));
        Optional<String> move = moveOfLiveGroup(layout, plan);
        List<String> remarks = new ArrayList<>(layout.shortfalls());
        long now = Time.currentTimeMillis();
        long since = move.isEmpty() ? now : driftingSinceMillis.getOrDefault(id, now);
        boolean held =
                move.isPresent() && now - since < 1000 * settings.number("snr.drift.hold.secs", DEFAULT_HOLD_SECS);
        driftingSinceMillis.compute(id, (key, before) -> held ? since : null);
        if (held) {
            // A move restarts workers, and a view can be wrong for a moment.
            remarks.add(move.get() + " if the network stays as it is");
            plan = layout.plan(Double.POSITIVE_INFINITY);
            if (moveOfLiveGroup(layout, plan).isPresent() && runsWhole(details, slots)) {
                throw new NoPlacementException(remarks.get(remarks.size() - 1));
            }
        }
        List<Worker> workers = layout.workers(plan);
        slots.assign(workers).forEach(slot -> startedMillis.put(slot, now));
        assignedBefore.add(id);
        memory.setHomes(details.getName(), layout.homes());
        feed.reports().put(id, Connections.of(topology, plan, workers));
        List<String> groups = new ArrayList<>();
        plan.sites()
                .forEach((group, sites) -> groups.add(group + " at " + (sites.isEmpty() ? "no site" : listed(sites))));
        status.add(0, "Scheduled: " + String.join("; ", groups));
        remarks.addAll(plan.notes());
        remarks.stream().limit(MOST_LISTED).forEach(status::add);
    }

    private static Optional<String> moveOfLiveGroup(Layout layout, Schedule plan) {
        Map<String, String> current = layout.currentHubs();
        return plan.hubs().entrySet().stream()
                .filter(hub -> !hub.getValue().equals(current.getOrDefault(hub.getKey(), hub.getValue())))
                .map(hub -> hub.getKey() + " will move to " + hub.getValue())
                .findFirst();
    }

    private static String listed(Collection<String> names) {
        return names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }
}
