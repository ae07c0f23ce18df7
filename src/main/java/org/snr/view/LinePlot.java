package org.snr.view;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.snr.format.Cells;

/** Panels of lines over a count, as one SVG. A series has the same colour and dashes in every panel. */
public final class LinePlot {
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#555555", "#009e73", "#cc79a7");
    private static final List<String> DASHES = List.of("none", "7 3", "2 3", "9 3 2 3");
    private static final int COLUMNS = 3;
    private static final int WIDTH = 330;
    private static final int HEIGHT = 250;
    private static final int LEFT = 55;
    private static final int RIGHT = WIDTH - 20;
    private static final int TOP = 35;
    private static final int BOTTOM = HEIGHT - 45;
    private static final int LEGEND = 30;

    private final String across;
    private final List<String> series = new ArrayList<>();
    private final Map<String, Map<String, Map<Integer, Double>>> panels = new LinkedHashMap<>();

    /** @param across what the horizontal axis counts */
    public LinePlot(String across) {
        this.across = across;
    }

    /** Adds a point, unless its amount is unknown. */
    public void add(String panel, String line, int count, double amount) {
        if (Double.isFinite(amount)) {
            if (!series.contains(line)) {
                series.add(line);
            }
            panels.computeIfAbsent(panel, key -> new LinkedHashMap<>())
                    .computeIfAbsent(line, key -> new TreeMap<>())
                    .put(count, amount);
        }
    }

    public String toSvg() {
        int width = Math.max(WIDTH * Math.min(COLUMNS, panels.size()), LEFT + 110 * series.size());
        int height = LEGEND + HEIGHT * ((panels.size() + COLUMNS - 1) / COLUMNS);
        List<String> svg = new ArrayList<>();
        svg.add(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
                width, height));
        svg.add("<rect width='100%' height='100%' fill='white'/>");
        for (String line : series) {
            int x = LEFT + 110 * series.indexOf(line);
            svg.add(stroke(line, format("%d,16 %d,16", x, x + 28)) + text(x + 34, 20, "start", line));
        }
        int index = 0;
        for (Map.Entry<String, Map<String, Map<Integer, Double>>> panel : panels.entrySet()) {
            svg.add(format(
                    "<g transform='translate(%d %d)'>", index % COLUMNS * WIDTH, LEGEND + index / COLUMNS * HEIGHT));
            draw(panel.getKey(), panel.getValue(), svg);
            svg.add("</g>");
            index++;
        }
        return String.join("\n", svg) + "\n</svg>\n";
    }

    private void draw(String title, Map<String, Map<Integer, Double>> lines, List<String> svg) {
        List<Integer> counts = lines.values().stream()
                .flatMap(points -> points.keySet().stream())
                .distinct()
                .sorted()
                .collect(Collectors.toList());
        double most = lines.values().stream()
                .flatMap(points -> points.values().stream())
                .reduce(0.0, Math::max);
        double step = roundStep(most);
        int steps = Math.max(1, (int) Math.ceil(most / step));
        svg.add("<g font-weight='bold'>" + text(LEFT, TOP - 14, "start", title) + "</g>");
        for (int tick = 0; tick <= steps; tick++) {
            double y = BOTTOM - (BOTTOM - TOP) * (double) tick / steps;
            svg.add(format("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT)
                    + text(LEFT - 6, y + 4, "end", Text.number(tick * step)));
        }
        counts.forEach(count -> svg.add(text(x(count, counts), BOTTOM + 16, "middle", count.toString())));
        svg.add(text((LEFT + RIGHT) / 2.0, BOTTOM + 33, "middle", across));
        lines.forEach((line, points) -> {
            List<String> corners = new ArrayList<>();
            points.forEach((count, amount) -> {
                double y = BOTTOM - (BOTTOM - TOP) * amount / (steps * step);
                corners.add(format("%.1f,%.1f", x(count, counts), y));
                svg.add(format("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", x(count, counts), y, colour(line)));
            });
            svg.add(stroke(line, String.join(" ", corners)));
        });
    }

    /** 1, 2 or 5 times a power of ten, so that at most five steps reach the amount. */
    private static double roundStep(double most) {
        double power = Math.pow(10, Math.floor(Math.log10(most > 0 ? most / 5 : 1)));
        double needed = most / 5 / power;
        return power * (needed <= 1 ? 1 : needed <= 2 ? 2 : needed <= 5 ? 5 : 10);
    }

    private static double x(int count, List<Integer> counts) {
        int span = Math.max(1, counts.get(counts.size() - 1) - counts.get(0));
        return LEFT + 10 + (RIGHT - LEFT - 20.0) * (count - counts.get(0)) / span;
    }

    private String colour(String line) {
        return COLOURS.get(series.indexOf(line) % COLOURS.size());
    }

    private String stroke(String line, String points) {
        return format(
                "<polyline points='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>",
                points, colour(line), DASHES.get(series.indexOf(line) % DASHES.size()));
    }

    private static String text(double x, double y, String anchor, String words) {
        return format(
                "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, Cells.xml(Text.harmless(words)));
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
