package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.List;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficTreatment;

/**
 * What is known of one place in a switch's table. ONOS tells rules apart by device, priority and match, so a rule with
 * other actions takes the same slot.
 */
final class Slot {
    private static final long FIRST_RETRY_MS = 100;
    private static final long LAST_RETRY_MS = 5_000;

    /** The rule last sent or seen. */
    FlowRule rule;
    /** The switch has confirmed that it holds {@link #rule}. */
    boolean confirmed;
    /** The actions that the switch may hold: those last confirmed or seen, and all that were sent since. */
    List<TrafficTreatment> mayHold;

    /** The actions of {@link #rule} while no port is down; null if that is not known. */
    private TrafficTreatment usual;

    /** The switch is known to hold a rule with those usual actions, even if another such rule is on its way. */
    private boolean isUsual;
    /** Two batches for one switch can overtake each other inside ONOS, so a slot is in at most one at a time. */
    boolean inFlight;

    SwitchFault failure;
    long retryAtMs;
    long changedAtMs;
    private long retryMs = FIRST_RETRY_MS;

    Slot(FlowRule rule, long nowMs) {
        this.rule = rule;
        mayHold = List.of(rule.treatment());
        changedAtMs = nowMs;
        retryAtMs = nowMs;
    }

    boolean holds(FlowRule wanted) {
        return rule == wanted || rule.treatment().equals(wanted.treatment());
    }

    boolean isDue(long nowMs) {
        return !inFlight && nowMs >= retryAtMs;
    }

    /** Whether the switch is known to do what this rule does, while no port is down. */
    boolean actsAs(FlowRule plain) {
        return isUsual && plain.treatment().equals(usual);
    }

    /** @param plain the rule that does the same while no port is down; null for a removal */
    void sent(FlowRule next, FlowRule plain) {
        if (!mayHold.contains(next.treatment())) {
            mayHold = new ArrayList<>(mayHold);
            mayHold.add(next.treatment());
        }
        isUsual = plain != null && actsAs(plain);
        usual = plain == null ? null : plain.treatment();
        rule = next;
        confirmed = false;
        inFlight = true;
    }

    void confirm(long nowMs) {
        reset(nowMs);
        confirmed = true;
        isUsual = true;
        mayHold = List.of(rule.treatment());
    }

    void fail(SwitchFault cause, long nowMs) {
        isUsual = false;
        inFlight = false;
        failure = cause;
        changedAtMs = nowMs;
        retryAtMs = nowMs + retryMs;
        retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    }

    /** Forgets what the switch has said. */
    void reset(long nowMs) {
        isUsual = false;
        confirmed = false;
        inFlight = false;
        failure = null;
        changedAtMs = nowMs;
        retryAtMs = nowMs;
        retryMs = FIRST_RETRY_MS;
    }
}
