package org.snr.view;

import static org.snr.view.SvgGrid.format;
import static org.snr.view.SvgGrid.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Panels of named bars, as one SVG. Each panel has its own scale, which starts at zero. */
public final class BarPlot {
    private static final int LEFT = 100;
    private static final int LENGTH = SvgGrid.WIDTH - LEFT - 60;
    private static final int TOP = 32;
    private static final int ROW = 20;

    private final String heading;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Map<String, Bar>> panels = new LinkedHashMap<>();

    public BarPlot(String heading) {
        this.heading = heading;
    }

    /** Adds a bar, unless its amount is unknown. */
    public void add(String panel, String name, double amount) {
        add(panel, name, amount, amount, amount);
    }

    /** Adds a bar with a line across its range, unless its amount is unknown. */
    public void add(String panel, String name, double amount, double least, double most) {
        if (Double.isFinite(amount)) {
            if (!names.contains(name)) {
                names.add(name);
            }
            panels.computeIfAbsent(panel, key -> new LinkedHashMap<>()).put(name, new Bar(amount, least, most));
        }
    }

    public String toSvg() {
        SvgGrid svg = new SvgGrid(TOP + ROW * names.size() + 8);
        panels.forEach((title, bars) -> svg.add(title, 10, draw(bars)));
        return svg.toSvg(text(10, 20, "start", heading), 20 + 7 * heading.length());
    }

    private List<String> draw(Map<String, Bar> bars) {
        double longest = bars.values().stream().mapToDouble(bar -> bar.most).reduce(0, Math::max);
        double scale = longest > 0 ? LENGTH / longest : 0;
        List<String> svg = new ArrayList<>();
        bars.forEach((name, bar) -> {
            int y = TOP + ROW * names.indexOf(name);
            svg.add(text(LEFT - 6, y + 11, "end", name));
            svg.add(format(
                    "<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>",
                    LEFT, y, bar.amount * scale, SvgGrid.colour(names.indexOf(name))));
            svg.add(format(
                    "<path d='M%.1f %dH%.1f' stroke='black' stroke-width='2'/>",
                    LEFT + bar.least * scale, y + 7, LEFT + bar.most * scale));
            svg.add(text(LEFT + bar.most * scale + 5, y + 11, "start", Text.number(bar.amount)));
        });
        return svg;
    }

    private static final class Bar {
        final double amount;
        final double least;
        final double most;

        Bar(double amount, double least, double most) {
            this.amount = amount;
            this.least = least;
            this.most = most;
        }
    }
}
