package org.snr.onos;

import java.util.List;

/** What came of a request. */
public final class Answer {
    private final NamedPlacement placement;
    private final boolean changed;
    private final List<String> notes;
    private final List<String> schedule;

    public Answer(NamedPlacement placement, boolean changed, List<String> notes) {
        this(placement, changed, notes, List.of());
    }

    public Answer(NamedPlacement placement, boolean changed, List<String> notes, List<String> schedule) {
        this.schedule = List.copyOf(schedule);
        this.placement = placement;
        this.changed = changed;
        this.notes = List.copyOf(notes);
    }

    /** The placement as it is now, or after a dry run as it would be. */
    public NamedPlacement placement() {
        return placement;
    }

    public boolean changed() {
        return changed;
    }

    /** Lines for the user: sites that were left out, and what a dry run would do on the cluster's hosts. */
    public List<String> notes() {
        return notes;
    }

    /** If the request has scheduled a job by its graph, that schedule for people; else nothing. */
    public List<String> schedule() {
        return schedule;
    }
}
