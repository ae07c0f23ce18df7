package org.snr.cli;

import java.io.IOException;
import org.snr.network.BadInputException;
import org.snr.topology.TopologyWriter;
import org.snr.topology.TopologyWriter.Format;
import org.snr.view.Usage;

/** Writes a topology in another format. */
final class ConvertCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "snr convert",
                "TOPOLOGY --to FORMAT",
                "Print a topology in another format",
                SharedOptions.forTopology(
                        Usage.option("to", Usage.words(Format.values()), "The format; json keeps everything")));
    }

    @Override
    public void run(Invocation call) throws IOException {
        String file = call.operands(1, 1).get(0);
        Format format = call.choice("to", Format.values())
                .orElseThrow(
                        () -> new BadInputException("say which format, with --to " + Usage.words(Format.values())));
        new TopologyWriter(call.network(file), call.out(), call::note).write(format);
    }
}
