package org.snr.placement;

import static org.snr.option.ValueType.count;
import static org.snr.option.ValueType.labels;
import static org.snr.option.ValueType.list;
import static org.snr.option.ValueType.number;
import static org.snr.option.ValueType.set;
import static org.snr.option.ValueType.word;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.option.Parameter;
import org.snr.option.ValueType;

/** The options of a {@link Request}, shared by the command line, the console and REST. */
public enum Option {
    WORKERS("workers", count("K"), "How many sites to choose, one worker on each"),
    SLOTS("slots", count("N"), "In place of --workers: the best sites that hold this many task slots"),
    SLOTS_PER_WORKER("slots-per-worker", count("N"), "1", "Free slots that each of --workers takes (default 1)"),
    WEIGHTS(
            "weights",
            list(
                    "delay=W,bandwidth=W,cost=W",
                    (option, entries) -> Weights.parse(option, entries).entries()),
            "What matters, such as delay=0.9,cost=0.1 (default: delay and what every link knows, equally)"),
    STRATEGY("strategy", ValueType.name(), Option.EXACT, "optimal (default), snr, default, or an installed strategy"),
    ROUTING(
            "routing",
            word("any", "direct"),
            "any: through other nodes; direct: one link (default for a table of every pair)"),
    TIME_LIMIT(
            "time-limit",
            number("SECONDS", seconds -> seconds > 0, "above zero"),
            "10",
            "Answer with the best found after this long (default 10)"),
    REQUIRE("require", set("SITES"), "Sites that must host a worker: ids, labels or globs"),
    EXCLUDE("exclude", set("SITES"), "Sites that must not host a worker: ids, labels or globs"),
    WITHIN(
            "within",
            labels("LABEL=VALUE", ValueType.name()),
            "Keep workers and routes on nodes with this label, such as region=eu"),
    SPREAD("spread", labels("LABEL=N", count("N")), "Put workers on at least N different values of this label"),
    SOURCE("source", set("NODES"), "Nodes that send data to every worker, each as NODE or NODE=MBPS"),
    SINK("sink", set("NODES"), "Nodes that receive data from every worker, each as NODE or NODE=MBPS"),
    DATA_SHARE(
            "data-share",
            number("FRACTION", share -> share <= 1, "between 0 and 1"),
            "0.5",
            "The part of delay and cost that comes from sources and sinks, 0 to 1 (default 0.5)"),
    MAX_DELAY("max-delay", number("MS"), "The most one-way delay on any route, in ms"),
    MIN_BANDWIDTH("min-bandwidth", number("MBPS"), "The least bandwidth on any route, in Mbit/s"),
    SURVIVE(
            "survive",
            word("nothing", "cut"),
            "nothing",
            "cut: only sites that stay connected when any one link is cut"),
    DELAY_CRITERION(
            "delay-criterion", word("mean", "max"), "mean", "Score the mean delay (default) or the worst pair's"),
    RATE(
            "rate",
            number("MBPS", mbps -> mbps > 0, "above zero"),
            "Mbit/s that each route carries; routes that share a link must fit in it");

    /** The strategy of a request that names none. */
    public static final String EXACT = "optimal";

    public static final List<Parameter> TABLE =
            Stream.of(values()).map(option -> option.row).collect(Collectors.toUnmodifiableList());

    public final Parameter row;

    Option(String key, ValueType type, String help) {
        this(key, type, null, help);
    }

    Option(String key, ValueType type, String byDefault, String help) {
        row = new Parameter(key, type, byDefault, help);
    }

    public String key() {
        return row.key;
    }

    public String metavar() {
        return row.type.metavar;
    }

    public String help() {
        return row.help;
    }

    /** The option as users type it, such as {@code --time-limit}. */
    @Override
    public String toString() {
        return "--" + key();
    }
}
