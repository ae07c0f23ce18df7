package org.snr.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Aligned plain text. Numbers line up on their decimal point, and users' text is made harmless. */
public final class Table {
    private final List<String> headings;
    private final List<Object[]> rows = new ArrayList<>();

    public Table(String... headings) {
        this.headings = List.of(headings);
    }

    /** Adds a row. A {@link Number} is shown as {@link Text#number} shows it; null and missing cells are empty. */
    public Table row(Object... cells) {
        rows.add(Arrays.copyOf(cells, headings.size()));
        return this;
    }

    /** The headings and the rows, without the columns that are empty in every row. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        List<Column> columns = IntStream.range(0, headings.size())
                .mapToObj(Column::new)
                .filter(column -> column.isFilled || rows.isEmpty())
                .collect(Collectors.toList());
        StringBuilder line = new StringBuilder();
        for (int row = 0; row <= rows.size(); row++) {
            line.setLength(0);
            for (Column column : columns) {
                column.append(row, line);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    /** A heading and the cells below it, as they are shown. */
    private final class Column {
        private final List<String> cells = new ArrayList<>();
        private final int widest;
        private boolean isNumeric;
        private boolean isFilled;

        Column(int column) {
            // The values of a long table repeat, and rounding them is most of the work.
            Map<Double, String> numbers = new HashMap<>();
            for (Object[] row : rows) {
                Object value = row[column] == null ? "" : row[column];
                String cell = value instanceof Number
                        ? numbers.computeIfAbsent(((Number) value).doubleValue(), Text::number)
                        : Text.harmless(value.toString());
                isNumeric |= value instanceof Number;
                isFilled |= !cell.isEmpty();
                cells.add(cell);
            }
            if (isNumeric) {
                int longest = cells.stream().mapToInt(Table::fraction).max().orElse(0);
                cells.replaceAll(cell -> cell.concat(" ".repeat(longest - fraction(cell))));
            }
            cells.add(0, Text.harmless(headings.get(column)));
            widest = cells.stream().mapToInt(Table::width).max().orElse(0);
        }

        void append(int row, StringBuilder line) {
            String cell = cells.get(row);
            String padding = " ".repeat(widest - width(cell));
            line.append(isNumeric ? padding : cell)
                    .append(isNumeric ? cell : padding)
                    .append("  ");
        }
    }

    private static int fraction(String number) {
        return number.contains(".") ? number.length() - number.indexOf('.') : 0;
    }

    /** Terminal columns: two for East Asian characters, none for an accent that joins the letter before it. */
    private static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean wide = c >= '\u2e80' && c <= '\ud7a3' || c >= '\uff01' && c <= '\uff60';
            width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
        }
        return width;
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
