package org.snr.onos;

import org.onosproject.event.AbstractEvent;

/** Something happened to a placement. */
public final class PlacementEvent extends AbstractEvent<PlacementEvent.Type, NamedPlacement> {
    public enum Type {
        /** The switches have confirmed a new placement's rules. */
        PLACED,
        /** The same workers use other routes. */
        REROUTED,
        /** The placement has other workers, or another job. */
        MOVED,
        /** Some traffic cannot be carried as the request demands, or a daemon or the job is down. */
        DEGRADED,
        RECOVERED,
        /** The cluster could not be started, moved or stopped, or its job has failed. */
        FAILED,
        REMOVED,
        /** Only figures, advice or progress changed. */
        UPDATED
    }

    public PlacementEvent(Type type, NamedPlacement subject) {
        super(type, subject);
    }
}
