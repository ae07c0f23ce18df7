package org.snr.onos.steering;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficTreatment;

/** What one switch should do with a pair's packets that come in by one port, and how far that is. */
final class Hop {
    /** The rule that sends them one way, whatever fails. */
    final FlowRule plain;

    /** Where that leads; null at the end. */
    final Hop next;

    /** Whether packets come here while nothing has failed. */
    final boolean onRoute;

    // All null unless the link to the next hop has a way round.
    String link;
    FailoverGroup group;
    FlowRule failover;
    Hop detour;

    /** Whether packets can come here: it is on the route, or a group that the switch has leads to it. */
    boolean isReached;

    // Worked out by each step of the chain, for this hop and all after it.
    /** The switches are known to take a packet from here to the end. */
    boolean delivers;
    /** A packet may meet actions of an earlier route from here on. */
    boolean meetsOld;

    Hop(FlowRule plain, Hop next, boolean onRoute) {
        this.plain = plain;
        this.next = next;
        this.onRoute = onRoute;
    }

    /** Marks the hops that are reached and gives them, each before those that it leads to. */
    static List<Hop> reached(List<Hop> lastFirst, Predicate<FailoverGroup> isReady) {
        lastFirst.forEach(hop -> hop.isReached = hop.onRoute);
        List<Hop> reached = new ArrayList<>();
        for (Hop hop : Lists.reverse(lastFirst)) {
            if (hop.isReached) {
                reached.add(hop);
                if (hop.next != null) {
                    hop.next.isReached = true;
                }
                if (hop.group != null && isReady.test(hop.group)) {
                    hop.detour.isReached = true;
                }
            }
        }
        return reached;
    }

    boolean accepts(TrafficTreatment actions) {
        return actions.equals(plain.treatment()) || failover != null && actions.equals(failover.treatment());
    }
}
