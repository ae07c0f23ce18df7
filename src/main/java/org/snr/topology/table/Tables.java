package org.snr.topology.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snr.input.InputFile;
import org.snr.network.BadInputException;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.field.Numerals;

/** Tells a list of links from a matrix, and reads either. */
public final class Tables {
    private static final int ROWS_TO_JUDGE = 50;
    private static final int LIST_WIDTH = 3;

    private Tables() {}

    public static void read(InputFile source, byte[] text, NetworkBuilder builder) {
        List<Grid> grids = Grid.cuts(text, 0, "");
        if (!read(source, grids, "", builder) && !readWithoutHeader(source, grids, builder)) {
            source.at(0);
            throw new BadInputException("found neither a header with the columns source and target, nor a matrix under"
                    + " a row of names; name other columns with --map NAME=source --map NAME=target");
        }
    }

    /**
     * Reads the one table that these ways to cut a text may show; false if they show none.
     *
     * @param prose the text around the table, which may say whether a matrix holds round trips
     */
    public static boolean read(InputFile source, List<Grid> grids, String prose, NetworkBuilder builder) {
        List<Grid> marked = new ArrayList<>(grids);
        marked.removeIf(grid -> grid.separator() == ' ');
        // Spaces come last, or a title such as "From east to west" would pass for a header.
        for (List<Grid> cuts : List.of(marked, grids.subList(marked.size(), grids.size()))) {
            Optional<Sheet> list = LinkList.find(source, cuts, builder);
            if (list.isPresent()) {
                LinkList.read(source, list.get(), builder);
                return true;
            }
            Optional<MatrixLayout> matrix = MatrixLayout.find(source, cuts);
            if (matrix.isPresent()) {
                Matrix.read(source, matrix.get(), prose, builder);
                return true;
            }
        }
        return false;
    }

    /** Researchers publish bare numbers: a square of them, or rows of two names and a delay. */
    private static boolean readWithoutHeader(InputFile source, List<Grid> grids, NetworkBuilder builder) {
        for (Grid grid : grids) {
            List<List<String>> top = Grid.cellsOf(grid.top(ROWS_TO_JUDGE));
            int width = top.isEmpty() ? 0 : top.get(0).size();
            if (width < LIST_WIDTH || top.stream().anyMatch(row -> row.size() != width)) {
                continue;
            }
            boolean square = top.size() >= Math.min(width, ROWS_TO_JUDGE / 2)
                    && top.size() <= width
                    && IntStream.range(0, top.size())
                            .allMatch(i -> Numerals.isNothing(top.get(i).get(i)))
                    && top.stream().flatMap(List::stream).allMatch(Numerals::isNumberOrBlank);
            if (square) {
                source.note("the matrix names no nodes, so they are numbered from 1");
                List<String> numbers = IntStream.rangeClosed(1, width)
                        .mapToObj(String::valueOf)
                        .collect(Collectors.toList());
                Matrix.read(source, MatrixLayout.inOrder(source, Sheet.headed(source, grid, numbers)), "", builder);
                return true;
            } else if (width == LIST_WIDTH && top.stream().allMatch(row -> Numerals.isNumberOrBlank(row.get(2)))) {
                if (builder.latency() == null && !builder.mappings().has("3")) {
                    source.at(0);
                    throw new BadInputException("the list has no header; add the row source,target,delay_ms, or say"
                            + " what its third column is with --map 3=delay_ms or --map 3=rtt_ms");
                }
                String third = builder.mappings().has("3") ? "3" : "latency";
                LinkList.read(source, Sheet.headed(source, grid, List.of("source", "target", third)), builder);
                return true;
            }
        }
        return false;
    }
}
