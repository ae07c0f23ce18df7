package org.snr.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.snr.format.Latency;

/** The options that several commands take. {@link Invocation} reads them. */
final class SharedOptions {
    static final Option JSON = Command.flag("json", "Answer in JSON");
    static final Option ROUTES = Command.flag("routes", "Show every route in full");

    private SharedOptions() {}

    /** The command's own, and those for {@link Invocation#network}. */
    static List<Option> forTopology(Option... own) {
        List<Option> options = new ArrayList<>(List.of(own));
        options.add(Command.option("sites", "FILE", "A table that adds slots, labels and coordinates to the nodes"));
        options.add(
                Command.option("latency", words(Latency.values()), "What the cells of a matrix are, unless it says"));
        return options;
    }

    /** Those for {@link Invocation#request} as well. */
    static List<Option> forRequest(Option... own) {
        List<Option> options = new ArrayList<>();
        for (org.snr.placement.Option option : org.snr.placement.Option.values()) {
            options.add(Command.option(option.key(), option.metavar(), option.help()));
        }
        options.addAll(forTopology(own));
        return options;
    }

    /** A metavar that lists an option's values, which completion then offers. */
    static String words(Object[] values) {
        return Arrays.stream(values).map(Object::toString).collect(Collectors.joining("|"));
    }
}
