package org.snr.onos;

import java.time.Instant;

/** One entry of a placement's history. */
public final class Change {
    private final long sequence;
    private final PlacementEvent.Type type;
    private final Instant time;
    private final String detail;

    public Change(long sequence, PlacementEvent.Type type, Instant time, String detail) {
        this.sequence = sequence;
        this.type = type;
        this.time = time;
        this.detail = detail;
    }

    /** Counts a placement's changes from 1. */
    public long sequence() {
        return sequence;
    }

    public PlacementEvent.Type type() {
        return type;
    }

    public Instant time() {
        return time;
    }

    public String detail() {
        return detail;
    }

    /** Whether an engine has to start or stop something for it. */
    public boolean startsOrStops() {
        return type == PlacementEvent.Type.PLACED
                || type == PlacementEvent.Type.MOVED
                || type == PlacementEvent.Type.REMOVED;
    }
}
