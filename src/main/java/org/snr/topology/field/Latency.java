package org.snr.topology.field;

/** What a file's delays are. Published ones are mostly round trips, and nothing in the numbers tells. */
public enum Latency {
    RTT("rtt"),
    ONE_WAY("one-way");

    private final String text;

    Latency(String text) {
        this.text = text;
    }

    /** The kind that a heading or a title names; null if it names neither, or both. */
    public static Latency saidBy(String text) {
        boolean roundTrip = Heading.saysRoundTrip(text);
        return roundTrip == Heading.saysOneWay(text) ? null : roundTrip ? RTT : ONE_WAY;
    }

    @Override
    public String toString() {
        return text;
    }
}
