package org.snr.onos.steering;

import java.util.Optional;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.ArpPaCriterion;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.snr.onos.NamedPlacement;
import org.snr.onos.SitePair;

/** A sender's and a receiver's address. Each of the app's rules matches, and so belongs to, exactly one such pair. */
public final class HostPair {
    private final Ip4Address from;
    private final Ip4Address to;

    public HostPair(Ip4Address from, Ip4Address to) {
        this.from = from;
        this.to = to;
    }

    /** The addresses of two of the placement's sites. */
    public static HostPair of(NamedPlacement placement, SitePair sites) {
        return new HostPair(
                placement.endpoints().get(sites.from()).ip(),
                placement.endpoints().get(sites.to()).ip());
    }

    public static Optional<HostPair> of(FlowRule rule) {
        return address(rule, Criterion.Type.IPV4_SRC, Criterion.Type.ARP_SPA)
                .flatMap(from -> address(rule, Criterion.Type.IPV4_DST, Criterion.Type.ARP_TPA)
                        .map(to -> new HostPair(from, to)));
    }

    private static Optional<Ip4Address> address(FlowRule rule, Criterion.Type inIpv4, Criterion.Type inArp) {
        return Optional.ofNullable((IPCriterion) rule.selector().getCriterion(inIpv4))
                .map(match -> match.ip().address().getIp4Address())
                .or(() -> Optional.ofNullable((ArpPaCriterion) rule.selector().getCriterion(inArp))
                        .map(ArpPaCriterion::ip));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HostPair && from.equals(((HostPair) other).from) && to.equals(((HostPair) other).to);
    }

    @Override
    public int hashCode() {
        return from.toInt() * 1_000_003 + to.toInt();
    }

    @Override
    public String toString() {
        return from + ">" + to;
    }
}
