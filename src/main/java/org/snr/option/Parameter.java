package org.snr.option;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.snr.network.BadInputException;

/** One option: its name, what it takes, and what it is for. */
public final class Parameter {
    /** The name without dashes in front, such as {@code time-limit}. */
    public final String key;

    public final ValueType type;
    public final String help;

    /** The canonical text of the value that means the same as leaving the option out; null if there is none. */
    public final String byDefault;

    public Parameter(String key, ValueType type, String help) {
        this(key, type, null, help);
    }

    public Parameter(String key, ValueType type, String byDefault, String help) {
        this.key = key;
        this.type = type;
        this.byDefault = byDefault;
        this.help = help;
    }

    @SafeVarargs
    public static List<Parameter> join(List<Parameter>... tables) {
        List<Parameter> rows = new ArrayList<>();
        for (List<Parameter> table : tables) {
            rows.addAll(table);
        }
        return List.copyOf(rows);
    }

    public static List<String> keys(List<Parameter> table) {
        return table.stream().map(row -> row.key).collect(Collectors.toList());
    }

    /** The value of an option that may be given once. */
    public static Optional<String> once(String key, List<String> texts) {
        if (texts.size() > 1) {
            throw new BadInputException("--" + key + " is given " + texts.size() + " times; give it once");
        }
        return texts.stream().findFirst();
    }

    /** Checks the texts, and gives their canonical form; nothing for the default. */
    List<String> read(List<String> texts) {
        if (type.isList() ? texts.isEmpty() : once(key, texts).isEmpty()) {
            return List.of();
        }
        List<String> canonical = type.reader.apply("--" + key, texts);
        return canonical.get(0).equals(byDefault) ? List.of() : List.copyOf(canonical);
    }
}
