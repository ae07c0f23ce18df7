package org.snr.engine.journal;

import java.util.Map;
import java.util.Set;

/**
 * How far a change from the current deployment to a target has come.
 *
 * <pre>
 * REPAIRING ─────────────────┐
 *   ↑ ↓                      ↓
 * STEADY ──→ PREPARING ──→ SWITCHING
 *                ↓           ↓
 *           DISCARDING ⇄ RESTORING
 * </pre>
 *
 * <p>Every phase leads back to STEADY: when the target is reached or undone, and when the placement is removed.
 */
public enum ChangePhase {
    /** There is no target. */
    STEADY,
    /** There is no target, and the current deployment's job is being started again. */
    REPAIRING,
    /** The target's daemons start. Nothing that ran before has been stopped or moved. */
    PREPARING,
    /** The job or the old daemons have been touched, so a failure must restore them. */
    SWITCHING,
    /** The change has failed, and the earlier deployment is being brought back. */
    RESTORING,
    /** The change has failed, and what it started is being stopped. */
    DISCARDING;

    private static final Map<ChangePhase, Set<ChangePhase>> NEXT = Map.of(
            STEADY, Set.of(PREPARING, REPAIRING),
            REPAIRING, Set.of(SWITCHING),
            PREPARING, Set.of(SWITCHING, DISCARDING),
            SWITCHING, Set.of(RESTORING),
            RESTORING, Set.of(DISCARDING),
            DISCARDING, Set.of(RESTORING));

    boolean leadsTo(ChangePhase next) {
        return next == STEADY || NEXT.get(this).contains(next);
    }
}
