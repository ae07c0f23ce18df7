package org.snr.spanedge;

import java.util.List;

/** A kind of data that arises at some sites. */
public final class DataSource {
    private final String type;
    private final double rateMbps;
    private final List<String> sites;

    /**
     * @param rateMbps at each site; NaN if unknown
     * @param sites ids or unique labels; with none, the sites whose {@code sources} label lists the type
     */
    public DataSource(String type, double rateMbps, List<String> sites) {
        this.type = type;
        this.rateMbps = Stream.checkRate("source " + type, rateMbps);
        this.sites = List.copyOf(sites);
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
}
