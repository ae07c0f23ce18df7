package org.snr.topology.field;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The units that files may use, each with its worth in ms, km, Mbit/s or $/GB. */
public final class Units {
    public static final Map<String, Double> TIME = new HashMap<>();
    static final Map<String, Double> LENGTH = new HashMap<>();
    public static final Map<String, Double> RATE = new HashMap<>();
    public static final Map<String, Double> PRICE = Map.of("/gb", 1.0, "/tb", 1e-3, "cents/gb", 1e-2);

    private static final Pattern FILLER = Pattern.compile("^[\\h(\\[,]*in\\b|[\\h_()\\[\\],:$-]|usd");

    private static final Pattern BITS = Pattern.compile("([kKMGT])b/s");

    static {
        define(TIME, 1e-6, "ns", "nsec", "nanos", "nanosecond", "nanoseconds");
        define(TIME, 1e-3, "us", "\u00b5s", "\u03bcs", "usec", "micros", "microsecond", "microseconds");
        define(TIME, 1, "ms", "msec", "millis", "millisecond", "milliseconds");
        define(TIME, 1e3, "s", "sec", "secs", "seconds");
        define(LENGTH, 1e-3, "m", "meter", "meters", "metre", "metres");
        define(LENGTH, 1, "km", "kilometer", "kilometers", "kilometre", "kilometres");
        define(LENGTH, 1.609344, "mi", "mile", "miles");
        Map.of("", 1e-6, "k", 1e-3, "m", 1.0, "g", 1e3, "t", 1e6).forEach((prefix, worth) -> {
            define(
                    RATE,
                    worth,
                    prefix + "bps",
                    prefix + "bit/s",
                    prefix + "bits/s",
                    prefix + "bits/sec",
                    prefix + "bit");
            define(RATE, 8 * worth, prefix + "byte/s", prefix + "bytes/s");
        });
        define(RATE, 1e-3, "k");
        define(RATE, 1, "m");
        define(RATE, 1e3, "g", "ge", "gbe");
    }

    private Units() {}

    private static void define(Map<String, Double> table, double worth, String... names) {
        for (String name : names) {
            table.put(name, worth);
        }
    }

    /** Whether the unit is known, but not in this table. */
    public static boolean isOtherThan(Map<String, Double> table, String unit) {
        String spelt = spelling(unit);
        return !table.containsKey(spelt)
                && Stream.of(TIME, LENGTH, RATE, PRICE).anyMatch(other -> other.containsKey(spelt));
    }

    /** A unit as the tables spell it. Only case tells Mb/s from MB/s, so mb/s and MB/S match neither. */
    public static String spelling(String unit) {
        String spelt = unit.replace("B/s", "byte/s").replace("Bps", "byte/s");
        spelt = BITS.matcher(spelt).replaceAll("$1bit/s");
        return FILLER.matcher(spelt.toLowerCase(Locale.ROOT)).replaceAll("").replace("per", "/");
    }
}
