package org.snr.topology.draft;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.snr.network.Coordinates;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.field.Field;
import org.snr.topology.field.Latency;

/** A link as its file gives it: one direction or both, between nodes that may be declared further down. */
public final class LinkDraft {
    final int line;
    public final Map<Criterion, Value> values = new EnumMap<>(Criterion.class);
    public String from;
    public String to;
    /** Null where the file's general rule holds. */
    Boolean directed;
    /** Null where the file gives none. */
    public String id;
    /** What tells it, in a table, from other links with the same ends. */
    String parallel = "";
    /** When it was measured, as the file writes it; null if it does not say. */
    String measuredAt;
    /** How the file gave the delay. Until {@link #toOneWay}, the value is a round trip or a length if this says so. */
    Field delayField = Field.DELAY;
    /** Whether the file shows that the delay was not measured, so that no guess from coordinates may stand in. */
    public boolean unmeasured;
    /** The attributes whose values came without a unit. */
    List<LinkAttributes.Attribute> withoutUnit = List.of();

    public LinkDraft(String from, String to, int line) {
        this.from = from;
        this.to = to;
        this.line = line;
    }

    void lacksUnit(LinkAttributes.Attribute attribute) {
        withoutUnit = withoutUnit.isEmpty() ? new ArrayList<>(2) : withoutUnit;
        withoutUnit.add(attribute);
    }

    /** In a drawing, a line runs both ways unless it has exactly one arrowhead. */
    public void drawnWith(boolean arrowAtSource, boolean arrowAtTarget) {
        if (arrowAtSource == arrowAtTarget) {
            directed = false;
        } else if (arrowAtSource) {
            String start = to;
            to = from;
            from = start;
        }
    }

    void toOneWay(Latency latency) {
        Value delay = values.get(Criterion.DELAY);
        if (delay != null && delayField == Field.LENGTH) {
            values.put(Criterion.DELAY, Value.of(Coordinates.delayMs(delay.amount()), Origin.DISTANCE));
        } else if (statesDelay() && (delayField == Field.ROUND_TRIP || latency == Latency.RTT)) {
            delayField = Field.ROUND_TRIP;
            values.put(Criterion.DELAY, delay.withAmount(delay.amount() / 2));
        }
    }

    /** Whether it has a delay that is not worked out from a length or coordinates. */
    boolean statesDelay() {
        return values.containsKey(Criterion.DELAY)
                && values.get(Criterion.DELAY).origin() != Origin.DISTANCE;
    }

    boolean isRoundTrip() {
        return delayField == Field.ROUND_TRIP;
    }

    public double delayMs() {
        return values.get(Criterion.DELAY).amount();
    }

    /** Marks its values as measured at the time that the file gives. */
    void date() {
        if (measuredAt != null) {
            Instant time = time(measuredAt);
            values.replaceAll((criterion, value) -> value.origin() == Origin.FILE && time != null
                    ? Value.of(value.amount(), Origin.MEASURED).measuredAt(time)
                    : value);
        }
    }

    /** Null for text that is no time like 2025-01-31T12:00:00Z. */
    public static Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    Link finish(String linkId) {
        Link link = Link.of(linkId, from, to);
        for (Map.Entry<Criterion, Value> value : values.entrySet()) {
            link = link.with(value.getKey(), value.getValue());
        }
        return link;
    }

    @Override
    public String toString() {
        return from + " to " + to;
    }
}
