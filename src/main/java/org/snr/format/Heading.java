package org.snr.format;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snr.network.BadInputException;
import org.snr.network.Coordinates;
import org.snr.network.Origin;
import org.snr.network.Value;

/** The name of a link's column or attribute, such as {@code Latency (ms)}: its field, and the unit of its cells. */
final class Heading {
    private static final Pattern ROUND_TRIP =
            Pattern.compile("rtt|round.?trip|(?<![a-z])ping(?![a-z])", Pattern.CASE_INSENSITIVE);
    private static final Pattern ONE_WAY = Pattern.compile("one.?way", Pattern.CASE_INSENSITIVE);
    private static final Pattern AVERAGE =
            Pattern.compile("avg|average|mean|median|^link(?!speed)", Pattern.CASE_INSENSITIVE);

    final Field field;
    private final String text;
    /** Null where the heading names no unit. */
    private final Double worth;

    private final boolean saysWhichWay;
    private boolean explained;

    private Heading(String text, Field field, Double worth, boolean saysWhichWay) {
        this.text = text;
        this.field = field;
        this.worth = worth;
        this.saysWhichWay = saysWhichWay;
    }

    /** Empty for a name that means nothing here. */
    static Optional<Heading> of(String text) {
        // The Topology Zoo and TopoHub define these two.
        if (text.equals("LinkSpeedRaw") || text.equals("dist")) {
            boolean length = text.equals("dist");
            return Optional.of(new Heading(text, length ? Field.LENGTH : Field.BANDWIDTH, length ? 1 : 1e-6, true));
        }
        String plain = AVERAGE.matcher(text).replaceAll("");
        for (Field field : Field.values()) {
            for (String name : field.names) {
                String rest = after(name, plain);
                Heading heading = rest == null ? null : of(text, field, rest);
                if (heading != null) {
                    return Optional.of(heading);
                }
            }
        }
        return Optional.empty();
    }

    private static Heading of(String text, Field field, String rest) {
        if (field.criterion == null) {
            boolean fits = key(rest).matches("|id|node|site|name|region|city");
            return fits ? new Heading(text, field, null, true) : null;
        }
        boolean roundTrip = saysRoundTrip(text);
        String unit = rest;
        if (field.units == Units.TIME) {
            unit = ONE_WAY.matcher(ROUND_TRIP.matcher(rest).replaceAll("")).replaceAll("");
            unit = unit.replaceAll("(?i)delay|latency|time", "");
        }
        unit = Units.spelling(unit);
        // What follows the name is a unit if it is in brackets; otherwise it may be another word, as in cost_centre.
        if (!unit.isEmpty() && !field.units.containsKey(unit) && !rest.matches("\\h*[(\\[].*")) {
            return null;
        }
        Double worth = unit.isEmpty() ? null : field.units.getOrDefault(unit, Double.NaN);
        boolean plainKey = text.equals(Field.key(field.criterion));
        return new Heading(
                text,
                field == Field.DELAY && roundTrip ? Field.ROUND_TRIP : field,
                worth,
                field != Field.DELAY || roundTrip || saysOneWay(text) || plainKey);
    }

    static boolean saysRoundTrip(String text) {
        return ROUND_TRIP.matcher(text).find();
    }

    static boolean saysOneWay(String text) {
        return ONE_WAY.matcher(text).find();
    }

    /** A name in lower case, without spaces or punctuation. */
    static String key(String text) {
        StringBuilder key = new StringBuilder();
        for (char letter : text.toLowerCase(Locale.ROOT).toCharArray()) {
            key.append(Character.isLetterOrDigit(letter) ? String.valueOf(letter) : "");
        }
        return key.toString();
    }

    /** What follows the name in the text, whatever its case and punctuation; null if it starts otherwise. */
    private static String after(String name, String text) {
        int matched = 0;
        int at = 0;
        for (; at < text.length() && matched < name.length(); at++) {
            char letter = Character.toLowerCase(text.charAt(at));
            if (Character.isLetterOrDigit(letter) && letter != name.charAt(matched++)) {
                return null;
            }
        }
        return matched == name.length() ? text.substring(at) : null;
    }

    /** The value in a cell under this heading; null for a blank. A unit in the cell wins over the heading's. */
    Value value(String cell, Numerals numerals, Source source) {
        if (Numerals.isBlank(cell)) {
            return null;
        }
        Matcher parts = numerals.isPlain(cell) ? null : Numerals.split(text, cell);
        double number = parts == null ? Double.parseDouble(cell) : numerals.parse(text, parts);
        if (number < 0) {
            throw new BadInputException(field.criterion + " " + cell + " is negative");
        }
        String written = parts == null ? "" : parts.group("currency") + parts.group("unit");
        String unit = written.isEmpty() ? "" : Units.spelling(written);
        Double scale = unit.isEmpty() ? worth : field.units.getOrDefault(unit, Double.NaN);
        if (scale != null && scale.isNaN() || field != Field.COST && written.contains("$")) {
            throw new BadInputException("unknown unit in " + (written.isEmpty() ? text : text + " " + cell) + "; use "
                    + field.criterion.unit() + " or a multiple of it");
        }
        if (!explained && (scale == null || !saysWhichWay)) {
            explained = scale == null;
            source.note(text + " is read as " + (scale == null ? field.usualUnit : "one-way delay"));
        }
        double amount = scale == null || scale == 1
                ? number
                // In decimal, so that 0.0132 s is the very same number as 13.2 ms.
                : BigDecimal.valueOf(number).multiply(BigDecimal.valueOf(scale)).doubleValue();
        return field == Field.LENGTH
                ? Value.of(Coordinates.delayMs(amount), Origin.DISTANCE)
                : Value.of(field == Field.ROUND_TRIP ? amount / 2 : amount, Origin.FILE);
    }

    @Override
    public String toString() {
        return text;
    }
}
