package org.snr.input;

import org.snr.network.BadInputException;

/** The most that any input may hold. Each is well above real use, and is checked while reading. */
public enum InputLimit {
    MEGABYTES(128, "MB"),
    /** Its parser holds the whole page as a tree. */
    MARKDOWN_MEGABYTES(8, "MB of Markdown"),
    CELLS(5_000_000, "cells in a matrix"),
    NODES(50_000, "nodes"),
    /** The two directions between two nodes count as one, however the file lists them. */
    LINKS(500_000, "links"),
    ATTRIBUTES(1000, "different attributes"),
    TEXT(100_000, "characters in an attribute"),
    LABELS(1_000_000, "labels"),
    VALUES(4_000_000, "JSON values"),
    KEYS(1_000_000, "keys in a JSON object"),
    NESTING(64, "levels of nesting"),
    DIGITS(100, "characters in a number");

    public final int most;
    private final String things;

    InputLimit(int most, String things) {
        this.most = most;
        this.things = things;
    }

    public static void checkLinks(long directions) {
        LINKS.check((directions + 1) / 2);
    }

    public void check(long count) {
        if (count > most) {
            throw new BadInputException("more than the limit of " + most + " " + things);
        }
    }
}
