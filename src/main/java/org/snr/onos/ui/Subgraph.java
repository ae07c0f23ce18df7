package org.snr.onos.ui;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.LinkKey;
import org.onosproject.net.link.LinkService;
import org.onosproject.ui.topo.DeviceHighlight;
import org.onosproject.ui.topo.Highlights;
import org.onosproject.ui.topo.LinkHighlight;
import org.onosproject.ui.topo.LinkHighlight.Flavor;
import org.onosproject.ui.topo.Mod;
import org.onosproject.ui.topo.NodeBadge;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.placement.Route;
import org.snr.view.Text;

/** The switches and cables that some placements use, in the terms of ONOS's topology view. */
final class Subgraph {
    static final Subgraph EMPTY = new Subgraph();

    /** The only colours that both GUIs have. */
    private static final Map<LinkHealth, Mod> COLOURS = Map.of(
            LinkHealth.HEALTHY, new Mod("port-traffic-green"),
            LinkHealth.DEGRADED, new Mod("port-traffic-orange"),
            LinkHealth.BROKEN, new Mod("port-traffic-red"));

    private final Map<String, Set<Role>> rolesByDevice = new HashMap<>();
    private final Set<String> troubledDevices = new HashSet<>();
    private final Map<String, LinkHealth> healthByCable = new HashMap<>();
    private final Map<String, SortedSet<Double>> delaysByCable = new HashMap<>();

    private Subgraph() {}

    Subgraph(List<NamedPlacement> placements, Network network, LinkService links) {
        for (NamedPlacement placement : placements) {
            placement
                    .endpoints()
                    .forEach((site, host) -> Role.of(site, placement.placement(), network)
                            .forEach(role -> rolesByDevice
                                    .computeIfAbsent(deviceOf(placement, site), id -> EnumSet.noneOf(Role.class))
                                    .add(role)));
            placement.placement().allRoutes().forEach(route -> add(placement, route, network, links));
        }
    }

    private static String deviceOf(NamedPlacement placement, String site) {
        return placement.endpoints().get(site).location().deviceId().toString();
    }

    private void add(NamedPlacement placement, Route route, Network network, LinkService links) {
        LinkHealth health = LinkHealth.of(placement, route, network);
        if (health == LinkHealth.BROKEN) {
            troubledDevices.add(deviceOf(placement, route.from()));
            troubledDevices.add(deviceOf(placement, route.to()));
        }
        for (String id : route.links()) {
            LinkIds.parse(id).map(key -> cable(key, links)).ifPresent(cable -> {
                healthByCable.merge(cable, health, BinaryOperator.maxBy(Comparator.naturalOrder()));
                SortedSet<Double> delays = delaysByCable.computeIfAbsent(cable, any -> new TreeSet<>());
                network.link(id)
                        .filter(link -> link.knows(Criterion.DELAY))
                        .ifPresent(link -> delays.add(link.delayMs()));
            });
        }
    }

    /** Both directions are one line. GUI2 knows it only with the lesser device first, and by its ports' names if any. */
    private static String cable(LinkKey key, LinkService links) {
        LinkKey named = Optional.ofNullable(links.getLink(key.src(), key.dst()))
                .map(LinkKey::linkKey)
                .orElse(key);
        return Stream.of(named.src(), named.dst())
                .sorted(Comparator.comparing(end -> end.deviceId().toString()))
                .map(ConnectPoint::toString)
                .collect(Collectors.joining("-"));
    }

    /** GUI2 keeps whatever a message does not mention, so this one also names what the earlier subgraph leaves behind. */
    Highlights replacing(Subgraph earlier) {
        Highlights highlights = new Highlights();
        earlier.rolesByDevice.keySet().forEach(device -> highlights.add(new DeviceHighlight(device)));
        earlier.healthByCable.keySet().forEach(cable -> highlights.add(new LinkHighlight(cable, Flavor.NO_HIGHLIGHT)));
        rolesByDevice.forEach((device, roles) -> {
            DeviceHighlight badged = new DeviceHighlight(device);
            NodeBadge.Status status = troubledDevices.contains(device) ? NodeBadge.Status.ERROR : NodeBadge.Status.INFO;
            badged.setBadge(NodeBadge.text(status, Role.badge(roles), Role.words(roles)));
            highlights.add(badged);
        });
        healthByCable.forEach((cable, health) -> {
            LinkHighlight line = new LinkHighlight(cable, Flavor.SECONDARY_HIGHLIGHT)
                    .addMod(COLOURS.get(health))
                    .setLabel(label(delaysByCable.get(cable), health));
            highlights.add(health == LinkHealth.BROKEN ? line.addMod(LinkHighlight.MOD_ANIMATED) : line);
        });
        return highlights;
    }

    /** The label repeats in words what the colour says. */
    private static String label(SortedSet<Double> delays, LinkHealth health) {
        String delay = delays.isEmpty()
                ? "?"
                : Stream.of(delays.first(), delays.last())
                        .map(Text::number)
                        .distinct()
                        .collect(Collectors.joining("–"));
        return delay + " ms"
                + (health == LinkHealth.BROKEN ? ", broken" : health == LinkHealth.DEGRADED ? ", degraded" : "");
    }
}
