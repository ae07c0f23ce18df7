package org.snr.onos.measure;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import org.onlab.packet.Ethernet;
import org.onlab.packet.MacAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;

/**
 * Sends probe frames and times their return.
 *
 * <p>A frame carries only a random token; when and where it was sent stays here. So a frame counts once, and only at
 * the port where it is expected: one that is forged, replayed or seen on a host's port changes nothing.
 */
final class Probes implements AutoCloseable {
    /** IEEE 802's ethertype for local experiments. */
    static final short ETHER_TYPE = (short) 0x88b5;

    private static final TrafficSelector SELECTOR =
            DefaultTrafficSelector.builder().matchEthType(ETHER_TYPE).build();
    /** A group address, so that the plain switches inside an indirect link pass it on. */
    private static final MacAddress TO = MacAddress.valueOf("03:53:4e:52:00:02");

    private static final MacAddress FROM = MacAddress.valueOf("02:53:4e:52:00:02");
    private static final int FRAME_BYTES = 60;
    private static final int TOKEN_AT = Ethernet.ETHERNET_HEADER_LENGTH;
    private static final long LOST_AFTER_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final PacketService packets;
    private final Map<UUID, Probe> underWay = new ConcurrentHashMap<>();
    private final PacketProcessor processor = this::received;

    Probes(PacketService packets, ApplicationId app) {
        this.packets = packets;
        // Ahead of host discovery, whose own work would be timed too.
        packets.addProcessor(processor, PacketProcessor.advisor(0));
        packets.requestPackets(SELECTOR, PacketPriority.CONTROL, app);
    }

    /** Sends a frame out of one port, and gives its time in ms if it comes back from the other. */
    void send(ConnectPoint out, ConnectPoint expected, DoubleConsumer onReturn) {
        UUID token = UUID.randomUUID();
        ByteBuffer frame = ByteBuffer.allocate(FRAME_BYTES)
                .put(TO.toBytes())
                .put(FROM.toBytes())
                .putShort(ETHER_TYPE)
                .putLong(token.getMostSignificantBits())
                .putLong(token.getLeastSignificantBits())
                .rewind();
        DefaultOutboundPacket packet = new DefaultOutboundPacket(
                out.deviceId(),
                DefaultTrafficTreatment.builder().setOutput(out.port()).build(),
                frame);
        underWay.put(token, new Probe(expected, onReturn));
        packets.emit(packet);
    }

    void forgetLost() {
        long now = System.nanoTime();
        underWay.values().removeIf(probe -> now - probe.sentAt > LOST_AFTER_NANOS);
    }

    private void received(PacketContext context) {
        long now = System.nanoTime();
        Ethernet parsed = context.inPacket().parsed();
        if (parsed == null || parsed.getEtherType() != ETHER_TYPE || !FROM.equals(parsed.getSourceMAC())) {
            return;
        }
        context.block();
        ByteBuffer frame = context.inPacket().unparsed();
        if (frame.limit() < FRAME_BYTES) {
            return;
        }
        UUID token = new UUID(frame.getLong(TOKEN_AT), frame.getLong(TOKEN_AT + Long.BYTES));
        Probe probe = underWay.get(token);
        if (probe != null
                && probe.expected.equals(context.inPacket().receivedFrom())
                && underWay.remove(token, probe)) {
            probe.onReturn.accept((now - probe.sentAt) / 1e6);
        }
    }

    /** The request for the frames stays, because it is the whole cluster's, and other nodes may still be probing. */
    @Override
    public void close() {
        packets.removeProcessor(processor);
    }

    private static final class Probe {
        private final ConnectPoint expected;
        private final DoubleConsumer onReturn;
        private final long sentAt = System.nanoTime();

        Probe(ConnectPoint expected, DoubleConsumer onReturn) {
            this.expected = expected;
            this.onReturn = onReturn;
        }
    }
}
