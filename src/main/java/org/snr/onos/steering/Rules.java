package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.ARP;
import org.onlab.packet.Ethernet;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.LinkKey;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.group.GroupService;
import org.onosproject.net.packet.PacketPriority;
import org.snr.onos.Endpoint;
import org.snr.onos.LinkIds;

/**
 * The flow rules of one ordered pair of hosts.
 *
 * <p>Every rule matches its port of entry and the sender's VLAN as well as both addresses. So no other traffic is
 * touched, and two routes of a pair share a rule only where they share a link.
 *
 * <p>The sender's own switch answers its ARP, by rewriting the request into the reply. That needs no controller, so it
 * outlasts the app, and it never has to be rerouted.
 */
public final class Rules {
    /** Stands for the router between two subnets. Locally administered; the middle bytes spell SNR. */
    static final MacAddress ROUTER_MAC = MacAddress.valueOf("02:53:4e:52:00:01");

    private final ApplicationId app;
    private final int priority;
    private final Map<String, Optional<LinkKey>> links = new HashMap<>();
    private final Map<PortNumber, TrafficTreatment> outputs = new HashMap<>();

    /** Reading a group asks the store, and many rules share one. */
    private final Map<List<Object>, Boolean> added = new HashMap<>();

    public Rules(ApplicationId app, int priority) {
        this.app = app;
        this.priority = priority;
    }

    public int priority() {
        return priority;
    }

    /** The path's rules, from the first switch to the last, with the groups that ONOS knows the switches to hold.  */
    public List<FlowRule> of(Path path, GroupService groups) {
        List<Hop> hops = hopsOf(path);
        Predicate<FailoverGroup> isReady = group -> added.computeIfAbsent(
                group.identity(), key -> Groups.isAdded(groups.getGroup(group.device, group.key())));
        return Hop.reached(hops, isReady).stream()
                .map(hop -> hop.group != null && isReady.test(hop.group) ? hop.failover : hop.plain)
                .collect(Collectors.toList());
    }

    /** The path's hops, each after all those that it leads to. A route that a host has moved away from drops. */
    List<Hop> hopsOf(Path path) {
        Endpoint from = path.from;
        Endpoint to = path.to;
        if (path.isToGateway()) {
            return List.of(new Hop(arp(from, from.gateway().orElseThrow(), ROUTER_MAC), null, true));
        }
        List<String> ids = new ArrayList<>(path.links);
        ids.removeIf(id -> links.computeIfAbsent(id, LinkIds::parse).isEmpty());
        List<ConnectPoint> entries = new ArrayList<>(List.of(from.location()));
        boolean joined = path.kind == Path.Kind.FORWARD;
        for (String id : ids) {
            joined &= link(id).src()
                    .deviceId()
                    .equals(entries.get(entries.size() - 1).deviceId());
            entries.add(link(id).dst());
        }
        if (!joined || !entries.get(ids.size()).deviceId().equals(to.location().deviceId())) {
            return List.of(
                    new Hop(ipv4(from.location(), from, to, DefaultTrafficTreatment.emptyTreatment()), null, true));
        }
        Layout layout = new Layout(path, ids, entries);
        if (!areRouted(from, to)) {
            layout.hops.add(new Hop(arp(from, to.ip(), to.host().mac()), layout.route[0], true));
        }
        return layout.hops;
    }

    private LinkKey link(String id) {
        return links.computeIfAbsent(id, LinkIds::parse).orElseThrow();
    }

    /** OpenFlow drops a packet that is sent to the port it came from, unless that is asked for by name. */
    static PortNumber output(PortNumber entry, PortNumber exit) {
        return exit.equals(entry) ? PortNumber.IN_PORT : exit;
    }

    /** The hops of one route and its detours, made from the last switch to the first. */
    private final class Layout {
        private final List<Hop> hops = new ArrayList<>();
        private final Hop[] route;
        private final Path path;
        private final List<String> ids;
        private final List<ConnectPoint> entries;
        private final Map<String, Hop> afterLink = new HashMap<>();

        Layout(Path path, List<String> ids, List<ConnectPoint> entries) {
            this.path = path;
            this.ids = ids;
            this.entries = entries;
            route = new Hop[entries.size()];
            for (int at = ids.size(); at >= 0; at--) {
                route[at] = alongRoute(at, entries.get(at), true);
            }
        }

        /** For packets that reach the route's switch at this position, over the route or at the end of a detour. */
        private Hop alongRoute(int at, ConnectPoint entry, boolean onRoute) {
            if (at == ids.size()) {
                return add(new Hop(ipv4(entry, path.from, path.to, deliver(path.from, path.to, entry)), null, onRoute));
            }
            Hop hop = onward(entry, ids.get(at), route[at + 1], onRoute);
            List<String> detour = path.detours.byLink().get(ids.get(at));
            if (detour != null) {
                hop.link = ids.get(at);
                hop.detour = after(detour);
                hop.group = new FailoverGroup(
                        entry,
                        link(hop.link).src().port(),
                        link(detour.get(0)).src().port());
                hop.failover = ipv4(
                        entry,
                        path.from,
                        path.to,
                        DefaultTrafficTreatment.builder().group(hop.group.id()).build());
            }
            return add(hop);
        }

        /** For packets that have crossed the first of these links of a detour. */
        private Hop after(List<String> rest) {
            String id = rest.get(0);
            if (!afterLink.containsKey(id)) {
                ConnectPoint entry = link(id).dst();
                int at = entries.stream()
                        .map(ConnectPoint::deviceId)
                        .collect(Collectors.toList())
                        .indexOf(entry.deviceId());
                afterLink.put(
                        id,
                        rest.size() == 1
                                ? alongRoute(at, entry, false)
                                : add(onward(entry, rest.get(1), after(rest.subList(1, rest.size())), false)));
            }
            return afterLink.get(id);
        }

        private Hop onward(ConnectPoint entry, String link, Hop next, boolean onRoute) {
            TrafficTreatment actions = outputs.computeIfAbsent(
                    output(entry.port(), link(link).src().port()),
                    port -> DefaultTrafficTreatment.builder().setOutput(port).build());
            return new Hop(ipv4(entry, path.from, path.to, actions), next, onRoute);
        }

        private Hop add(Hop hop) {
            hops.add(hop);
            return hop;
        }
    }

    /**
     * The rules that drop a confined pair's packets when no rule of its route matches them, whichever port they came by.
     * They lie just below those, and above the rules of the apps that would forward the packets elsewhere.
     */
    public List<FlowRule> guardsOf(Path path) {
        if (path.border == null) {
            return List.of();
        }
        TrafficSelector match = DefaultTrafficSelector.builder()
                .matchEthType(Ethernet.TYPE_IPV4)
                .matchIPSrc(path.from.ip().toIpPrefix())
                .matchIPDst(path.to.ip().toIpPrefix())
                .build();
        long cookie =
                cookie(0, priority - 1, 0, path.from.ip().toInt(), path.to.ip().toInt());
        return Stream.concat(path.entries().stream().map(ConnectPoint::deviceId), path.border.stream())
                .distinct()
                .map(device -> rule(device, priority - 1, match, DefaultTrafficTreatment.emptyTreatment(), cookie))
                .collect(Collectors.toList());
    }

    static boolean isGuard(FlowRule rule) {
        return rule.selector().getCriterion(Criterion.Type.IN_PORT) == null;
    }

    private static boolean areRouted(Endpoint from, Endpoint to) {
        return from.gateway().isPresent()
                && to.gateway().isPresent()
                && !from.gateway().equals(to.gateway());
    }

    private static TrafficTreatment deliver(Endpoint from, Endpoint to, ConnectPoint entry) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        VlanId sent = from.host().vlanId();
        VlanId wanted = to.host().vlanId();
        if (wanted.equals(VlanId.NONE) && !sent.equals(VlanId.NONE)) {
            actions.popVlan();
        } else if (!wanted.equals(sent)) {
            if (sent.equals(VlanId.NONE)) {
                actions.pushVlan();
            }
            actions.setVlanId(wanted);
        }
        if (areRouted(from, to)) {
            actions.setEthSrc(ROUTER_MAC);
        }
        PortNumber port = output(entry.port(), to.location().port());
        return actions.setEthDst(to.host().mac()).setOutput(port).build();
    }

    private FlowRule ipv4(ConnectPoint entry, Endpoint from, Endpoint to, TrafficTreatment actions) {
        TrafficSelector match = sentBy(from, entry, Ethernet.TYPE_IPV4)
                .matchIPSrc(from.ip().toIpPrefix())
                .matchIPDst(to.ip().toIpPrefix())
                .build();
        return rule(
                entry.deviceId(),
                priority,
                match,
                actions,
                cookie(entry, priority, from, to.ip().toInt()));
    }

    private FlowRule arp(Endpoint asker, Ip4Address asked, MacAddress answer) {
        TrafficSelector match = sentBy(asker, asker.location(), Ethernet.TYPE_ARP)
                .matchArpOp(ARP.OP_REQUEST)
                .matchArpSpa(asker.ip())
                .matchArpTpa(asked)
                .build();
        TrafficTreatment reply = DefaultTrafficTreatment.builder()
                .setEthSrc(answer)
                .setEthDst(asker.host().mac())
                .setArpOp(ARP.OP_REPLY)
                .setArpSha(answer)
                .setArpSpa(asked)
                .setArpTha(asker.host().mac())
                .setArpTpa(asker.ip())
                .setOutput(PortNumber.IN_PORT)
                .build();
        // ONOS asks for all ARP at its control priority, and a rule below that would never match.
        int aboveOnos = Math.max(priority, PacketPriority.CONTROL.priorityValue() + 1);
        return rule(
                asker.location().deviceId(),
                aboveOnos,
                match,
                reply,
                cookie(asker.location(), -aboveOnos, asker, asked.toInt()));
    }

    private static TrafficSelector.Builder sentBy(Endpoint sender, ConnectPoint entry, short etherType) {
        return DefaultTrafficSelector.builder()
                .matchInPort(entry.port())
                .matchVlanId(sender.host().vlanId())
                .matchEthType(etherType);
    }

    private long cookie(ConnectPoint entry, int rank, Endpoint from, int to) {
        return cookie(
                entry.port().toLong(),
                rank,
                from.host().vlanId().toShort(),
                from.ip().toInt(),
                to);
    }

    /**
     * A rule's id: the app's, and a hash of its match. ONOS would print the match to hash it, which takes longer than all else
     * here. The hash must never change, or an upgrade would leave each rule in ONOS's store twice.
     */
    private long cookie(long... parts) {
        long hash = 0;
        for (long part : parts) {
            hash = (hash + part) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 32;
        }
        return (long) app.id() << 48 | hash & 0xffffffffL;
    }

    private static FlowRule rule(
            DeviceId device, int rank, TrafficSelector match, TrafficTreatment actions, long cookie) {
        return DefaultFlowRule.builder()
                .forDevice(device)
                .withCookie(cookie)
                .withPriority(rank)
                .withSelector(match)
                .withTreatment(actions)
                .makePermanent()
                .build();
    }
}
