package org.snr.onos.reconcile;

import static org.snr.onos.RefusedException.Reason.CONFLICT;
import static org.snr.onos.RefusedException.Reason.OVERTAKEN;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Protection;
import org.snr.onos.RefusedException;
import org.snr.onos.SitePair;
import org.snr.onos.capacity.CapacityReader;
import org.snr.onos.config.Settings;
import org.snr.placement.Route;

/**
 * One planned request on its way through the leader, which takes them one at a time.
 *
 * <p>Its rules go out first, and it is stored only once they are confirmed. If the controller dies in between, nobody
 * has been answered, and the next leader removes the rules as strays.
 */
final class PendingChange {
    final NamedPlacement proposed;
    final CompletableFuture<Void> answer;
    long startedAtNanos;
    long startedAtMs;
    private final String replaces;
    private Optional<NamedPlacement> before = Optional.empty();

    PendingChange(NamedPlacement proposed, String replaces, CompletableFuture<Void> answer) {
        this.replaces = replaces;
        this.proposed = proposed;
        this.answer = answer;
    }

    /** Checks that what the plan rests on still holds, and adds it to the wanted placements. */
    void begin(Map<String, NamedPlacement> wanted, CapacityReader reader, Settings settings) {
        String name = proposed.name();
        before = Optional.ofNullable(wanted.get(name));
        if (!before.map(NamedPlacement::revision).orElse("").equals(replaces)) {
            throw new RefusedException(OVERTAKEN, "another request has changed " + name);
        }
        if (before.isEmpty() && wanted.size() >= settings.maxPlacements()) {
            throw new RefusedException(
                    CONFLICT,
                    "there are " + wanted.size()
                            + " placements already; remove one, or raise maxPlacements in apps/org.snr/settings");
        }
        if (before.filter(NamedPlacement::isBusy).isPresent()) {
            throw new RefusedException(
                    CONFLICT, name + " is still being started, moved or removed; snr-show " + name + " tells how far");
        }
        List<NamedPlacement> others = wanted.values().stream()
                .filter(other -> other.isSteered() && !other.name().equals(name))
                .collect(Collectors.toList());
        if (others.stream().anyMatch(this::competes)) {
            reader.capacity(reader.view(wanted.values()), wanted.values())
                    .overbooking(name, proposed.plan())
                    .ifPresent(cause -> {
                        throw new RefusedException(OVERTAKEN, cause);
                    });
        }
        Map<SitePair, Route> own = proposed.routes();
        others.forEach(other -> other.routes().forEach((pair, route) -> {
            if (own.containsKey(pair) && !own.get(pair).links().equals(route.links())) {
                throw new RefusedException(OVERTAKEN, other.name() + " steers " + pair + " over " + route);
            }
        }));
        wanted.put(name, before.map(this::succeed).orElse(proposed));
    }

    /** Whether the other can have taken slots or bandwidth that were free when the plan was made. */
    private boolean competes(NamedPlacement other) {
        return proposed.plan().order().request().rateMbps().isPresent()
                || !Collections.disjoint(
                        other.endpoints().keySet(), proposed.placement().workers());
    }

    /** Until the change is made the state is the old one. A blocked pair stays blocked unless the new plan has a route for it. */
    private NamedPlacement succeed(NamedPlacement old) {
        Set<SitePair> blocked = new HashSet<>(old.blocked());
        blocked.removeAll(proposed.plan().routes().keySet());
        return (old.isRunning() ? proposed.withState(old.state(), old.reason()) : proposed)
                .withHistory(old.history(), old.told())
                // The old detours may leave a new region.
                .withProtection(proposed.isConfined() ? Protection.NONE : old.protection())
                .withHosts(proposed.endpoints(), blocked);
    }

    /** Puts back what was wanted before; the master may have been told of older changes meanwhile. */
    void rollBack(Map<String, NamedPlacement> wanted) {
        NamedPlacement tried = wanted.remove(proposed.name());
        before.ifPresent(old -> wanted.put(old.name(), old.withHistory(tried.history(), tried.told())));
    }
}
