package org.snr.lab.providers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.onlab.util.Tools;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.provider.ProviderId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.OFPort;

/** The connected switches, by ONOS's names for them, and a timer to poll them with. */
final class Switches implements AutoCloseable {
    static final ProviderId PROVIDER = new ProviderId("of", "org.snr.lab");
    static final OFFactory OPENFLOW = OFFactories.getFactory(OFVersion.OF_13);

    private final OpenFlowController controller;
    private final ScheduledExecutorService timer;
    private final List<OpenFlowEventListener> listeners = new ArrayList<>();

    Switches(OpenFlowController controller, String threadName) {
        this.controller = controller;
        timer = Executors.newSingleThreadScheduledExecutor(Tools.groupedThreads("snr/lab", threadName));
    }

    static DeviceId idOf(Dpid dpid) {
        return DeviceId.deviceId(Dpid.uri(dpid));
    }

    static PortNumber portNumber(OFPort port) {
        return PortNumber.portNumber(port.getPortNumber());
    }

    static OFPort ofPort(PortNumber port) {
        return OFPort.of((int) port.toLong());
    }

    Optional<OpenFlowSwitch> find(DeviceId id) {
        return Optional.ofNullable(controller.getSwitch(Dpid.dpid(id.uri())));
    }

    /** Sends a message, unless the switch has gone. */
    void send(DeviceId id, OFMessage message) {
        find(id).ifPresent(connected -> connected.sendMsg(message));
    }

    /** Sends the request to every switch that this node is master of, again and again. The listener hears all replies. */
    void poll(Duration period, OFMessage request, OpenFlowEventListener listener) {
        listeners.add(listener);
        controller.addEventListener(listener);
        timer.scheduleAtFixedRate(
                () -> controller.getMasterSwitches().forEach(master -> master.sendMsg(request)),
                period.toMillis(),
                period.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        listeners.forEach(controller::removeEventListener);
    }
}
