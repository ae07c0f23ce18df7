package org.snr.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;

/** Reads a square table of latencies, from the node of each row to the node of each column. */
final class Matrix {
    private static final String SQUARE = "; a matrix has one row and one column for each node";
    private static final Pattern WORD = Pattern.compile("[\\p{L}$/]+");

    private final Source source;
    private final Sheet sheet;
    /** The column that names the rows. */
    private final int corner;

    private final Set<String> rowNames = new LinkedHashSet<>();
    private final List<String> header;
    /** Each node's column, in the order of the rows, so that the order of the columns decides no tie. */
    private final Map<String, Integer> columns = new LinkedHashMap<>();

    private Matrix(Source source, Sheet sheet) {
        this.source = source;
        this.sheet = sheet;
        corner = nameColumn(sheet.header(), sheet.firstRow());
        sheet.forEachRow(row -> {
            rowNames.add(row.get(corner));
            Limits.NODES.check(rowNames.size());
        });
        // A header is often set in capitals.
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rowNames.forEach(name -> anyCase.put(name, name));
        header = new ArrayList<>(sheet.header());
        header.replaceAll(name -> rowNames.contains(name) ? name : anyCase.getOrDefault(name, name));
        Map<String, Integer> headed = new HashMap<>();
        for (int column = 0; column < header.size(); column++) {
            if (column != corner && !header.get(column).isEmpty()) {
                headed.putIfAbsent(header.get(column), column);
            }
        }
        rowNames.stream().filter(headed::containsKey).forEach(name -> columns.put(name, headed.get(name)));
    }

    /** Empty unless half of the rows or more have a column. Two rows of a list of links can look like a matrix's top. */
    static Optional<Matrix> find(Source source) {
        return Sheet.find(source, (row, next) -> nameColumn(row, next) >= 0)
                .map(sheet -> new Matrix(source, sheet))
                .filter(matrix -> 2 * matrix.columns.size() >= matrix.rowNames.size());
    }

    /** The first column in which the row holds a name that heads another column; -1 if this is no header. */
    private static int nameColumn(List<String> header, List<String> row) {
        Map<String, Integer> headed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int column = 0; column < header.size(); column++) {
            headed.put(header.get(column), column);
        }
        long names = header.stream().filter(name -> !name.isEmpty()).count();
        for (int column = 0; column < Math.min(row.size(), header.size()); column++) {
            boolean twoOthers = names > (header.get(column).isEmpty() ? 1 : 2);
            if (twoOthers && !row.get(column).isEmpty() && headed.getOrDefault(row.get(column), column) != column) {
                return column;
            }
        }
        return -1;
    }

    /** {@code latency} is null unless the user said which kind the cells are. */
    void read(Latency latency, NetworkBuilder builder) {
        String heading = heading(sheet.title() + header.get(corner), latency);
        columns.keySet().forEach(builder::mention);
        List<Integer> others = new ArrayList<>();
        for (int column = 0; column < header.size(); column++) {
            Integer first = columns.get(header.get(column));
            if (column != corner && first == null) {
                others.add(column);
            } else if (column != corner && first != column) {
                throw new BadInputException("two columns are headed " + header.get(column));
            }
        }
        Numerals numerals = sheet.numerals(column -> column != corner && columns.containsKey(header.get(column)));
        Set<String> rows = new HashSet<>();
        BitSet filled = new BitSet();
        // True for above the diagonal.
        Set<Boolean> halves = new HashSet<>();
        Set<Boolean> zeroHalves = new HashSet<>();
        sheet.forEachRow(row -> {
            String from = row.get(corner);
            if (!columns.containsKey(from) || !rows.add(from)) {
                throw new BadInputException(
                        "the row " + from + (rows.contains(from) ? " comes twice" : " has no column") + SQUARE);
            }
            columns.forEach((to, column) -> {
                if (!to.equals(from) && !Numerals.isBlank(row.get(column))) {
                    LinkDraft link = builder.link(from, to, Map.of(heading, row.get(column)), numerals);
                    filled.set(cell(from, to));
                    (link.values.get(Criterion.DELAY).amount() == 0 ? zeroHalves : halves)
                            .add(column > columns.get(from));
                }
            });
        });
        passOver(others);
        boolean full = filled.cardinality() == rows.size() * (rows.size() - 1);
        if (full && halves.size() == 1 && rows.size() > 2) {
            throw new BadInputException("one half of the matrix is all zeros; leave it blank if it mirrors the other");
        } else if (!zeroHalves.isEmpty()) {
            source.note("a zero counts as no delay at all; leave a cell blank where nothing was measured");
        }
        halves.addAll(zeroHalves);
        // A round trip is the same from both ends, and a triangle is short for a symmetric table.
        boolean mirrors = Heading.saysRoundTrip(heading) || halves.size() == 1;
        builder.oneWayWhere(link -> !mirrors || filled.get(cell(link.to, link.from)));
        if (!full) {
            source.note(
                    mirrors
                            ? "a blank cell takes the opposite direction's value; with both blank there is no link"
                            : "a blank cell is no link in that direction");
        }
        builder.routeDirectly();
    }

    private int cell(String from, String to) {
        return columns.get(from) * header.size() + columns.get(to);
    }

    /** Columns that name no row may hold remarks. One with a number may be a node whose row is lost. */
    private void passOver(List<Integer> others) {
        if (others.isEmpty()) {
            return;
        }
        sheet.forEachRow(row -> others.forEach(column -> {
            String name = header.get(column).isEmpty() ? "at position " + (column + 1) : header.get(column);
            if (Numerals.isAmount(row.get(column))) {
                throw new BadInputException("the column " + name + " has no row" + SQUARE);
            } else if (!header.get(column).isEmpty() || !row.get(column).isEmpty()) {
                source.note("the column " + name + " is not used");
            }
        }));
    }

    /** What a link list would call the cells, going by the title and the corner. */
    private static String heading(String caption, Latency asked) {
        boolean roundTrip = Heading.saysRoundTrip(caption);
        Latency said = roundTrip == Heading.saysOneWay(caption) ? null : roundTrip ? Latency.RTT : Latency.ONE_WAY;
        if (said == null && asked == null) {
            throw new BadInputException(
                    "this matrix does not say whether it holds round trips; add --latency rtt or --latency one-way");
        } else if (said != null && asked != null && said != asked) {
            throw new BadInputException("--latency " + asked + " contradicts the matrix, which says " + said);
        }
        String unit = "";
        for (Matcher words = WORD.matcher(caption.replaceAll("['\u2019]s\\b", "")); words.find(); ) {
            // US in a title is a country.
            String word = words.group().equals("US") ? "" : Units.spelling(words.group());
            if (Units.TIME.containsKey(word)) {
                unit = " (" + word + ")";
            } else if (word.length() > 2 && (Units.RATE.containsKey(word) || Units.PRICE.containsKey(word))) {
                throw new BadInputException("a matrix holds latency, not " + words.group() + "; use a list of links");
            }
        }
        return (said == null ? asked : said) + " latency" + unit;
    }
}
