package org.snr.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;
import org.snr.topology.field.Latency;
import org.snr.view.Usage;

/** The options that several commands take. {@link Invocation} reads them. */
final class SharedOptions {
    private SharedOptions() {}

    /** The command's own, and those for {@link Invocation#network}. */
    static List<Option> forTopology(Option... own) {
        List<Option> options = new ArrayList<>(List.of(own));
        options.add(Usage.option("sites", "FILE", "A table that adds slots, labels and coordinates to the nodes"));
        options.add(Usage.option(
                "latency", Usage.words(Latency.values()), "Whether the file's delays are round trips, unless it says"));
        options.add(
                Usage.option(
                        "map",
                        "NAME=MEANING",
                        "Read a column or attribute as delay_ms, rtt_us, bandwidth_gbps, cost_per_gb, slots and so on, or ignore it"));
        return options;
    }

    /** Those for {@link Invocation#request} as well. */
    static List<Option> forRequest(Option... own) {
        return Usage.forRequest(forTopology(own));
    }
}
