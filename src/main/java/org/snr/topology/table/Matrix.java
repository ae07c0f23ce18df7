package org.snr.topology.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.PairRules;
import org.snr.topology.draft.Shape;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Latency;
import org.snr.topology.field.Numerals;
import org.snr.topology.field.Units;

/** Takes latencies from the node of each row to the node of each column, from a table or from nested JSON. */
public final class Matrix {
    private static final Pattern WORD = Pattern.compile("[\\p{L}$/]+");
    private static final Pattern LATENCY = Pattern.compile("(?i)latenc|delay|rtt|round.?trip|ping|one.?way");
    private static final Pattern OTHER_QUANTITY =
            Pattern.compile("(?i)bandwidth|throughput|price|cost|distance|jitter|loss");
    private static final Set<String> NO_LINK = Set.of("inf", "Inf", "INF", "Infinity", "\u221e");

    private final InputFile source;
    private final NetworkBuilder builder;
    private final String heading;
    /** True for above the diagonal. */
    private final Set<Boolean> halves = new HashSet<>();

    private int cells;

    /**
     * @param caption the title and the corner, which may name the unit and the kind of latency
     * @param prose the text further off, which counts only for the kind, and only if nothing else says
     */
    public Matrix(InputFile source, String caption, String prose, NetworkBuilder builder) {
        this.source = source;
        this.builder = builder;
        heading = heading(caption, prose);
        builder.shape(Shape.MATRIX);
    }

    static void read(InputFile source, MatrixLayout layout, String prose, NetworkBuilder builder) {
        Matrix matrix = new Matrix(source, layout.sheet.title() + " " + layout.cornerText(), prose, builder);
        Set<Integer> numeric = new HashSet<>(layout.columnOf.values());
        Numerals numerals = layout.sheet.numerals(numeric::contains);
        layout.rowOf.keySet().forEach(builder::mention);
        layout.columnOf.keySet().forEach(builder::mention);
        // Columns are in the order of the rows, so that their own order decides no tie.
        layout.rowOf.forEach((from, row) -> {
            source.at(layout.line(row));
            layout.columnOf.forEach((to, column) -> {
                boolean above = row < layout.rowOf.getOrDefault(to, Integer.MAX_VALUE);
                matrix.cell(from, to, layout.rows.get(row).get(column), above, numerals);
            });
        });
        source.at(0);
        List<String> onlyColumns = new ArrayList<>(layout.columnOf.keySet());
        onlyColumns.removeAll(layout.rowOf.keySet());
        if (!onlyColumns.isEmpty()) {
            source.note("these columns have no row, and are read as nodes: " + PairRules.some(onlyColumns));
        }
        matrix.finish();
    }

    /** @param above whether the cell lies above the diagonal */
    public void cell(String from, String to, String text, boolean above, Numerals numerals) {
        if (builder.mention(from) != builder.mention(to) && !Numerals.isBlank(text) && !NO_LINK.contains(text)) {
            if (builder.link(from, to, Map.of(heading, text), numerals).delayMs() > 0) {
                halves.add(above);
            }
            cells++;
        }
    }

    public void finish() {
        // A round trip is the same from both ends, and a triangle is short for a symmetric table.
        boolean mirrors = Heading.saysRoundTrip(heading) || halves.size() == 1;
        builder.directed(!mirrors);
        long nodes = builder.nodes().size();
        if (cells < nodes * (nodes - 1)) {
            source.note(
                    mirrors
                            ? "a blank cell takes the opposite direction's value; with both blank there is no link"
                            : "a blank cell is no link in that direction");
        }
    }

    /** What a list of links would call the cells. */
    private String heading(String caption, String prose) {
        String unit = "";
        for (Matcher words =
                        WORD.matcher(caption.replaceAll("['\u2019]s\\b", "").replace('_', ' '));
                words.find(); ) {
            // US and us-east in a title are places.
            boolean place =
                    words.group().equalsIgnoreCase("us") && !caption.matches("(?s).*([(\\[_]|in |unit )us\\b(?!-).*");
            String word = place ? "" : Units.spelling(words.group());
            if (Units.TIME.containsKey(word) && !(unit.equals(" (ms)") && word.startsWith("s"))) {
                unit = " (" + word + ")";
            } else if (word.length() > 2 && (Units.RATE.containsKey(word) || Units.PRICE.containsKey(word))) {
                throw otherQuantity(words.group());
            }
        }
        Matcher other = OTHER_QUANTITY.matcher(caption);
        if (other.find() && !LATENCY.matcher(caption).find()) {
            throw otherQuantity(other.group());
        }
        Latency asked = builder.latency();
        Latency said = Latency.saidBy(caption);
        if (said != null && asked != null && said != asked) {
            throw new BadInputException("--latency " + asked + " contradicts the matrix, which says " + said);
        }
        Latency kind = said != null ? said : asked != null ? asked : Latency.saidBy(prose);
        if (kind == null) {
            throw new BadInputException(
                    "this matrix does not say whether it holds round trips; add --latency rtt or --latency one-way");
        } else if (said == null && asked == null) {
            source.note("going by the text around it, the matrix holds "
                    + (kind == Latency.RTT ? "round trips" : "one-way delays"));
        }
        return kind + " latency" + unit;
    }

    private static OtherTable otherQuantity(String word) {
        return new OtherTable("a matrix holds latency, not " + word + "; use a list of links");
    }

    /** The table may be of something else, so a page that has several can pass over it. */
    static final class OtherTable extends BadInputException {
        private static final long serialVersionUID = 1L;

        OtherTable(String message) {
            super(message);
        }
    }
}
