package org.snr.placement;

import java.util.Optional;

/** The options of a {@link Request}, shared by the command line, the console and REST. */
public enum Option {
    WORKERS("workers", "K", Help.WORKERS, false),
    SLOTS("slots", "N", Help.SLOTS, false),
    SLOTS_PER_WORKER("slots-per-worker", "N", Help.SLOTS_PER_WORKER, false),
    WEIGHTS("weights", "delay=W,bandwidth=W,cost=W", Help.WEIGHTS, true),
    STRATEGY("strategy", "NAME", Help.STRATEGY, false),
    ROUTING("routing", "any|direct", Help.ROUTING, false),
    TIME_LIMIT("time-limit", "SECONDS", Help.TIME_LIMIT, false),
    REQUIRE("require", "SITES", Help.REQUIRE, true),
    EXCLUDE("exclude", "SITES", Help.EXCLUDE, true),
    WITHIN("within", "LABEL=VALUE", Help.WITHIN, true),
    SPREAD("spread", "LABEL=N", Help.SPREAD, true),
    SOURCE("source", "NODES", Help.SOURCE, true),
    SINK("sink", "NODES", Help.SINK, true),
    DATA_SHARE("data-share", "FRACTION", Help.DATA_SHARE, false),
    MAX_DELAY("max-delay", "MS", Help.MAX_DELAY, false),
    MIN_BANDWIDTH("min-bandwidth", "MBPS", Help.MIN_BANDWIDTH, false),
    DELAY_CRITERION("delay-criterion", "mean|max", Help.DELAY_CRITERION, false),
    RATE("rate", "MBPS", Help.RATE, false);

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

    /** The help texts as constants, for annotations. */
    public static final class Help {
        public static final String WORKERS = "How many sites to choose, one worker on each";
        public static final String SLOTS = "In place of --workers: the fewest sites that hold this many task slots";
        public static final String SLOTS_PER_WORKER = "Free slots that each of --workers takes (default 1)";
        public static final String WEIGHTS =
                "What matters, such as delay=0.9,cost=0.1 (default: delay and what every link knows, equally)";
        public static final String STRATEGY = "optimal (default), snr, default, or an installed strategy";
        public static final String ROUTING =
                "any: through other nodes; direct: one link (default for a table of every pair)";
        public static final String TIME_LIMIT = "Answer with the best found after this long (default 10)";
        public static final String REQUIRE = "Sites that must host a worker: ids, labels or globs";
        public static final String EXCLUDE = "Sites that must not host a worker: ids, labels or globs";
        public static final String WITHIN = "Keep workers and routes on nodes with this label, such as region=eu";
        public static final String SPREAD = "Put workers on at least N different values of this label";
        public static final String SOURCE = "Nodes that send data to every worker";
        public static final String SINK = "Nodes that receive data from every worker";
        public static final String DATA_SHARE =
                "The part of delay and cost that comes from sources and sinks, 0 to 1 (default 0.5)";
        public static final String MAX_DELAY = "The most one-way delay on any route, in ms";
        public static final String MIN_BANDWIDTH = "The least bandwidth on any route, in Mbit/s";
        public static final String DELAY_CRITERION = "Score the mean delay (default) or the worst pair's";
        public static final String RATE = "Mbit/s that each route carries; routes that share a link must fit in it";

        private Help() {}
    }
}
