package org.snr.cli;

import java.util.List;
import org.snr.api.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Outcome;
import org.snr.placement.Request;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** Runs every strategy on one request. */
final class CompareCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr compare",
                "TOPOLOGY --workers K",
                "Set every strategy's placement side by side",
                SharedOptions.forRequest(Usage.JSON));
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        Network network = call.network(call.operands(1, 1).get(0));
        List<Outcome> outcomes = call.planner().compare(network, request, call.searchThatAnswersEarly());
        call.answer(
                () -> PlacementJson.writeComparison(outcomes), () -> new PlacementText(network).comparison(outcomes));
    }
}
