package org.snr.onos.ui;

import java.util.Optional;
import org.onlab.osgi.DefaultServiceDirectory;
import org.onlab.osgi.ServiceNotFoundException;
import org.snr.onos.RefusedException;

/** Switches the overlay for every browser on every node. The service exists only while one of ONOS's GUIs is active. */
public interface OverlayService {
    OverlayChoice choice();

    /** @param placement null for all */
    void show(String placement);

    void hide();

    static Optional<OverlayService> find() {
        try {
            return Optional.of(DefaultServiceDirectory.getService(OverlayService.class));
        } catch (ServiceNotFoundException noGui) {
            return Optional.empty();
        }
    }

    static OverlayService require() {
        return find().orElseThrow(() -> new RefusedException(
                RefusedException.Reason.UNAVAILABLE,
                "the overlay needs the app org.onosproject.gui2 or org.onosproject.gui;"
                        + " the map at /onos/snr/ui needs neither"));
    }
}
