package org.snr.gui;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.onlab.osgi.DefaultServiceDirectory;
import org.onlab.packet.ChassisId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.MastershipRole;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DefaultDeviceDescription;
import org.onosproject.net.device.DefaultPortDescription;
import org.onosproject.net.device.DeviceProvider;
import org.onosproject.net.device.DeviceProviderRegistry;
import org.onosproject.net.device.DeviceProviderService;
import org.onosproject.net.device.PortDescription;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkProvider;
import org.onosproject.net.link.LinkProviderRegistry;
import org.onosproject.net.link.LinkProviderService;
import org.onosproject.net.provider.ProviderId;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * A bundle that tells ONOS of switches and links that exist only on paper: more than Mininet can run on a small
 * machine. They can be planned on, but take no rules. Its resource lists the directed links, as two ports a line.
 */
public final class PaperSwitches implements BundleActivator, DeviceProvider, LinkProvider {
    static final String LINKS = "links.txt";

    private DeviceProviderService devices;

    @Override
    public void start(BundleContext context) throws IOException {
        List<DefaultLinkDescription> links = new ArrayList<>();
        Map<DeviceId, List<PortDescription>> ports = new LinkedHashMap<>();
        try (InputStream in = PaperSwitches.class.getResourceAsStream("/" + LINKS)) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
                ConnectPoint from = ConnectPoint.deviceConnectPoint(line.split(" ")[0]);
                ConnectPoint to = ConnectPoint.deviceConnectPoint(line.split(" ")[1]);
                links.add(new DefaultLinkDescription(from, to, Link.Type.DIRECT));
                for (ConnectPoint end : List.of(from, to)) {
                    ports.computeIfAbsent(
                                    end.deviceId(), id -> new ArrayList<>(List.of(port(PortNumber.portNumber(1)))))
                            .add(port(end.port()));
                }
            }
        }
        devices =
                DefaultServiceDirectory.getService(DeviceProviderRegistry.class).register(this);
        ports.forEach((id, own) -> {
            devices.deviceConnected(
                    id, new DefaultDeviceDescription(id.uri(), Device.Type.SWITCH, "", "", "", "", new ChassisId()));
            devices.updatePorts(id, own);
        });
        LinkProviderService discovery =
                DefaultServiceDirectory.getService(LinkProviderRegistry.class).register(this);
        links.forEach(discovery::linkDetected);
    }

    private static PortDescription port(PortNumber number) {
        return DefaultPortDescription.builder()
                .withPortNumber(number)
                .isEnabled(true)
                .build();
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public ProviderId id() {
        return new ProviderId("paper", "org.snr.paper");
    }

    @Override
    public boolean isReachable(DeviceId device) {
        return true;
    }

    @Override
    public void triggerProbe(DeviceId device) {}

    @Override
    public void roleChanged(DeviceId device, MastershipRole role) {
        devices.receivedRoleReply(device, role, role);
    }

    @Override
    public void changePortState(DeviceId device, PortNumber port, boolean enable) {}
}
