package org.snr.topology.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.stream.Collectors;
import org.snr.input.InputLimit;

/** Writes values so that text stays text: as the rows of a table that a spreadsheet may open, or inside markup. */
public final class Cells implements Flushable {
    private final CsvWriter table;

    public Cells(Writer out, char separator) {
        table = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .build(out);
    }

    /** A null is an empty cell. */
    public void row(Collection<Object> cells) {
        table.writeRecord(cells.stream()
                .map(cell -> cell instanceof String
                                && Sheet.NEEDS_APOSTROPHE.matcher((String) cell).lookingAt()
                        ? "'" + cell
                        : plain(cell))
                .collect(Collectors.toList()));
    }

    @Override
    public void flush() throws IOException {
        table.flush();
    }

    /** XML and GML share character references, and GML is ASCII. Neither can hold most control characters. */
    public static String xml(String text) {
        StringBuilder escaped = new StringBuilder();
        text.codePoints().map(c -> c < ' ' && "\t\n\r".indexOf(c) < 0 ? ' ' : c).forEach(c -> {
            if (c < ' ' || c > '~' || "&<>\"".indexOf(c) >= 0) {
                escaped.append("&#").append(c).append(';');
            } else {
                escaped.append((char) c);
            }
        });
        return escaped.toString();
    }

    public static String plain(Object value) {
        if (!(value instanceof Double)) {
            return value == null ? "" : value.toString();
        }
        String digits = BigDecimal.valueOf((Double) value).stripTrailingZeros().toPlainString();
        return digits.length() < InputLimit.DIGITS.most ? digits : value.toString();
    }
}
