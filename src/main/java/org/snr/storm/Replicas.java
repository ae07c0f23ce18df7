package org.snr.storm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which replica of a local group belongs to which site. A replica's state goes with it, so a site that is down keeps
 * its replica, and a site that gains a source takes the replica of one that lost it.
 */
final class Replicas {
    /** By replica: the site that it serves or served last; empty if it never had one. */
    private final List<String> homes;

    /**
     * @param remembered the homes of the last round
     * @param running the site of each replica that runs at one now, which is surer
     * @param wanted the sites that have the group's sources, whether up or down
     */
    Replicas(int count, List<String> remembered, Map<Integer, String> running, List<String> wanted) {
        homes = new ArrayList<>(Collections.nCopies(count, ""));
        running.forEach(homes::set);
        for (int replica = 0; replica < Math.min(count, remembered.size()); replica++) {
            if (!running.containsKey(replica) && !homes.contains(remembered.get(replica))) {
                homes.set(replica, remembered.get(replica));
            }
        }
        for (String site : wanted) {
            if (!homes.contains(site)) {
                IntStream.range(0, count)
                        .boxed()
                        .filter(replica -> !wanted.contains(homes.get(replica)))
                        .min(Comparator.comparing((Integer replica) -> !running.containsKey(replica))
                                .thenComparing(replica -> homes.get(replica).isEmpty()))
                        .ifPresent(replica -> homes.set(replica, site));
            }
        }
    }

    List<String> homes() {
        return List.copyOf(homes);
    }

    /** The site's replica; -1 if there are too few. */
    int of(String site) {
        return homes.indexOf(site);
    }
}
