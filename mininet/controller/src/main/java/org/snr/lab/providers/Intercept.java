package org.snr.lab.providers;

import java.util.ArrayList;
import java.util.List;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;

/** Has the switches send some kinds of frame to the controller, and shows every parsed packet-in to a processor. */
final class Intercept implements AutoCloseable {
    private final PacketService packets;
    private final ApplicationId app;
    private final PacketPriority priority;
    private final List<TrafficSelector> selectors = new ArrayList<>();
    private final PacketProcessor processor;

    Intercept(
            PacketService packets,
            ApplicationId app,
            PacketPriority priority,
            int turn,
            PacketProcessor target,
            short... etherTypes) {
        this.packets = packets;
        this.app = app;
        this.priority = priority;
        processor = context -> {
            if (context.inPacket().parsed() != null) {
                target.process(context);
            }
        };
        packets.addProcessor(processor, turn);
        for (short etherType : etherTypes) {
            selectors.add(
                    DefaultTrafficSelector.builder().matchEthType(etherType).build());
        }
        selectors.forEach(selector -> packets.requestPackets(selector, priority, app));
    }

    /** For discovery, whose frames come before any app's and whose processor only looks. */
    static Intercept advising(
            PacketService packets, CoreService apps, int turn, PacketProcessor target, short... etherTypes) {
        ApplicationId lab = apps.registerApplication(Switches.PROVIDER.id());
        return new Intercept(packets, lab, PacketPriority.CONTROL, PacketProcessor.advisor(turn), target, etherTypes);
    }

    @Override
    public void close() {
        selectors.forEach(selector -> packets.cancelPackets(selector, priority, app));
        packets.removeProcessor(processor);
    }
}
