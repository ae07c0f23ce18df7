package org.snr.lab.providers;

import static org.snr.lab.providers.Switches.OPENFLOW;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.criteria.ArpHaCriterion;
import org.onosproject.net.flow.criteria.ArpOpCriterion;
import org.onosproject.net.flow.criteria.ArpPaCriterion;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.EthTypeCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPDscpCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.PortCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.ArpOpcode;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IpDscp;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.Masked;
import org.projectfloodlight.openflow.types.OFValueType;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TransportPort;

/** Translates selectors into OpenFlow matches and back. The way back is exact: ONOS compares rules by it. */
final class Matches {
    private static final List<Field<?, ?>> FIELDS = List.of(
            new Field<>(
                    Criterion.Type.IN_PORT,
                    MatchField.IN_PORT,
                    PortCriterion.class,
                    c -> Switches.ofPort(c.port()),
                    v -> Criteria.matchInPort(Switches.portNumber(v))),
            new Field<>(
                    Criterion.Type.ETH_SRC,
                    MatchField.ETH_SRC,
                    EthCriterion.class,
                    c -> wire(c.mac()),
                    v -> Criteria.matchEthSrc(mac(v))),
            new Field<>(
                    Criterion.Type.ETH_DST,
                    MatchField.ETH_DST,
                    EthCriterion.class,
                    c -> wire(c.mac()),
                    v -> Criteria.matchEthDst(mac(v))),
            new Field<>(
                    Criterion.Type.ETH_TYPE,
                    MatchField.ETH_TYPE,
                    EthTypeCriterion.class,
                    c -> org.projectfloodlight.openflow.types.EthType.of(
                            c.ethType().toShort() & 0xffff),
                    v -> Criteria.matchEthType(v.getValue())),
            new Field<>(
                    Criterion.Type.IP_PROTO,
                    MatchField.IP_PROTO,
                    IPProtocolCriterion.class,
                    c -> IpProtocol.of(c.protocol()),
                    v -> Criteria.matchIPProtocol(v.getIpProtocolNumber())),
            new Field<>(
                    Criterion.Type.IP_DSCP,
                    MatchField.IP_DSCP,
                    IPDscpCriterion.class,
                    c -> IpDscp.of(c.ipDscp()),
                    v -> Criteria.matchIPDscp(v.getDscpValue())),
            new Field<>(
                    Criterion.Type.TCP_SRC,
                    MatchField.TCP_SRC,
                    TcpPortCriterion.class,
                    c -> TransportPort.of(c.tcpPort().toInt()),
                    v -> Criteria.matchTcpSrc(TpPort.tpPort(v.getPort()))),
            new Field<>(
                    Criterion.Type.TCP_DST,
                    MatchField.TCP_DST,
                    TcpPortCriterion.class,
                    c -> TransportPort.of(c.tcpPort().toInt()),
                    v -> Criteria.matchTcpDst(TpPort.tpPort(v.getPort()))),
            new Field<>(
                    Criterion.Type.UDP_SRC,
                    MatchField.UDP_SRC,
                    UdpPortCriterion.class,
                    c -> TransportPort.of(c.udpPort().toInt()),
                    v -> Criteria.matchUdpSrc(TpPort.tpPort(v.getPort()))),
            new Field<>(
                    Criterion.Type.UDP_DST,
                    MatchField.UDP_DST,
                    UdpPortCriterion.class,
                    c -> TransportPort.of(c.udpPort().toInt()),
                    v -> Criteria.matchUdpDst(TpPort.tpPort(v.getPort()))),
            new Field<>(
                    Criterion.Type.ARP_OP,
                    MatchField.ARP_OP,
                    ArpOpCriterion.class,
                    c -> ArpOpcode.of(c.arpOp()),
                    v -> Criteria.matchArpOp(v.getOpcode())),
            new Field<>(
                    Criterion.Type.ARP_SPA,
                    MatchField.ARP_SPA,
                    ArpPaCriterion.class,
                    c -> wire(c.ip()),
                    v -> Criteria.matchArpSpa(ip(v))),
            new Field<>(
                    Criterion.Type.ARP_TPA,
                    MatchField.ARP_TPA,
                    ArpPaCriterion.class,
                    c -> wire(c.ip()),
                    v -> Criteria.matchArpTpa(ip(v))),
            new Field<>(
                    Criterion.Type.ARP_SHA,
                    MatchField.ARP_SHA,
                    ArpHaCriterion.class,
                    c -> wire(c.mac()),
                    v -> Criteria.matchArpSha(mac(v))),
            new Field<>(
                    Criterion.Type.ARP_THA,
                    MatchField.ARP_THA,
                    ArpHaCriterion.class,
                    c -> wire(c.mac()),
                    v -> Criteria.matchArpTha(mac(v))));

    private Matches() {}

    static Match match(TrafficSelector selector) {
        Match.Builder match = OPENFLOW.buildMatch();
        for (Criterion criterion : selector.criteria()) {
            switch (criterion.type()) {
                case IPV4_SRC:
                    putPrefix(match, MatchField.IPV4_SRC, ((IPCriterion) criterion).ip());
                    break;
                case IPV4_DST:
                    putPrefix(match, MatchField.IPV4_DST, ((IPCriterion) criterion).ip());
                    break;
                case VLAN_VID:
                    putVlan(match, ((VlanIdCriterion) criterion).vlanId());
                    break;
                default:
                    FIELDS.stream()
                            .filter(field -> field.type == criterion.type())
                            .findAny()
                            .orElseThrow(
                                    () -> new UnsupportedOperationException("the lab cannot match on " + criterion))
                            .put(criterion, match);
            }
        }
        return match.build();
    }

    /** Fields that {@link #match} does not know are left out, as a stock ONOS leaves out those that it does not. */
    static TrafficSelector selector(Match match) {
        TrafficSelector.Builder selector = DefaultTrafficSelector.builder();
        FIELDS.forEach(field -> field.find(match).ifPresent(selector::add));
        prefix(match, MatchField.IPV4_SRC).ifPresent(selector::matchIPSrc);
        prefix(match, MatchField.IPV4_DST).ifPresent(selector::matchIPDst);
        if (match.isPartiallyMasked(MatchField.VLAN_VID)) {
            selector.matchVlanId(VlanId.ANY);
        } else if (match.isExact(MatchField.VLAN_VID)) {
            OFVlanVidMatch vlan = match.get(MatchField.VLAN_VID);
            selector.matchVlanId(vlan.isPresentBitSet() ? VlanId.vlanId(vlan.getVlan()) : VlanId.NONE);
        }
        return selector.build();
    }

    static org.projectfloodlight.openflow.types.MacAddress wire(MacAddress mac) {
        return org.projectfloodlight.openflow.types.MacAddress.of(mac.toLong());
    }

    static IPv4Address wire(IpAddress ip) {
        return IPv4Address.of(ip.toOctets());
    }

    static MacAddress mac(org.projectfloodlight.openflow.types.MacAddress mac) {
        return MacAddress.valueOf(mac.getLong());
    }

    static Ip4Address ip(IPv4Address ip) {
        return Ip4Address.valueOf(ip.getInt());
    }

    private static void putPrefix(Match.Builder match, MatchField<IPv4Address> field, IpPrefix prefix) {
        match.setMasked(field, wire(prefix.address()), IPv4Address.ofCidrMaskLength(prefix.prefixLength()));
    }

    private static Optional<IpPrefix> prefix(Match match, MatchField<IPv4Address> field) {
        if (match.isPartiallyMasked(field)) {
            Masked<IPv4Address> masked = match.getMasked(field);
            return Optional.of(IpPrefix.valueOf(
                    ip(masked.getValue()), Integer.bitCount(masked.getMask().getInt())));
        }
        return Optional.ofNullable(match.get(field)).map(address -> ip(address).toIpPrefix());
    }

    private static void putVlan(Match.Builder match, VlanId vlan) {
        if (vlan.equals(VlanId.ANY)) {
            match.setMasked(MatchField.VLAN_VID, OFVlanVidMatch.PRESENT, OFVlanVidMatch.PRESENT);
        } else {
            match.setExact(
                    MatchField.VLAN_VID,
                    vlan.equals(VlanId.NONE) ? OFVlanVidMatch.NONE : OFVlanVidMatch.ofVlan(vlan.toShort()));
        }
    }

    /** A field that is matched exactly. */
    private static final class Field<C extends Criterion, V extends OFValueType<V>> {
        private final Criterion.Type type;
        private final MatchField<V> field;
        private final Function<Criterion, V> encode;
        private final Function<V, Criterion> decode;

        Field(
                Criterion.Type type,
                MatchField<V> field,
                Class<C> kind,
                Function<C, V> encode,
                Function<V, Criterion> decode) {
            this.type = type;
            this.field = field;
            this.encode = encode.compose(kind::cast);
            this.decode = decode;
        }

        void put(Criterion criterion, Match.Builder match) {
            match.setExact(field, encode.apply(criterion));
        }

        Optional<Criterion> find(Match match) {
            return Optional.ofNullable(match.get(field)).map(decode);
        }
    }
}
