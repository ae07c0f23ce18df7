package org.snr.topology.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.topology.draft.JsonAttributes;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.PairRules;
import org.snr.topology.draft.Shape;
import org.snr.topology.field.Numerals;
import org.snr.topology.table.Matrix;

/** Reads {@code {"from": {"to": 12}}}, which may lie inside other objects and have attributes in place of the number. */
final class NestedJson {
    private final Map<String, JsonNode> found = new LinkedHashMap<>();
    /** What the document says beside the pairs, such as their unit. */
    private final Map<String, String> remarks = new LinkedHashMap<>();

    private NestedJson() {}

    /** False if the document has no such part. */
    static boolean read(JsonNode document, InputFile source, NetworkBuilder builder) {
        NestedJson search = new NestedJson();
        search.search("", document);
        List<String> paths = new ArrayList<>(search.found.keySet());
        if (paths.size() > 1) {
            throw new BadInputException("there are values for pairs under each of " + PairRules.some(paths)
                    + "; keep only the latencies to plan with");
        }
        paths.forEach(path -> search.read(path, source, builder));
        return !paths.isEmpty();
    }

    private void search(String path, JsonNode object) {
        if (holdsPairs(object)) {
            found.put(path, object);
            return;
        }
        remarks.putAll(JsonAttributes.scalars(object));
        object.fields().forEachRemaining(field -> {
            if (field.getValue().isObject()) {
                search(path + "/" + field.getKey(), field.getValue());
            }
        });
    }

    /** Nodes show as names that are keys at both levels. */
    private static boolean holdsPairs(JsonNode object) {
        boolean shared = false;
        for (JsonNode row : object) {
            if (!row.isObject()) {
                return false;
            }
            for (Iterator<String> names = row.fieldNames(); names.hasNext() && !shared; ) {
                shared = object.has(names.next());
            }
        }
        return shared;
    }

    private void read(String path, InputFile source, NetworkBuilder builder) {
        JsonNode pairs = found.get(path);
        pairs.fieldNames().forEachRemaining(builder::mention);
        boolean hasAttributes = false;
        for (JsonNode row : pairs) {
            for (JsonNode cell : row) {
                hasAttributes |= cell.isObject();
            }
        }
        if (hasAttributes) {
            builder.shape(Shape.LIST);
            remarks.remove("name");
            builder.describe(remarks);
            forEachPair(pairs, (ends, cell) -> {
                if (builder.mention(ends.get(0)) != builder.mention(ends.get(1))) {
                    builder.link(ends.get(0), ends.get(1), JsonAttributes.ofLink(cell), Numerals.POINT);
                }
            });
            return;
        }
        StringBuilder caption = new StringBuilder(path.replace('/', ' '));
        remarks.forEach(
                (key, text) -> caption.append(key.toLowerCase(Locale.ROOT).contains("unit") ? " (" + text + ")" : ""));
        Matrix matrix = new Matrix(source, caption.toString(), String.join(" ", remarks.values()), builder);
        Map<String, Integer> order = new HashMap<>();
        pairs.fieldNames().forEachRemaining(name -> order.put(name, order.size()));
        forEachPair(pairs, (ends, cell) -> {
            boolean above = order.get(ends.get(0)) < order.getOrDefault(ends.get(1), Integer.MAX_VALUE);
            for (JsonNode sample : cell.isArray() ? cell : List.of(cell)) {
                matrix.cell(ends.get(0), ends.get(1), sample.asText().strip(), above, Numerals.POINT);
            }
        });
        matrix.finish();
    }

    /** The tree has no lines, so a fault names the pair. */
    private static void forEachPair(JsonNode pairs, BiConsumer<List<String>, JsonNode> action) {
        pairs.fields()
                .forEachRemaining(row -> row.getValue().fields().forEachRemaining(cell -> {
                    try {
                        action.accept(List.of(row.getKey(), cell.getKey()), cell.getValue());
                    } catch (BadInputException e) {
                        throw new BadInputException(row.getKey() + " to " + cell.getKey() + ": " + e.getMessage(), e);
                    }
                }));
    }
}
