package org.snr.format;

import org.snr.network.BadInputException;

/** The most that any input may hold. Each is well above real use, and is checked while reading. */
enum Limits {
    MEGABYTES(128, "MB"),
    NODES(50_000, "nodes"),
    LINKS(500_000, "links"),
    NESTING(64, "levels of nesting"),
    DIGITS(100, "characters in a number");

    final int most;
    private final String things;

    Limits(int most, String things) {
        this.most = most;
        this.things = things;
    }

    void check(long count) {
        if (count > most) {
            throw new BadInputException("more than the limit of " + most + " " + things);
        }
    }
}
