package org.snr.placement;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.snr.network.BadInputException;
import org.snr.network.Node;

/**
 * What the user asks for, checked as far as it can be without a network. Two spellings of one request are equal:
 * lists are sorted, weights scaled and defaults left out.
 */
public final class Request {
    private static final Map<Option, String> DEFAULTS = Map.of(
            Option.SLOTS_PER_WORKER, "1",
            Option.STRATEGY, Planner.OPTIMAL,
            Option.TIME_LIMIT, "10",
            Option.DATA_SHARE, "0.5",
            Option.DELAY_CRITERION, "mean");

    private final Map<Option, List<String>> values;
    private final Map<String, Set<String>> within;

    private Request(Map<Option, List<String>> values) {
        this.values = values;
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
        Map<Option, List<String>> values = new EnumMap<>(Option.class);
        for (Map.Entry<String, List<String>> entry : options.entrySet()) {
            Optional<Option> option = Option.byKey(entry.getKey());
            if (option.isEmpty()) {
                throw new BadInputException(
                        "unknown option " + entry.getKey() + "; the options are " + Arrays.toString(Option.values()));
            }
            put(values, option.get(), entry.getValue());
        }
        return new Request(values);
    }

    /** A request for so many workers, with every default. */
    public static Request forWorkers(int count) {
        return parse(Map.of(Option.WORKERS.key(), List.of(Integer.toString(count))));
    }

    /** The same request with this option's values replaced. */
    public Request with(Option option, String... texts) {
        Map<Option, List<String>> changed = new EnumMap<>(values);
        changed.remove(option);
        put(changed, option, Arrays.asList(texts));
        return new Request(changed);
    }

    public Request without(Option option) {
        return with(option);
    }

    private static void put(Map<Option, List<String>> values, Option option, List<String> texts) {
        if (texts.isEmpty()) {
            return;
        }
        if (!option.repeatable() && texts.size() > 1) {
            throw new BadInputException(option + " is given " + texts.size() + " times; give it once");
        }
        List<String> entries =
                option.repeatable() ? split(texts) : List.of(texts.get(0).strip());
        if (entries.isEmpty() || entries.get(0).isEmpty()) {
            throw new BadInputException(option + " is empty; it takes " + option.metavar());
        }
        List<String> canonical = option.repeatable() ? list(option, entries) : List.of(single(option, entries.get(0)));
        if (!canonical.get(0).equals(DEFAULTS.get(option))) {
            values.put(option, List.copyOf(canonical));
        }
    }

    /** The entries of comma lists, without blanks. */
    static List<String> split(List<String> texts) {
        List<String> entries = new ArrayList<>();
        for (String entry : String.join(",", texts).split(",")) {
            if (!entry.isBlank()) {
                entries.add(entry.strip());
            }
        }
        return entries;
    }

    private static String single(Option option, String text) {
        switch (option) {
            case WORKERS:
            case SLOTS:
            case SLOTS_PER_WORKER:
                return Integer.toString(Decimals.parseCount(option.toString(), text));
            case STRATEGY:
                return text;
            case ROUTING:
            case DELAY_CRITERION:
                String word = text.toLowerCase(Locale.ROOT);
                List<String> words = List.of(option.metavar().split("\\|"));
                if (!words.contains(word)) {
                    throw new BadInputException(option + " " + text + " must be " + String.join(" or ", words));
                }
                return word;
            default:
                double number = Decimals.parse(option.toString(), text);
                if (number == 0 && (option == Option.TIME_LIMIT || option == Option.RATE)) {
                    throw new BadInputException(option + " " + text + " must be above zero");
                }
                if (number > 1 && option == Option.DATA_SHARE) {
                    throw new BadInputException(option + " " + text + " must be between 0 and 1");
                }
                return Decimals.exact(number);
        }
    }

    private static List<String> list(Option option, List<String> entries) {
        if (option == Option.WEIGHTS) {
            return Weights.parse(entries).entries();
        }
        Set<String> sorted = new TreeSet<>();
        for (String entry : entries) {
            sorted.add(option == Option.WITHIN || option == Option.SPREAD ? labelled(option, entry) : entry);
        }
        return new ArrayList<>(sorted);
    }

    private static String labelled(Option option, String entry) {
        String[] parts = entry.split("=", 2);
        if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw new BadInputException(option + " " + entry + " is not " + option.metavar());
        }
        String label = parts[0].strip();
        String value = parts[1].strip();
        return label + "=" + (option == Option.SPREAD ? Decimals.parseCount(option + " " + label, value) : value);
    }

    /** The canonical options, which {@link #parse} reads back to an equal request. */
    public Map<String, List<String>> toOptions() {
        Map<String, List<String>> options = new LinkedHashMap<>();
        values.forEach((option, texts) -> options.put(option.key(), texts));
        return Collections.unmodifiableMap(options);
    }

    /** Whether the option is given, with another value than its default. */
    public boolean has(Option option) {
        return values.containsKey(option);
    }

    /** The option's canonical values; none if it is not given. */
    public List<String> values(Option option) {
        return values.getOrDefault(option, List.of());
    }

    private String text(Option option) {
        return has(option) ? values(option).get(0) : DEFAULTS.get(option);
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
        return has(Option.WEIGHTS) ? Optional.of(Weights.parse(values(Option.WEIGHTS))) : Optional.empty();
    }

    public String strategy() {
        return text(Option.STRATEGY);
    }

    /** Empty where the network decides. */
    public Optional<Routing> routing() {
        return has(Option.ROUTING)
                ? Optional.of(Routing.valueOf(text(Option.ROUTING).toUpperCase(Locale.ROOT)))
                : Optional.empty();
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
    double floorMbps() {
        return Math.max(minBandwidthMbps().orElse(0), rateMbps().orElse(0));
    }

    /** The ceiling, with room for rounding, so that delays of 0.1 and 0.2 keep one of 0.3. */
    double ceilingMs() {
        return maxDelayMs().orElse(Double.POSITIVE_INFINITY) * (1 + 1e-12);
    }

    /** One option as the user would type it, such as {@code --require a,b}. */
    String typed(Option option) {
        return option + " " + String.join(",", values(option));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Request && values.equals(((Request) other).values);
    }

    @Override
    public int hashCode() {
        return toOptions().hashCode();
    }

    /** The options as the user would type them. */
    @Override
    public String toString() {
        List<String> words = new ArrayList<>();
        for (Option option : values.keySet()) {
            words.add(typed(option));
        }
        return String.join(" ", words);
    }
}
