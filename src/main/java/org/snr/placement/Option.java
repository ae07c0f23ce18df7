package org.snr.placement;

import java.util.Optional;

/** The options of a {@link Request}, shared by the command line, the console and REST. */
public enum Option {
    WORKERS("workers", "K", "How many sites to choose, one worker on each", false),
    SLOTS("slots", "N", "In place of --workers: the fewest sites that hold this many task slots", false),
    SLOTS_PER_WORKER("slots-per-worker", "N", "Free slots that each of --workers takes (default 1)", false),
    WEIGHTS(
            "weights",
            "delay=W,bandwidth=W,cost=W",
            "What matters, such as delay=0.9,cost=0.1 (default: delay and what every link knows, equally)",
            true),
    STRATEGY("strategy", "NAME", "optimal (default), snr, default, or an installed strategy", false),
    ROUTING(
            "routing",
            "any|direct",
            "any: through other nodes; direct: one link (default for a table of every pair)",
            false),
    TIME_LIMIT("time-limit", "SECONDS", "Answer with the best found after this long (default 10)", false),
    REQUIRE("require", "SITES", "Sites that must host a worker: ids, labels or globs", true),
    EXCLUDE("exclude", "SITES", "Sites that must not host a worker: ids, labels or globs", true),
    WITHIN("within", "LABEL=VALUE", "Keep workers and routes on nodes with this label, such as region=eu", true),
    SPREAD("spread", "LABEL=N", "Put workers on at least N different values of this label", true),
    SOURCE("source", "NODES", "Nodes that send data to every worker", true),
    SINK("sink", "NODES", "Nodes that receive data from every worker", true),
    DATA_SHARE(
            "data-share",
            "FRACTION",
            "The part of delay and cost that comes from sources and sinks, 0 to 1 (default 0.5)",
            false),
    MAX_DELAY("max-delay", "MS", "The most one-way delay on any route, in ms", false),
    MIN_BANDWIDTH("min-bandwidth", "MBPS", "The least bandwidth on any route, in Mbit/s", false),
    DELAY_CRITERION("delay-criterion", "mean|max", "Score the mean delay (default) or the worst pair's", false),
    RATE("rate", "MBPS", "Mbit/s that each route carries; routes that share a link must fit in it", false);

    private final String key;
    private final String metavar;
    private final String help;
    private final boolean repeatable;

    Option(String key, String metavar, String help, boolean repeatable) {
        this.key = key;
        this.metavar = metavar;
        this.help = help;
        this.repeatable = repeatable;
    }

    public static Optional<Option> byKey(String key) {
        for (Option option : values()) {
            if (option.key.equals(key)) {
                return Optional.of(option);
            }
        }
        return Optional.empty();
    }

    /** The name without dashes in front, such as {@code time-limit}. */
    public String key() {
        return key;
    }

    public String metavar() {
        return metavar;
    }

    public String help() {
        return help;
    }

    /** Whether the option takes a list, by commas or by being given again. */
    public boolean repeatable() {
        return repeatable;
    }

    /** The option as users type it, such as {@code --time-limit}. */
    @Override
    public String toString() {
        return "--" + key;
    }
}
