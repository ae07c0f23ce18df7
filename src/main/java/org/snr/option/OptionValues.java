package org.snr.option;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snr.network.BadInputException;

/** The checked values of a table's options. They are stored in their canonical form, so that form must not change. */
public final class OptionValues {
    private final List<Parameter> table;
    private final Map<String, List<String>> values = new LinkedHashMap<>();

    private OptionValues(List<Parameter> table, Function<Parameter, List<String>> canonical) {
        this.table = table;
        table.forEach(row -> values.put(row.key, canonical.apply(row)));
        values.values().removeIf(List::isEmpty);
    }

    /**
     * Reads options by their keys. One with no values counts as not given.
     *
     * @param unknown the error for any other key, as a pattern that takes that key and the known ones
     */
    public static OptionValues parse(List<Parameter> table, Map<String, List<String>> given, String unknown) {
        List<String> keys = Parameter.keys(table);
        for (String key : given.keySet()) {
            if (!keys.contains(key)) {
                throw new BadInputException(String.format(unknown, key, String.join(", ", keys)));
            }
        }
        return new OptionValues(table, row -> row.read(given.getOrDefault(row.key, List.of())));
    }

    /** The values of another table's options, without those that are its defaults. */
    public OptionValues select(List<Parameter> rows) {
        return new OptionValues(
                rows, row -> all(row.key).equals(Collections.singletonList(row.byDefault)) ? List.of() : all(row.key));
    }

    public OptionValues with(Parameter changed, List<String> texts) {
        return new OptionValues(table, row -> row == changed ? row.read(texts) : all(row.key));
    }

    public List<String> all(String key) {
        return values.getOrDefault(key, List.of());
    }

    /** The option's one value, if it is given. */
    public Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(texts -> texts.get(0));
    }

    /** In the table's order; {@link #parse} reads it back to the same. */
    public Map<String, List<String>> toMap() {
        return Collections.unmodifiableMap(values);
    }
}
