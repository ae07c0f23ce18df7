package org.snr.onos.steering;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.Ip4Address;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.snr.onos.NamedPlacement;

/**
 * Keeps a confined pair's packets from the forwarding apps, should any reach the controller: from a switch that has
 * just restarted, or that a host has just moved to. It runs on every node, since a packet goes to its switch's master.
 */
public final class OffRouteFilter implements AutoCloseable {
    private final PacketService packets;
    private final Supplier<List<NamedPlacement>> placements;
    private final PacketProcessor processor = this::received;
    private List<NamedPlacement> known = List.of();
    private Set<HostPair> confined = Set.of();

    public OffRouteFilter(PacketService packets, Supplier<List<NamedPlacement>> placements) {
        this.packets = packets;
        this.placements = placements;
        // After host discovery, which must still see where a host is, and before every app that forwards.
        packets.addProcessor(processor, PacketProcessor.director(0));
    }

    private void received(PacketContext context) {
        Ethernet frame = context.inPacket().parsed();
        if (frame != null && frame.getPayload() instanceof IPv4) {
            IPv4 packet = (IPv4) frame.getPayload();
            if (confined()
                    .contains(new HostPair(
                            Ip4Address.valueOf(packet.getSourceAddress()),
                            Ip4Address.valueOf(packet.getDestinationAddress())))) {
                context.block();
            }
        }
    }

    private synchronized Set<HostPair> confined() {
        List<NamedPlacement> now = placements.get();
        if (!now.equals(known)) {
            known = now;
            confined = now.stream()
                    .filter(placement -> placement.isSteered() && placement.isConfined())
                    .flatMap(
                            placement -> placement.routes().keySet().stream().map(pair -> HostPair.of(placement, pair)))
                    .collect(Collectors.toSet());
        }
        return confined;
    }

    @Override
    public void close() {
        packets.removeProcessor(processor);
    }
}
