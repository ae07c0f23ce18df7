package org.snr.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.snr.format.Json;
import org.snr.format.TopologyFile;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.view.Text;

/** One run of a command: what the user typed, and where the answer goes. */
final class Invocation {
    private final Command command;
    private final CommandLine line;
    private final PrintWriter out;
    private final PrintWriter err;

    Invocation(Command command, CommandLine line, PrintWriter out, PrintWriter err) {
        this.command = command;
        this.line = line;
        this.out = out;
        this.err = err;
    }

    /** The arguments that are not options, of which there must be this many at least and at most. */
    List<String> operands(int least, int most) {
        List<String> operands = line.getArgList();
        if (operands.size() < least || operands.size() > most) {
            throw new BadInputException(
                    (operands.size() > most ? "unexpected " + operands.get(most) : "too few arguments")
                            + "; usage: snr " + command.name() + " " + command.usage());
        }
        return operands;
    }

    boolean has(String key) {
        return line.hasOption(key);
    }

    /** The value of an option that may be given once. */
    Optional<String> value(String key) {
        if (has(key) && line.getOptionValues(key).length > 1) {
            throw new BadInputException("--" + key + " is given twice");
        }
        return Optional.ofNullable(line.getOptionValue(key));
    }

    /** All the values of those of these options that were given. */
    Map<String, List<String>> values(Collection<String> keys) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        keys.stream().filter(this::has).forEach(key -> values.put(key, List.of(line.getOptionValues(key))));
        return values;
    }

    Network network(String file) {
        return new TopologyFile(Path.of(file)).withNotes(this::note).read();
    }

    void print(List<String> lines) {
        lines.forEach(out::println);
        out.flush();
    }

    void print(JsonNode json) {
        print(List.of(Json.print(json)));
    }

    /** Says something on standard error, so that the answer stays fit for a pipe. */
    void note(String text) {
        err.println("snr: " + Text.harmless(text));
        err.flush();
    }
}
