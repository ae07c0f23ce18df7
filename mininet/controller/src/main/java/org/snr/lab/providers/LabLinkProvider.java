package org.snr.lab.providers;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.onlab.packet.Ethernet;
import org.onlab.packet.MacAddress;
import org.onlab.packet.ONOSLLDP;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.Port;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceEvent;
import org.onosproject.net.device.DeviceListener;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkDescription;
import org.onosproject.net.link.LinkProvider;
import org.onosproject.net.link.LinkProviderRegistry;
import org.onosproject.net.link.LinkProviderService;
import org.onosproject.net.link.ProbedLinkProvider;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.net.provider.ProviderId;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Discovers links by LLDP. A link vanishes at once with its port or switch, and after ten seconds of silence. */
@Component(
        immediate = true,
        service = {})
public final class LabLinkProvider extends AbstractProvider implements LinkProvider {
    private static final long PROBE_SECONDS = 3;
    private static final Duration STALE = Duration.ofSeconds(10);

    @Reference
    CoreService apps;

    @Reference
    DeviceService devices;

    @Reference
    PacketService packets;

    @Reference
    LinkProviderRegistry registry;

    private final Map<LinkDescription, Instant> lastHeard = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Tools.groupedThreads("snr/lab", "links"));
    private final DeviceListener listener = event -> thread.execute(() -> changed(event));
    private LinkProviderService core;
    private Intercept intercept;

    public LabLinkProvider() {
        super(new ProviderId("lldp", Switches.PROVIDER.id()));
    }

    @Activate
    void activate() {
        core = registry.register(this);
        intercept = Intercept.advising(packets, apps, 0, this::received, Ethernet.TYPE_LLDP, Ethernet.TYPE_BSN);
        devices.addListener(listener);
        thread.scheduleAtFixedRate(SafeRecurringTask.wrap(this::sweep), 0, PROBE_SECONDS, TimeUnit.SECONDS);
    }

    @Deactivate
    void deactivate() {
        devices.removeListener(listener);
        thread.shutdownNow();
        intercept.close();
        registry.unregister(this);
    }

    private void sweep() {
        devices.getAvailableDevices()
                .forEach(device -> devices.getPorts(device.id()).forEach(port -> probe(device, port)));
        Instant stale = Instant.now().minus(STALE);
        lastHeard.forEach((link, heard) -> {
            if (heard.isBefore(stale) && lastHeard.remove(link, heard)) {
                core.linkVanished(link);
            }
        });
    }

    private void changed(DeviceEvent event) {
        Device device = event.subject();
        Port port = event.port();
        if (port == null) {
            if (!devices.isAvailable(device.id())) {
                core.linksVanished(device.id());
            }
        } else if (port.isEnabled() && event.type() != DeviceEvent.Type.PORT_REMOVED) {
            probe(device, port);
        } else {
            core.linksVanished(new ConnectPoint(device.id(), port.number()));
        }
    }

    private void probe(Device device, Port port) {
        if (!port.isEnabled() || port.number().isLogical()) {
            return;
        }
        Ethernet frame = new Ethernet()
                .setEtherType(Ethernet.TYPE_LLDP)
                .setSourceMACAddress(ProbedLinkProvider.defaultMac())
                .setDestinationMACAddress(MacAddress.ONOS_LLDP)
                .setPad(true);
        frame.setPayload(ONOSLLDP.onosSecureLLDP(
                device.id().toString(), device.chassisId(), (int) port.number().toLong(), null));
        TrafficTreatment out =
                DefaultTrafficTreatment.builder().setOutput(port.number()).build();
        packets.emit(new DefaultOutboundPacket(device.id(), out, ByteBuffer.wrap(frame.serialize())));
    }

    private void received(PacketContext context) {
        ONOSLLDP probe = ONOSLLDP.parseONOSLLDP(context.inPacket().parsed());
        if (probe != null && !context.block()) {
            ConnectPoint from = new ConnectPoint(
                    DeviceId.deviceId(probe.getDeviceString()), PortNumber.portNumber(probe.getPort()));
            LinkDescription link =
                    new DefaultLinkDescription(from, context.inPacket().receivedFrom(), Link.Type.DIRECT);
            lastHeard.put(link, Instant.now());
            core.linkDetected(link);
        }
    }
}
