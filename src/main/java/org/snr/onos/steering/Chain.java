package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * The rules of one host pair: those wanted, in the order that a packet meets them, and those the switches may hold.
 *
 * <p>A rule with new actions replaces the old one in place, so the order of a change matters:
 *
 * <ul>
 *   <li>Nothing is sent while a rule further along may still hold old actions. A packet that meets a new rule then
 *       meets only new rules after it, so it cannot loop.
 *   <li>A rule is replaced only when all further along are confirmed, so no packet is lost. An urgent change does not
 *       wait for that: its packets are being lost already.
 *   <li>The old route's other rules go only once the new route is whole and the old one has drained.
 *   <li>A guard goes out at once, unless it would hide rules of a lower priority that still carry the packets. For the same
 *       reason an old guard goes before the old rules above it.
 * </ul>
 */
final class Chain {
    /** Where the next step's operations go. */
    interface Sender {
        void add(Chain chain, Slot slot);

        void remove(Chain chain, Slot slot);
    }

    final Map<FlowRule, Slot> slots = new HashMap<>();
    Path path;
    private List<FlowRule> wanted = List.of();
    private List<FlowRule> guards = List.of();
    private boolean urgent;
    private boolean whole;
    private long wholeSinceMs;
    private SwitchFault failure;
    private int guardSlots;

    /** The connected switches that have yet to confirm their guards. */
    private final Set<DeviceId> unguarded = new HashSet<>();
    /** The last rule of the route that is on its way. Until it is answered the chain cannot be whole, and is not looked at. */
    private Slot awaited;

    void want(Path next, List<FlowRule> rules, List<FlowRule> nextGuards, boolean hurry) {
        guards = nextGuards;
        path = next;
        wanted = rules;
        urgent = hurry;
        awaited = null;
        whole = false;
        failure = null;
    }

    /** Takes the next step, and says whether the switches now hold the wanted rules and no others. */
    boolean advance(Sender sender, Predicate<DeviceId> available, long nowMs, long drainMs) {
        if (awaited != null && awaited.inFlight) {
            return false;
        }
        boolean wasWhole = whole;
        install(sender, available, nowMs);
        guard(sender, available, nowMs);
        if (whole && !wasWhole) {
            wholeSinceMs = nowMs;
            urgent = false;
        }
        if (whole
                && slots.size() > wanted.size() + guardSlots
                && (wanted.isEmpty() || nowMs - wholeSinceMs >= drainMs)) {
            removeOthers(sender, available, nowMs);
        }
        return isGuarded() && slots.size() == wanted.size() + guardSlots;
    }

    private void install(Sender sender, Predicate<DeviceId> available, long nowMs) {
        whole = true;
        failure = null;
        awaited = null;
        boolean staleAhead = false;
        for (int i = wanted.size() - 1; i >= 0; i--) {
            FlowRule rule = wanted.get(i);
            Slot slot = slots.get(rule);
            if (slot != null && slot.confirmed && slot.holds(rule)) {
                continue;
            }
            boolean replaces = slot != null && (slot.replacing || !slot.holds(rule));
            if (!available.test(rule.deviceId())) {
                failure = new SwitchFault(rule.deviceId(), "is not connected");
            } else {
                if (slot != null && slot.failure != null) {
                    failure = slot.failure;
                }
                boolean free = slot == null || slot.isDue(nowMs);
                if (free && !staleAhead && (!replaces || whole || urgent)) {
                    slot = send(rule, sender, nowMs);
                }
            }
            if (awaited == null && slot != null && slot.inFlight) {
                awaited = slot;
            }
            whole = false;
            staleAhead |= replaces;
        }
    }

    private Slot send(FlowRule rule, Sender sender, long nowMs) {
        Slot slot = slots.computeIfAbsent(rule, key -> new Slot(rule, nowMs));
        slot.sent(rule);
        sender.add(this, slot);
        return slot;
    }

    private void guard(Sender sender, Predicate<DeviceId> available, long nowMs) {
        guardSlots = 0;
        unguarded.clear();
        for (FlowRule guard : guards) {
            Slot slot = slots.get(guard);
            if (available.test(guard.deviceId()) && (slot == null || !slot.confirmed)) {
                unguarded.add(guard.deviceId());
                boolean hides = !whole
                        && slots.keySet().stream()
                                .anyMatch(rule -> rule.priority() <= guard.priority() && !Rules.isGuard(rule));
                if (!hides && (slot == null || slot.isDue(nowMs))) {
                    slot = send(guard, sender, nowMs);
                }
                if (failure == null && slot != null && isOnRoute(guard.deviceId())) {
                    failure = slot.failure;
                }
            }
            guardSlots += slot == null ? 0 : 1;
        }
    }

    private boolean isOnRoute(DeviceId device) {
        return wanted.stream().anyMatch(rule -> rule.deviceId().equals(device));
    }

    boolean guardsAt(DeviceId device) {
        return guards.stream().anyMatch(rule -> rule.deviceId().equals(device));
    }

    private void removeOthers(Sender sender, Predicate<DeviceId> available, long nowMs) {
        List<Slot> others = new ArrayList<>(slots.values());
        others.removeIf(slot -> wanted.contains(slot.rule) || guards.contains(slot.rule));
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
                slot.sent(slot.rule);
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
