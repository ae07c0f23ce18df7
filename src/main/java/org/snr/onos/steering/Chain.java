package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * The rules of one host pair: those wanted for its route and its detours, and those the switches may hold.
 *
 * <p>A rule with new actions replaces the old one in place, so the order of a change matters:
 *
 * <ul>
 *   <li>Nothing is sent while a rule further along may still hold old actions. A packet that meets a new rule then
 *       meets only new rules after it, so it cannot loop.
 *   <li>A rule is replaced only when all further along are confirmed, so no packet is lost. An urgent change does not
 *       wait for that: its packets are being lost already.
 *   <li>A rule gets its failover group once the switch has that, and the way round is confirmed. It loses an old one at once,
 *       since fewer ways make no loop. The route works without either, so nothing waits for them.
 *   <li>The old route's other rules go only once the new route is whole and the old one has drained.
 *   <li>A guard goes out at once, unless it would hide rules of a lower priority that still carry the packets. For the same
 *       reason an old guard goes before the old rules above it.
 * </ul>
 */
final class Chain {
    /** Where the next step's operations go. */
    interface Sender {
        /** @param isSpare whether the route can do without this rule */
        void add(Chain chain, Slot slot, boolean isSpare);

        boolean isReady(FailoverGroup group);

        void remove(Chain chain, Slot slot);
    }

    final Map<FlowRule, Slot> slots = new HashMap<>();
    Path path;
    private List<Hop> hops = List.of();
    /** The rules of the hops that are reached, and the guards; null when that is to be worked out again. */
    private Set<FlowRule> wanted;

    private List<FlowRule> guards = List.of();
    private boolean urgent;
    private boolean whole;
    private long wholeSinceMs;
    private SwitchFault failure;
    /** Whether nothing is left to do for the detours, until a group comes or goes. */
    private boolean isSpared;

    /** The connected switches that have yet to confirm their guards. */
    private final Set<DeviceId> unguarded = new HashSet<>();
    /** The last rule of the route that is on its way. Until it is answered the chain cannot be whole, and is not looked at. */
    private Slot awaited;

    void want(Path next, List<Hop> nextHops, List<FlowRule> nextGuards, boolean hurry) {
        // Packets that the switches may be sending round the failure must not be lost by haste.
        urgent = hurry && hops.stream().noneMatch(this::isProtected);
        guards = nextGuards;
        path = next;
        hops = nextHops;
        wanted = null;
        awaited = null;
        whole = false;
        failure = null;
    }

    /** Takes the next step, and says whether the switches now hold the wanted rules and no others. */
    boolean advance(Sender sender, Predicate<DeviceId> available, long nowMs, long drainMs) {
        if (awaited != null && awaited.inFlight) {
            return false;
        }
        if (wanted == null) {
            wanted = new HashSet<>(guards);
            Hop.reached(hops, sender::isReady).forEach(hop -> wanted.add(hop.plain));
        }
        boolean wasWhole = whole;
        install(sender, available, nowMs);
        guard(sender, available, nowMs);
        if (whole && !wasWhole) {
            wholeSinceMs = nowMs;
            urgent = false;
        }
        if (whole && hasOthers() && (hops.isEmpty() || nowMs - wholeSinceMs >= drainMs)) {
            removeOthers(sender, available, nowMs);
        }
        return isGuarded() && isSpared && !hasOthers();
    }

    /** Says whether the chain has anything to do with groups. */
    boolean groupsChanged() {
        boolean concerned = groups().findAny().isPresent();
        wanted = concerned ? null : wanted;
        return concerned;
    }

    private boolean hasOthers() {
        return !wanted.containsAll(slots.keySet());
    }

    private void install(Sender sender, Predicate<DeviceId> available, long nowMs) {
        whole = true;
        isSpared = true;
        failure = null;
        awaited = null;
        for (Hop hop : hops) {
            Slot slot = slots.get(hop.plain);
            FlowRule rule = choose(hop, slot, sender);
            if (hop.isReached && (slot == null || !slot.confirmed || !slot.holds(rule))) {
                isSpared = false;
                if (available.test(rule.deviceId())
                        && (slot == null || slot.isDue(nowMs))
                        && maySend(hop, rule, slot)) {
                    slot = send(rule, hop.plain, !hop.onRoute || rule != hop.plain, sender, nowMs);
                }
            }
            boolean isInPlace = slot != null && slot.actsAs(hop.plain) && !isOld(hop, slot);
            hop.delivers = isInPlace && (hop.next == null || hop.next.delivers);
            hop.meetsOld = slot != null
                    && (isOld(hop, slot)
                            || hop.next != null && hop.next.meetsOld
                            || hop.detour != null
                                    && hop.detour.meetsOld
                                    && slot.mayHold.contains(hop.failover.treatment()));
            if (hop.onRoute && !isInPlace) {
                whole = false;
                if (!available.test(rule.deviceId())) {
                    failure = new SwitchFault(rule.deviceId(), "is not connected");
                } else if (slot != null && slot.failure != null) {
                    failure = slot.failure;
                }
                awaited = awaited == null && slot != null && slot.inFlight ? slot : awaited;
            }
        }
    }

    private static boolean isOld(Hop hop, Slot slot) {
        return !slot.mayHold.stream().allMatch(hop::accepts);
    }

    /** A rule that the switch may hold with its group already, as after a restart, keeps it: a link may be down. */
    private static FlowRule choose(Hop hop, Slot slot, Sender sender) {
        if (hop.group == null || !sender.isReady(hop.group)) {
            return hop.plain;
        }
        boolean keeps = slot == null || slot.holds(hop.failover);
        return keeps && (slot != null && slot.confirmed || !hop.detour.meetsOld)
                        || hop.detour.delivers && !hop.detour.meetsOld
                ? hop.failover
                : hop.plain;
    }

    private boolean maySend(Hop hop, FlowRule rule, Slot slot) {
        if (hop.next == null || rule == hop.plain && slot != null && slot.actsAs(rule)) {
            return true;
        }
        return !hop.next.meetsOld && (slot == null || !isOld(hop, slot) || hop.next.delivers || urgent);
    }

    private boolean isProtected(Hop hop) {
        Slot slot = slots.get(hop.plain);
        return hop.onRoute
                && hop.detour != null
                && hop.detour.delivers
                && slot != null
                && slot.confirmed
                && slot.holds(hop.failover);
    }

    /** Whether the switches have confirmed a way round this link of the route. */
    boolean protects(String link) {
        return hops.stream().anyMatch(hop -> link.equals(hop.link) && isProtected(hop));
    }

    Stream<FailoverGroup> groups() {
        return hops.stream().flatMap(hop -> Stream.ofNullable(hop.group));
    }

    private Slot send(FlowRule rule, FlowRule plain, boolean isSpare, Sender sender, long nowMs) {
        Slot slot = slots.computeIfAbsent(rule, key -> new Slot(rule, nowMs));
        slot.sent(rule, plain);
        sender.add(this, slot, isSpare);
        return slot;
    }

    private void guard(Sender sender, Predicate<DeviceId> available, long nowMs) {
        unguarded.clear();
        for (FlowRule guard : guards) {
            Slot slot = slots.get(guard);
            if (available.test(guard.deviceId()) && (slot == null || !slot.confirmed)) {
                unguarded.add(guard.deviceId());
                boolean hides = !whole
                        && slots.keySet().stream()
                                .anyMatch(rule -> rule.priority() <= guard.priority() && !Rules.isGuard(rule));
                if (!hides && (slot == null || slot.isDue(nowMs))) {
                    slot = send(guard, guard, false, sender, nowMs);
                }
                if (failure == null && slot != null && isOnRoute(guard.deviceId())) {
                    failure = slot.failure;
                }
            }
        }
    }

    private boolean isOnRoute(DeviceId device) {
        return hops.stream().anyMatch(hop -> hop.onRoute && hop.plain.deviceId().equals(device));
    }

    boolean guardsAt(DeviceId device) {
        return guards.stream().anyMatch(rule -> rule.deviceId().equals(device));
    }

    private void removeOthers(Sender sender, Predicate<DeviceId> available, long nowMs) {
        List<Slot> others = new ArrayList<>(slots.values());
        others.removeIf(slot -> wanted.contains(slot.rule));
        Set<DeviceId> guarded = new HashSet<>();
        others.stream().filter(slot -> Rules.isGuard(slot.rule)).forEach(slot -> guarded.add(slot.rule.deviceId()));
        for (Slot slot : others) {
            if (slot.inFlight || (guarded.contains(slot.rule.deviceId()) && !Rules.isGuard(slot.rule))) {
                continue;
            }
            if (!available.test(slot.rule.deviceId())) {
                // The audit finds the rule again if the switch comes back.
                slots.remove(slot.rule);
            } else if (nowMs >= slot.retryAtMs) {
                slot.sent(slot.rule, null);
                sender.remove(this, slot);
            }
        }
    }

    /** Whether every rule on the route's own switches is confirmed. */
    boolean isWhole() {
        return whole && (unguarded.isEmpty() || unguarded.stream().noneMatch(this::isOnRoute));
    }

    /** Whether the guards on the border are confirmed too. */
    boolean isGuarded() {
        return whole && unguarded.isEmpty();
    }

    /** Why a wanted rule is not in place, or null if it is, or is only on its way. */
    SwitchFault failure() {
        return failure;
    }
}
