package org.snr.onos;

/** What becomes of a placement's cluster and job when the placement is removed. */
public enum Removal {
    /** The job is stopped with its state, where it can keep any. */
    SAVE_STATE,
    /** The job is stopped at once. */
    DISCARD_STATE,
    /** Nothing is told or stopped. */
    FORGET;

    public static Removal of(boolean force, boolean discardState) {
        return force ? FORGET : discardState ? DISCARD_STATE : SAVE_STATE;
    }
}
