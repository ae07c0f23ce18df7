package org.snr.onos.topology;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.snr.network.Node;
import org.snr.onos.LinkIds;
import org.snr.placement.Request;

/** The switches of one {@link View}, connected or not: what users call them, and which region each is in. */
public final class SwitchMap {
    private final Map<DeviceId, Node> nodes;
    private final Map<DeviceId, List<LocatedSite>> sites;
    private final Collection<Link> cables;
    private final Map<DeviceId, String> unfit;

    /**
     * @param cables every link that ONOS knows, since other apps use those that this one avoids
     * @param unfit what is wrong with each switch that cannot take the app's rules
     */
    SwitchMap(
            Map<DeviceId, Node> nodes,
            Map<DeviceId, List<LocatedSite>> sites,
            Collection<Link> cables,
            Map<DeviceId, String> unfit) {
        this.unfit = unfit;
        this.nodes = nodes;
        this.sites = sites;
        this.cables = cables;
    }

    /** By its sites, or else by its own name. */
    public String name(DeviceId device) {
        return (sites.containsKey(device) ? "the switch of " : "switch ") + shortName(device);
    }

    /** The switches that are left out, a sentence each. One with a site is named by that site's problem. */
    Stream<String> problems() {
        return unfit.keySet().stream()
                .filter(device -> !sites.containsKey(device))
                .map(device -> name(device) + " " + unfit.get(device));
    }

    /** For the id of one of ONOS's links, working or not. */
    public String linkName(String id) {
        return LinkIds.parse(id)
                .map(link -> "the link from " + shortName(link.src().deviceId()) + " to "
                        + shortName(link.dst().deviceId()))
                .orElse("the cable of " + id);
    }

    private String shortName(DeviceId device) {
        return sites.containsKey(device)
                ? sites.get(device).stream().map(site -> site.node.id()).collect(Collectors.joining(" and "))
                : Optional.ofNullable(nodes.get(device)).map(Node::label).orElse(device.toString());
    }

    /** The first switch of these links that is known to lie outside the request's region. */
    public Optional<DeviceId> outside(List<String> links, Request request) {
        return links.stream()
                .flatMap(id -> LinkIds.parse(id).stream())
                .flatMap(link -> Stream.of(link.src().deviceId(), link.dst().deviceId()))
                .filter(device -> nodes.containsKey(device) && !request.admits(nodes.get(device)))
                .findFirst();
    }

    /** The switches that have a link out of the region of one of these requests. */
    public Set<DeviceId> border(List<Request> regions) {
        return regions.stream().flatMap(this::border).collect(Collectors.toSet());
    }

    private Stream<DeviceId> border(Request request) {
        Set<DeviceId> inside = new HashSet<>(nodes.keySet());
        inside.removeIf(device -> !request.admits(nodes.get(device)));
        return cables.stream()
                .filter(link -> inside.contains(link.src().deviceId())
                        && !inside.contains(link.dst().deviceId()))
                .map(link -> link.src().deviceId())
                .filter(device -> !unfit.containsKey(device));
    }
}
