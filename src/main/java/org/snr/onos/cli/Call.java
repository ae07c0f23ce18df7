package org.snr.onos.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.snr.json.Json;
import org.snr.onos.PlacementService;
import org.snr.placement.Search;
import org.snr.view.Arguments;
import org.snr.view.Text;

/** One run of a console command. Karaf connects {@code System.out} to the session of the thread that writes. */
final class Call extends Arguments {
    final PlacementService service;

    Call(Arguments parsed, PlacementService service) {
        super(parsed);
        this.service = service;
    }

    /** The one operand, a placement's name. */
    String name() {
        return operands(1, 1).get(0);
    }

    /** The one operand, or null if there is none. */
    String nameIfAny() {
        return operands(0, 1).stream().findAny().orElse(null);
    }

    /** Prints the one that the user asked for. */
    void answer(Supplier<? extends JsonNode> json, Supplier<List<String>> lines) {
        if (has("json")) {
            print(Json.print(json.get()));
        } else {
            say(lines.get());
        }
    }

    /** Some SSH clients mix standard error into the output, so JSON comes with no other line. */
    void say(List<String> lines) {
        if (!has("json") && !lines.isEmpty()) {
            print(lines.stream().map(Text::harmless).collect(Collectors.joining("\n")));
        }
    }

    void say(String line) {
        say(List.of(line));
    }

    /** In one piece, because the console sends each write as a packet of its own. */
    private static void print(String text) {
        System.out.println(text);
    }

    /** A search that says how far it is. Ctrl-C interrupts the thread, which cancels it. */
    Search search() {
        return new Search(progress -> say(progress.toString()));
    }
}
