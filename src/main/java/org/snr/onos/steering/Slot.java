package org.snr.onos.steering;

import org.onosproject.net.flow.FlowRule;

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
    /** The switch may still hold other actions than those of {@link #rule}. */
    boolean replacing;
    /** Two batches for one switch can overtake each other inside ONOS, so a slot is in at most one at a time. */
    boolean inFlight;

    SwitchFault failure;
    long retryAtMs;
    long changedAtMs;
    private long retryMs = FIRST_RETRY_MS;

    Slot(FlowRule rule, long nowMs) {
        this.rule = rule;
        changedAtMs = nowMs;
        retryAtMs = nowMs;
    }

    boolean holds(FlowRule wanted) {
        return rule == wanted || rule.treatment().equals(wanted.treatment());
    }

    boolean isDue(long nowMs) {
        return !inFlight && nowMs >= retryAtMs;
    }

    void sent(FlowRule next) {
        replacing |= !holds(next);
        rule = next;
        confirmed = false;
        inFlight = true;
    }

    void confirm(long nowMs) {
        reset(nowMs);
        confirmed = true;
        replacing = false;
    }

    void fail(SwitchFault cause, long nowMs) {
        inFlight = false;
        failure = cause;
        changedAtMs = nowMs;
        retryAtMs = nowMs + retryMs;
        retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    }

    /** Forgets what the switch has said. */
    void reset(long nowMs) {
        confirmed = false;
        inFlight = false;
        failure = null;
        changedAtMs = nowMs;
        retryAtMs = nowMs;
        retryMs = FIRST_RETRY_MS;
    }
}
