package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.onos.NamedPlacement;
import org.snr.onos.PlacementService;
import org.snr.onos.store.StatusJson;

/** {@code snr-show}. */
@Service
@Command(
        scope = "onos",
        name = "snr-show",
        description = "Shows a placement's workers, routes, cluster and recent events")
public class ShowCommand extends SnrCommand {
    @Argument(name = "name", description = "The placement", required = true)
    @Completion(NamesCompleter.class)
    String name;

    @Option(name = "--routes", description = "Show every route")
    boolean allRoutes;

    @Override
    protected void run(PlacementService service) {
        NamedPlacement placement = service.get(name);
        answer(() -> StatusJson.write(placement, service), () -> StatusText.show(placement, service, allRoutes));
    }
}
