package org.snr.onos.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.HostLocation;
import org.onosproject.net.host.HostService;
import org.snr.network.Node;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.config.Site;

/**
 * Finds the sites' hosts for one view.
 *
 * <p>A host is where ONOS last saw it, else where it was declared, else where a placement last had it. The last matters
 * after a restart: a host whose packets all match the app's rules is never shown to the controller again.
 */
final class SiteFinder {
    private final HostService hosts;
    private final Predicate<ConnectPoint> isHostPort;
    private final Map<String, Endpoint> remembered;
    private final Map<String, LocatedSite> found = new LinkedHashMap<>();
    private final Map<Ip4Address, String> addresses = new HashMap<>();

    SiteFinder(HostService hosts, Predicate<ConnectPoint> isHostPort, Map<String, Endpoint> remembered) {
        this.hosts = hosts;
        this.isHostPort = isHostPort;
        this.remembered = remembered;
    }

    Map<String, LocatedSite> declared(List<Site> sites) {
        for (Site site : sites) {
            Node plain = Node.site(site.name()).withLabels(site.labels());
            Node node = site.slots().map(plain::withSlots).orElse(plain);
            Optional<Endpoint> last = Optional.ofNullable(remembered.get(site.name()))
                    .filter(endpoint -> endpoint.host().equals(site.host()));
            Optional<Host> seen = Optional.ofNullable(hosts.getHost(site.host()));
            List<ConnectPoint> places = places(seen, site.location(), last);
            Optional<Ip4Address> ip =
                    site.ip().or(() -> seen.flatMap(SiteFinder::ipv4)).or(() -> last.map(Endpoint::ip));
            add(node, site.host(), places, ip, site.gateway().orElse(null), site.answerGatewayArp());
        }
        return found;
    }

    /** Every host as a site, named by its address, which it keeps when it moves. They come in their switches' order. */
    Map<String, LocatedSite> undeclared() {
        Map<HostId, String> names = new HashMap<>();
        hosts.getHosts()
                .forEach(host -> names.put(
                        host.id(),
                        ipv4(host).map(Ip4Address::toString).orElse(host.id().toString())));
        remembered.forEach((name, endpoint) -> names.put(endpoint.host(), name));
        names.entrySet().stream().sorted(Map.Entry.comparingByValue()).forEach(entry -> {
            Optional<Endpoint> last = Optional.ofNullable(remembered.get(entry.getValue()))
                    .filter(endpoint -> endpoint.host().equals(entry.getKey()));
            Optional<Host> seen = Optional.ofNullable(hosts.getHost(entry.getKey()));
            Optional<Ip4Address> ip = seen.flatMap(SiteFinder::ipv4).or(() -> last.map(Endpoint::ip));
            String name = found.containsKey(entry.getValue()) ? entry.getKey().toString() : entry.getValue();
            add(Node.site(name), entry.getKey(), places(seen, Optional.empty(), last), ip, null, false);
        });
        return found.values().stream()
                .sorted(Comparator.comparing(site -> String.valueOf(site.location)))
                .collect(Collectors.toMap(site -> site.node.id(), site -> site, (a, b) -> a, LinkedHashMap::new));
    }

    private static List<ConnectPoint> places(
            Optional<Host> seen, Optional<ConnectPoint> declared, Optional<Endpoint> last) {
        List<ConnectPoint> places = new ArrayList<>();
        seen.ifPresent(host -> host.locations().stream()
                .sorted(Comparator.comparingLong(HostLocation::time).reversed())
                .forEach(at -> places.add(new ConnectPoint(at.deviceId(), at.port()))));
        Stream.of(declared, last.map(Endpoint::location))
                .flatMap(Optional::stream)
                .forEach(places::add);
        return places;
    }

    private static Optional<Ip4Address> ipv4(Host host) {
        return host.ipAddresses().stream()
                .map(IpAddress::getIp4Address)
                .filter(Objects::nonNull)
                .filter(ip -> !ip.isZero())
                .min(Comparator.naturalOrder());
    }

    private void add(
            Node node,
            HostId host,
            List<ConnectPoint> places,
            Optional<Ip4Address> ip,
            Ip4Address gateway,
            boolean answerGatewayArp) {
        ConnectPoint at = places.stream().filter(isHostPort).findFirst().orElse(null);
        String holder = at == null || ip.isEmpty() ? null : addresses.putIfAbsent(ip.get(), node.id());
        LocatedSite site;
        if (places.isEmpty()) {
            site = new LocatedSite(
                    node, null, false, "has a host that ONOS has not seen (" + host + "); give it a location");
        } else if (at == null) {
            site = new LocatedSite(
                    node,
                    places.get(0),
                    false,
                    "is cut off: " + LinkIds.text(places.get(0)) + " is no working host port");
        } else if (ip.isEmpty()) {
            site = new LocatedSite(
                    node, at, true, "has a host without an IPv4 address (" + host + "); give it an ip, or exclude it");
        } else if (holder != null) {
            site = new LocatedSite(node, at, true, "has the same address " + ip.get() + " as " + holder);
        } else {
            site = new LocatedSite(node, new Endpoint(host, ip.get(), at, gateway, answerGatewayArp));
        }
        found.put(node.id(), site);
    }
}
