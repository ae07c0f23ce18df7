package org.snr.onos.steering;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onlab.packet.Ethernet;
import org.onlab.packet.VlanId;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.snr.onos.SitePair;

/**
 * Other apps' rules that a switch obeys in place of a route's own, such as an operator's deny. They are meant to win, so
 * nothing is routed round them; but a placement whose packets they take does not work, and must say so.
 */
public final class Overrides {
    private enum Overlap {
        NONE,
        SOME,
        ALL
    }

    private final CoreService core;
    private final Map<DeviceId, Map<FlowRule, TrafficTreatment>> rules = new HashMap<>();
    private long version;

    public Overrides(CoreService core) {
        this.core = core;
    }

    /** Whether another app's rule could take an IPv4 packet from a rule of this priority. */
    public static boolean outranks(FlowRule rule, int priority) {
        Criterion type = rule.selector().getCriterion(Criterion.Type.ETH_TYPE);
        return rule.priority() >= priority
                && rule.table().equals(IndexTableId.of(0))
                && (type == null || type.equals(Criteria.matchEthType(Ethernet.TYPE_IPV4)));
    }

    /** Replaces the rules of a switch that {@linkplain #outranks outrank} the app's. */
    void saw(DeviceId device, List<FlowEntry> outranking) {
        Map<FlowRule, TrafficTreatment> now = new HashMap<>();
        outranking.forEach(entry -> now.put(new DefaultFlowRule(entry), entry.treatment()));
        if (!now.equals(rules.getOrDefault(device, Map.of()))) {
            rules.compute(device, (key, old) -> now.isEmpty() ? null : now);
            version++;
        }
    }

    /** Changes whenever an answer of {@link #of} may have. */
    long version() {
        return version;
    }

    /** A rule that takes all the path's packets, or that may send some of a confined path's elsewhere. */
    Optional<SwitchFault> of(Path path, SitePair sites) {
        if (rules.isEmpty() || path.kind != Path.Kind.FORWARD) {
            return Optional.empty();
        }
        for (ConnectPoint entry : path.entries()) {
            for (FlowRule rule : rules.getOrDefault(entry.deviceId(), Map.of()).keySet()) {
                Overlap overlap = rule.selector().criteria().stream()
                        .map(criterion -> overlap(criterion, path, entry))
                        .min(Comparator.naturalOrder())
                        .orElse(Overlap.ALL);
                boolean forwards = forwards(rule.treatment());
                if (overlap == Overlap.ALL || (overlap == Overlap.SOME && forwards && path.border != null)) {
                    return Optional.of(new SwitchFault(
                            entry.deviceId(),
                            "has a rule of "
                                    + Optional.ofNullable(core.getAppId(rule.appId()))
                                            .map(ApplicationId::name)
                                            .orElse("another app")
                                    + ", at priority " + rule.priority()
                                    + ", that " + (forwards ? "diverts" : "stops") + " traffic from " + sites.from()
                                    + " to " + sites.to()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean forwards(TrafficTreatment actions) {
        return actions.allInstructions().stream()
                .anyMatch(action -> action instanceof OutputInstruction
                        ? !((OutputInstruction) action).port().equals(PortNumber.CONTROLLER)
                        : action.type() == Instruction.Type.GROUP || action.type() == Instruction.Type.TABLE);
    }

    /** How many of the path's packets that come in by this port meet the criterion. */
    private static Overlap overlap(Criterion criterion, Path path, ConnectPoint entry) {
        switch (criterion.type()) {
            case ETH_TYPE:
                return Overlap.ALL;
            case IN_PORT:
                return allIf(criterion.equals(Criteria.matchInPort(entry.port())));
            case VLAN_VID:
                VlanId wanted = ((VlanIdCriterion) criterion).vlanId();
                VlanId sent = path.from.host().vlanId();
                return allIf(wanted.equals(VlanId.ANY) ? !sent.equals(VlanId.NONE) : wanted.equals(sent));
            case ETH_SRC:
                return allIf(
                        ((EthCriterion) criterion).mac().equals(path.from.host().mac()));
            case ETH_DST:
                return allIf(
                        ((EthCriterion) criterion).mac().equals(path.to.host().mac()));
            case IPV4_SRC:
                return allIf(((IPCriterion) criterion).ip().contains(path.from.ip()));
            case IPV4_DST:
                return allIf(((IPCriterion) criterion).ip().contains(path.to.ip()));
            default:
                return Overlap.SOME;
        }
    }

    private static Overlap allIf(boolean met) {
        return met ? Overlap.ALL : Overlap.NONE;
    }
}
