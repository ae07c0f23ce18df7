package org.snr.onos;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.onosproject.net.DeviceId;
import org.snr.engine.Report;
import org.snr.engine.graph.SiteTraffic;
import org.snr.engine.spec.ClusterKind;
import org.snr.placement.Placement;
import org.snr.placement.Route;

/** A placement as the controller keeps it: all that it takes to put the rules back, with nothing else known. */
public final class NamedPlacement {
    private static final int HISTORY_KEPT = 20;
    /** A master that falls further behind than this misses the oldest changes of route or health. */
    private static final int UNTOLD_KEPT = 1_000;

    /**
     * A placement's life.
     *
     * <pre>{@code
     * PLANNED -> ACTIVE <-> DEGRADED     (ACTIVE reads STARTING until its engine has followed)
     *              |           |
     *              +-> FAILED <+      (placing it again starts anew)
     *              |     |     |
     *              +-> STOPPING -> REMOVING -> gone
     * }</pre>
     */
    public enum State {
        /** Not installed: a dry run's result. */
        PLANNED,
        /** The switches have confirmed every rule, and the engine is being started or moved. */
        STARTING,
        /** The switches have confirmed every rule. If it has an engine, the master lists the workers and the job runs. */
        ACTIVE,
        /** Some traffic cannot be carried as the request demands, or a daemon or the job is down. It recovers by itself. */
        DEGRADED,
        /** The cluster did not start, or its job has failed. The placement holds nothing, and is kept to say why. */
        FAILED,
        /** The cluster is being stopped, or could not be. Its traffic is still steered. */
        STOPPING,
        /** The rules are being removed. */
        REMOVING;

        /** STARTING is not stored, since it follows from the history. */
        public State stored() {
            return this == STARTING ? ACTIVE : this;
        }
    }

    private final String name;
    private State state = State.PLANNED;
    private String reason = "";
    private long generation;
    private String revision = "";
    private int priority;
    private Plan plan;
    private Optional<Plan> retiring = Optional.empty();
    private Map<String, Endpoint> endpoints;
    private Set<SitePair> blocked = Set.of();
    private Set<DeviceId> border = Set.of();
    private Protection protection = Protection.NONE;
    private List<Change> history = List.of();
    private long told;
    private Optional<Drift> drift = Optional.empty();

    public NamedPlacement(String name, Plan plan, Map<String, Endpoint> endpoints) {
        this.name = name;
        this.plan = plan;
        this.endpoints = Map.copyOf(endpoints);
    }

    /** Fields change only here, on a copy that nobody else has seen. */
    private NamedPlacement copy(Consumer<NamedPlacement> change) {
        NamedPlacement copy = new NamedPlacement(name, plan, endpoints);
        copy.state = state;
        copy.reason = reason;
        copy.generation = generation;
        copy.revision = revision;
        copy.priority = priority;
        copy.border = border;
        copy.protection = protection;
        copy.retiring = retiring;
        copy.blocked = blocked;
        copy.history = history;
        copy.told = told;
        copy.drift = drift;
        change.accept(copy);
        return copy;
    }

    public String name() {
        return name;
    }

    public State state() {
        return state == State.ACTIVE && hasEngine() && isBusy() ? State.STARTING : state;
    }

    /** Whether it names a cluster that is more than a webhook. */
    public boolean hasEngine() {
        return plan.cluster()
                .filter(cluster -> cluster.kind() != ClusterKind.WEBHOOK)
                .isPresent();
    }

    /** Why the state is not ACTIVE, or why the last move failed; else empty. */
    public String reason() {
        return reason;
    }

    public NamedPlacement withState(State next, String why) {
        return copy(copy -> {
            copy.state = next.stored();
            copy.reason = why;
        });
    }

    /** Whether the placement has rules, slots and bandwidth. */
    public boolean isSteered() {
        return state != State.FAILED && state != State.REMOVING;
    }

    /** Whether it is STARTING, ACTIVE or DEGRADED. */
    public boolean isRunning() {
        return state == State.ACTIVE || state == State.DEGRADED;
    }

    /** Whether the cluster is being started, moved or stopped, so that no other change can begin. */
    public boolean isBusy() {
        return !(isRunning() || state == State.FAILED)
                || history.stream().anyMatch(change -> change.sequence() > told && change.startsOrStops());
    }

    /** Counts the requests that changed it. */
    public long generation() {
        return generation;
    }

    /** Differs after every request that changed it, even if it was removed and placed again. Repair leaves it alone. */
    public String revision() {
        return revision;
    }

    public NamedPlacement withGeneration(long next, String nextRevision) {
        return copy(copy -> {
            copy.generation = next;
            copy.revision = nextRevision;
        });
    }

    /** That of its rules, when the switches last confirmed them. */
    public int priority() {
        return priority;
    }

    public NamedPlacement withPriority(int confirmed) {
        return confirmed == priority ? this : copy(copy -> copy.priority = confirmed);
    }

    public Plan plan() {
        return plan;
    }

    public Placement placement() {
        return plan.placement();
    }

    /** What a job that runs by its graph sends between its sites. Until it runs as planned, nothing counts as measured. */
    public Optional<SiteTraffic> traffic(Report report) {
        return plan.operators()
                .map(operators ->
                        new SiteTraffic(operators, placement(), isBusy() ? Optional.empty() : report.rates()));
    }

    /** During a move, the plan that is being left, with routes between its workers and the new ones. */
    public Optional<Plan> retiring() {
        return retiring;
    }

    /** The plan, and then the retiring one. */
    public List<Plan> plans() {
        return retiring.map(old -> List.of(plan, old)).orElseGet(() -> List.of(plan));
    }

    public NamedPlacement withPlans(Plan next, Optional<Plan> leaving) {
        return copy(copy -> {
            copy.plan = next;
            copy.retiring = leaving;
        });
    }

    /** Every steered route. */
    public Map<SitePair, Route> routes() {
        if (retiring.isEmpty()) {
            return plan.routes();
        }
        Map<SitePair, Route> both = new LinkedHashMap<>(plan.routes());
        retiring.get().routes().forEach(both::putIfAbsent);
        return both;
    }

    /** The ids of the links between switches that its routes take, in their order. */
    public List<String> links() {
        return routes().values().stream()
                .flatMap(route -> route.links().stream())
                .distinct()
                .filter(id -> LinkIds.parse(id).isPresent())
                .collect(Collectors.toList());
    }

    /** The hosts at the ends of the routes, by site, where they were last known to be. */
    public Map<String, Endpoint> endpoints() {
        return endpoints;
    }

    /** The pairs whose packets are dropped: their only route leaves the region, or an address is another site's now. */
    public Set<SitePair> blocked() {
        return blocked;
    }

    public NamedPlacement withHosts(Map<String, Endpoint> hosts, Set<SitePair> dropped) {
        if (hosts.equals(endpoints) && dropped.equals(blocked)) {
            return this;
        }
        return copy(copy -> {
            copy.endpoints = Map.copyOf(hosts);
            copy.blocked = Set.copyOf(dropped);
        });
    }

    /** Whether a region binds any of its traffic. */
    public boolean isConfined() {
        return plans().stream().anyMatch(Plan::isConfined);
    }

    /** The switches of its region that have been seen with a link out of it. */
    public Set<DeviceId> border() {
        return border;
    }

    /** A switch stays on the border while its link is down, since the link may be back before a rule could be. */
    public NamedPlacement withBorderAt(Set<DeviceId> more) {
        return border.containsAll(more) ? this : copy(copy -> copy.border = Set.copyOf(Sets.union(border, more)));
    }

    public Protection protection() {
        return protection;
    }

    public NamedPlacement withProtection(Protection next) {
        return next.equals(protection) ? this : copy(copy -> copy.protection = next);
    }

    /** The ways round the links of the pair's route, if it is this one. */
    public Detours detours(SitePair pair, List<String> route) {
        return protection.detours().getOrDefault(pair, Detours.NONE).on(route);
    }

    /** The latest changes, oldest first. */
    public List<Change> history() {
        return history;
    }

    /** The sequence number of the latest change. */
    public long sequence() {
        return history.isEmpty() ? 0 : history.get(history.size() - 1).sequence();
    }

    /** The sequence number up to which the master has been told, or the attempt given up. */
    public long told() {
        return told;
    }

    /** The next change that the master has to hear of. */
    public Optional<Change> untold() {
        return history.stream().filter(change -> change.sequence() > told).findFirst();
    }

    public NamedPlacement withHistory(List<Change> changes, long toldUpTo) {
        return copy(copy -> {
            copy.history = List.copyOf(changes);
            copy.told = toldUpTo;
        });
    }

    /** Adds to the history. */
    public NamedPlacement after(PlacementEvent.Type type, String detail) {
        long next = sequence() + 1;
        List<Change> changes = new ArrayList<>(history);
        changes.add(new Change(next, type, Instant.now(), detail));
        long toldUpTo = plan.cluster().isPresent() ? told : next;
        changes.removeIf(old -> old.sequence() <= toldUpTo
                ? old.sequence() <= next - HISTORY_KEPT
                : old.sequence() <= next - UNTOLD_KEPT && !old.startsOrStops());
        return withHistory(changes, toldUpTo);
    }

    public Optional<Drift> drift() {
        return drift;
    }

    public NamedPlacement withDrift(Optional<Drift> advice) {
        return advice.equals(drift) ? this : copy(copy -> copy.drift = advice);
    }
}
