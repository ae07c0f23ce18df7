package org.snr.cli;

import java.io.IOException;
import java.time.Instant;
import org.snr.network.Network;
import org.snr.topology.json.NodeLinkJson;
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
    public void run(Invocation call) throws IOException {
        Network network = call.network(call.operands(1, 1).get(0));
        if (call.has("json")) {
            NodeLinkJson.write(network, call.out());
        } else {
            call.print(NetworkText.lines(network, Instant.now()));
        }
    }
}
