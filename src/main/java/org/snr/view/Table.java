package org.snr.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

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
        List<StringBuilder> lines = new ArrayList<>();
        for (int i = 0; i <= rows.size(); i++) {
            lines.add(new StringBuilder());
        }
        for (int column = 0; column < headings.size(); column++) {
            append(column, lines);
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).collect(Collectors.toList());
    }

    private void append(int column, List<StringBuilder> lines) {
        List<String> cells = new ArrayList<>();
        boolean numeric = false;
        for (Object[] row : rows) {
            Object cell = row[column] == null ? "" : row[column];
            numeric |= cell instanceof Number;
            cells.add(
                    cell instanceof Number
                            ? Text.number(((Number) cell).doubleValue())
                            : Text.harmless(cell.toString()));
        }
        if (!rows.isEmpty() && cells.stream().allMatch(String::isEmpty)) {
            return;
        }
        if (numeric) {
            int longest = cells.stream().mapToInt(Table::fraction).max().orElse(0);
            cells.replaceAll(cell -> cell + " ".repeat(longest - fraction(cell)));
        }
        cells.add(0, Text.harmless(headings.get(column)));
        int widest = cells.stream().mapToInt(Table::width).max().orElse(0);
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(widest - width(cells.get(i)));
            lines.get(i)
                    .append(numeric ? padding + cells.get(i) : cells.get(i) + padding)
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
