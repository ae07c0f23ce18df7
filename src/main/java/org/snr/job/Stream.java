package org.snr.job;

import org.snr.network.BadInputException;

/** An edge of the stream graph, from an operator to another or to a sink. */
public final class Stream {
    private final String from;
    private final String to;
    private final double rateMbps;

    /** @param rateMbps from each copy of the sender; NaN where the sender's own rate or ratio decides */
    public Stream(String from, String to, double rateMbps) {
        this.from = from;
        this.to = to;
        this.rateMbps = checkAmount(this + ": rate", rateMbps);
    }

    static double checkAmount(String what, double amount) {
        if (amount <= 0 || Double.isInfinite(amount)) {
            throw new BadInputException(what + " " + amount + " must be finite and above zero");
        }
        return amount;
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
