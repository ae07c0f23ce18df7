package org.snr.cli;

import java.util.List;
import org.snr.api.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Placement;
import org.snr.placement.Request;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** Scores the user's own sites against the best of as many. */
final class ScoreCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr score",
                "TOPOLOGY SITE...",
                "Give the figures of sites that you name, such as today's cluster",
                SharedOptions.forRequest(Usage.ROUTES, Usage.JSON));
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        List<String> operands = call.operands(2, Integer.MAX_VALUE);
        Network network = call.network(operands.get(0));
        Placement placement = call.planner()
                .score(network, request, operands.subList(1, operands.size()), call.searchThatAnswersEarly());
        call.answer(
                () -> PlacementJson.write(placement),
                () -> new PlacementText(network).lines(placement, call.has("routes")));
    }
}
