package org.snr.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How numbers and users' text are shown. */
public final class Text {
    private static final int LINE_WIDTH = 100;

    private Text() {}

    /** The text with whatever a terminal would obey spelt out, so that a name cannot move the cursor or forge a line. */
    public static String harmless(String text) {
        StringBuilder shown = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isUnsafe(c)) {
                shown = shown == null ? new StringBuilder(text.substring(0, i)) : shown;
                shown.append(String.format("\\u%04x", (int) c));
            } else if (shown != null) {
                shown.append(c);
            }
        }
        return shown == null ? text : shown.toString();
    }

    /** Control characters, line separators, and the marks that turn the direction of writing. */
    private static boolean isUnsafe(char c) {
        return Character.isISOControl(c) || c >= '\u2028' && c <= '\u202e' || c >= '\u2066' && c <= '\u2069';
    }

    /** Four significant digits, or all of a whole part that has more. Unknown is a dash. */
    public static String number(double amount) {
        if (!Double.isFinite(amount)) {
            return "-";
        }
        BigDecimal exact = BigDecimal.valueOf(amount);
        return (Math.abs(amount) >= 1000 ? exact.setScale(0, RoundingMode.HALF_UP) : exact.round(new MathContext(4)))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Such as "$9.53" and "$1,958": cents only where they matter. */
    public static String dollars(double amount) {
        return amount > 0 && amount < 0.01
                ? "under $0.01"
                : String.format(Locale.ROOT, amount < 100 && amount > 0 ? "$%.2f" : "$%,.0f", amount);
    }

    /** Such as "1 link" and "3 links". */
    public static String count(long number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }

    /** The first few names, and how many more there are. */
    static String some(List<String> names, int most) {
        return names.size() <= most
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, most)) + " and " + (names.size() - most) + " more";
    }

    /** Such as "40 s" and "3 h". */
    public static String age(Duration age) {
        long seconds = Math.max(0, age.getSeconds());
        return seconds < 120 ? seconds + " s" : seconds < 7200 ? seconds / 60 + " min" : seconds / 3600 + " h";
    }

    /** Breaks a text at spaces. Its first line starts with the lead, and the others are indented to match. */
    public static List<String> wrap(String lead, String text) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder(lead);
        for (String word : harmless(text).split(" ")) {
            if (line.length() > lead.length() && line.length() + word.length() > LINE_WIDTH) {
                lines.add(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(lead.length()));
            }
            line.append(word).append(' ');
        }
        lines.add(line.toString().stripTrailing());
        return lines;
    }
}
