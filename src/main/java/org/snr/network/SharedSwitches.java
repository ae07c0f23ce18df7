package org.snr.network;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Switches that several sites share. Such a switch is a forwarding node, and each of its sites hangs off it by a local
 * link. The controller and the reader of its configuration both build them here, so that they see the same network.
 */
public final class SharedSwitches {
    private SharedSwitches() {}

    /** A switch is in a region if all its sites are. */
    public static Map<String, String> commonLabels(List<Node> sites) {
        Map<String, String> common =
                new HashMap<>(sites.isEmpty() ? Map.of() : sites.get(0).labels());
        sites.forEach(site -> common.entrySet().retainAll(site.labels().entrySet()));
        return common;
    }

    /** A site's own cable adds no delay or cost, and is as wide as the whole WAN, so that it never binds. */
    public static List<Link> localLinks(Map<String, List<String>> sitesBySwitch, Collection<Link> wan) {
        double wholeMbps = wan.stream()
                .filter(link -> link.knows(Criterion.BANDWIDTH))
                .mapToDouble(Link::bandwidthMbps)
                .sum();
        List<Link> local = new ArrayList<>();
        sitesBySwitch.forEach((device, sites) -> sites.forEach(site -> {
            Link up = Link.of(site + " (up)", site, device)
                    .with(Criterion.DELAY, Value.of(0, Origin.LOCAL))
                    .with(Criterion.COST, Value.of(0, Origin.LOCAL));
            if (wholeMbps > 0) {
                up = up.with(Criterion.BANDWIDTH, Value.of(wholeMbps, Origin.LOCAL));
            }
            local.add(up);
            local.add(up.reversed(site + " (down)"));
        }));
        return local;
    }
}
