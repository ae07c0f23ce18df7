package org.snr.lab.providers;

import java.nio.ByteBuffer;
import java.util.List;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.packet.DefaultInboundPacket;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.DefaultPacketContext;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.OutboundPacket;
import org.onosproject.net.packet.PacketProvider;
import org.onosproject.net.packet.PacketProviderRegistry;
import org.onosproject.net.packet.PacketProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowPacketContext;
import org.onosproject.openflow.controller.PacketListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.OFPort;

/**
 * Carries packets between apps and switches. As on a stock ONOS, only a treatment's outputs apply to a packet-out, and their
 * max_len is 0.
 */
@Component(
        immediate = true,
        service = {})
public final class LabPacketProvider extends AbstractProvider implements PacketProvider {
    @Reference
    OpenFlowController controller;

    @Reference
    PacketProviderRegistry registry;

    private final PacketListener listener = this::received;
    private Switches switches;
    private PacketProviderService core;

    public LabPacketProvider() {
        super(Switches.PROVIDER);
    }

    @Activate
    void activate() {
        switches = new Switches(controller, "packets");
        core = registry.register(this);
        controller.addPacketListener(0, listener);
    }

    @Deactivate
    void deactivate() {
        switches.close();
        controller.removePacketListener(listener);
        registry.unregister(this);
    }

    @Override
    public void emit(OutboundPacket packet) {
        for (Instruction instruction : packet.treatment().allInstructions()) {
            if (instruction.type() == Instruction.Type.OUTPUT) {
                switches.send(
                        packet.sendThrough(),
                        Switches.OPENFLOW
                                .buildPacketOut()
                                .setBufferId(OFBufferId.NO_BUFFER)
                                .setInPort(
                                        packet.inPort() == null ? OFPort.CONTROLLER : Switches.ofPort(packet.inPort()))
                                .setActions(List.of(Switches.OPENFLOW
                                        .actions()
                                        .output(
                                                Switches.ofPort(((Instructions.OutputInstruction) instruction).port()),
                                                0)))
                                .setData(packet.data().array())
                                .build());
            }
        }
    }

    private void received(OpenFlowPacketContext packetIn) {
        ConnectPoint from = new ConnectPoint(Switches.idOf(packetIn.dpid()), PortNumber.portNumber(packetIn.inPort()));
        ByteBuffer data = ByteBuffer.wrap(packetIn.unparsed());
        InboundPacket in = new DefaultInboundPacket(from, packetIn.parsed(), data, packetIn.cookie());
        OutboundPacket out = new DefaultOutboundPacket(from.deviceId(), null, data.duplicate());
        core.processPacket(new DefaultPacketContext(System.currentTimeMillis(), in, out, false) {
            @Override
            public void send() {
                if (!block()) {
                    emit(new DefaultOutboundPacket(
                            from.deviceId(), treatmentBuilder().build(), data, from.port()));
                }
            }
        });
    }
}
