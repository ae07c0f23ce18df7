package org.snr.job;

import java.util.List;

/** A kind of data that arises at some sites. */
public final class DataSource {
    private final String type;
    private final double rateMbps;
    private final List<String> sites;
    private final LabelRule stayWithin;

    /**
     * @param rateMbps at each site; NaN if unknown
     * @param sites ids or unique labels; with none, the sites whose {@code sources} label lists the type
     * @param stayWithin where this data, and all that is made from it, may be until an operator exports it
     */
    public DataSource(String type, double rateMbps, List<String> sites, LabelRule stayWithin) {
        this.type = type;
        this.rateMbps = Stream.checkAmount("source " + type + ": rate", rateMbps);
        this.sites = List.copyOf(sites);
        this.stayWithin = stayWithin;
    }

    public String type() {
        return type;
    }

    public double rateMbps() {
        return rateMbps;
    }

    public List<String> sites() {
        return sites;
    }

    public LabelRule stayWithin() {
        return stayWithin;
    }
}
