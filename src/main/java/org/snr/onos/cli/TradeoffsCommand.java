package org.snr.onos.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.snr.format.PlacementJson;
import org.snr.onos.PlacementService;
import org.snr.placement.Request;
import org.snr.placement.Tradeoffs;
import org.snr.view.PlacementText;

/** {@code snr-tradeoffs}. */
@Service
@Command(
        scope = "onos",
        name = "snr-tradeoffs",
        description = "Lists the choices that no other beats on delay, bandwidth and cost together")
public class TradeoffsCommand extends RequestCommand {
    @Override
    protected void run(PlacementService service) {
        Request request = request();
        Tradeoffs choices = service.plan((planner, network) -> planner.tradeoffs(network, request, search()));
        answer(() -> PlacementJson.write(choices), () -> new PlacementText(service.network()).tradeoffs(choices));
    }
}
