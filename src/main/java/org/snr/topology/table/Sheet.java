package org.snr.topology.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.topology.field.Numerals;

/** A table with its header found. Above it may stand a title, and below it comments and empty rows. */
public final class Sheet {
    /** A spreadsheet would run these as formulas, unless an apostrophe comes first; a # would start a comment. */
    public static final Pattern NEEDS_APOSTROPHE = Pattern.compile("'*[-=+@#\\s]");

    private static final int MOST_TITLE_ROWS = 50;

    private final InputFile source;
    private final Grid grid;
    private final List<String> header;
    private final String title;
    private final int headerLine;

    private Sheet(InputFile source, Grid grid, List<String> header, String title, int headerLine) {
        this.source = source;
        this.grid = grid;
        this.header = header;
        this.title = title;
        this.headerLine = headerLine;
        source.at(headerLine);
        header.forEach(InputFile::legible);
    }

    /**
     * Finds the way to cut the text and the header together, by a test of each row near the top and the rows after it.
     * The highest header wins, since rows that are cut at their decimal commas can pass the test by chance.
     */
    static Optional<Sheet> find(
            InputFile source, List<Grid> grids, BiPredicate<List<String>, List<List<String>>> isHeader) {
        Sheet found = null;
        int rowsAbove = MOST_TITLE_ROWS;
        for (Grid grid : grids) {
            // Any title has spaces, so they separate cells only where nothing else does.
            boolean passOver = rowsAbove == 0 || found != null && grid.separator() == ' ';
            List<Grid.Row> top = passOver ? List.of() : grid.top(rowsAbove + MOST_TITLE_ROWS);
            StringBuilder title = new StringBuilder(grid.caption());
            for (int i = 0; i < Math.min(rowsAbove, top.size()); i++) {
                Grid.Row row = top.get(i);
                if (isHeader.test(row.cells, Grid.cellsOf(top.subList(i + 1, top.size())))) {
                    found = new Sheet(source, grid, row.cells, title.toString(), row.line);
                    rowsAbove = i;
                }
                title.append(' ').append(String.join(" ", row.cells));
            }
        }
        return Optional.ofNullable(found);
    }

    /** A table whose every row is data, under headings that the file does not have. */
    static Sheet headed(InputFile source, Grid grid, List<String> header) {
        return new Sheet(source, grid, header, grid.caption(), 0);
    }

    /** The same table with an empty heading in front, for a header that starts above the second column. */
    Sheet shifted() {
        List<String> longer = new ArrayList<>(header);
        longer.add(0, "");
        return new Sheet(source, grid, longer, title, headerLine);
    }

    List<String> header() {
        return header;
    }

    /** The first rows below the header. */
    List<List<String>> top() {
        List<Grid.Row> top = grid.top(2 * MOST_TITLE_ROWS);
        top.removeIf(row -> row.line <= headerLine || row.cells.equals(header));
        return Grid.cellsOf(top);
    }

    /** Whatever stands above the header. */
    String title() {
        return title;
    }

    /** How the given columns write their numbers. */
    Numerals numerals(IntPredicate isNumeric) {
        int[] columns = IntStream.range(0, header.size()).filter(isNumeric).toArray();
        return Numerals.of(
                cells -> forEachRow(row -> {
                    for (int column : columns) {
                        cells.accept(row.get(column));
                    }
                }),
                grid.separator() != ';');
    }

    /** Hands over each row below the header, with at least the header's number of cells. */
    void forEachRow(Consumer<List<String>> action) {
        grid.forEach(row -> {
            source.at(row.line);
            if (row.line <= headerLine || row.cells.equals(header)) {
                return;
            } else if (row.isComment) {
                source.note("rows that start with # are comments");
                return;
            }
            List<String> cells = row.cells.size() < header.size() ? new ArrayList<>(row.cells) : row.cells;
            check(cells);
            while (cells.size() < header.size()) {
                cells.add("");
            }
            action.accept(cells);
        });
        source.at(0);
    }

    private void check(List<String> cells) {
        char separator = grid.separator();
        if (cells.size() > header.size() && !Grid.isEmpty(cells.subList(header.size(), cells.size()))) {
            throw new BadInputException(cells.size() + " cells, but the header has " + header.size()
                    + "; put quotes around a cell that holds a "
                    + (separator == '\t' ? "tab" : separator == ' ' ? "space" : separator));
        } else if (separator == ' ' && cells.size() < header.size()) {
            throw new BadInputException(cells.size() + " cells, but the header has " + header.size()
                    + "; between spaces, write - for an empty cell and put quotes around one that holds a space");
        }
        for (String cell : cells) {
            InputFile.legible(cell);
            // A quote that is never closed takes the rows below it into one cell.
            int lineBreak = cell.indexOf('\n');
            if (lineBreak >= 0
                    && cell.chars().skip(lineBreak).filter(c -> c == separator).count() >= header.size() - 1) {
                throw new BadInputException("a quote opens here and runs on over the rows below");
            }
        }
    }

    /** A row's cells by their headings, leaving out columns that have none. */
    Map<String, String> named(List<String> row) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
            if (!header.get(i).isEmpty() && cells.put(header.get(i), row.get(i)) != null) {
                throw new BadInputException("two columns are headed " + header.get(i));
            }
        }
        return cells;
    }
}
