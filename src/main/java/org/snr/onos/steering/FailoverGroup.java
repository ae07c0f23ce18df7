package org.snr.onos.steering;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.GroupId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.DefaultGroupDescription;
import org.onosproject.net.group.DefaultGroupKey;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupKey;

/**
 * An OpenFlow fast-failover group that sends out of one port, or out of another while that is down. It never changes, and
 * all pairs that leave a switch by those two ports share it.
 */
final class FailoverGroup {
    /** The first four bits of each id, which keep clear of the ids that ONOS counts out. */
    private static final int ID_RANGE = 0x5000_0000;

    final DeviceId device;
    private final String name;
    private final PortNumber first;
    private final PortNumber second;
    private final PortNumber entry;

    FailoverGroup(ConnectPoint entry, PortNumber first, PortNumber second) {
        device = entry.deviceId();
        this.entry = entry.port();
        this.first = first;
        this.second = second;
        name = "snr " + describe(first) + " " + describe(second);
    }

    private String describe(PortNumber port) {
        return (port.equals(entry) ? "back-" : "") + port.toLong();
    }

    /** A hash of what it does, which must never change. If two collide, ONOS takes only the first, and the other is not used. */
    GroupId id() {
        return new GroupId(ID_RANGE
                | Hashing.sha256().hashString(name, StandardCharsets.UTF_8).asInt() >>> 4);
    }

    GroupKey key() {
        return new DefaultGroupKey(name.getBytes(StandardCharsets.UTF_8));
    }

    /** The same for equal groups, and for the group that ONOS has made of this one. */
    List<Object> identity() {
        return List.of(device, key());
    }

    static List<Object> identity(Group group) {
        return List.of(group.deviceId(), group.appCookie());
    }

    GroupDescription description(ApplicationId app) {
        return new DefaultGroupDescription(
                device,
                GroupDescription.Type.FAILOVER,
                new GroupBuckets(List.of(bucket(first), bucket(second))),
                key(),
                id().id(),
                app);
    }

    private GroupBucket bucket(PortNumber port) {
        return DefaultGroupBucket.createFailoverGroupBucket(
                DefaultTrafficTreatment.builder()
                        .setOutput(Rules.output(entry, port))
                        .build(),
                port,
                null);
    }
}
