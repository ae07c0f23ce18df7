package org.snr.topology.field;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;

/**
 * How a file writes numbers. Most say for themselves where the decimal mark is, as 13,2 and 1,250.5 do. For the likes
 * of 1,250 the file's other numbers decide.
 */
public enum Numerals {
    POINT,
    COMMA,
    UNDECIDED;

    private static final Set<String> BLANKS =
            Set.of("", "-", "--", "\u2013", "\u2014", "?", "n/a", "na", "null", "nan", "none", "#n/a", "timeout");
    private static final Pattern CELL = Pattern.compile("(?<sign>[-+\u2212]?)(?<currency>\\p{Sc}?)\\h*+"
            + "(?<digits>[.,]?\\d(?:[\\d.,'\u2019\\h]*\\d)?)\\.?(?<exponent>(?:[eE][-+]?\\d+)?)\\h*+(?<unit>\\D*)");
    private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT = Pattern.compile("(\\d*|[1-9]\\d{0,2}([,'\u2019\\h]\\d{3})+)(\\.\\d+)?");
    private static final Pattern WITH_COMMA = Pattern.compile("(\\d*|[1-9]\\d{0,2}([.'\u2019\\h]\\d{3})+)(,\\d+)?");
    private static final Pattern GROUPING = Pattern.compile("[^\\d.]");

    /** The way that a table's numbers show. Where none does, a point is taken for the mark only if that is usual. */
    public static Numerals of(Consumer<Consumer<String>> eachCell, boolean pointIsUsual) {
        Set<Numerals> shown = EnumSet.noneOf(Numerals.class);
        eachCell.accept(cell -> {
            boolean hasComma = cell.indexOf(',') >= 0;
            if (cell.length() <= InputLimit.DIGITS.most
                    && (hasComma || !shown.contains(POINT) && cell.indexOf('.') >= 0)) {
                Matcher parts = CELL.matcher(cell);
                String digits = parts.matches() ? parts.group("digits") : "";
                boolean point = WITH_POINT.matcher(digits).matches();
                if (point != WITH_COMMA.matcher(digits).matches()) {
                    shown.add(point ? POINT : COMMA);
                } else if (hasComma) {
                    shown.add(UNDECIDED);
                }
            }
        });
        if (shown.contains(POINT) != shown.contains(COMMA)) {
            return shown.contains(POINT) ? POINT : COMMA;
        }
        return shown.isEmpty() && pointIsUsual ? POINT : UNDECIDED;
    }

    public static boolean isBlank(String cell) {
        boolean startsWithDigit = !cell.isEmpty() && Character.isDigit(cell.charAt(0));
        return !startsWithDigit
                && cell.length() <= "timeout".length()
                && BLANKS.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether the cell reads as a number, with or without a unit. */
    public static boolean isAmount(String cell) {
        return !cell.isEmpty()
                && !Character.isLetter(cell.charAt(0))
                && cell.length() <= InputLimit.DIGITS.most
                && CELL.matcher(cell).matches();
    }

    /** The unit of an {@linkplain #isAmount amount}, as {@link Units} spells it. */
    public static String unit(String amount) {
        return POINT.isPlain(amount) ? "" : Units.spelling(split("", amount).group("unit"));
    }

    /** Whether the cell is a number, perhaps of time, and not a name such as 1a or 10.0.0.1. */
    public static boolean isNumber(String cell) {
        return POINT.isPlain(cell)
                || isAmount(cell)
                        && cell.chars().filter(c -> c == '.').count() < 3
                        && (unit(cell).isEmpty() || Units.TIME.containsKey(unit(cell)));
    }

    public static boolean isNumberOrBlank(String cell) {
        return isBlank(cell) || isNumber(cell);
    }

    /** Whether the cell is a number other than zero. */
    public static boolean isMeasured(String cell) {
        return roughly(cell) > 0;
    }

    /** Whether the cell is blank or zero. */
    public static boolean isNothing(String cell) {
        return isBlank(cell) || roughly(cell) == 0;
    }

    /** A cell's number, well enough to judge a table's shape before its way of writing is known; NaN for text. */
    public static double roughly(String cell) {
        if (POINT.isPlain(cell)) {
            return Double.parseDouble(cell);
        }
        String digits = isNumber(cell) ? split("", cell).group("digits").replace(',', '.') : "";
        digits = GROUPING.matcher(digits).replaceAll("").replaceAll("\\.(?=.*\\.)", "");
        return digits.isEmpty() ? Double.NaN : Double.parseDouble(digits);
    }

    /** Nearly every cell is just digits and a point, and needs none of the patterns. */
    public boolean isPlain(String cell) {
        int digits = 0;
        for (int i = 0; i < cell.length(); i++) {
            digits += cell.charAt(i) >= '0' && cell.charAt(i) <= '9' ? 1 : 0;
        }
        boolean hasPoint = this == POINT && cell.indexOf('.') >= 0;
        return digits > 0 && digits < InputLimit.DIGITS.most && cell.length() == digits + (hasPoint ? 1 : 0);
    }

    /** A cell's number, and the groups {@code currency} and {@code unit} around it. */
    public static Matcher split(String name, String cell) {
        InputLimit.DIGITS.check(cell.length());
        Matcher parts = CELL.matcher(cell);
        if (!parts.matches()) {
            throw new BadInputException(name + " " + cell + " is not a number; leave an unknown value blank");
        }
        return parts;
    }

    /** A number that has no unit. */
    public double parse(String name, String cell) {
        // Half of the world's coordinates are negative.
        if (isPlain(cell) || cell.startsWith("-") && isPlain(cell.substring(1))) {
            return 0 + Double.parseDouble(cell);
        }
        Matcher parts = split(name, cell);
        if (!(parts.group("currency") + parts.group("unit")).matches("\u00b0?")) {
            throw new BadInputException(name + " " + cell + " is not a plain number");
        }
        return parse(name, parts);
    }

    public double parse(String name, Matcher parts) {
        String digits = parts.group("digits");
        boolean either = this != POINT && EITHER.matcher(digits).matches();
        if (either && this == UNDECIDED) {
            throw new BadInputException(name + " " + digits + " is ambiguous: write " + digits.replaceAll("\\D", "")
                    + " or " + digits + "0, whichever you mean");
        }
        if (!either && WITH_POINT.matcher(digits).matches()) {
            digits = GROUPING.matcher(digits).replaceAll("");
        } else if (WITH_COMMA.matcher(digits).matches()) {
            digits = GROUPING.matcher(digits.replace(".", "").replace(',', '.')).replaceAll("");
        } else {
            throw new BadInputException(name + " " + parts.group() + " is not a number");
        }
        double number = Double.parseDouble(digits + parts.group("exponent"));
        if (Double.isInfinite(number)) {
            throw new BadInputException(name + " " + parts.group() + " is too large");
        }
        return parts.group("sign").isEmpty() || parts.group("sign").equals("+") ? number : 0 - number;
    }
}
