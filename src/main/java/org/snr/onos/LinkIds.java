package org.snr.onos;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.LinkKey;
import org.onosproject.net.PortNumber;

/** The ids that routes give ONOS's links: the same {@code SRC-DST} keys as in its network configuration. */
public final class LinkIds {
    private static final Pattern KEY = Pattern.compile("(.+?)/(\\d+)-(.+)/(\\d+)");

    private LinkIds() {}

    public static String of(ConnectPoint src, ConnectPoint dst) {
        return text(src) + "-" + text(dst);
    }

    /** DEVICE/PORT, by the port's number even where it has a name. */
    public static String text(ConnectPoint point) {
        return point.deviceId() + "/" + point.port().toLong();
    }

    /** The ONOS link with this id; empty for a site's own cable. */
    public static Optional<LinkKey> parse(String id) {
        Matcher ends = KEY.matcher(id);
        return ends.matches()
                ? Optional.of(LinkKey.linkKey(point(ends.group(1), ends.group(2)), point(ends.group(3), ends.group(4))))
                : Optional.empty();
    }

    private static ConnectPoint point(String device, String port) {
        return new ConnectPoint(DeviceId.deviceId(device), PortNumber.portNumber(port));
    }
}
