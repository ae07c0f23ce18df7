package org.snr.onos.ui;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.snr.json.Json;
import org.snr.onos.NamedPlacement;

/** What the overlay shows: nothing, every placement, or one. */
public final class OverlayChoice {
    public static final OverlayChoice OFF = new OverlayChoice("");
    public static final OverlayChoice ALL = new OverlayChoice("*");

    /** A placement's name, or one of the two texts that no name can be. */
    final String code;

    OverlayChoice(String code) {
        this.code = code;
    }

    /** @param placement null for all */
    public static OverlayChoice of(String placement) {
        return placement == null ? ALL : new OverlayChoice(placement);
    }

    public boolean isOn() {
        return !code.equals(OFF.code);
    }

    boolean includes(NamedPlacement placement) {
        return code.equals(ALL.code) || code.equals(placement.name());
    }

    public ObjectNode toJson() {
        return Json.object().put("on", isOn()).put("placement", isOn() && !code.equals(ALL.code) ? code : null);
    }

    @Override
    public String toString() {
        return isOn()
                ? "The overlay shows " + (code.equals(ALL.code) ? "every placement" : code) + "."
                : "The overlay is off.";
    }
}
