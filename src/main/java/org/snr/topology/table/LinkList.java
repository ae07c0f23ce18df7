package org.snr.topology.table;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.input.InputFile;
import org.snr.topology.draft.LinkAttributes;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.Shape;
import org.snr.topology.field.Field;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Numerals;

/** Reads a table with one link, or one measurement of a link, a row. */
final class LinkList {
    private LinkList() {}

    static Optional<Sheet> find(InputFile source, List<Grid> grids, NetworkBuilder builder) {
        return Sheet.find(source, grids, (row, below) -> isHeader(row, below, builder.linkAttributes()));
    }

    private static boolean isHeader(List<String> row, List<List<String>> below, LinkAttributes attributes) {
        List<Field> fields =
                row.size() < 2 ? List.of() : row.stream().map(attributes::field).collect(Collectors.toList());
        if (fields.isEmpty() || !fields.contains(Field.SOURCE) || !fields.contains(Field.TARGET)) {
            return false;
        }
        int target = fields.indexOf(Field.TARGET);
        // Words that a title happens to have, as in "from east to west", head no columns.
        if (!below.isEmpty() && below.get(0).size() <= Math.max(target, fields.indexOf(Field.SOURCE))) {
            return false;
        }
        // Site A and Site B may head a matrix instead. They then stand above numbers, and no link's value does.
        IntPredicate hasNumbers =
                column -> below.stream().anyMatch(next -> column < next.size() && Numerals.isNumber(next.get(column)));
        return row.size() == 2
                || !Heading.key(row.get(target)).matches("(node|site|region)[b2]")
                || IntStream.range(0, row.size())
                        .filter(column -> fields.get(column) != null && fields.get(column).criterion != null)
                        .anyMatch(hasNumbers)
                || below.stream()
                        .anyMatch(next -> target < next.size()
                                && !next.get(target).matches("[xX]")
                                && !Numerals.isNumberOrBlank(next.get(target)));
    }

    static void read(InputFile source, Sheet sheet, NetworkBuilder builder) {
        List<String> header = sheet.header();
        LinkAttributes attributes = builder.linkAttributes();
        int from = header.indexOf(attributes.nameOf(Field.SOURCE, header));
        int to = header.indexOf(attributes.nameOf(Field.TARGET, header));
        Numerals numerals = sheet.numerals(column -> {
            Field field = attributes.field(header.get(column));
            return field != null && field.criterion != null;
        });
        builder.shape(Shape.LIST);
        sheet.forEachRow(row -> {
            builder.link(row.get(from), row.get(to), sheet.named(row), numerals);
            builder.mention(row.get(from));
            builder.mention(row.get(to));
        });
    }
}
