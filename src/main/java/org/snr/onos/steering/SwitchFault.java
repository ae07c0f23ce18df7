package org.snr.onos.steering;

import java.util.function.Function;
import org.onosproject.net.DeviceId;

/** Why a switch does not carry a pair's packets. */
public final class SwitchFault {
    private final DeviceId device;
    private final String cause;

    /** @param cause what follows the switch's name in a sentence */
    SwitchFault(DeviceId device, String cause) {
        this.device = device;
        this.cause = cause;
    }

    /** The whole sentence. */
    public String describe(Function<DeviceId, String> names) {
        return names.apply(device) + " " + cause;
    }
}
