package org.snr.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.network.BadInputException;

/** A table as people save it: with any usual separator, and perhaps a title, comments and empty rows. */
final class Sheet {
    /** A spreadsheet would run these as formulas, unless an apostrophe comes first; a # would start a comment. */
    static final Pattern NEEDS_APOSTROPHE = Pattern.compile("'*[-=+@#\\s]");

    private static final int MOST_TITLE_ROWS = 50;

    private final Source source;
    private final char separator;
    private final List<String> header;
    private final List<String> firstRow;
    private final String title;
    private final long headerLine;

    private Sheet(Source source, char separator, CsvRecord header, List<String> firstRow, String title) {
        this.firstRow = firstRow;
        this.source = source;
        this.separator = separator;
        this.header = cells(header);
        this.title = title;
        this.headerLine = header.getStartingLineNumber();
        source.at((int) headerLine);
        this.header.forEach(Source::legible);
    }

    /**
     * Finds the separator and the header together, by a test of each row near the top and the row after it. The highest
     * header wins, since rows that are cut at their decimal commas can pass the test by chance.
     */
    static Optional<Sheet> find(Source source, BiPredicate<List<String>, List<String>> isHeader) {
        Sheet found = null;
        int rowsAbove = MOST_TITLE_ROWS;
        for (char separator : ",;\t|".toCharArray()) {
            List<CsvRecord> top = rowsAbove == 0 ? List.of() : top(source, separator, rowsAbove + 1);
            StringBuilder title = new StringBuilder();
            for (int i = 0; i < Math.min(rowsAbove, top.size()); i++) {
                List<String> next = i + 1 < top.size() ? cells(top.get(i + 1)) : List.of();
                if (isHeader.test(cells(top.get(i)), next)) {
                    found = new Sheet(source, separator, top.get(i), next, title.toString());
                    rowsAbove = i;
                }
                title.append(String.join(" ", cells(top.get(i)))).append(' ');
            }
        }
        return Optional.ofNullable(found);
    }

    private static List<CsvRecord> top(Source source, char separator, int rows) {
        try {
            return records(source, separator).stream()
                    .filter(row -> !isEmpty(cells(row)))
                    .limit(rows)
                    .collect(Collectors.toList());
        } catch (CsvParseException e) {
            throw unreadable(e);
        }
    }

    private static CsvReader<CsvRecord> records(Source source, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .ofCsvRecord(new ByteArrayInputStream(source.bytes()));
    }

    /** The cause is a cell or a row past the parser's limits; only its first sentence is for users. */
    private static BadInputException unreadable(CsvParseException e) {
        return new BadInputException(
                (e.getCause() == null ? e : e.getCause()).getMessage().split("\\. ")[0], e);
    }

    private static List<String> cells(CsvRecord row) {
        List<String> cells = new ArrayList<>(row.getFieldCount());
        for (String field : row.getFields()) {
            String cell = field.replace('\u00a0', ' ').strip();
            cells.add(cell.startsWith("'") && NEEDS_APOSTROPHE.matcher(cell).lookingAt() ? cell.substring(1) : cell);
        }
        return cells;
    }

    private static boolean isEmpty(List<String> cells) {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    List<String> header() {
        return header;
    }

    List<String> firstRow() {
        return firstRow;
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
                separator != ';');
    }

    /** Hands over each row below the header, with at least the header's number of cells. */
    void forEachRow(Consumer<List<String>> action) {
        try {
            for (CsvRecord row : records(source, separator)) {
                source.at((int) row.getStartingLineNumber());
                List<String> cells = cells(row);
                if (source.line() <= headerLine || isEmpty(cells) || cells.equals(header)) {
                    continue;
                } else if (row.getField(0).startsWith("#")) {
                    source.note("rows that start with # are comments");
                    continue;
                }
                check(cells);
                while (cells.size() < header.size()) {
                    cells.add("");
                }
                action.accept(cells);
            }
        } catch (CsvParseException e) {
            throw unreadable(e);
        }
        source.at(0);
    }

    private void check(List<String> cells) {
        if (cells.size() > header.size() && !isEmpty(cells.subList(header.size(), cells.size()))) {
            throw new BadInputException(cells.size() + " cells, but the header has " + header.size()
                    + "; put quotes around a cell that holds a " + (separator == '\t' ? "tab" : separator));
        }
        for (String cell : cells) {
            Source.legible(cell);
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
