package org.snr.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.snr.topology.table.Cells;

/** An SVG of equal panels with titles, three to a row, below a heading. */
final class SvgGrid {
    static final int WIDTH = 330;

    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#555555", "#009e73", "#cc79a7");
    private static final int COLUMNS = 3;
    private static final int HEADING = 30;

    private final int height;
    private final List<String> drawn = new ArrayList<>();

    /** @param height that of one panel */
    SvgGrid(int height) {
        this.height = height;
    }

    void add(String title, int titleLeft, List<String> elements) {
        drawn.add(format(
                "<g transform='translate(%d %d)'>\n<g font-weight='bold'>%s</g>\n%s\n</g>",
                drawn.size() % COLUMNS * WIDTH,
                HEADING + drawn.size() / COLUMNS * height,
                text(titleLeft, 21, "start", title),
                String.join("\n", elements)));
    }

    String toSvg(String heading, int headingWidth) {
        return format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>"
                        + "\n<rect width='100%%' height='100%%' fill='white'/>\n%s\n%s\n</svg>\n",
                Math.max(WIDTH * Math.min(COLUMNS, drawn.size()), headingWidth),
                HEADING + height * ((drawn.size() + COLUMNS - 1) / COLUMNS),
                heading,
                String.join("\n", drawn));
    }

    static String colour(int series) {
        return COLOURS.get(series % COLOURS.size());
    }

    static String text(double x, double y, String anchor, String words) {
        return format(
                "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, Cells.xml(Text.harmless(words)));
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
