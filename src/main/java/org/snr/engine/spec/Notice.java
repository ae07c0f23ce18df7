package org.snr.engine.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.snr.placement.Placement;

/** One change of a placement, for its cluster's master. */
public final class Notice {
    /** What happened. An engine follows PLACED, MOVED and REMOVED, and stops after FAILED if its job has failed. A webhook hears of all. */
    public enum Event {
        PLACED,
        REROUTED,
        MOVED,
        DEGRADED,
        RECOVERED,
        FAILED,
        REMOVED
    }

    public static final String DISCARD_STATE = "discard-state";
    public static final String DISCARD_STATE_HELP = "Stop the job at once, without saving its state";

    public final Event event;
    public final long sequence;
    public final String name;
    public final String reason;
    public final Cluster cluster;
    public final Job job;
    public final Placement placement;
    public final Map<String, String> addressBySite;
    public final JsonNode placementJson;

    private boolean discardsState;
    private Map<String, String> pins;
    private double channelMbps = Double.NaN;

    /**
     * @param sequence grows with each notice of this placement, and is the same when a notice is repeated
     * @param reason why, in words; null or empty if there is nothing to add
     */
    public Notice(
            Event event,
            long sequence,
            String name,
            String reason,
            Cluster cluster,
            Job job,
            Placement placement,
            Map<String, String> addressBySite,
            JsonNode placementJson) {
        this.event = Objects.requireNonNull(event);
        this.sequence = sequence;
        this.name = Objects.requireNonNull(name);
        this.reason = Objects.requireNonNullElse(reason, "");
        this.cluster = Objects.requireNonNull(cluster);
        this.job = Objects.requireNonNull(job);
        this.placement = Objects.requireNonNull(placement);
        this.addressBySite = Map.copyOf(cluster.addresses(addressBySite));
        this.placementJson = placementJson.deepCopy();
    }

    /** The same notice, for a removal that stops the job at once and does not save its state. */
    public Notice discardingState() {
        Notice copy = copy();
        copy.discardsState = true;
        return copy;
    }

    /**
     * The same notice, for a job that runs by its graph.
     *
     * @param sites of each copy of each operator
     * @param mbps what one channel between two sites carries on average; NaN if that is not known
     */
    public Notice pinning(Map<String, String> sites, double mbps) {
        Notice copy = copy();
        copy.channelMbps = mbps;
        copy.pins = Map.copyOf(sites);
        return copy;
    }

    private Notice copy() {
        Notice copy = new Notice(event, sequence, name, reason, cluster, job, placement, addressBySite, placementJson);
        copy.discardsState = discardsState;
        copy.pins = pins;
        copy.channelMbps = channelMbps;
        return copy;
    }

    public Optional<Map<String, String>> pins() {
        return Optional.ofNullable(pins);
    }

    /** NaN unless the job runs by its graph, at rates that are known. */
    public double channelMbps() {
        return channelMbps;
    }

    public boolean discardsState() {
        return discardsState;
    }
}
