package org.snr.placement;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.OptionValues;

/**
 * What the user asks for, checked as far as it can be without a network. Two spellings of one request are equal:
 * lists are sorted, weights scaled and defaults left out.
 */
public final class Request {
    private final OptionValues values;
    private final Map<String, Set<String>> within;

    /** Takes its own options from those of a larger table. */
    public Request(OptionValues given) {
        values = given.select(Option.TABLE);
        within = within();
        if (has(Option.SLOTS) && (has(Option.WORKERS) || has(Option.SLOTS_PER_WORKER))) {
            Option other = has(Option.WORKERS) ? Option.WORKERS : Option.SLOTS_PER_WORKER;
            throw new BadInputException("give " + Option.SLOTS + " or " + other + ", not both");
        }
    }

    /**
     * Reads options by their {@linkplain Option#key() keys}. One with no values counts as not given.
     *
     * @throws BadInputException for an unknown key or a wrong value
     */
    public static Request parse(Map<String, List<String>> options) {
        return new Request(OptionValues.parse(Option.TABLE, options, "unknown option %s; the options are %s"));
    }

    /** A request for so many workers, with every default. */
    public static Request forWorkers(int count) {
        return parse(Map.of(Option.WORKERS.key(), List.of(Integer.toString(count))));
    }

    /** The same request with this option's values replaced. */
    public Request with(Option option, String... texts) {
        return new Request(values.with(option.row, List.of(texts)));
    }

    public Request without(Option option) {
        return with(option);
    }

    /** The canonical options, which {@link #parse} reads back to an equal request. */
    public Map<String, List<String>> toOptions() {
        return values.toMap();
    }

    /** Whether the option is given, with another value than its default. */
    public boolean has(Option option) {
        return !values(option).isEmpty();
    }

    /** The option's canonical values; none if it is not given. */
    public List<String> values(Option option) {
        return values.all(option.key());
    }

    private String text(Option option) {
        return has(option) ? values(option).get(0) : option.row.byDefault;
    }

    private OptionalInt count(Option option) {
        return has(option) ? OptionalInt.of(Integer.parseInt(text(option))) : OptionalInt.empty();
    }

    private OptionalDouble number(Option option) {
        return has(option) ? OptionalDouble.of(Double.parseDouble(text(option))) : OptionalDouble.empty();
    }

    public OptionalInt workers() {
        return count(Option.WORKERS);
    }

    public OptionalInt slots() {
        return count(Option.SLOTS);
    }

    public int slotsPerWorker() {
        return Integer.parseInt(text(Option.SLOTS_PER_WORKER));
    }

    /** Empty where the network decides. */
    public Optional<Weights> weights() {
        return Optional.of(Option.WEIGHTS)
                .filter(this::has)
                .map(option -> Weights.parse(option.toString(), values(option)));
    }

    public String strategy() {
        return text(Option.STRATEGY);
    }

    /** Empty where the network decides. */
    public Optional<Routing> routing() {
        return values.text(Option.ROUTING.key()).map(word -> Routing.valueOf(word.toUpperCase(Locale.ROOT)));
    }

    public Routing routingOn(Network network) {
        return routing().orElse(network.routesDirectly() ? Routing.DIRECT : Routing.ANY);
    }

    public Duration timeLimit() {
        // Thirty years is as good as any longer limit, and leaves room for sums of nanoseconds.
        return Duration.ofNanos((long) (Math.min(1e9, Double.parseDouble(text(Option.TIME_LIMIT))) * 1e9));
    }

    public List<String> required() {
        return values(Option.REQUIRE);
    }

    public List<String> excluded() {
        return values(Option.EXCLUDE);
    }

    /** For each label, the values of which a node must have one. */
    public Map<String, Set<String>> within() {
        Map<String, Set<String>> allowed = new TreeMap<>();
        for (String entry : values(Option.WITHIN)) {
            String[] parts = entry.split("=", 2);
            allowed.computeIfAbsent(parts[0], label -> new TreeSet<>()).add(parts[1]);
        }
        return allowed;
    }

    /** Whether the node is inside {@code --within}, so that it may host a worker or lie on a route. */
    public boolean admits(Node node) {
        for (Map.Entry<String, Set<String>> allowed : within.entrySet()) {
            if (!allowed.getValue().contains(node.labels().getOrDefault(allowed.getKey(), ""))) {
                return false;
            }
        }
        return true;
    }

    /** For each label, how many different values the workers must have. */
    public Map<String, Integer> spread() {
        Map<String, Integer> counts = new TreeMap<>();
        for (String entry : values(Option.SPREAD)) {
            String[] parts = entry.split("=", 2);
            counts.merge(parts[0], Integer.valueOf(parts[1]), Math::max);
        }
        return counts;
    }

    public List<String> sources() {
        return values(Option.SOURCE);
    }

    public List<String> sinks() {
        return values(Option.SINK);
    }

    public double dataShare() {
        return Double.parseDouble(text(Option.DATA_SHARE));
    }

    public OptionalDouble maxDelayMs() {
        return number(Option.MAX_DELAY);
    }

    public OptionalDouble minBandwidthMbps() {
        return number(Option.MIN_BANDWIDTH);
    }

    public DelayCriterion delayCriterion() {
        return has(Option.DELAY_CRITERION) ? DelayCriterion.MAX : DelayCriterion.MEAN;
    }

    /** What each ordered pair sends, those with a source or a sink included. */
    public OptionalDouble rateMbps() {
        return number(Option.RATE);
    }

    /** The floor that every link of every route must keep. */
    public double floorMbps() {
        return Math.max(minBandwidthMbps().orElse(0), rateMbps().orElse(0));
    }

    /** The ceiling, with room for rounding, so that delays of 0.1 and 0.2 keep one of 0.3. */
    public double ceilingMs() {
        return maxDelayMs().orElse(Double.POSITIVE_INFINITY) * (1 + 1e-12);
    }

    /** One option as the user would type it, such as {@code --require a,b}. */
    public String typed(Option option) {
        return option + " " + String.join(",", values(option));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Request && toOptions().equals(((Request) other).toOptions());
    }

    @Override
    public int hashCode() {
        return toOptions().hashCode();
    }

    /** The options as the user would type them. */
    @Override
    public String toString() {
        return Arrays.stream(Option.values()).filter(this::has).map(this::typed).collect(Collectors.joining(" "));
    }
}
