package org.snr.onos.reconcile;

import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.NamedPlacement.State.FAILED;
import static org.snr.onos.NamedPlacement.State.REMOVING;
import static org.snr.onos.NamedPlacement.State.STOPPING;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snr.onos.Change;
import org.snr.onos.Drift;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementEvent.Type;
import org.snr.onos.Plan;
import org.snr.onos.Removal;
import org.snr.onos.SitePair;
import org.snr.placement.Placement;

/** The transitions between a placement's {@linkplain NamedPlacement.State states}. Each is a pure function. */
public final class Lifecycle {
    /** The detail of a removal that does not save the job's state. */
    static final String DISCARDING = "without saving the job's state";

    private Lifecycle() {}

    /** The switches have confirmed a request's rules. */
    public static NamedPlacement installed(NamedPlacement placement) {
        NamedPlacement active = placement.withState(ACTIVE, "");
        String workers = "workers " + String.join(", ", placement.placement().workers());
        if (placement.retiring().isEmpty()) {
            return active.after(Type.PLACED, workers);
        }
        // Only an engine's journal can tell whether its settings or its jar have changed, so it hears of every request.
        if (!placement.hasEngine() && !moves(placement.retiring().get(), placement.plan())) {
            return keepOnly(active, placement.plan()).after(Type.REROUTED, "the request changed");
        }
        NamedPlacement moved = active.after(Type.MOVED, workers);
        // Until the cluster has left the old workers, what is wrong with them stays wrong.
        return placement.plan().cluster().isEmpty()
                ? keepOnly(moved, placement.plan())
                : placement.state() == DEGRADED ? moved.withState(DEGRADED, placement.reason()) : moved;
    }

    private static boolean moves(Plan from, Plan to) {
        Placement old = from.placement();
        Placement next = to.placement();
        return !old.slots().equals(next.slots())
                || !old.master().equals(next.master())
                || !from.order().job().equals(to.order().job());
    }

    /** Ends a move on one of its two plans. */
    private static NamedPlacement keepOnly(NamedPlacement placement, Plan kept) {
        Plan plan = kept.withBridges(List.of());
        Set<String> sites = new HashSet<>(plan.placement().workers());
        plan.routes().keySet().forEach(pair -> sites.addAll(List.of(pair.from(), pair.to())));
        Map<String, Endpoint> endpoints = new HashMap<>(placement.endpoints());
        endpoints.keySet().retainAll(sites);
        Set<SitePair> blocked = new HashSet<>(placement.blocked());
        blocked.retainAll(plan.routes().keySet());
        return placement.withPlans(plan, Optional.empty()).withHosts(endpoints, blocked);
    }

    static NamedPlacement degraded(NamedPlacement placement, String trouble) {
        if (placement.state() != DEGRADED) {
            return placement.withState(DEGRADED, trouble).after(Type.DEGRADED, trouble);
        }
        return placement.reason().equals(trouble) ? placement : placement.withState(DEGRADED, trouble);
    }

    static NamedPlacement healthy(NamedPlacement placement) {
        return placement.state() == DEGRADED ? placement.withState(ACTIVE, "").after(Type.RECOVERED, "") : placement;
    }

    static NamedPlacement advised(NamedPlacement placement, Optional<Drift> drift) {
        return drift.isPresent() && placement.placement().provenOptimal()
                ? placement
                        .withPlans(placement.plan().withoutProof(), placement.retiring())
                        .withDrift(drift)
                : placement.withDrift(drift);
    }

    public static NamedPlacement removed(NamedPlacement placement, Removal how) {
        if (how == Removal.FORGET || placement.plan().cluster().isEmpty() || placement.state() == REMOVING) {
            return placement.withState(REMOVING, "").withHistory(placement.history(), placement.sequence());
        }
        if (placement.state() == STOPPING && placement.untold().isPresent()) {
            return placement;
        }
        // A placement that failed gave up its routes, and must not take them back from another.
        return placement
                .withState(placement.state() == FAILED ? FAILED : STOPPING, "")
                .after(Type.REMOVED, how == Removal.DISCARD_STATE ? DISCARDING : "");
    }

    /** The master has been told of a change, or could not be. A webhook's failure changes nothing but its report. */
    public static NamedPlacement told(NamedPlacement placement, Change change, Optional<String> failure) {
        if (change.sequence() <= placement.told()) {
            return placement;
        }
        NamedPlacement told = placement.withHistory(placement.history(), change.sequence());
        Optional<String> fatal = failure.filter(cause -> placement.hasEngine());
        switch (change.type()) {
            case PLACED:
                return fatal.isPresent() && told.isRunning() ? failed(told, FAILED, fatal.get()) : told;
            case MOVED:
                return fatal.map(cause -> failed(
                                keepOnly(told, told.retiring().orElseThrow()),
                                told.state(),
                                "the move failed and was rolled back: " + cause))
                        .orElseGet(() -> keepOnly(told, told.plan()));
            case REMOVED:
                return fatal.map(cause -> failed(told, told.state(), "the cluster did not stop: " + cause))
                        .orElseGet(() -> told.withState(REMOVING, ""));
            default:
                return told;
        }
    }

    static NamedPlacement failed(NamedPlacement placement, NamedPlacement.State state, String cause) {
        return placement.withState(state, cause).after(Type.FAILED, cause);
    }
}
