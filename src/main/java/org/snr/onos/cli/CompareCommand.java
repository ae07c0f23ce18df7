package org.snr.onos.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.format.PlacementJson;
import org.snr.onos.PlacementService;
import org.snr.placement.Outcome;
import org.snr.placement.Request;
import org.snr.view.PlacementText;

/** {@code snr-compare}. */
@Service
@Command(scope = "onos", name = "snr-compare", description = "Sets the strategies side by side")
public class CompareCommand extends RequestCommand {
    @Override
    protected void run(PlacementService service) {
        Request request = request();
        List<Outcome> outcomes = service.plan((planner, network) -> planner.compare(network, request, search()));
        answer(() -> PlacementJson.writeComparison(outcomes), () -> new PlacementText(service.network())
                .comparison(outcomes));
    }
}
