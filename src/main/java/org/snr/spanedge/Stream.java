package org.snr.spanedge;

import org.snr.network.BadInputException;

/** An edge of the stream graph, from one operator to another. */
public final class Stream {
    private final String from;
    private final String to;
    private final double rateMbps;

    /** @param rateMbps for each site of a local end; NaN if unknown */
    public Stream(String from, String to, double rateMbps) {
        this.from = from;
        this.to = to;
        this.rateMbps = checkRate(toString(), rateMbps);
    }

    static double checkRate(String what, double rateMbps) {
        if (rateMbps <= 0 || Double.isInfinite(rateMbps)) {
            throw new BadInputException(what + ": rate " + rateMbps + " must be finite and above zero");
        }
        return rateMbps;
    }

    public String from() {
        return from;
    }

    public String to() {
        return to;
    }

    public double rateMbps() {
        return rateMbps;
    }

    @Override
    public String toString() {
        return "stream " + from + " > " + to;
    }
}
