package org.snr.cli;

import java.io.IOException;
import java.util.List;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.RandomNetwork;
import org.snr.topology.TopologyWriter;
import org.snr.topology.TopologyWriter.Format;
import org.snr.view.Arguments;
import org.snr.view.Usage;

/** Prints a random network like one of the paper's. */
final class GenerateCommand implements Command {
    private static final int MOST_NODES = 50_000;

    @Override
    public Usage usage() {
        return new Usage(
                "snr generate",
                "--like SIZE",
                "Print a seeded random network like those of the SNR paper",
                List.of(
                        Usage.option("like", Usage.words(RandomNetwork.values()), "Whose density and delays it has"),
                        Usage.option("nodes", "N", "Another number of nodes than the paper's"),
                        Usage.option("seed", "N", "Which network of that kind (default 1)"),
                        Usage.option("to", Usage.words(Format.values()), "The format (default graphml)")));
    }

    @Override
    public void run(Invocation call) throws IOException {
        call.operands(0, 0);
        RandomNetwork kind = call.choice("like", RandomNetwork.values())
                .orElseThrow(
                        () -> new BadInputException("say which, with --like " + Usage.words(RandomNetwork.values())));
        Network network = kind.draw(
                call.value("nodes")
                        .map(text -> Arguments.whole("nodes", text, 2, MOST_NODES))
                        .orElse(kind.nodes()),
                call.value("seed")
                        .map(text -> Arguments.whole("seed", text, 0, 999_999_999))
                        .orElse(1));
        new TopologyWriter(network, call.out(), call::note)
                .write(call.choice("to", Format.values()).orElse(Format.GRAPHML));
    }
}
