package org.snr.network;

/** Where a link value came from. */
public enum Origin {
    FILE("file"),
    /** Delay worked out from coordinates or a length. */
    DISTANCE("distance"),
    /** The app's own link configuration. */
    SNR_CONFIG("snr config"),
    /** ONOS's standard link configuration, or a provider's annotation. */
    ONOS_LINK("onos link"),
    MEASURED("measured"),
    /** The speed of the ports; the path between them may be narrower. */
    PORT_SPEED("port speed, upper bound"),
    /** The cable between a site and its own switch, which is no WAN link. */
    LOCAL("local"),
    /** Unknown, so taken to be the worst known value of its kind. */
    ASSUMED("assumed");

    private final String text;

    Origin(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
