package org.snr.topology.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snr.network.BadInputException;

/** Text cut into rows and cells in one way, before anything is known of what they mean. */
final class Grid {
    private final Supplier<Stream<Row>> rows;
    private final char separator;
    private final String caption;

    /** @param caption what stands beside the rows, and says what they hold */
    Grid(Supplier<Stream<Row>> rows, char separator, String caption) {
        this.rows = rows;
        this.separator = separator;
        this.caption = caption;
    }

    static final class Row {
        final int line;
        final List<String> cells;
        final boolean isComment;

        Row(int line, List<String> fields, boolean isComment) {
            cells = new ArrayList<>(fields.size());
            this.line = line;
            this.isComment = isComment;
            for (String field : fields) {
                String cell = field.replace('\u00a0', ' ').strip();
                boolean guarded = cell.startsWith("'")
                        && Sheet.NEEDS_APOSTROPHE.matcher(cell).lookingAt();
                cells.add(guarded ? cell.substring(1) : cell);
            }
        }

        /** A line of dashes under a header is as good as empty, and so is the fence of a block of code. */
        private boolean hasContent() {
            if (cells.size() == 1 && cells.get(0).startsWith("```")) {
                return false;
            }
            for (String cell : cells) {
                if (!cell.isEmpty() && !((cell.contains("---") || cell.contains("===")) && cell.matches("[-=+:| ]+"))) {
                    return true;
                }
            }
            return false;
        }
    }

    /** The text as each usual separator would cut it. Its lines are counted on from {@code linesAbove}. */
    static List<Grid> cuts(byte[] text, int linesAbove, String caption) {
        List<Grid> grids = new ArrayList<>();
        for (char separator : ",;\t| ".toCharArray()) {
            Supplier<Stream<Row>> rows = () -> CsvReader.builder()
                    .fieldSeparator(separator)
                    .detectBomHeader(true)
                    .ofCsvRecord(new ByteArrayInputStream(text))
                    .stream()
                    .map(record -> row(record, separator, linesAbove));
            grids.add(new Grid(rows, separator, caption));
        }
        return grids;
    }

    private static Row row(CsvRecord record, char separator, int linesAbove) {
        List<String> fields = record.getFields();
        boolean isComment = !fields.isEmpty() && fields.get(0).startsWith("#");
        if (separator == ' ') {
            // Columns are lined up with any number of spaces and tabs, and a header is often a comment.
            fields = fields.stream()
                    .flatMap(field -> Arrays.stream(field.split("\t")))
                    .filter(field -> !field.isEmpty() && !field.equals("#"))
                    .collect(Collectors.toList());
        }
        return new Row(linesAbove + (int) record.getStartingLineNumber(), fields, isComment);
    }

    char separator() {
        return separator;
    }

    String caption() {
        return caption;
    }

    /** Hands over each row that is not empty. */
    void forEach(Consumer<Row> action) {
        forEach(Long.MAX_VALUE, action);
    }

    List<Row> top(int count) {
        List<Row> top = new ArrayList<>();
        forEach(count, top::add);
        return top;
    }

    private void forEach(long count, Consumer<Row> action) {
        try {
            rows.get().filter(Row::hasContent).limit(count).forEach(action);
        } catch (CsvParseException e) {
            // The cause is a cell or a row past the parser's limits; only its first sentence is for users.
            throw new BadInputException(
                    (e.getCause() == null ? e : e.getCause()).getMessage().split("\\. ")[0], e);
        }
    }

    /** The cells of those rows that are no comments. */
    static List<List<String>> cellsOf(List<Row> rows) {
        return rows.stream().filter(row -> !row.isComment).map(row -> row.cells).collect(Collectors.toList());
    }

    static boolean isEmpty(List<String> cells) {
        return String.join("", cells).isEmpty();
    }
}
