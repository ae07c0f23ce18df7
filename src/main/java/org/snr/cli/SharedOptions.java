package org.snr.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.format.Latency;
import org.snr.view.Usage;

/** The options that several commands take. {@link Invocation} reads them. */
final class SharedOptions {
    private SharedOptions() {}

    /** The command's own, and those for {@link Invocation#network}. */
    static List<Option> forTopology(Option... own) {
        List<Option> options = new ArrayList<>(List.of(own));
        options.add(Usage.option("sites", "FILE", "A table that adds slots, labels and coordinates to the nodes"));
        options.add(Usage.option(
                "latency", Usage.words(Latency.values()), "What the cells of a matrix are, unless it says"));
        return options;
    }

    /** Those for {@link Invocation#request} as well. */
    static List<Option> forRequest(Option... own) {
        return Usage.forRequest(forTopology(own));
    }
}
