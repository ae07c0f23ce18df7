package org.snr.engine.driver;

import org.snr.engine.spec.Notice;
import org.snr.placement.Route;

/** The figures of a placement that engine settings are sized from. */
public final class Wan {
    private static final double BYTES_PER_MEGABIT_MILLISECOND = 125;
    /** With no bandwidth known, buffers are sized for a fast link: too much buffer costs less than too little. */
    private static final double UNKNOWN_BANDWIDTH_MBPS = 1000;
    /** Likewise, a route of unknown delay is taken to cross an ocean. */
    private static final double UNKNOWN_DELAY_MS = 100;

    /** The headers of a packet, its acknowledgement, and the same for the credit that the receiver sends back. */
    private static final double PACKET_BYTES = 400;

    /** Twice the longest route's delay. */
    public final double roundTripMs;
    /** The most bytes that any route holds in flight when full: its bandwidth times its round trip. */
    public final double bytesInFlight;

    /** Whether the job runs by its graph, so that the routes carry only the streams between its sites. */
    public final boolean carriesPinnedJob;

    /**
     * For such a job, how often a channel can send before the packets' own cost is a tenth of its data. Infinite if its rate
     * is not known.
     */
    public final double thriftyPacketGapMs;

    public Wan(Notice notice) {
        carriesPinnedJob = notice.pins().isPresent();
        thriftyPacketGapMs = notice.channelMbps() > 0
                ? 10 * PACKET_BYTES / (notice.channelMbps() * BYTES_PER_MEGABIT_MILLISECOND)
                : Double.POSITIVE_INFINITY;
        double longest = 0;
        double fullest = 0;
        for (Route route : notice.placement.routes()) {
            double roundTrip = 2 * (Double.isFinite(route.delayMs()) ? route.delayMs() : UNKNOWN_DELAY_MS);
            double bandwidth = Double.isFinite(route.bandwidthMbps()) ? route.bandwidthMbps() : UNKNOWN_BANDWIDTH_MBPS;
            longest = Math.max(longest, roundTrip);
            fullest = Math.max(fullest, roundTrip * bandwidth * BYTES_PER_MEGABIT_MILLISECOND);
        }
        roundTripMs = longest;
        bytesInFlight = fullest;
    }

    /** An engine's default time-out, which is meant for a LAN, plus some round trips. */
    public long timeoutMs(long defaultMs, int roundTrips) {
        return defaultMs + (long) Math.ceil(roundTrips * roundTripMs);
    }

    /** The amount rounded up and kept within bounds; the lower bound wins. */
    public static long between(long least, double amount, long most) {
        return Math.max(least, Math.min(most, (long) Math.ceil(amount)));
    }
}
