package org.snr.cli;

import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.view.PlacementText;

/** Scores the user's own sites against the best of as many. */
final class ScoreCommand implements Command {
    @Override
    public String name() {
        return "score";
    }

    @Override
    public String usage() {
        return "TOPOLOGY SITE...";
    }

    @Override
    public String summary() {
        return "Give the figures of sites that you name, such as today's cluster";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forRequest(SharedOptions.ROUTES, SharedOptions.JSON);
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        List<String> operands = call.operands(2, Integer.MAX_VALUE);
        Network network = call.network(operands.get(0));
        Placement placement = call.planner()
                .score(network, request, operands.subList(1, operands.size()), call.searchThatAnswersEarly());
        call.answer(() -> PlacementJson.write(placement), () -> new PlacementText(network)
                .lines(placement, call.has("routes")));
    }
}
