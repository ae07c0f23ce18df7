package org.snr.topology.draft;

/** How a file lists its links, which decides what a repeated or a missing one means. */
public enum Shape {
    /** Each entry is a link of its own. */
    GRAPH,
    /** Entries for the same pair are samples, and one stands for both directions unless its reverse is there. */
    LIST,
    /** As a list, but a pair without a delay has no link. */
    MATRIX,
    /** SNR wrote it for itself or for a controller, so nothing in it is a gap or a slip. */
    EXACT
}
