package org.snr.cli;

import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Request;
import org.snr.placement.Tradeoffs;
import org.snr.view.PlacementText;

/** Lists the non-dominated placements, so that nobody has to guess weights. */
final class TradeoffsCommand implements Command {
    @Override
    public String name() {
        return "tradeoffs";
    }

    @Override
    public String usage() {
        return "TOPOLOGY --workers K";
    }

    @Override
    public String summary() {
        return "List the best choices between delay, bandwidth and cost";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forRequest(SharedOptions.JSON);
    }

    @Override
    public void run(Invocation call) {
        Request request = call.request();
        Network network = call.network(call.operands(1, 1).get(0));
        Tradeoffs tradeoffs = call.planner().tradeoffs(network, request, call.searchThatAnswersEarly());
        call.answer(() -> PlacementJson.write(tradeoffs), () -> new PlacementText(network).tradeoffs(tradeoffs));
    }
}
