package org.snr.lab.providers;

import java.util.Optional;
import org.onlab.packet.Ethernet;
import org.onlab.packet.VlanId;
import org.onosproject.app.ApplicationListener;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Host;
import org.onosproject.net.HostId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Stands in for ONOS's {@code fwd} while the app {@code org.snr.lab.fwd} is active: it floods ARP, and answers each
 * IPv4 packet-in with a rule on the two MAC addresses, along a path of fewest hops, at that app's priority.
 */
@Component(
        immediate = true,
        service = {})
public final class LabForwarder {
    private static final String APP = "org.snr.lab.fwd";
    private static final int PRIORITY = 10;
    private static final int IDLE_SECONDS = 10;

    @Reference
    CoreService core;

    @Reference
    ApplicationService apps;

    @Reference
    FlowRuleService rules;

    @Reference
    HostService hosts;

    @Reference
    PacketService packets;

    @Reference
    TopologyService topologies;

    private final ApplicationListener listener = event -> follow();
    private ApplicationId id;
    private Intercept intercept;

    @Activate
    void activate() {
        id = core.registerApplication(APP);
        apps.addListener(listener);
        follow();
    }

    @Deactivate
    void deactivate() {
        apps.removeListener(listener);
        stop();
    }

    private synchronized void follow() {
        if (apps.getState(id) != ApplicationState.ACTIVE) {
            stop();
        } else if (intercept == null) {
            intercept = new Intercept(
                    packets,
                    id,
                    PacketPriority.REACTIVE,
                    PacketProcessor.director(2),
                    this::forward,
                    Ethernet.TYPE_IPV4);
        }
    }

    private synchronized void stop() {
        if (intercept != null) {
            intercept.close();
            intercept = null;
            rules.removeFlowRulesById(id);
        }
    }

    private void forward(PacketContext context) {
        if (context.isHandled()) {
            return;
        }
        Ethernet frame = context.inPacket().parsed();
        ConnectPoint at = context.inPacket().receivedFrom();
        Host target = hosts.getHost(HostId.hostId(frame.getDestinationMAC(), VlanId.vlanId(frame.getVlanID())));
        Optional<PortNumber> next = Optional.ofNullable(target).flatMap(host -> towards(host.location(), at));
        if (next.isPresent() && frame.getEtherType() == Ethernet.TYPE_IPV4) {
            rules.applyFlowRules(DefaultFlowRule.builder()
                    .forDevice(at.deviceId())
                    .fromApp(id)
                    .withPriority(PRIORITY)
                    .makeTemporary(IDLE_SECONDS)
                    .withSelector(DefaultTrafficSelector.builder()
                            .matchInPort(at.port())
                            .matchEthSrc(frame.getSourceMAC())
                            .matchEthDst(frame.getDestinationMAC())
                            .build())
                    .withTreatment(DefaultTrafficTreatment.builder()
                            .setOutput(next.get())
                            .build())
                    .build());
        }
        if (next.isPresent() || topologies.isBroadcastPoint(topologies.currentTopology(), at)) {
            context.treatmentBuilder().setOutput(next.orElse(PortNumber.FLOOD));
            context.send();
        }
    }

    private Optional<PortNumber> towards(ConnectPoint target, ConnectPoint from) {
        if (target.deviceId().equals(from.deviceId())) {
            return Optional.of(target.port());
        }
        return topologies.getPaths(topologies.currentTopology(), from.deviceId(), target.deviceId()).stream()
                .map(path -> path.src().port())
                .filter(port -> !port.equals(from.port()))
                .findFirst();
    }
}
