package org.snr.topology.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.network.Node;
import org.snr.topology.draft.PairRules;
import org.snr.topology.field.Heading;
import org.snr.topology.field.Numerals;

/** Which node each row and each column of a matrix stands for, settled from the whole table. */
final class MatrixLayout {
    /** Rows and columns of numbers that are no nodes. */
    private static final Pattern SUMMARY = Pattern.compile(
            "(row|column|grand|overall)?(mean|avg|average|median|minimum|maximum|total)(rtt|latency|delay|ping)?(ms)?");
    /** The same, unless both a row and a column have the name. */
    private static final Pattern REMARK = Pattern.compile(
            "min|max|sum|std|stddev|count|id|no|nr|index|rank|year|slots|lat|latitude|lon|lng|longitude|unnamed\\d+");

    private static final Pattern WITH_CODE = Pattern.compile("(.*\\S)\\s*\\((.+)\\)|(.*\\))\\s*(\\S+)");
    /** The two directions of a pair differ by less than this share. */
    private static final double LIKENESS = 0.15;

    final Sheet sheet;
    final List<List<String>> rows = new ArrayList<>();
    /** Each node's row, in their order, and each node's column. */
    final Map<String, Integer> rowOf = new LinkedHashMap<>();

    final Map<String, Integer> columnOf = new LinkedHashMap<>();

    private final InputFile source;
    private final List<String> header;
    private final List<Integer> lines = new ArrayList<>();
    /** The column that names the rows; -1 if none does. */
    private int corner = -1;

    private MatrixLayout(InputFile source, Sheet sheet) {
        this.source = source;
        this.sheet = sheet;
        header = sheet.header();
        sheet.forEachRow(row -> {
            rows.add(row);
            lines.add(source.line());
            InputLimit.CELLS.check((long) rows.size() * header.size());
        });
    }

    /** Empty if no row near the top can head a matrix. */
    static Optional<MatrixLayout> find(InputFile source, List<Grid> grids) {
        return Sheet.find(source, grids, MatrixLayout::isHeader)
                .map(sheet -> new MatrixLayout(source, lacksCorner(sheet) ? sheet.shifted() : sheet))
                .filter(MatrixLayout::settle);
    }

    /** For a table whose rows have no names, and so must be in the order of its columns. */
    static MatrixLayout inOrder(InputFile source, Sheet sheet) {
        MatrixLayout layout = new MatrixLayout(source, sheet);
        layout.nameRowsInOrder();
        return layout;
    }

    /** A header has names above numbers. It is not judged by the rows' names, which may be other ones or missing. */
    private static boolean isHeader(List<String> row, List<List<String>> below) {
        if (below.isEmpty() || row.stream().filter(cell -> !cell.isEmpty()).count() < 2) {
            return false;
        }
        List<String> next = below.get(0);
        int shift = next.size() == row.size() + 1 && !next.get(row.size()).isEmpty() ? 1 : 0;
        List<String> headings = new ArrayList<>();
        int words = 0;
        for (int column = shift; column < Math.max(row.size() + shift, next.size()); column++) {
            int at = column;
            if (below.stream().anyMatch(cells -> at < cells.size() && Numerals.isNumber(cells.get(at)))) {
                headings.add(column - shift < row.size() ? row.get(column - shift) : "");
                words += column < next.size() && !Numerals.isNumberOrBlank(next.get(column)) ? 1 : 0;
            }
        }
        long names = headings.stream()
                .filter(cell -> !Numerals.isNumberOrBlank(cell))
                .count();
        boolean namesNextRow = !Collections.disjoint(row.subList(1, row.size()), next.subList(0, 1))
                && !Numerals.isNumberOrBlank(next.get(0));
        return next.size() > 1 && 2 * names > headings.size() && 2 * words <= headings.size()
                || namesNextRow && row.size() > 2 && (names > 0 || headings.isEmpty())
                || hasNumbersForNames(row, below);
    }

    /** Without a word in the corner, only counting tells such a header from the first row of a symmetric table. */
    private static boolean hasNumbersForNames(List<String> row, List<List<String>> below) {
        List<String> ids = new ArrayList<>(row.subList(1, row.size()));
        ids.removeIf(String::isEmpty);
        boolean counts = IntStream.range(0, ids.size()).allMatch(i -> ids.get(i).equals(String.valueOf(i)))
                || IntStream.range(0, ids.size()).allMatch(i -> ids.get(i).equals(String.valueOf(i + 1)));
        return ids.size() > 1
                && !Numerals.isNumber(row.get(0))
                && (counts || !row.get(0).isEmpty() || below.stream().noneMatch(MatrixLayout::startsLikeData))
                && below.stream().allMatch(next -> ids.contains(next.get(0)))
                && below.stream().map(next -> next.get(0)).distinct().count() == below.size();
    }

    private static boolean startsLikeData(List<String> row) {
        return row.stream().skip(1).anyMatch(Numerals::isBlank);
    }

    /** R and pandas print no heading above the rows' names. */
    private static boolean lacksCorner(Sheet sheet) {
        String first = sheet.header().get(0);
        List<List<String>> top = sheet.top();
        int width = sheet.header().size();
        return !Numerals.isNumberOrBlank(first)
                && top.stream().anyMatch(row -> row.get(0).equals(first))
                && top.stream().anyMatch(row -> row.size() == width + 1);
    }

    /** False if the table is no matrix after all. */
    private boolean settle() {
        Map<String, Integer> headed = new HashMap<>();
        for (int column = header.size() - 1; column >= 0; column--) {
            int at = column;
            forms(header.get(column)).forEach(form -> headed.merge(form, at, (one, other) -> -1));
        }
        for (int column = 0; column < header.size(); column++) {
            headed.put("=" + header.get(column), column);
        }
        headed.remove("=");
        long most = 0;
        for (int column = 0; column < header.size(); column++) {
            int at = column;
            // Names that are numbers come first in their rows; elsewhere a delay could pass for one.
            boolean mayName = column == 0 || !holdsNumbers(column) || !Numerals.isNumberOrBlank(text(column));
            long matches = !mayName
                    ? 0
                    : rows.stream()
                            .map(row -> match(row.get(at), headed))
                            .filter(other -> other >= 0 && other != at && !holdsOnlyText(other))
                            .count();
            corner = matches > most ? column : corner;
            most = Math.max(most, matches);
        }
        if (corner >= 0) {
            nameRows(headed);
            return true;
        }
        List<Integer> numeric = columns(this::holdsNumbers);
        if (numeric.size() < 2 || columns(this::holdsOnlyText).size() > 1 && numeric.size() != rows.size()) {
            return false;
        } else if (holdsOnlyText(0)) {
            source.at(lines.get(0));
            throw new Matrix.OtherTable("no row has the name of a column: the rows are "
                    + PairRules.some(rows.stream().map(row -> row.get(0)).collect(Collectors.toList()))
                    + "; name the rows of a matrix as its columns, or head a list's columns source and target");
        }
        nameRowsInOrder();
        return true;
    }

    /** The spellings that stand for one name: in any case, and with or without a code as in Alder City (alder). */
    private static List<String> forms(String name) {
        String composed = Node.composed(name);
        List<String> forms = new ArrayList<>(List.of(composed));
        Matcher parts = WITH_CODE.matcher(composed);
        if (parts.matches()) {
            forms.add(parts.group(parts.group(1) == null ? 4 : 2));
            forms.add(parts.group(parts.group(1) == null ? 3 : 1));
        }
        return forms.stream()
                .filter(form -> !Numerals.isNumberOrBlank(form))
                .map(form -> form.toLowerCase(Locale.ROOT).replaceAll("[\\s_*-]+", ""))
                .distinct()
                .collect(Collectors.toList());
    }

    /** The column that a row's name stands for; -1 for none. */
    private int match(String name, Map<String, Integer> headed) {
        if (headed.containsKey("=" + name) || Numerals.isNumberOrBlank(name)) {
            return headed.getOrDefault("=" + name, -1);
        }
        List<String> forms = forms(name);
        for (String form : forms) {
            int column = headed.getOrDefault(form, -1);
            // US East (Ohio) is not US East (Virginia), so one of the two names must be whole.
            if (column >= 0
                    && (form.equals(forms.get(0))
                            || form.equals(forms(header.get(column)).get(0)))) {
                return column;
            }
        }
        return -1;
    }

    private void nameRows(Map<String, Integer> headed) {
        Set<Integer> taken = new HashSet<>(Set.of(corner));
        Set<String> spelt = rows.stream().map(row -> row.get(corner)).collect(Collectors.toSet());
        for (int row = 0; row < rows.size(); row++) {
            source.at(lines.get(row));
            String name = rows.get(row).get(corner);
            int column = match(name, headed);
            if (SUMMARY.matcher(Heading.key(name)).matches()
                    || column >= 0 && !header.get(column).equals(name) && spelt.contains(header.get(column))) {
                column = -1;
            }
            if (column == corner) {
                throw new BadInputException(name + " names a row, but stands above the rows' names; start the header"
                        + " with one more cell");
            } else if (column < 0 && (isSummary(name) || rows.get(row).stream().noneMatch(Numerals::isMeasured))) {
                source.note("the row " + (name.isEmpty() ? "on line " + lines.get(row) : name) + " is not used");
                continue;
            } else if (name.isEmpty()) {
                throw new BadInputException("the row has no name");
            }
            // Of a name and its code, the shorter is the one to type.
            boolean coded = column >= 0 && !forms(name).equals(forms(header.get(column)));
            String id = coded && header.get(column).length() < name.length() ? header.get(column) : name;
            if (rowOf.put(id, row) != null || column >= 0 && !taken.add(column)) {
                throw new BadInputException("the row " + name + " comes twice; a matrix has one for each node");
            } else if (column >= 0) {
                columnOf.put(id, column);
            }
        }
        source.at(0);
        List<String> onlyRows = new ArrayList<>(rowOf.keySet());
        onlyRows.removeAll(columnOf.keySet());
        Set<String> shared = new HashSet<>(columnOf.keySet());
        for (int column : columns(other -> !taken.contains(other))) {
            String name = header.get(column);
            if (!name.isEmpty() && header.indexOf(name) != header.lastIndexOf(name)) {
                throw new BadInputException("two columns are headed " + name);
            }
            if (!name.isEmpty() && !isSummary(name) && !holdsOnlyText(column)) {
                onlyRows.forEach(row -> requireDifferent(row, column, shared));
            }
            addColumn(column);
        }
    }

    /** Takes a column that no row names: a node that was only measured to, or else remarks. */
    private void addColumn(int column) {
        String name = header.get(column);
        boolean measured = rows.stream().anyMatch(row -> Numerals.isMeasured(row.get(column)));
        if (name.isEmpty() && measured && !counts(column)) {
            throw new BadInputException("the column at position " + (column + 1) + " has numbers but no name");
        } else if (measured && !isSummary(name) && !name.isEmpty() && !name.equals("#")) {
            columnOf.put(name, column);
        } else if (holdsNumbers(column) && !measured) {
            source.note("the column " + name + " has only zeros, which are no measurements, so it is not used");
        } else if (!name.isEmpty() || holdsOnlyText(column)) {
            source.note("the column " + (name.isEmpty() ? "at position " + (column + 1) : name) + " is not used");
        }
    }

    /** A row and a column without their like may be two nodes, or one node with a slip in its name. */
    private void requireDifferent(String name, int column, Set<String> shared) {
        List<String> row = rows.get(rowOf.get(name));
        double crossing = Numerals.roughly(row.get(column));
        boolean measured = rows.stream().anyMatch(other -> Numerals.isMeasured(other.get(column)));
        boolean least = shared.stream().noneMatch(node -> Numerals.roughly(row.get(columnOf.get(node))) < crossing);
        boolean mirrored = shared.size() > 1
                && shared.stream().allMatch(node -> {
                    double out = Numerals.roughly(row.get(columnOf.get(node)));
                    double back = Numerals.roughly(rows.get(rowOf.get(node)).get(column));
                    return Math.abs(out - back) <= LIKENESS * out;
                });
        boolean inPlace = rowOf.get(name) == (column > corner ? column - 1 : column);
        // Where most rows have no column, as in one part of a provider's table, some row is like this one by chance.
        boolean onDiagonal = Numerals.isNothing(row.get(column))
                && shared.stream().noneMatch(node -> Numerals.isNothing(row.get(columnOf.get(node))));
        boolean alike = rowOf.size() > 2 * shared.size() + 1 ? onDiagonal : least || mirrored;
        if (measured ? alike : inPlace && Numerals.isBlank(row.get(column))) {
            source.at(lines.get(rowOf.get(name)));
            throw new BadInputException("the row " + name + " has no column and the column " + header.get(column)
                    + " has no row; spell them alike if they are one node, or else add an empty row for "
                    + header.get(column));
        }
    }

    private void nameRowsInOrder() {
        List<Integer> named = columns(column -> !header.get(column).isEmpty() && !holdsOnlyText(column));
        boolean fits = named.size() == rows.size();
        for (int i = 0; fits && i < rows.size(); i++) {
            List<String> row = rows.get(i);
            double own = Numerals.roughly(row.get(named.get(i)));
            // The diagonal is empty throughout, or holds the time within each node, which is the least.
            fits = own > 0 == Numerals.isMeasured(rows.get(0).get(named.get(0)))
                    && named.stream()
                            .noneMatch(other ->
                                    Numerals.isMeasured(row.get(other)) && Numerals.roughly(row.get(other)) < own);
            rowOf.put(header.get(named.get(i)), i);
            if (columnOf.put(header.get(named.get(i)), named.get(i)) != null) {
                throw new BadInputException("two columns are headed " + header.get(named.get(i)));
            }
        }
        if (!fits) {
            throw new Matrix.OtherTable("the rows have no names, and are not one for each column in the same order;"
                    + " start each with its node's name, or head a list's columns source and target");
        }
        source.note("the rows have no names, so they are taken to be in the order of the columns");
    }

    String cornerText() {
        return corner < 0 ? "" : header.get(corner);
    }

    int line(int row) {
        return lines.get(row);
    }

    private static boolean isSummary(String name) {
        return SUMMARY.matcher(Heading.key(name)).matches()
                || REMARK.matcher(Heading.key(name)).matches();
    }

    private List<Integer> columns(IntPredicate test) {
        return IntStream.range(0, header.size()).filter(test).boxed().collect(Collectors.toList());
    }

    private boolean counts(int column) {
        double first = Numerals.roughly(rows.get(0).get(column));
        return IntStream.range(0, rows.size())
                .allMatch(i -> Numerals.roughly(rows.get(i).get(column)) == first + i);
    }

    private boolean holdsNumbers(int column) {
        return rows.stream().anyMatch(row -> Numerals.isNumber(row.get(column)));
    }

    /** An x on the diagonal is no text. */
    private boolean holdsOnlyText(int column) {
        return !holdsNumbers(column) && text(column).length() > (column == 0 || isNamesColumn(column) ? 0 : 1);
    }

    private boolean isNamesColumn(int column) {
        return rows.stream().noneMatch(row -> Numerals.isBlank(row.get(column)));
    }

    /** The column's first cell that is neither a number nor blank; empty if it has none. */
    private String text(int column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !Numerals.isNumberOrBlank(cell))
                .findFirst()
                .orElse("");
    }
}
