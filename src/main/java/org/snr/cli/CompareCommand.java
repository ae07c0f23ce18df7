package org.snr.cli;

import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.PlacementJson;
import org.snr.network.Network;
import org.snr.placement.Outcome;
import org.snr.placement.Request;
import org.snr.view.PlacementText;

/** Runs every strategy on one request. */
final class CompareCommand implements Command {
    @Override
    public String name() {
        return "compare";
    }

    @Override
    public String usage() {
        return "TOPOLOGY --workers K";
    }

    @Override
    public String summary() {
        return "Set every strategy's placement side by side";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forRequest(SharedOptions.JSON);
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
