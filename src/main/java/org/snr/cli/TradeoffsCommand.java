package org.snr.cli;

import org.snr.api.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Request;
import org.snr.placement.Tradeoffs;
import org.snr.view.PlacementText;
import org.snr.view.Usage;

/** Lists the non-dominated placements, so that nobody has to guess weights. */
final class TradeoffsCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr tradeoffs",
                "TOPOLOGY --workers K",
                "List the best choices between delay, bandwidth and cost",
                SharedOptions.forRequest(Usage.JSON));
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        Network network = call.network(call.operands(1, 1).get(0));
        Tradeoffs tradeoffs = call.planner().tradeoffs(network, request, call.searchThatAnswersEarly());
        call.answer(() -> PlacementJson.write(tradeoffs), () -> new PlacementText(network).tradeoffs(tradeoffs));
    }
}
