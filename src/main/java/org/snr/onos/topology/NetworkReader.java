package org.snr.onos.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;
import org.onlab.osgi.ServiceDirectory;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.topology.TopologyEdge;
import org.onosproject.net.topology.TopologyService;
import org.snr.network.Coordinates;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.SharedSwitches;
import org.snr.network.Value;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.config.Configuration;
import org.snr.onos.measure.LoadMeter;
import org.snr.onos.measure.Readings;

/**
 * Takes a {@link View} of the controller's network, from memory alone.
 *
 * <p>A switch with one site is that site's node, so that a network reads the same here as from a file. A switch with
 * none or several is a forwarding node, and each of several sites hangs off it by a local link.
 */
public final class NetworkReader {
    private final TopologyService topology;
    private final DeviceService devices;
    private final LinkService links;
    private final HostService hosts;
    private final Configuration config;
    private final Readings readings;
    private final LoadMeter loads;
    private final LinkValues values;

    public NetworkReader(ServiceDirectory services, Configuration config, Readings readings, LoadMeter loads) {
        topology = services.get(TopologyService.class);
        devices = services.get(DeviceService.class);
        links = services.get(LinkService.class);
        hosts = services.get(HostService.class);
        this.config = config;
        this.readings = readings;
        this.loads = loads;
        values = new LinkValues(config, readings, devices);
    }

    /** @param remembered the hosts that placements use, by site */
    public View read(Map<String, Endpoint> remembered) {
        Map<DeviceId, Device> switches = new TreeMap<>(Comparator.comparing(DeviceId::toString));
        devices.getAvailableDevices().forEach(device -> switches.put(device.id(), device));
        Map<String, org.onosproject.net.Link> working = workingLinks();
        Set<ConnectPoint> linkPorts = new HashSet<>();
        working.values().forEach(link -> linkPorts.add(link.dst()));

        SiteFinder finder = new SiteFinder(hosts, at -> !linkPorts.contains(at) && isUp(at), remembered);
        boolean declared = !config.sites().isEmpty();
        Map<String, LocatedSite> sites = declared ? finder.declared(config.sites()) : finder.undeclared();
        Map<DeviceId, List<LocatedSite>> tenants = sites.values().stream()
                .filter(site -> site.location != null)
                .collect(Collectors.groupingBy(site -> site.location.deviceId()));

        Map<String, Node> nodes = new LinkedHashMap<>();
        sites.forEach((name, site) -> nodes.put(name, site.node));
        Map<DeviceId, String> nodeOf = new HashMap<>();
        Map<String, List<String>> shared = new LinkedHashMap<>();
        switches.forEach((id, device) -> {
            List<LocatedSite> known = tenants.getOrDefault(id, List.of());
            List<String> here = known.stream()
                    .filter(site -> site.attached)
                    .map(site -> site.node.id())
                    .collect(Collectors.toList());
            here.forEach(name -> nodes.put(name, at(device, nodes.get(name), here.size() == 1)));
            if (here.size() > 1) {
                shared.put(id.toString(), here);
            }
            nodeOf.put(id, here.size() == 1 ? here.get(0) : id.toString());
            nodes.computeIfAbsent(nodeOf.get(id), name -> at(device, forwarder(name, known), true));
        });

        List<Link> edges = new ArrayList<>();
        Map<String, Value> load = new HashMap<>();
        working.forEach((id, link) -> {
            String from = nodeOf.get(link.src().deviceId());
            String to = nodeOf.get(link.dst().deviceId());
            if (from != null && to != null && !readings.isSilent(id)) {
                edges.add(values.fill(Link.of(id, from, to), link));
                loads.loadMbps(link.src()).ifPresent(value -> load.put(id, value));
            }
        });
        edges.addAll(SharedSwitches.localLinks(shared, edges));
        Optional<String> ambiguity = shared.entrySet().stream()
                .filter(entry -> !declared)
                .map(entry -> "switch " + entry.getKey() + " has several hosts (" + String.join(", ", entry.getValue())
                        + "); declare the sites under apps/org.snr/sites")
                .findFirst();
        return new View(Network.of("ONOS", nodes.values(), edges), load, sites, ambiguity);
    }

    /** The topology service hears of a failure only after its next batch, so each of its links is checked again. */
    private Map<String, org.onosproject.net.Link> workingLinks() {
        Map<String, org.onosproject.net.Link> working = new TreeMap<>();
        for (TopologyEdge edge : topology.getGraph(topology.currentTopology()).getEdges()) {
            org.onosproject.net.Link link =
                    links.getLink(edge.link().src(), edge.link().dst());
            if (link != null
                    && link.state() == org.onosproject.net.Link.State.ACTIVE
                    && isUp(link.src())
                    && isUp(link.dst())) {
                working.put(LinkIds.of(link.src(), link.dst()), link);
            }
        }
        return working;
    }

    private boolean isUp(ConnectPoint point) {
        Port port = devices.getPort(point);
        return port != null && port.isEnabled() && devices.isAvailable(point.deviceId());
    }

    /** A switch stays in its sites' region while their hosts are down. */
    private static Node forwarder(String name, List<LocatedSite> sites) {
        return Node.forwarder(name)
                .withLabels(SharedSwitches.commonLabels(
                        sites.stream().map(site -> site.node).collect(Collectors.toList())));
    }

    /** The node with its switch's place and labels. Those win, because they say where a host that moved really is. */
    private Node at(Device device, Node node, boolean takesName) {
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.putAll(config.labels(device.id()));
        Node placed = node.withLabels(labels);
        String name = device.annotations().value(AnnotationKeys.NAME);
        if (takesName && name != null) {
            placed = placed.withLabel(name);
        }
        double latitude = NumberUtils.toDouble(device.annotations().value(AnnotationKeys.LATITUDE), Double.NaN);
        double longitude = NumberUtils.toDouble(device.annotations().value(AnnotationKeys.LONGITUDE), Double.NaN);
        return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360
                ? placed.withCoordinates(new Coordinates(latitude, longitude))
                : placed;
    }
}
