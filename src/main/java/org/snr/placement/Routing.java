package org.snr.placement;

import java.util.Locale;

/** Which routes a placement may use. */
public enum Routing {
    /** Through any nodes. */
    ANY,
    /** One link each, as between cloud regions, which do not relay for each other. */
    DIRECT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
