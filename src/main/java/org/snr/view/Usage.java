package org.snr.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.snr.network.BadInputException;
import org.snr.option.Parameter;

/** How one command is typed, in a shell or in ONOS's console. Its help page and its parser both follow from it. */
public final class Usage {
    public static final Option JSON = flag("json", "Answer in JSON");
    public static final Option ROUTES = flag("routes", "Show every route in full");

    private static final int OPTION_WIDTH = 30;

    private final String name;
    private final String operands;
    private final String summary;
    private final List<Option> options;

    /** @param operands what follows the name, such as {@code TOPOLOGY --workers K} */
    public Usage(String name, String operands, String summary, List<Option> options) {
        this.name = name;
        this.operands = operands;
        this.summary = summary;
        this.options = List.copyOf(options);
    }

    /** An option that takes a value. Whether it may be repeated depends on how the command reads it. */
    public static Option option(String key, String metavar, String help) {
        return Option.builder()
                .longOpt(key)
                .hasArg()
                .argName(metavar)
                .desc(help)
                .get();
    }

    public static Option flag(String key, String help) {
        return Option.builder().longOpt(key).desc(help).get();
    }

    /** A table's options, and then the command's own. */
    public static List<Option> options(List<Parameter> table, List<Option> own) {
        List<Option> options = new ArrayList<>();
        table.forEach(row -> options.add(option(row.key, row.type.metavar, row.help)));
        options.addAll(own);
        return options;
    }

    /** The options that {@link Arguments#request} reads, and then the command's own. */
    public static List<Option> forRequest(List<Option> own) {
        return options(org.snr.placement.Option.TABLE, own);
    }

    /** A metavar that lists an option's values, which completion then offers. */
    public static String words(Object[] values) {
        return Arrays.stream(values).map(Object::toString).collect(Collectors.joining("|"));
    }

    public String name() {
        return name;
    }

    public String operands() {
        return operands;
    }

    public String summary() {
        return summary;
    }

    public List<Option> options() {
        return options;
    }

    /** Options and operands may come in any order. */
    public Arguments parse(List<String> words) {
        Options known = new Options();
        options.forEach(known::addOption);
        // An abbreviation in a script would break when an option is added.
        DefaultParser parser = DefaultParser.builder()
                .setAllowPartialMatching(false)
                .setStripLeadingAndTrailingQuotes(false)
                .get();
        try {
            return new Arguments(this, parser.parse(known, words.toArray(new String[0])));
        } catch (UnrecognizedOptionException e) {
            throw new BadInputException("unknown option " + e.getOption() + "; " + name + " --help lists them", e);
        } catch (MissingArgumentException e) {
            throw new BadInputException(
                    "--" + e.getOption().getLongOpt() + " needs a value: "
                            + e.getOption().getArgName(),
                    e);
        } catch (ParseException e) {
            throw new BadInputException(e.getMessage(), e);
        }
    }

    public List<String> help() {
        List<String> lines = new ArrayList<>(List.of(summary + ".", "", "Usage: " + this + " [OPTIONS]", ""));
        for (Option option : options) {
            String typed = "--" + option.getLongOpt() + (option.hasArg() ? " " + option.getArgName() : "");
            lines.addAll(entry(typed, OPTION_WIDTH, option.getDescription()));
        }
        return lines;
    }

    /** One entry of a help page: a name, and a text that starts at the given column. */
    public static List<String> entry(String name, int width, String text) {
        int padding = width - name.length() - 2;
        List<String> lines = new ArrayList<>(padding < 2 ? List.of("  " + name) : List.of());
        lines.addAll(Text.wrap(padding < 2 ? " ".repeat(width) : "  " + name + " ".repeat(padding), text));
        return lines;
    }

    @Override
    public String toString() {
        return (name + " " + operands).strip();
    }
}
