package org.snr.comparison;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for standard output, and adds up the changes that the print sinks write there into tables. */
final class Results extends PrintStream {
    static final String MARK = "result";

    private static final Pattern CHANGE = Pattern.compile("(" + MARK + "\\d)(?::\\d+)?> ([+-])[IUD](.*)");

    private final Map<String, Integer> rows = new TreeMap<>();

    Results() {
        super(OutputStream.nullOutputStream());
    }

    @Override
    public synchronized void println(String line) {
        Matcher change = CHANGE.matcher(line);
        if (change.matches()) {
            rows.merge(change.group(1) + change.group(3), change.group(2).equals("+") ? 1 : -1, Integer::sum);
        }
    }

    /** How often each row stands in the end. */
    synchronized Map<String, Integer> rows() {
        rows.values().removeIf(count -> count == 0);
        return rows;
    }
}
