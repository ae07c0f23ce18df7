package org.snr.lab.providers;

import static org.snr.lab.providers.Switches.OPENFLOW;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.onlab.packet.ChassisId;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.DefaultAnnotations;
import org.onosproject.net.DeviceId;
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
import org.onosproject.net.device.PortStatistics;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.OpenFlowSwitchListener;
import org.onosproject.openflow.controller.RoleState;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortState;
import org.projectfloodlight.openflow.protocol.OFPortStatsEntry;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortStatus;
import org.projectfloodlight.openflow.types.OFPort;

/** Reports switches and their ports as they change, and the ports' counters every five seconds. */
@Component(
        immediate = true,
        service = {})
public final class LabDeviceProvider extends AbstractProvider implements DeviceProvider, OpenFlowSwitchListener {
    private static final Duration POLL = Duration.ofSeconds(5);
    private static final BiMap<MastershipRole, RoleState> ROLES = ImmutableBiMap.of(
            MastershipRole.MASTER, RoleState.MASTER,
            MastershipRole.STANDBY, RoleState.EQUAL,
            MastershipRole.NONE, RoleState.SLAVE);

    @Reference
    OpenFlowController controller;

    @Reference
    DeviceProviderRegistry registry;

    private Switches switches;
    private DeviceProviderService core;

    public LabDeviceProvider() {
        super(Switches.PROVIDER);
    }

    @Activate
    void activate() {
        switches = new Switches(controller, "ports");
        core = registry.register(this);
        controller.addListener(this);
        controller.getSwitches().forEach(early -> switchAdded(early.getDpid()));
        switches.poll(
                POLL, OPENFLOW.buildPortStatsRequest().setPortNo(OFPort.ANY).build(), this::received);
    }

    @Deactivate
    void deactivate() {
        switches.close();
        controller.removeListener(this);
        registry.unregister(this);
    }

    @Override
    public void triggerProbe(DeviceId device) {
        if (isReachable(device)) {
            switches.send(device, OPENFLOW.buildPortDescStatsRequest().build());
        } else {
            core.deviceDisconnected(device);
        }
    }

    @Override
    public void roleChanged(DeviceId device, MastershipRole role) {
        controller.setRole(Dpid.dpid(device.uri()), ROLES.get(role));
    }

    @Override
    public boolean isReachable(DeviceId device) {
        return switches.find(device).filter(OpenFlowSwitch::isConnected).isPresent();
    }

    @Override
    public void changePortState(DeviceId device, PortNumber number, boolean enable) {
        switches.find(device).stream()
                .flatMap(connected -> connected.getPorts().stream())
                .filter(port -> port.getPortNo().equals(Switches.ofPort(number)))
                .forEach(port -> switches.send(
                        device,
                        OPENFLOW.buildPortMod()
                                .setPortNo(port.getPortNo())
                                .setHwAddr(port.getHwAddr())
                                .setMask(Set.of(OFPortConfig.PORT_DOWN))
                                .setConfig(enable ? Set.of() : Set.of(OFPortConfig.PORT_DOWN))
                                .build()));
    }

    @Override
    public void triggerDisconnect(DeviceId device) {
        switches.find(device).ifPresent(OpenFlowSwitch::disconnectSwitch);
    }

    @Override
    public void switchAdded(Dpid dpid) {
        DeviceId device = Switches.idOf(dpid);
        switches.find(device)
                .ifPresent(added -> core.deviceConnected(
                        device,
                        new DefaultDeviceDescription(
                                device.uri(),
                                added.deviceType(),
                                added.manufacturerDescription(),
                                added.hardwareDescription(),
                                added.softwareDescription(),
                                added.serialNumber(),
                                new ChassisId(dpid.value()),
                                DefaultAnnotations.builder()
                                        .set(
                                                AnnotationKeys.PROTOCOL,
                                                added.factory().getVersion().toString())
                                        .set(AnnotationKeys.CHANNEL_ID, added.channelId())
                                        .build())));
        switchChanged(dpid);
    }

    @Override
    public void switchChanged(Dpid dpid) {
        DeviceId device = Switches.idOf(dpid);
        switches.find(device)
                .ifPresent(changed -> core.updatePorts(
                        device,
                        changed.getPorts().stream()
                                .map(LabDeviceProvider::describe)
                                .collect(Collectors.toList())));
    }

    @Override
    public void switchRemoved(Dpid dpid) {
        core.deviceDisconnected(Switches.idOf(dpid));
    }

    @Override
    public void portChanged(Dpid dpid, OFPortStatus status) {
        if (status.getReason() == OFPortReason.DELETE) {
            core.deletePort(Switches.idOf(dpid), describe(status.getDesc()));
        } else {
            core.portStatusChanged(Switches.idOf(dpid), describe(status.getDesc()));
        }
    }

    @Override
    public void receivedRoleReply(Dpid dpid, RoleState requested, RoleState response) {
        core.receivedRoleReply(
                Switches.idOf(dpid),
                ROLES.inverse().get(requested),
                ROLES.inverse().get(response));
    }

    private static PortDescription describe(OFPortDesc port) {
        return DefaultPortDescription.builder()
                .withPortNumber(Switches.portNumber(port.getPortNo()))
                .isEnabled(!port.getState().contains(OFPortState.LINK_DOWN)
                        && !port.getConfig().contains(OFPortConfig.PORT_DOWN))
                .type(Port.Type.COPPER)
                .portSpeed(port.getCurrSpeed() / 1000)
                .annotations(DefaultAnnotations.builder()
                        .set(AnnotationKeys.PORT_NAME, port.getName())
                        .set(AnnotationKeys.PORT_MAC, port.getHwAddr().toString())
                        .build())
                .build();
    }

    private void received(Dpid dpid, OFMessage message) {
        if (message instanceof OFPortStatsReply) {
            DeviceId device = Switches.idOf(dpid);
            core.updatePortStatistics(
                    device,
                    ((OFPortStatsReply) message)
                            .getEntries().stream()
                                    .filter(port -> !port.getPortNo().equals(OFPort.LOCAL))
                                    .map(port -> statistics(device, port))
                                    .collect(Collectors.toList()));
        }
    }

    private static PortStatistics statistics(DeviceId device, OFPortStatsEntry port) {
        return DefaultPortStatistics.builder()
                .setDeviceId(device)
                .setPort(Switches.portNumber(port.getPortNo()))
                .setPacketsReceived(port.getRxPackets().getValue())
                .setPacketsSent(port.getTxPackets().getValue())
                .setBytesReceived(port.getRxBytes().getValue())
                .setBytesSent(port.getTxBytes().getValue())
                .setPacketsRxDropped(port.getRxDropped().getValue())
                .setPacketsTxDropped(port.getTxDropped().getValue())
                .setPacketsRxErrors(port.getRxErrors().getValue())
                .setPacketsTxErrors(port.getTxErrors().getValue())
                .setDurationSec(port.getDurationSec())
                .setDurationNano(port.getDurationNsec())
                .build();
    }
}
