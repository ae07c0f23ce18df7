package org.snr.onos.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.format.PlacementJson;
import org.snr.onos.PlacementService;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.view.PlacementText;

/** {@code snr-score}. */
@Service
@Command(scope = "onos", name = "snr-score", description = "Gives the figures of the sites that you name")
public class ScoreCommand extends RequestCommand {
    @Option(name = "--sites", description = "The workers: ids, labels or globs", required = true, multiValued = true)
    @Completion(SitesCompleter.class)
    String[] sites;

    @Option(name = "--routes", description = "Show every route")
    boolean allRoutes;

    @Override
    protected void run(PlacementService service) {
        Request request = request();
        Placement placement =
                service.plan((planner, network) -> planner.score(network, request, List.of(sites), search()));
        answer(() -> PlacementJson.write(placement), () -> new PlacementText(service.network())
                .lines(placement, allRoutes));
    }
}
