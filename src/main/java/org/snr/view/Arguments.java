package org.snr.view;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.snr.network.BadInputException;
import org.snr.option.Parameter;
import org.snr.placement.Option;
import org.snr.placement.Request;

/** What the user typed after a command's name. */
public class Arguments {
    private final Usage usage;
    private final CommandLine line;

    Arguments(Usage usage, CommandLine line) {
        this.usage = usage;
        this.line = line;
    }

    /** For a subclass that adds where the answer goes. */
    protected Arguments(Arguments parsed) {
        this(parsed.usage, parsed.line);
    }

    /** The arguments that are not options, of which there must be this many at least and at most. */
    public List<String> operands(int least, int most) {
        List<String> operands = line.getArgList();
        if (operands.size() < least || operands.size() > most) {
            throw new BadInputException(
                    (operands.size() > most ? "unexpected " + operands.get(most) : "too few arguments") + "; usage: "
                            + usage);
        }
        return operands;
    }

    public boolean has(String key) {
        return line.hasOption(key);
    }

    /** The value of an option that may be given once. */
    public Optional<String> value(String key) {
        return Parameter.once(key, has(key) ? List.of(line.getOptionValues(key)) : List.of());
    }

    public <T> Optional<T> choice(String key, T[] choices) {
        return value(key)
                .map(word -> Arrays.stream(choices)
                        .filter(choice -> choice.toString().equalsIgnoreCase(word))
                        .findAny()
                        .orElseThrow(() -> new BadInputException(
                                "--" + key + " " + word + " is none of " + Usage.words(choices))));
    }

    /** The value of an option that counts something. */
    public static int whole(String key, String text, int least, int most) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw new BadInputException(
                    "--" + key + " " + text + " is not a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text);
    }

    /** All the values of those of these options that were given. */
    public Map<String, List<String>> values(Collection<String> keys) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        keys.stream().filter(this::has).forEach(key -> values.put(key, List.of(line.getOptionValues(key))));
        return values;
    }

    /** The same for every option that takes a value. */
    public Map<String, List<String>> values() {
        return values(usage.options().stream()
                .filter(option -> option.hasArg())
                .map(option -> option.getLongOpt())
                .collect(Collectors.toList()));
    }

    public Request request() {
        return Request.parse(values(Parameter.keys(Option.TABLE)));
    }
}
