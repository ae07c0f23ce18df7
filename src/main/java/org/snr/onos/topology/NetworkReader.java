package org.snr.onos.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.math.NumberUtils;
import org.onlab.osgi.ServiceDirectory;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.driver.DriverService;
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
    private final DriverService drivers;
    private final Map<HostId, ConnectPoint> lastSeen = new ConcurrentHashMap<>();
    private final Configuration config;
    private final Readings readings;
    private final LoadMeter loads;
    private final LinkValues values;

    public NetworkReader(ServiceDirectory services, Configuration config, Readings readings, LoadMeter loads) {
        topology = services.get(TopologyService.class);
        devices = services.get(DeviceService.class);
        links = services.get(LinkService.class);
        hosts = services.get(HostService.class);
        drivers = services.get(DriverService.class);
        this.config = config;
        this.readings = readings;
        this.loads = loads;
        values = new LinkValues(config, readings, devices);
    }

    /** @param remembered the hosts that placements use, by site, the strongest claim to an address first */
    public View read(Map<String, Endpoint> remembered) {
        Map<DeviceId, Device> switches = new TreeMap<>(Comparator.comparing(DeviceId::toString));
        devices.getAvailableDevices().forEach(device -> switches.put(device.id(), device));
        Pipelines pipelines = new Pipelines(drivers);
        Map<DeviceId, String> unfit = new LinkedHashMap<>();
        switches.forEach((id, device) -> pipelines.objection(device).ifPresent(cause -> unfit.put(id, cause)));
        switches.keySet().removeAll(unfit.keySet());
        Map<String, org.onosproject.net.Link> working = workingLinks();
        Set<ConnectPoint> linkPorts = new HashSet<>();
        working.values().forEach(link -> linkPorts.add(link.dst()));
        SiteFinder finder = new SiteFinder(hosts, readings, at -> obstacle(at, linkPorts, unfit), remembered);
        boolean declared = !config.sites().isEmpty();
        Map<String, LocatedSite> sites = declared ? finder.declared(config.sites(), lastSeen) : finder.undeclared();
        Map<DeviceId, List<LocatedSite>> sitesAt = sites.values().stream()
                .filter(site -> site.location != null)
                .collect(Collectors.groupingBy(site -> site.location.deviceId()));

        Map<String, Node> nodes = new LinkedHashMap<>();
        sites.forEach((name, site) -> nodes.put(name, site.node));
        Set<DeviceId> known = new LinkedHashSet<>(switches.keySet());
        devices.getDevices().forEach(device -> known.add(device.id()));
        known.addAll(sitesAt.keySet());
        Map<DeviceId, Node> nodeOf = new HashMap<>();
        Map<String, List<String>> shared = new LinkedHashMap<>();
        for (DeviceId id : known) {
            List<LocatedSite> all = sitesAt.getOrDefault(id, List.of());
            List<String> here = all.stream()
                    .filter(site -> site.attached)
                    .map(site -> site.node.id())
                    .collect(Collectors.toList());
            // A site keeps its name and its place on the map while it is cut off.
            all.forEach(site -> nodes.put(
                    site.node.id(), at(id, site.node, all.size() == 1 || (site.attached && here.size() == 1))));
            if (here.size() > 1) {
                shared.put(id.toString(), here);
            }
            Node own = here.size() == 1 ? nodes.get(here.get(0)) : at(id, forwarder(id, all), all.size() != 1);
            nodeOf.put(id, own);
            if (switches.containsKey(id)) {
                nodes.put(own.id(), own);
            }
        }

        List<Link> edges = new ArrayList<>();
        Map<String, Value> load = new HashMap<>();
        working.forEach((id, link) -> {
            DeviceId from = link.src().deviceId();
            DeviceId to = link.dst().deviceId();
            if (switches.containsKey(from) && switches.containsKey(to) && !readings.isSilent(id)) {
                edges.add(values.fill(
                        Link.of(id, nodeOf.get(from).id(), nodeOf.get(to).id()), link));
                loads.loadMbps(link.src()).ifPresent(value -> load.put(id, value));
            }
        });
        edges.addAll(SharedSwitches.localLinks(shared, edges));
        Optional<String> ambiguity = shared.entrySet().stream()
                .filter(entry -> !declared)
                .map(entry -> "switch " + entry.getKey() + " has several hosts (" + String.join(", ", entry.getValue())
                        + "); declare the sites under apps/org.snr/sites")
                .findFirst();
        SwitchMap map = new SwitchMap(nodeOf, sitesAt, working.values(), unfit);
        return new View(Network.of("ONOS", nodes.values(), edges), load, sites, map, ambiguity);
    }

    /** For each site's host that has no configured address: those that ONOS has learnt, and the one in use. */
    public Map<Host, Set<Ip4Address>> learntAddresses(Map<String, Endpoint> remembered) {
        Map<Host, Set<Ip4Address>> learnt = new HashMap<>();
        Stream<Host> unconfigured = config.sites().isEmpty()
                ? StreamSupport.stream(hosts.getHosts().spliterator(), false)
                : config.sites().stream()
                        .filter(site -> site.ip().isEmpty())
                        .flatMap(site -> Stream.ofNullable(hosts.getHost(site.host())));
        unconfigured.forEach(host -> learnt.put(host, SiteFinder.ipv4(host).collect(Collectors.toSet())));
        remembered
                .values()
                .forEach(used -> learnt.getOrDefault(hosts.getHost(used.host()), new HashSet<>())
                        .add(used.ip()));
        return learnt;
    }

    private Optional<String> obstacle(ConnectPoint port, Set<ConnectPoint> linkPorts, Map<DeviceId, String> unfit) {
        if (!devices.isAvailable(port.deviceId())) {
            return Optional.of("its switch is not connected");
        } else if (unfit.containsKey(port.deviceId())) {
            return Optional.of("its switch " + unfit.get(port.deviceId()));
        } else if (!isUp(port) || linkPorts.contains(port)) {
            return Optional.of("port " + port.port().toLong() + " of its switch "
                    + (linkPorts.contains(port) ? "leads to another switch" : "is down"));
        }
        return Optional.empty();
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
    private static Node forwarder(DeviceId id, List<LocatedSite> sites) {
        return Node.forwarder(id.toString())
                .withLabel(
                        sites.size() == 1 ? "the switch of " + sites.get(0).node.id() : id.toString())
                .withLabels(SharedSwitches.commonLabels(
                        sites.stream().map(site -> site.node).collect(Collectors.toList())));
    }

    /** The node with its switch's place and labels. Those win, because they say where a host that moved really is. */
    private Node at(DeviceId id, Node node, boolean takesName) {
        Map<String, String> labels = new HashMap<>(node.labels());
        labels.putAll(config.labels(id));
        Node placed = node.withLabels(labels);
        String name = detail(id, AnnotationKeys.NAME);
        if (takesName && name != null) {
            placed = placed.withLabel(name);
        }
        double latitude = NumberUtils.toDouble(detail(id, AnnotationKeys.LATITUDE), Double.NaN);
        double longitude = NumberUtils.toDouble(detail(id, AnnotationKeys.LONGITUDE), Double.NaN);
        return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 360
                ? placed.withCoordinates(new Coordinates(latitude, longitude))
                : placed;
    }

    /** A switch's annotation. ONOS forgets those at a restart, until the switch connects; its configuration stays. */
    private String detail(DeviceId id, String key) {
        Device device = devices.getDevice(id);
        return device != null
                ? device.annotations().value(key)
                : config.basic(id)
                        .map(basic -> basic.node().path(key).asText(null))
                        .orElse(null);
    }
}
