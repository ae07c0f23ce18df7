package org.snr.spanedge;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snr.network.BadInputException;
import org.snr.network.Node;
import org.snr.placement.Option;
import org.snr.placement.Request;

/** Operators that share a site. A local group runs at each site that has its sources, a global one at one hub. */
public final class Group {
    private final String name;
    private final boolean local;
    private final int slots;
    private final Request rule;

    /**
     * @param slots what the group takes at each of its sites
     * @param within labels that its sites must have, as {@code --within} takes them
     */
    public Group(String name, boolean local, int slots, List<String> within) {
        if (slots < 1) {
            throw new BadInputException("group " + name + ": slots " + slots + " must be 1 or more");
        }
        this.name = name;
        this.local = local;
        this.slots = slots;
        try {
            rule = Request.parse(Map.of(Option.WITHIN.key(), within));
        } catch (BadInputException e) {
            throw new BadInputException("group " + name + ": " + e.getMessage().replaceFirst("^--", ""), e);
        }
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

    Map<String, Set<String>> within() {
        return rule.within();
    }

    /** Whether the group's own residency rule lets it run there. */
    public boolean mayRunAt(Node site) {
        return rule.admits(site);
    }

    @Override
    public String toString() {
        return name;
    }
}
