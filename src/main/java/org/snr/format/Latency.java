package org.snr.format;

/** What a matrix's cells are. Published ones are mostly round trips, and nothing in the numbers tells. */
public enum Latency {
    RTT("rtt"),
    ONE_WAY("one-way");

    private final String text;

    Latency(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
