package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;

/** {@code snr-list}. */
@Service
@Command(scope = "onos", name = "snr-list", description = "Lists the placements")
public class ListCommand extends SnrCommand {
    @Override
    protected void run(PlacementService service) {
        answer(() -> StatusJson.placements(service), () -> StatusText.list(service.placements()));
    }
}
