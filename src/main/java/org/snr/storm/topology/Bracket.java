package org.snr.storm.topology;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Marks where a batch of a {@link LocalSpout}'s tuples begins and ends. Brackets travel on the tuples' own stream, so
 * that they keep their order and windowed bolts wait for no extra stream. The user's bolts never see one.
 */
enum Bracket {
    OPEN,
    CLOSE;

    /** Text, because Storm can serialize that. Told by identity, so that no data can pass for it. */
    private final String token = "snr.batch." + name();

    List<Object> values(int width) {
        return new ArrayList<>(Collections.nCopies(width, token));
    }

    /** The bracket that these values are, or null. */
    static Bracket of(List<Object> values) {
        Object first = values.isEmpty() ? null : values.get(0);
        if (first == OPEN.token) {
            return OPEN;
        }
        return first == CLOSE.token ? CLOSE : null;
    }
}
