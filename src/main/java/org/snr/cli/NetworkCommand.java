package org.snr.cli;

import java.time.Instant;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.NodeLinkJson;
import org.snr.network.Network;
import org.snr.view.NetworkText;

/** Shows a topology as the planner sees it. */
final class NetworkCommand implements Command {
    @Override
    public String name() {
        return "network";
    }

    @Override
    public String usage() {
        return "TOPOLOGY";
    }

    @Override
    public String summary() {
        return "Show the nodes, and each link's values with their origins";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forTopology(SharedOptions.JSON);
    }

    @Override
    public void run(Invocation call) {
        Network network = call.network(call.operands(1, 1).get(0));
        call.answer(() -> NodeLinkJson.write(network), () -> NetworkText.lines(network, Instant.now()));
    }
}
