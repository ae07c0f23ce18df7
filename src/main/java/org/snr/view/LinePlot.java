package org.snr.view;

import static org.snr.view.SvgGrid.format;
import static org.snr.view.SvgGrid.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Panels of lines over a count, as one SVG. A series has the same colour and dashes in every panel. */
public final class LinePlot {
    private static final List<String> DASHES = List.of("none", "7 3", "2 3", "9 3 2 3");
    private static final int HEIGHT = 250;
    private static final int LEFT = 55;
    private static final int RIGHT = SvgGrid.WIDTH - 20;
    private static final int TOP = 35;
    private static final int BOTTOM = HEIGHT - 45;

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
        StringBuilder legend = new StringBuilder();
        for (String line : series) {
            int x = LEFT + 110 * series.indexOf(line);
            legend.append(stroke(line, format("%d,16 %d,16", x, x + 28))).append(text(x + 34, 20, "start", line));
        }
        SvgGrid svg = new SvgGrid(HEIGHT);
        panels.forEach((title, lines) -> svg.add(title, LEFT, draw(lines)));
        return svg.toSvg(legend.toString(), LEFT + 110 * series.size());
    }

    private List<String> draw(Map<String, Map<Integer, Double>> lines) {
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
        List<String> svg = new ArrayList<>();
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
        return svg;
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
        return SvgGrid.colour(series.indexOf(line));
    }

    private String stroke(String line, String points) {
        return format(
                "<polyline points='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>",
                points, colour(line), DASHES.get(series.indexOf(line) % DASHES.size()));
    }
}
