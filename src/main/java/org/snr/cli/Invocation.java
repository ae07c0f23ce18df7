package org.snr.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.snr.json.Json;
import org.snr.network.Network;
import org.snr.placement.Search;
import org.snr.placement.planner.Planner;
import org.snr.topology.TopologyFile;
import org.snr.topology.field.Latency;
import org.snr.view.Arguments;

/** One run of a command: what the user typed, and where the answer goes. */
final class Invocation extends Arguments {
    private final Console console;

    Invocation(Arguments arguments, Console console) {
        super(arguments);
        this.console = console;
    }

    Network network(String file) {
        TopologyFile topology = new TopologyFile(Path.of(file)).withNotes(this::note);
        value("sites").map(Path::of).ifPresent(topology::withSites);
        choice("latency", Latency.values()).ifPresent(topology::withLatency);
        values(List.of("map")).getOrDefault("map", List.of()).forEach(topology::withMapping);
        return topology.read();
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
