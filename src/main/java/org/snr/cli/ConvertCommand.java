package org.snr.cli;

import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.NodeLinkJson;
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
        return "Write a topology in another format";
    }

    @Override
    public List<Option> options() {
        return List.of(Command.option("to", "FORMAT", "json"));
    }

    @Override
    public void run(Invocation call) {
        if (!call.value("to").orElse("").equals("json")) {
            throw new BadInputException("--to must be json");
        }
        call.print(NodeLinkJson.write(call.network(call.operands(1, 1).get(0))));
    }
}
