package org.snr.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.snr.format.Json;
import org.snr.format.Latency;
import org.snr.format.TopologyFile;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.Option;
import org.snr.placement.Planner;
import org.snr.placement.Request;
import org.snr.placement.Search;

/** One run of a command: what the user typed, and where the answer goes. */
final class Invocation {
    private final Command command;
    private final CommandLine line;
    private final Console console;

    Invocation(Command command, CommandLine line, Console console) {
        this.command = command;
        this.line = line;
        this.console = console;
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

    <T> Optional<T> choice(String key, T[] choices) {
        return value(key).map(word -> Arrays.stream(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(word))
                .findAny()
                .orElseThrow(() -> new BadInputException(
                        "--" + key + " " + word + " is none of " + SharedOptions.words(choices))));
    }

    /** All the values of those of these options that were given. */
    Map<String, List<String>> values(Collection<String> keys) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        keys.stream().filter(this::has).forEach(key -> values.put(key, List.of(line.getOptionValues(key))));
        return values;
    }

    Network network(String file) {
        TopologyFile topology = new TopologyFile(Path.of(file)).withNotes(this::note);
        value("sites").map(Path::of).ifPresent(topology::withSites);
        choice("latency", Latency.values()).ifPresent(topology::withLatency);
        return topology.read();
    }

    Request request() {
        return Request.parse(
                values(Arrays.stream(Option.values()).map(Option::key).collect(Collectors.toList())));
    }

    /** With the strategies of any jar on the class path. */
    Planner planner() {
        return Planner.installed();
    }

    /** A search that shows its progress. */
    Search search() {
        return new Search(progress -> note(progress.toString()));
    }

    /** The same, for a command that only reports: Ctrl-C then gives the best found so far. */
    Search searchThatAnswersEarly() {
        Search search = search();
        console.onInterrupt(search::stop);
        return search;
    }

    /** From now on Ctrl-C interrupts this thread, and waits for it to clean up. */
    void interruptOnCtrlC() {
        console.onInterrupt(Thread.currentThread()::interrupt);
    }

    /** Prints the one that the user asked for. */
    void answer(Supplier<JsonNode> json, Supplier<List<String>> text) {
        print(has("json") ? List.of(Json.print(json.get())) : text.get());
    }

    void print(List<String> lines) {
        console.print(lines);
    }

    Writer out() {
        return console.out();
    }

    /** Says something on standard error, so that the answer stays fit for a pipe. */
    void note(String text) {
        console.note(text);
    }
}
