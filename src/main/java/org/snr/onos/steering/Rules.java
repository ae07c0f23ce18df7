package org.snr.onos.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    public Rules(ApplicationId app, int priority) {
        this.app = app;
        this.priority = priority;
    }

    public int priority() {
        return priority;
    }

    /** The path's rules, from the first switch to the last. A route that a host has moved away from drops. */
    public List<FlowRule> of(Path path) {
        Endpoint from = path.from;
        Endpoint to = path.to;
        if (path.isToGateway()) {
            return List.of(arp(from, from.gateway().orElseThrow(), ROUTER_MAC));
        }
        List<FlowRule> rules = new ArrayList<>();
        if (!areRouted(from, to)) {
            rules.add(arp(from, to.ip(), to.host().mac()));
        }
        boolean joined = path.kind == Path.Kind.FORWARD;
        ConnectPoint entry = from.location();
        for (String id : path.links) {
            LinkKey link = links.computeIfAbsent(id, LinkIds::parse).orElse(null);
            if (link != null) {
                joined &= link.src().deviceId().equals(entry.deviceId());
                TrafficTreatment onward = outputs.computeIfAbsent(
                        link.src().port(),
                        port -> DefaultTrafficTreatment.builder()
                                .setOutput(port)
                                .build());
                rules.add(ipv4(entry, from, to, onward));
                entry = link.dst();
            }
        }
        rules.add(ipv4(entry, from, to, deliver(from, to, entry)));
        return joined && entry.deviceId().equals(to.location().deviceId())
                ? rules
                : List.of(ipv4(from.location(), from, to, DefaultTrafficTreatment.emptyTreatment()));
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
        // OpenFlow drops a packet that is sent to the port it came from, unless that is asked for by name.
        PortNumber port =
                entry.equals(to.location()) ? PortNumber.IN_PORT : to.location().port();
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
