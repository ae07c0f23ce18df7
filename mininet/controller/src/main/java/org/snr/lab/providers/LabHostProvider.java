package org.snr.lab.providers;

import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.onlab.packet.ARP;
import org.onlab.packet.Ethernet;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;
import org.onlab.util.Tools;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.HostLocation;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.host.DefaultHostDescription;
import org.onosproject.net.host.HostProvider;
import org.onosproject.net.host.HostProviderRegistry;
import org.onosproject.net.host.HostProviderService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.net.topology.TopologyService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Learns hosts and their moves at edge ports: the address from ARP, the place from ARP or IPv4. */
@Component(
        immediate = true,
        service = {})
public final class LabHostProvider extends AbstractProvider implements HostProvider {
    @Reference
    CoreService apps;

    @Reference
    DeviceService devices;

    @Reference
    HostService hosts;

    @Reference
    PacketService packets;

    @Reference
    TopologyService topology;

    @Reference
    HostProviderRegistry registry;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Tools.groupedThreads("snr/lab", "hosts"));
    private final DeviceListener listener = event -> thread.execute(() -> changed(event));
    private HostProviderService core;
    private Intercept intercept;

    public LabHostProvider() {
        super(Switches.PROVIDER);
    }

    @Activate
    void activate() {
        core = registry.register(this);
        intercept = Intercept.advising(
                packets, apps, 1, context -> thread.execute(() -> learn(context.inPacket())), Ethernet.TYPE_ARP);
        devices.addListener(listener);
    }

    @Deactivate
    void deactivate() {
        devices.removeListener(listener);
        intercept.close();
        thread.shutdownNow();
        registry.unregister(this);
    }

    @Override
    public void triggerProbe(Host host) {
        // A stock ONOS does not probe hosts either.
    }

    private void learn(InboundPacket packet) {
        Ethernet frame = packet.parsed();
        ConnectPoint at = packet.receivedFrom();
        boolean isArp = frame.getEtherType() == Ethernet.TYPE_ARP;
        if (!isArp && frame.getEtherType() != Ethernet.TYPE_IPV4
                || at.port().isLogical()
                || topology.isInfrastructure(topology.currentTopology(), at)) {
            return;
        }
        Ip4Address ip =
                isArp ? Ip4Address.valueOf(((ARP) frame.getPayload()).getSenderProtocolAddress()) : Ip4Address.ZERO;
        HostId id = HostId.hostId(frame.getSourceMAC(), VlanId.vlanId(frame.getVlanID()));
        HostLocation location = new HostLocation(at, System.currentTimeMillis());
        Set<IpAddress> addresses = ip.isZero() ? Set.of() : Set.of(ip);
        core.hostDetected(id, new DefaultHostDescription(id.mac(), id.vlanId(), location, addresses), false);
    }

    /** As on a stock ONOS, a host whose port or switch has gone stays known, with no location. */
    private void changed(DeviceEvent event) {
        DeviceId device = event.subject().id();
        Port port = event.port();
        Set<Host> lost = Set.of();
        if (port == null && !devices.isAvailable(device)) {
            lost = hosts.getConnectedHosts(device);
        } else if (port != null && (!port.isEnabled() || event.type() == DeviceEvent.Type.PORT_REMOVED)) {
            lost = hosts.getConnectedHosts(new ConnectPoint(device, port.number()));
        }
        lost.forEach(host -> core.removeLocationFromHost(host.id(), host.location()));
    }
}
