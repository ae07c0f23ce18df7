package org.snr.lab.providers;

import static org.snr.lab.providers.Matches.ip;
import static org.snr.lab.providers.Matches.mac;
import static org.snr.lab.providers.Matches.wire;
import static org.snr.lab.providers.Switches.OPENFLOW;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.onlab.packet.VlanId;
import org.onosproject.core.GroupId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.L2ModificationInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModEtherInstruction;
import org.onosproject.net.flow.instructions.L2ModificationInstruction.ModVlanIdInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModArpEthInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModArpIPInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModArpOpInstruction;
import org.onosproject.net.flow.instructions.L3ModificationInstruction.ModIPInstruction;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.action.OFActionGroup;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.action.OFActionSetField;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionClearActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionGotoTable;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteActions;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmArpOp;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmArpSha;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmArpSpa;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmArpTha;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmArpTpa;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmEthDst;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmEthSrc;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmIpv4Dst;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmIpv4Src;
import org.projectfloodlight.openflow.protocol.oxm.OFOxmVlanVid;
import org.projectfloodlight.openflow.types.ArpOpcode;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFValueType;
import org.projectfloodlight.openflow.types.OFVlanVidMatch;
import org.projectfloodlight.openflow.types.TableId;

/** Translates treatments into OpenFlow instructions and back. The way back is exact: ONOS compares rules by it. */
final class Actions {
    private static final int WHOLE_PACKET = 0xffff;

    private Actions() {}

    static List<OFInstruction> instructions(TrafficTreatment treatment) {
        List<OFInstruction> instructions = new ArrayList<>();
        List<OFAction> immediate = actions(treatment.immediate());
        List<OFAction> deferred = actions(treatment.deferred());
        if (!immediate.isEmpty()) {
            instructions.add(OPENFLOW.instructions().applyActions(immediate));
        }
        if (treatment.clearedDeferred()) {
            instructions.add(OPENFLOW.instructions().clearActions());
        }
        if (!deferred.isEmpty()) {
            instructions.add(OPENFLOW.instructions().writeActions(deferred));
        }
        if (treatment.tableTransition() != null) {
            instructions.add(OPENFLOW.instructions()
                    .gotoTable(TableId.of(treatment.tableTransition().tableId())));
        }
        return instructions;
    }

    static List<OFAction> actions(List<Instruction> instructions) {
        return instructions.stream()
                .filter(instruction -> instruction.type() != Instruction.Type.NOACTION)
                .map(Actions::action)
                .collect(Collectors.toList());
    }

    private static OFAction output(PortNumber port) {
        return OPENFLOW.actions().output(Switches.ofPort(port), port.equals(PortNumber.CONTROLLER) ? WHOLE_PACKET : 0);
    }

    /** Actions that {@link #actions} does not know are left out, as a stock ONOS leaves out those that it does not. */
    static TrafficTreatment treatment(List<OFInstruction> instructions) {
        TrafficTreatment.Builder treatment = DefaultTrafficTreatment.builder();
        for (OFInstruction instruction : instructions) {
            if (instruction instanceof OFInstructionApplyActions) {
                ((OFInstructionApplyActions) instruction).getActions().forEach(a -> add(a, treatment.immediate()));
            } else if (instruction instanceof OFInstructionWriteActions) {
                ((OFInstructionWriteActions) instruction).getActions().forEach(a -> add(a, treatment.deferred()));
            } else if (instruction instanceof OFInstructionClearActions) {
                treatment.wipeDeferred();
            } else if (instruction instanceof OFInstructionGotoTable) {
                treatment.transition((int)
                        ((OFInstructionGotoTable) instruction).getTableId().getValue());
            }
        }
        return treatment.build();
    }

    private static OFAction action(Instruction instruction) {
        switch (instruction.type()) {
            case OUTPUT:
                return output(((Instructions.OutputInstruction) instruction).port());
            case GROUP:
                return OPENFLOW.actions()
                        .group(OFGroup.of(((Instructions.GroupInstruction) instruction)
                                .groupId()
                                .id()));
            case L2MODIFICATION:
                return layer2((L2ModificationInstruction) instruction);
            case L3MODIFICATION:
                return layer3((L3ModificationInstruction) instruction);
            default:
                throw unsupported(instruction);
        }
    }

    private static OFAction layer2(L2ModificationInstruction instruction) {
        switch (instruction.subtype()) {
            case ETH_SRC:
                return set(MatchField.ETH_SRC, wire(((ModEtherInstruction) instruction).mac()));
            case ETH_DST:
                return set(MatchField.ETH_DST, wire(((ModEtherInstruction) instruction).mac()));
            case VLAN_ID:
                return set(
                        MatchField.VLAN_VID,
                        OFVlanVidMatch.ofVlan(
                                ((ModVlanIdInstruction) instruction).vlanId().toShort()));
            case VLAN_PUSH:
                return OPENFLOW.actions().pushVlan(EthType.VLAN_FRAME);
            case VLAN_POP:
                return OPENFLOW.actions().popVlan();
            default:
                throw unsupported(instruction);
        }
    }

    private static OFAction layer3(L3ModificationInstruction instruction) {
        switch (instruction.subtype()) {
            case IPV4_SRC:
                return set(MatchField.IPV4_SRC, wire(((ModIPInstruction) instruction).ip()));
            case IPV4_DST:
                return set(MatchField.IPV4_DST, wire(((ModIPInstruction) instruction).ip()));
            case ARP_SPA:
                return set(MatchField.ARP_SPA, wire(((ModArpIPInstruction) instruction).ip()));
            case ARP_TPA:
                return set(MatchField.ARP_TPA, wire(((ModArpIPInstruction) instruction).ip()));
            case ARP_SHA:
                return set(MatchField.ARP_SHA, wire(((ModArpEthInstruction) instruction).mac()));
            case ARP_THA:
                return set(MatchField.ARP_THA, wire(((ModArpEthInstruction) instruction).mac()));
            case ARP_OP:
                return set(MatchField.ARP_OP, ArpOpcode.of((int) ((ModArpOpInstruction) instruction).op()));
            case DEC_TTL:
                return OPENFLOW.actions().decNwTtl();
            default:
                throw unsupported(instruction);
        }
    }

    private static <V extends OFValueType<V>> OFAction set(MatchField<V> field, V value) {
        return OPENFLOW.actions().setField(OPENFLOW.oxms().fromValue(value, field));
    }

    private static void add(OFAction action, TrafficTreatment.Builder treatment) {
        switch (action.getType()) {
            case OUTPUT:
                treatment.setOutput(Switches.portNumber(((OFActionOutput) action).getPort()));
                break;
            case GROUP:
                treatment.group(new GroupId(((OFActionGroup) action).getGroup().getGroupNumber()));
                break;
            case PUSH_VLAN:
                treatment.pushVlan();
                break;
            case POP_VLAN:
                treatment.popVlan();
                break;
            case DEC_NW_TTL:
                treatment.decNwTtl();
                break;
            case SET_FIELD:
                addSetField(((OFActionSetField) action).getField(), treatment);
                break;
            default:
                break;
        }
    }

    private static void addSetField(OFOxm<?> field, TrafficTreatment.Builder treatment) {
        switch (field.getMatchField().id) {
            case ETH_SRC:
                treatment.setEthSrc(mac(((OFOxmEthSrc) field).getValue()));
                break;
            case ETH_DST:
                treatment.setEthDst(mac(((OFOxmEthDst) field).getValue()));
                break;
            case VLAN_VID:
                treatment.setVlanId(
                        VlanId.vlanId(((OFOxmVlanVid) field).getValue().getVlan()));
                break;
            case IPV4_SRC:
                treatment.setIpSrc(ip(((OFOxmIpv4Src) field).getValue()));
                break;
            case IPV4_DST:
                treatment.setIpDst(ip(((OFOxmIpv4Dst) field).getValue()));
                break;
            case ARP_SPA:
                treatment.setArpSpa(ip(((OFOxmArpSpa) field).getValue()));
                break;
            case ARP_TPA:
                treatment.setArpTpa(ip(((OFOxmArpTpa) field).getValue()));
                break;
            case ARP_SHA:
                treatment.setArpSha(mac(((OFOxmArpSha) field).getValue()));
                break;
            case ARP_THA:
                treatment.setArpTha(mac(((OFOxmArpTha) field).getValue()));
                break;
            case ARP_OP:
                treatment.setArpOp((short) ((OFOxmArpOp) field).getValue().getOpcode());
                break;
            default:
                break;
        }
    }

    private static UnsupportedOperationException unsupported(Instruction instruction) {
        return new UnsupportedOperationException("the lab cannot apply " + instruction);
    }
}
