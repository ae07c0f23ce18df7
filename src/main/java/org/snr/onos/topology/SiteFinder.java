package org.snr.onos.topology;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.HostLocation;
import org.onosproject.net.host.HostService;
import org.snr.network.Node;
import org.snr.onos.Endpoint;
import org.snr.onos.config.DeclaredSite;
import org.snr.onos.measure.Readings;

/**
 * Finds the sites' hosts for one view.
 *
 * <p>A host that ONOS knows is where ONOS sees it, or else where it last was. That matters after a restart: a host whose
 * packets all match the app's rules is never shown to the controller again. Any other host is where it was declared.
 *
 * <p>Addresses are handed out by the strength of the claim: the configured ones, then those that placements use, and then
 * each host's lowest. A learnt address counts until the host is known to have given it up.
 */
final class SiteFinder {
    private final HostService hosts;
    private final Readings readings;
    private final Function<ConnectPoint, Optional<String>> obstacle;
    private final Map<String, Endpoint> remembered;

    /**
     * @param obstacle why no host can be steered to at a port
     * @param remembered the hosts that placements use, by site, the strongest claim first
     */
    SiteFinder(
            HostService hosts,
            Readings readings,
            Function<ConnectPoint, Optional<String>> obstacle,
            Map<String, Endpoint> remembered) {
        this.hosts = hosts;
        this.readings = readings;
        this.obstacle = obstacle;
        this.remembered = remembered;
    }

    /** @param lastSeen where earlier views saw each host; it is brought up to date */
    Map<String, LocatedSite> declared(List<DeclaredSite> sites, Map<HostId, ConnectPoint> lastSeen) {
        Map<String, Candidate> candidates = new LinkedHashMap<>();
        for (DeclaredSite site : sites) {
            Node plain = Node.site(site.name()).withLabels(site.labels());
            Candidate candidate =
                    new Candidate(site.slots().map(plain::withSlots).orElse(plain), site.host(), Optional.of(site));
            candidate.seenAt().findFirst().ifPresent(at -> lastSeen.put(site.host(), at));
            candidate.locate(Optional.ofNullable(lastSeen.get(site.host())));
            candidates.put(site.name(), candidate);
        }
        return address(candidates);
    }

    /** Every host as a site, named by its address, which it keeps when it moves. They come in their switches' order. */
    Map<String, LocatedSite> undeclared() {
        Map<HostId, String> names = new HashMap<>();
        remembered.forEach((name, endpoint) -> names.putIfAbsent(endpoint.host(), name));
        Set<String> taken = new HashSet<>(names.values());
        StreamSupport.stream(hosts.getHosts().spliterator(), false)
                .sorted(Comparator.comparing(host -> host.id().toString()))
                .forEach(host -> names.computeIfAbsent(
                        host.id(),
                        id -> held(id, ipv4(host))
                                .findFirst()
                                .map(String::valueOf)
                                .filter(taken::add)
                                .orElse(id.toString())));
        List<Candidate> candidates = new ArrayList<>();
        names.forEach((host, name) -> candidates.add(new Candidate(Node.site(name), host, Optional.empty())));
        candidates.forEach(candidate -> candidate.locate(Optional.empty()));
        return address(candidates.stream()
                .sorted(Comparator.<Candidate, String>comparing(candidate -> String.valueOf(candidate.at))
                        .thenComparing(candidate -> candidate.node.id()))
                .collect(Collectors.toMap(
                        candidate -> candidate.node.id(), candidate -> candidate, (a, b) -> a, LinkedHashMap::new)));
    }

    /** Lowest first. */
    static Stream<Ip4Address> ipv4(Host host) {
        return host.ipAddresses().stream()
                .map(IpAddress::getIp4Address)
                .filter(ip -> ip != null && !ip.isZero())
                .sorted();
    }

    private Stream<Ip4Address> held(HostId host, Stream<Ip4Address> learnt) {
        return learnt.filter(ip -> !readings.isGivenUp(host, ip));
    }

    private Map<String, LocatedSite> address(Map<String, Candidate> candidates) {
        Map<Ip4Address, String> holders = new HashMap<>();
        candidates
                .values()
                .forEach(candidate ->
                        candidate.site.flatMap(DeclaredSite::ip).ifPresent(ip -> candidate.claim(ip, holders)));
        remembered.keySet().stream()
                .map(candidates::get)
                .filter(Objects::nonNull)
                .forEach(candidate -> held(candidate.host, candidate.last.map(Endpoint::ip).stream())
                        .forEach(ip -> candidate.claim(ip, holders)));
        candidates
                .values()
                .forEach(candidate -> held(
                                candidate.host, candidate.seen.stream().flatMap(SiteFinder::ipv4))
                        .forEach(ip -> candidate.claim(ip, holders)));
        Map<String, LocatedSite> found = new LinkedHashMap<>();
        candidates.forEach((name, candidate) -> found.put(name, candidate.toSite()));
        return found;
    }

    /** A site whose place and address are being settled. */
    private final class Candidate {
        private final Node node;
        private final HostId host;
        private final Optional<DeclaredSite> site;
        private final Optional<Host> seen;
        private final Optional<Endpoint> last;
        private ConnectPoint at;
        private Optional<String> cutOff = Optional.empty();
        private Ip4Address ip;
        private String clash;

        Candidate(Node node, HostId host, Optional<DeclaredSite> site) {
            this.node = node;
            this.host = host;
            this.site = site;
            seen = Optional.ofNullable(hosts.getHost(host));
            last = Optional.ofNullable(remembered.get(node.id()))
                    .filter(endpoint -> endpoint.host().equals(host));
        }

        Stream<ConnectPoint> seenAt() {
            return seen.stream()
                    .flatMap(known -> known.locations().stream())
                    .sorted(Comparator.comparingLong(HostLocation::time).reversed())
                    .map(place -> new ConnectPoint(place.deviceId(), place.port()));
        }

        void locate(Optional<ConnectPoint> lastSeen) {
            Optional<ConnectPoint> declared = site.flatMap(DeclaredSite::location);
            Optional<ConnectPoint> used = last.map(Endpoint::location);
            // A port that it has left may well be up, so a host that is cut off is not looked for there.
            List<ConnectPoint> places = seenAt().collect(Collectors.toList());
            if (places.isEmpty()) {
                (seen.isPresent()
                                ? used.or(() -> lastSeen).or(() -> declared)
                                : declared.or(() -> used).or(() -> lastSeen))
                        .ifPresent(places::add);
            }
            at = places.stream()
                    .min(Comparator.comparing(place -> obstacle.apply(place).isPresent()))
                    .orElse(null);
            cutOff = Optional.ofNullable(at).flatMap(obstacle);
        }

        void claim(Ip4Address wanted, Map<Ip4Address, String> holders) {
            if (ip == null && at != null && cutOff.isEmpty()) {
                String holder = holders.putIfAbsent(wanted, node.id());
                if (holder == null) {
                    ip = wanted;
                } else {
                    clash = "has the same address " + wanted + " as " + holder;
                }
            }
        }

        LocatedSite toSite() {
            if (at == null) {
                return new LocatedSite(
                        node, null, false, "has a host that ONOS has not seen (" + host + "); give it a location");
            } else if (cutOff.isPresent()) {
                return new LocatedSite(node, at, false, "is cut off: " + cutOff.get());
            } else if (ip == null) {
                return new LocatedSite(
                        node,
                        at,
                        true,
                        clash != null
                                ? clash
                                : "has a host without an IPv4 address (" + host + "); give it an ip, or exclude it");
            }
            return new LocatedSite(
                    node,
                    new Endpoint(
                            host,
                            ip,
                            at,
                            site.flatMap(DeclaredSite::gateway).orElse(null),
                            site.map(DeclaredSite::answerGatewayArp).orElse(false),
                            site.flatMap(DeclaredSite::router).orElse(null)));
        }
    }
}
