package org.snr.job;

import org.snr.network.BadInputException;
import org.snr.network.Node;

/** Operators that share a site and its slots. A local group runs at each site that has its sources, a global one at one hub. */
public final class Group {
    private final String name;
    private final boolean local;
    private final int slots;
    private final LabelRule within;

    /** @param slots what the group takes at each of its sites */
    public Group(String name, boolean local, int slots, LabelRule within) {
        this.name = name;
        this.local = local;
        this.slots = checkSlots("group " + name, slots);
        this.within = within;
    }

    static int checkSlots(String what, int slots) {
        if (slots < 1) {
            throw new BadInputException(what + ": slots " + slots + " must be 1 or more");
        }
        return slots;
    }

    public String name() {
        return name;
    }

    public boolean isLocal() {
        return local;
    }

    public int slots() {
        return slots;
    }

    public LabelRule within() {
        return within;
    }

    /** Whether the group's own residency rule lets it run there. */
    public boolean mayRunAt(Node site) {
        return within.admits(site);
    }

    @Override
    public String toString() {
        return name;
    }
}
