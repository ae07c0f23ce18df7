package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;

/** {@code snr-network}. */
@Service
@Command(
        scope = "onos",
        name = "snr-network",
        description = "Shows the sites, and each link's values with their origin and age")
public class NetworkCommand extends SnrCommand {
    @Override
    protected void run(PlacementService service) {
        answer(() -> StatusJson.network(service), () -> StatusText.network(service));
    }
}
