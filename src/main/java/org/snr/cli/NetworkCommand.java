package org.snr.cli;

import java.time.Instant;
import org.snr.format.NodeLinkJson;
import org.snr.network.Network;
import org.snr.view.NetworkText;
import org.snr.view.Usage;

/** Shows a topology as the planner sees it. */
final class NetworkCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr network",
                "TOPOLOGY",
                "Show the nodes, and each link's values with their origins",
                SharedOptions.forTopology(Usage.JSON));
    }

    @Override
    public void run(Invocation call) {
        Network network = call.network(call.operands(1, 1).get(0));
        call.answer(() -> NodeLinkJson.write(network), () -> NetworkText.lines(network, Instant.now()));
    }
}
