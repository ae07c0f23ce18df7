package org.snr.cli;

import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.TopologyWriter;
import org.snr.format.TopologyWriter.Format;
import org.snr.network.BadInputException;

/** Writes a topology in another format. */
final class ConvertCommand implements Command {
    @Override
    public String name() {
        return "convert";
    }

    @Override
    public String usage() {
        return "TOPOLOGY --to FORMAT";
    }

    @Override
    public String summary() {
        return "Print a topology in another format";
    }

    @Override
    public List<Option> options() {
        return SharedOptions.forTopology(
                Command.option("to", SharedOptions.words(Format.values()), "The format; json keeps everything"));
    }

    @Override
    public void run(Invocation call) throws IOException {
        String file = call.operands(1, 1).get(0);
        Format format = call.choice("to", Format.values())
                .orElseThrow(() ->
                        new BadInputException("say which format, with --to " + SharedOptions.words(Format.values())));
        new TopologyWriter(call.network(file), call.out(), call::note).write(format);
    }
}
