package org.snr.onos.config;

import java.util.Map;
import org.onosproject.net.DeviceId;

/** {@code devices/ID/snr}: the labels by which {@code --within} admits a switch to a route. */
public final class DeviceLabelsConfig extends ParsedConfig<DeviceId, Map<String, String>> {
    @Override
    Map<String, String> parse() {
        return labels(fields("device", node, "labels"));
    }
}
