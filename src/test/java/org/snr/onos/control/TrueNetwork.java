package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.NamedPlacement.State.DEGRADED;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.port;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;
import org.snr.placement.Request;

/** What a random run has really done to the network, and the judge of the app's states by that and not by its view. */
final class TrueNetwork {
    static final int SWITCHES = 8;
    static final int SLOTS = 3;
    private static final int LINK_MBPS = 100;

    private final Controller onos;
    private final Map<ConnectPoint, Integer> delaysMs = new HashMap<>();
    private final Set<DeviceId> inRegion = new HashSet<>();
    private final Map<Integer, ConnectPoint> places = new HashMap<>();
    private final Map<Integer, String> latest = new HashMap<>();

    TrueNetwork(Controller onos) {
        this.onos = onos;
    }

    void setDelay(int a, int b, int ms) {
        List.of(Fabric.towards(a, b), Fabric.towards(b, a)).forEach(end -> delaysMs.put(end, ms));
        onos.configure(
                "links", Fabric.link(a, b), "snr", "{'delayMs': " + ms + ", 'bandwidthMbps': " + LINK_MBPS + "}");
    }

    void setRegion(int number, boolean inside) {
        inRegion.remove(device(number));
        if (inside) {
            inRegion.add(device(number));
        }
        onos.configure(
                "devices",
                device(number).toString(),
                "snr",
                "{'labels': {'region': '" + (inside ? "eu" : "us") + "'}}");
    }

    void putHost(int number, ConnectPoint at, String ip) {
        places.put(number, at);
        latest.put(number, ip);
        onos.fabric.addresses.putIfAbsent(number, Set.of(ip));
        onos.fabric.announce(number, at, ip);
    }

    /** The host takes an address, beside its last one or in place of all. */
    void changeAddresses(int number, String ip, boolean beside) {
        onos.fabric.addresses.put(number, Set.copyOf(List.of(ip, beside ? latest.get(number) : ip)));
        putHost(number, places.get(number), ip);
    }

    String address(int number) {
        return latest.get(number);
    }

    private static int number(String site) {
        return Integer.parseInt(site.substring(1));
    }

    /** ACTIVE means that every pair's packets arrive as asked, and DEGRADED that some pair's cannot. */
    void assertStatesAreTrue() {
        for (NamedPlacement placement : onos.app().placements()) {
            assertThat(placement.state()).isIn(ACTIVE, DEGRADED);
            placement.endpoints().forEach((site, host) -> {
                if (onos.fabric.isConnected(places.get(number(site)).deviceId())) {
                    assertThat(host.location()).as(placement.reason()).isEqualTo(places.get(number(site)));
                    assertThat(host.ip().toString()).isIn(onos.fabric.addresses.get(number(site)));
                }
            });
            if (placement.state() == DEGRADED) {
                assertThat(placement.routes().keySet())
                        .as("%s: %s", placement.name(), placement.reason())
                        .anyMatch(pair -> isDenied(trace(placement, pair))
                                || !hasAllowedRoute(
                                        pair,
                                        List.of(),
                                        places.get(number(pair.from())).deviceId()));
                continue;
            }
            placement.routes().keySet().forEach(pair -> {
                Switches.Trace trace = trace(placement, pair);
                assertThat(trace.end).as("%s of %s", pair, placement.name()).isEqualTo("delivered");
                assertThat(isAllowed(pair, exits(trace.links)))
                        .as("%s of %s over %s", pair, placement.name(), trace.links)
                        .isTrue();
            });
        }
    }

    private Switches.Trace trace(NamedPlacement placement, SitePair pair) {
        return onos.switches.trace(
                placement.endpoints().get(pair.from()), placement.endpoints().get(pair.to()));
    }

    private static boolean isDenied(Switches.Trace trace) {
        return trace.rules.stream().anyMatch(rule -> rule.priority() == 30_000);
    }

    /** A route as the ports by which it leaves its switches. */
    private static List<ConnectPoint> exits(List<String> links) {
        return links.stream()
                .flatMap(id -> LinkIds.parse(id).stream())
                .map(link -> link.src())
                .collect(Collectors.toList());
    }

    /** Tries every way on from a switch. */
    private boolean hasAllowedRoute(SitePair pair, List<ConnectPoint> begun, DeviceId at) {
        if (!isAllowed(pair, begun)) {
            return false;
        }
        return at.equals(places.get(number(pair.to())).deviceId())
                || onos.fabric.cables.entrySet().stream()
                        .filter(cable -> cable.getKey().deviceId().equals(at)
                                && begun.stream()
                                        .noneMatch(exit -> exit.deviceId()
                                                .equals(cable.getValue().deviceId())))
                        .anyMatch(cable -> hasAllowedRoute(
                                pair,
                                Stream.concat(begun.stream(), Stream.of(cable.getKey()))
                                        .collect(Collectors.toList()),
                                cable.getValue().deviceId()));
    }

    /** Whether these links work, and suit every placement that uses the pair. */
    private boolean isAllowed(SitePair pair, List<ConnectPoint> exits) {
        Set<DeviceId> passed = exits.stream().map(ConnectPoint::deviceId).collect(Collectors.toSet());
        Stream.of(pair.from(), pair.to())
                .forEach(site -> passed.add(places.get(number(site)).deviceId()));
        double mbps = 0;
        for (NamedPlacement placement : onos.app().placements()) {
            Request request = placement.plan().order().request();
            if (placement.routes().containsKey(pair)) {
                boolean scored = placement.plan().isScored(pair);
                if ((!request.within().isEmpty() && !inRegion.containsAll(passed))
                        || (scored
                                && exits.stream().mapToInt(delaysMs::get).sum()
                                        > request.maxDelayMs().orElse(Double.MAX_VALUE))) {
                    return false;
                }
                mbps += scored ? request.rateMbps().orElse(0) : 0;
            }
        }
        double needed = mbps;
        return passed.stream().allMatch(onos.fabric::isConnected)
                && exits.stream()
                        .allMatch(exit -> onos.fabric.works(exit)
                                && (needed == 0 || reservedMbps(exit, pair) + needed <= LINK_MBPS));
    }

    private double reservedMbps(ConnectPoint exit, SitePair except) {
        return onos.app().placements().stream()
                .filter(placement ->
                        placement.plan().order().request().rateMbps().isPresent())
                .mapToDouble(placement ->
                        placement.plan().order().request().rateMbps().getAsDouble()
                                * placement.placement().allRoutes().stream()
                                        .filter(route -> !SitePair.of(route).equals(except)
                                                && exits(route.links()).contains(exit))
                                        .count())
                .sum();
    }

    /** With any one link of an active placement cut, each pair that still has an allowed path is delivered. */
    void assertEveryWayRoundIsThere() {
        for (NamedPlacement placement : onos.app().placements()) {
            placement.routes().forEach((pair, route) -> {
                Endpoint from = placement.endpoints().get(pair.from());
                Endpoint to = placement.endpoints().get(pair.to());
                boolean confined = onos.app().placements().stream()
                        .anyMatch(other -> other.isConfined() && other.routes().containsKey(pair));
                for (ConnectPoint cut : placement.state() == ACTIVE ? exits(route.links()) : List.<ConnectPoint>of()) {
                    Predicate<ConnectPoint> isUp = port ->
                            onos.fabric.works(port) && !port.equals(cut) && !port.equals(onos.fabric.cables.get(cut));
                    Switches.Trace trace = onos.switches.trace(from, to, from.location(), isUp);
                    if (reached(from.location().deviceId(), isUp, confined)
                                    .contains(to.location().deviceId())
                            && !isDenied(trace)) {
                        assertThat(trace.end)
                                .as("%s of %s without %s", pair, placement.name(), cut)
                                .isEqualTo("delivered");
                        assertThat(exits(trace.links))
                                .as("%s of %s without %s", pair, placement.name(), cut)
                                .allMatch(isUp);
                    }
                }
            });
        }
    }

    private Set<DeviceId> reached(DeviceId start, Predicate<ConnectPoint> isUp, boolean confined) {
        Set<DeviceId> reached = new HashSet<>(Set.of(start));
        for (int round = 0; round < SWITCHES; round++) {
            onos.fabric.cables.forEach((exit, entry) -> {
                if (reached.contains(exit.deviceId())
                        && isUp.test(exit)
                        && (!confined || inRegion.contains(entry.deviceId()))) {
                    reached.add(entry.deviceId());
                }
            });
        }
        return reached;
    }

    void assertNothingIsOverbooked() {
        onos.fabric
                .cables
                .keySet()
                .forEach(exit ->
                        assertThat(reservedMbps(exit, null)).as("%s", exit).isLessThanOrEqualTo(LINK_MBPS));
        Map<String, Integer> taken = new HashMap<>();
        onos.app()
                .placements()
                .forEach(placement ->
                        placement.placement().slots().forEach((site, n) -> taken.merge(site, n, Integer::sum)));
        assertThat(taken.values()).allMatch(slots -> slots <= SLOTS);
    }

    /** In any state, and wherever in the region a confined pair's packet turns up. */
    void assertNothingLeavesItsRegion() {
        for (NamedPlacement placement : onos.app().placements()) {
            if (placement.plan().order().request().within().isEmpty()) {
                continue;
            }
            for (SitePair pair : placement.routes().keySet()) {
                Endpoint from = placement.endpoints().get(pair.from());
                if (placement.state() == ACTIVE) {
                    assertThat(exits(onos.switches.everyWay(
                                            from, placement.endpoints().get(pair.to()))
                                    .links))
                            .as("the detours of %s of %s", pair, placement.name())
                            .allMatch(exit -> inRegion.contains(
                                    onos.fabric.cables.get(exit).deviceId()));
                }
                Stream.concat(
                                Stream.of(from.location()),
                                IntStream.rangeClosed(1, SWITCHES).mapToObj(number -> port(number, 24)))
                        .filter(entry -> inRegion.contains(entry.deviceId()))
                        .forEach(entry -> assertThat(
                                        exits(onos.switches.trace(
                                                                from,
                                                                placement
                                                                        .endpoints()
                                                                        .get(pair.to()),
                                                                entry)
                                                        .links)
                                                .stream()
                                                .takeWhile(onos.fabric::works)
                                                .map(exit -> onos.fabric
                                                        .cables
                                                        .get(exit)
                                                        .deviceId()))
                                .as("%s of %s from %s", pair, placement.name(), entry)
                                .allMatch(inRegion::contains));
            }
        }
    }
}
