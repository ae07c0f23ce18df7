package org.snr.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;

/** Reads a square table of latencies, from the node of each row to the node of each column. */
final class Matrix {
    private static final Pattern WORD = Pattern.compile("[\\p{L}$/]+");

    private Matrix() {}

    /** A header names the nodes, so it holds the name that starts the next row, further to the right. */
    static boolean isHeader(List<String> row, List<String> next) {
        int names = nameColumn(next);
        return names < next.size()
                && names + 2 < row.size()
                && row.stream().skip(names + 1).anyMatch(next.get(names)::equalsIgnoreCase)
                && nameColumn(row.subList(names + 1, row.size())) == 0;
    }

    private static int nameColumn(List<String> row) {
        int column = 0;
        while (column < row.size() && row.get(column).isEmpty()) {
            column++;
        }
        return column;
    }

    /** {@code latency} is null unless the user said which kind the cells are. */
    static void read(Source source, Sheet sheet, Latency latency, NetworkBuilder builder) {
        int corner = nameColumn(sheet.firstRow());
        List<String> header = speltAsTheRows(sheet, corner);
        String heading = heading(sheet.title() + header.get(corner), latency);
        Map<String, Integer> columns = new HashMap<>();
        for (int column = corner + 1; column < header.size(); column++) {
            if (!header.get(column).isEmpty()) {
                builder.node(header.get(column), Map.of());
                columns.put(header.get(column), column);
            }
        }
        Numerals numerals = sheet.numerals(column -> column > corner);
        Set<String> rows = new HashSet<>();
        Set<List<String>> pairs = new HashSet<>();
        // True for above the diagonal.
        Set<Boolean> halves = new HashSet<>();
        Set<Boolean> zeroHalves = new HashSet<>();
        sheet.forEachRow(row -> {
            String from = row.get(corner);
            if (!columns.containsKey(from) || !rows.add(from)) {
                throw new BadInputException(
                        "the row " + from + (rows.contains(from) ? " comes twice" : " has no column")
                                + "; a matrix has one row and one column for each node");
            }
            for (int column = corner + 1; column < header.size(); column++) {
                String to = header.get(column);
                if (!to.equals(from) && !Numerals.isBlank(row.get(column))) {
                    LinkDraft link = builder.link(from, to, Map.of(heading, row.get(column)), numerals);
                    pairs.add(List.of(from, to));
                    (link.values.get(Criterion.DELAY).amount() == 0 ? zeroHalves : halves)
                            .add(column > columns.get(from));
                }
            }
        });
        List<String> missing = new ArrayList<>(builder.nodes().keySet());
        missing.removeAll(rows);
        if (!missing.isEmpty()) {
            throw new BadInputException("the column " + missing.get(0) + " has no row; a matrix is square");
        }
        boolean full = pairs.size() == rows.size() * (rows.size() - 1L);
        if (full && halves.size() == 1 && rows.size() > 2) {
            throw new BadInputException("one half of the matrix is all zeros; leave it blank if it mirrors the other");
        } else if (!zeroHalves.isEmpty()) {
            source.note("a zero counts as no delay at all; leave a cell blank where nothing was measured");
        }
        halves.addAll(zeroHalves);
        // A round trip is the same from both ends, and a triangle is short for a symmetric table.
        boolean mirrors = Heading.saysRoundTrip(heading) || halves.size() == 1;
        builder.oneWayWhere(link -> !mirrors || pairs.contains(List.of(link.to, link.from)));
        if (!full) {
            source.note(
                    mirrors
                            ? "a blank cell takes the opposite direction's value; with both blank there is no link"
                            : "a blank cell is no link in that direction");
        }
        builder.routeDirectly();
    }

    /** A header is often set in capitals. */
    private static List<String> speltAsTheRows(Sheet sheet, int corner) {
        Set<String> rows = new HashSet<>();
        sheet.forEachRow(row -> rows.add(row.get(corner)));
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rows.forEach(name -> anyCase.put(name, name));
        List<String> header = new ArrayList<>(sheet.header());
        header.replaceAll(name -> rows.contains(name) ? name : anyCase.getOrDefault(name, name));
        return header;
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
