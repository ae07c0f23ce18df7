package org.snr.option;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.network.BadInputException;

/** What an option takes: how that is shown, what it is in JSON, and how it is checked and made canonical. */
public final class ValueType {
    /** What stands for the value in a help page. One such as {@code any|direct} lists all the words that it may be. */
    public final String metavar;

    public final String jsonType;

    /** From the option as it is typed, and its texts, to the canonical texts. */
    final BiFunction<String, List<String>, List<String>> reader;

    private ValueType(String metavar, String jsonType, BiFunction<String, List<String>, List<String>> reader) {
        this.metavar = metavar;
        this.jsonType = jsonType;
        this.reader = reader;
    }

    private static ValueType one(String metavar, String jsonType, BinaryOperator<String> canonical) {
        return new ValueType(metavar, jsonType, (option, texts) -> {
            require(!texts.get(0).isBlank(), option + " is empty; it takes " + metavar);
            return List.of(canonical.apply(option, texts.get(0).strip()));
        });
    }

    /** A whole number of at least one. */
    public static ValueType count(String metavar) {
        return one(metavar, "integer", (option, text) -> Integer.toString(Decimals.parseCount(option, text)));
    }

    /** A number that is not negative. */
    public static ValueType number(String metavar) {
        return number(metavar, number -> true, "");
    }

    /** @param must what the test asks, such as "above zero" */
    public static ValueType number(String metavar, DoublePredicate test, String must) {
        return one(metavar, "number", (option, text) -> {
            double number = Decimals.parse(option, text);
            require(test.test(number), option + " " + text + " must be " + must);
            return Decimals.exact(number);
        });
    }

    /** A number whose canonical form always has a point, as in {@code 10.0}. */
    public static ValueType range(String metavar, int least, int most) {
        return one(metavar, "number", (option, text) -> {
            double number = Decimals.parse(option, text);
            require(
                    number >= least && number <= most,
                    option + " " + text + " is not a number from " + least + " to " + most);
            return Double.toString(number);
        });
    }

    public static ValueType name() {
        return name("NAME");
    }

    public static ValueType name(String metavar) {
        return one(metavar, "string", (option, text) -> text);
    }

    /** One of these words, in any case. */
    public static ValueType word(String... words) {
        return one(String.join("|", words), "string", (option, text) -> {
            String word = text.toLowerCase(Locale.ROOT);
            require(List.of(words).contains(word), option + " " + text + " must be " + String.join(" or ", words));
            return word;
        });
    }

    /** Text that is kept exactly as it is, commas and spaces included. */
    public static ValueType verbatim(String metavar, boolean repeatable) {
        return new ValueType(metavar, repeatable ? "array" : "string", (option, texts) -> {
            require(
                    String.join("", texts).indexOf('\0') < 0,
                    option + " holds a NUL character, which no program can be given");
            return texts;
        });
    }

    /** Entries that are parted by commas, or given one by one. */
    public static ValueType list(String metavar, BiFunction<String, List<String>, List<String>> canonical) {
        return new ValueType(metavar, "array", (option, texts) -> {
            require(!split(texts).isEmpty(), option + " is empty; it takes " + metavar);
            return canonical.apply(option, split(texts));
        });
    }

    /** A list whose order plays no part. */
    public static ValueType set(String metavar) {
        return list(metavar, (option, entries) -> sorted(entries.stream()));
    }

    /** A set of entries such as {@code region=eu}. */
    public static ValueType labels(String metavar, ValueType value) {
        return list(
                metavar,
                (option, entries) -> sorted(entries.stream().map(entry -> {
                    String[] parts = entry.split("=", 2);
                    require(
                            parts.length == 2 && !parts[0].isBlank() && !parts[1].isBlank(),
                            option + " " + entry + " is not " + metavar);
                    String label = parts[0].strip();
                    return label + "="
                            + value.reader
                                    .apply(option + " " + label, List.of(parts[1]))
                                    .get(0);
                })));
    }

    /** The entries of comma lists, without blanks. */
    public static List<String> split(List<String> texts) {
        return Stream.of(String.join(",", texts).split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .collect(Collectors.toList());
    }

    private static List<String> sorted(Stream<String> entries) {
        return entries.sorted().distinct().collect(Collectors.toList());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadInputException(otherwise);
        }
    }

    public boolean isList() {
        return jsonType.equals("array");
    }
}
