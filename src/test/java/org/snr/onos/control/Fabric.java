package org.snr.onos.control;

import static org.onosproject.net.PortNumber.portNumber;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onlab.packet.ARP;
import org.onlab.packet.ChassisId;
import org.onlab.packet.DeserializationException;
import org.onlab.packet.Ethernet;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.HostLocation;
import org.onosproject.net.Link;
import org.onosproject.net.MastershipRole;
import org.onosproject.net.Port;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DefaultDeviceDescription;
import org.onosproject.net.device.DefaultPortDescription;
import org.onosproject.net.device.DefaultPortStatistics;
import org.onosproject.net.device.DeviceProvider;
import org.onosproject.net.device.DeviceProviderRegistry;
import org.onosproject.net.device.DeviceProviderService;
import org.onosproject.net.device.PortDescription;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.host.DefaultHostDescription;
import org.onosproject.net.host.HostDescription;
import org.onosproject.net.host.HostEvent;
import org.onosproject.net.host.HostProvider;
import org.onosproject.net.host.HostProviderRegistry;
import org.onosproject.net.host.HostProviderService;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkProvider;
import org.onosproject.net.link.LinkProviderRegistry;
import org.onosproject.net.link.LinkProviderService;
import org.onosproject.net.packet.DefaultInboundPacket;
import org.onosproject.net.packet.OutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketContextAdapter;
import org.onosproject.net.packet.PacketProvider;
import org.onosproject.net.packet.PacketProviderRegistry;
import org.onosproject.net.packet.PacketProviderService;
import org.onosproject.net.provider.ProviderId;
import org.onosproject.store.trivial.SimpleHostStore;

/**
 * A network behind ONOS's device, link, host and packet providers. Switches and hosts are numbered from 1. The cable
 * from switch a to switch b is on a's port 10 + b, and the ports below 10 are for hosts.
 */
final class Fabric implements DeviceProvider, LinkProvider, HostProvider, PacketProvider, AutoCloseable {
    static final ProviderId PROVIDER = new ProviderId("of", "fabric");
    static final int PORT_MBPS = 1_000;

    final Map<ConnectPoint, ConnectPoint> cables = new ConcurrentHashMap<>();
    /** By the port that a frame leaves from; the controller's port stands for a switch's whole control channel. */
    final Map<ConnectPoint, Double> delaysMs = new ConcurrentHashMap<>();
    /** Ports whose frames are lost although they are up. */
    final Set<ConnectPoint> lossy = ConcurrentHashMap.newKeySet();
    /** The addresses for which each host answers ARP. */
    final Map<Integer, Set<String>> addresses = new ConcurrentHashMap<>();

    /** How often a host has been asked for an address. */
    final AtomicInteger questions = new AtomicInteger();

    /** Sees every frame that the controller sends. */
    volatile BiConsumer<ConnectPoint, byte[]> tap = (port, frame) -> {};

    private final Map<Integer, Set<IpAddress>> learnt = new HashMap<>();
    private final Set<ConnectPoint> down = ConcurrentHashMap.newKeySet();
    private final Set<DeviceId> connected = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor wire =
            new ScheduledThreadPoolExecutor(1, new ThreadPoolExecutor.DiscardPolicy());
    private final DeviceProviderService devices;
    private final LinkProviderService links;
    private final HostProviderService hosts;
    private final PacketProviderService packets;

    Fabric(Wiring onos) {
        devices = onos.get(DeviceProviderRegistry.class).register(this);
        links = onos.get(LinkProviderRegistry.class).register(this);
        hosts = onos.get(HostProviderRegistry.class).register(this);
        packets = onos.get(PacketProviderRegistry.class).register(this);
    }

    static DeviceId device(int number) {
        return DeviceId.deviceId(String.format("of:%016x", number));
    }

    static ConnectPoint port(int device, int port) {
        return new ConnectPoint(device(device), portNumber(port));
    }

    static ConnectPoint towards(int from, int to) {
        return port(from, 10 + to);
    }

    static String link(int from, int to) {
        return towards(from, to) + "-" + towards(to, from);
    }

    static HostId host(int number) {
        return HostId.hostId(MacAddress.valueOf(number));
    }

    static String ip(int host) {
        return "10.0.0." + host;
    }

    void connect(int number) {
        connect(number, "");
    }

    void connect(int number, String manufacturer) {
        DeviceId id = device(number);
        connected.add(id);
        devices.deviceConnected(
                id,
                new DefaultDeviceDescription(
                        id.uri(), Device.Type.SWITCH, manufacturer, "", "", "", new ChassisId(number)));
        devices.updatePorts(
                id,
                IntStream.range(1, 25)
                        .mapToObj(port -> describe(port(number, port)))
                        .collect(Collectors.toList()));
        cables.keySet().stream().filter(end -> end.deviceId().equals(id)).forEach(this::discover);
    }

    void disconnect(int number) {
        connected.remove(device(number));
        devices.deviceDisconnected(device(number));
        links.linksVanished(device(number));
    }

    boolean isConnected(DeviceId device) {
        return connected.contains(device);
    }

    boolean isUp(ConnectPoint port) {
        return !down.contains(port);
    }

    boolean works(ConnectPoint end) {
        return !down.contains(end)
                && isConnected(end.deviceId())
                && isConnected(cables.get(end).deviceId());
    }

    private PortDescription describe(ConnectPoint port) {
        return DefaultPortDescription.builder()
                .withPortNumber(port.port())
                .isEnabled(!down.contains(port))
                .type(Port.Type.COPPER)
                .portSpeed(PORT_MBPS)
                .build();
    }

    void lay(int a, int b) {
        cables.put(towards(a, b), towards(b, a));
        cables.put(towards(b, a), towards(a, b));
        discover(towards(a, b));
    }

    private void discover(ConnectPoint end) {
        if (works(end)) {
            links.linkDetected(new DefaultLinkDescription(end, cables.get(end), Link.Type.DIRECT));
            links.linkDetected(new DefaultLinkDescription(cables.get(end), end, Link.Type.DIRECT));
        }
    }

    void setCable(int a, int b, boolean up) {
        setPort(towards(a, b), up);
        setPort(towards(b, a), up);
        if (up) {
            discover(towards(a, b));
        } else {
            links.linksVanished(towards(a, b));
        }
    }

    void setPort(ConnectPoint port, boolean up) {
        if (up) {
            down.remove(port);
        } else {
            down.add(port);
        }
        if (isConnected(port.deviceId())) {
            devices.portStatusChanged(port.deviceId(), describe(port));
        }
    }

    void see(int number, ConnectPoint at, boolean withAddress) {
        Set<IpAddress> ips = withAddress ? Set.of(IpAddress.valueOf(ip(number))) : Set.of();
        hosts.hostDetected(
                host(number),
                new DefaultHostDescription(host(number).mac(), VlanId.NONE, new HostLocation(at, 0), ips),
                true);
    }

    /** The host sends one ARP from this address. ONOS adds it to those that it knows. */
    void announce(int number, ConnectPoint at, String ip) {
        Ip4Address address = Ip4Address.valueOf(ip);

        learnt.computeIfAbsent(number, key -> new HashSet<>()).add(address);
        hosts.hostDetected(
                host(number),
                new DefaultHostDescription(
                        host(number).mac(), VlanId.NONE, new HostLocation(at, 0), Set.copyOf(learnt.get(number))),
                true);
        punt(
                at,
                ARP.buildArpRequest(
                                host(number).mac().toBytes(),
                                address.toOctets(),
                                address.toOctets(),
                                VlanId.NONE.toShort())
                        .serialize());
    }

    private void answerArp(ConnectPoint port, byte[] frame) {
        Ethernet question = parse(frame);
        Ip4Address asked = Ip4Address.valueOf(((ARP) question.getPayload()).getTargetProtocolAddress());
        questions.incrementAndGet();
        if (addresses
                .getOrDefault((int) question.getDestinationMAC().toLong(), Set.of())
                .contains(asked.toString())) {
            wire.execute(() -> punt(
                    port,
                    ARP.buildArpReply(asked, question.getDestinationMAC(), question)
                            .serialize()));
        }
    }

    void forget(int number) {
        hosts.hostVanished(host(number));
    }

    /** Two polls, a second apart, between which the port sent this much. */
    void poll(ConnectPoint port, double mbps) {
        for (int second = 0; second <= 1; second++) {
            devices.updatePortStatistics(
                    port.deviceId(),
                    List.of(DefaultPortStatistics.builder()
                            .setDeviceId(port.deviceId())
                            .setPort(port.port())
                            .setDurationSec(second)
                            .setDurationNano(0)
                            .setBytesSent((long) (second * mbps * 125_000))
                            .build()));
        }
    }

    @Override
    public void emit(OutboundPacket packet) {
        PortNumber number = ((OutputInstruction) packet.treatment().immediate().get(0)).port();
        ConnectPoint out = new ConnectPoint(packet.sendThrough(), number);
        byte[] frame = packet.data().array();
        tap.accept(out, frame);
        boolean echo = number.equals(PortNumber.TABLE);
        if (number.equals(PortNumber.CONTROLLER)) {
            // As a switch that buffers does, since ONOS asks for no bytes of the frame.
            return;
        }
        if (!echo && !cables.containsKey(out)) {
            answerArp(out, frame);
        } else if (echo || (works(out) && !lossy.contains(out))) {
            ConnectPoint in = echo ? new ConnectPoint(out.deviceId(), PortNumber.CONTROLLER) : cables.get(out);
            double ms = channelMs(out) + (echo ? 0 : delaysMs.getOrDefault(out, 0.0)) + channelMs(in);
            wire.schedule(() -> punt(in, frame), (long) (ms * 1e6), TimeUnit.NANOSECONDS);
        }
    }

    private double channelMs(ConnectPoint port) {
        return delaysMs.getOrDefault(new ConnectPoint(port.deviceId(), PortNumber.CONTROLLER), 0.0);
    }

    /** Hands the controller a frame that came in on a port, and says whether an app kept it from the others. */
    boolean punt(ConnectPoint port, byte[] frame) {
        PacketContext context = new PacketContextAdapter(
                0, new DefaultInboundPacket(port, parse(frame), ByteBuffer.wrap(frame)), null, false);
        packets.processPacket(context);
        return context.isHandled();
    }

    private static Ethernet parse(byte[] frame) {
        try {
            return Ethernet.deserializer().deserialize(frame, 0, frame.length);
        } catch (DeserializationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    public ProviderId id() {
        return PROVIDER;
    }

    @Override
    public boolean isReachable(DeviceId device) {
        return isConnected(device);
    }

    @Override
    public void roleChanged(DeviceId device, MastershipRole role) {
        devices.receivedRoleReply(device, role, role);
    }

    @Override
    public void triggerProbe(DeviceId device) {}

    @Override
    public void triggerProbe(Host host) {}

    @Override
    public void changePortState(DeviceId device, PortNumber port, boolean enable) {}

    @Override
    public void close() {
        wire.shutdownNow();
    }

    /** ONOS's test store goes on giving a host's first place after a move; its real store does not. */
    public static final class HostStore extends SimpleHostStore {
        @Override
        public synchronized HostEvent createOrUpdateHost(
                ProviderId provider, HostId id, HostDescription host, boolean replaceIps) {
            removeHost(id);
            return super.createOrUpdateHost(provider, id, host, replaceIps);
        }

        @Override
        public synchronized Host getHost(HostId id) {
            return super.getHost(id);
        }
    }
}
