package org.snr.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import org.snr.placement.Placement;

/** One change of a placement, for its cluster's master. */
public final class Notice {
    /** What happened. An engine acts on PLACED, MOVED and REMOVED; a webhook hears of all. */
    public enum Event {
        PLACED,
        REROUTED,
        MOVED,
        DEGRADED,
        RECOVERED,
        REMOVED
    }

    private final Event event;
    private final long sequence;
    private final String name;
    private final String reason;
    private final Cluster cluster;
    private final Job job;
    private final Placement placement;
    private final Map<String, String> addressBySite;
    private final JsonNode placementJson;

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

    public Event event() {
        return event;
    }

    public long sequence() {
        return sequence;
    }

    public String name() {
        return name;
    }

    public String reason() {
        return reason;
    }

    public Cluster cluster() {
        return cluster;
    }

    public Job job() {
        return job;
    }

    public Placement placement() {
        return placement;
    }

    public Map<String, String> addressBySite() {
        return addressBySite;
    }

    public JsonNode placementJson() {
        return placementJson.deepCopy();
    }
}
