package org.snr.cli;

import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.view.PlacementText;

/** The planner's answer to one request. */
final class PlaceCommand implements Command {
    @Override
    public String name() {
        return "place";
    }

    @Override
    public String usage() {
        return "TOPOLOGY --workers K";
    }

    @Override
    public String summary() {
        return "Choose the sites, the master and the routes";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forRequest(SharedOptions.ROUTES, SharedOptions.JSON);
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        Network network = call.network(call.operands(1, 1).get(0));
        Placement placement = call.planner().place(network, request, call.searchThatAnswersEarly());
        call.answer(() -> PlacementJson.write(placement), () -> new PlacementText(network)
                .lines(placement, call.has("routes")));
    }
}
