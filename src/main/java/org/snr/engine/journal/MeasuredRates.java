package org.snr.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.TreeMap;

/** What each copy of a pinned job's operators has lately sent to each of its receivers, by the engine's own count. */
public final class MeasuredRates {
    /** When, in milliseconds since 1970. */
    @JsonProperty("atMs")
    public long atMs;

    @JsonProperty("recordsPerSecond")
    public Map<String, Double> recordsPerSecond = new TreeMap<>();

    /** Only for the copies whose records leave their task. Within a task they are not turned into bytes. */
    @JsonProperty("mbps")
    public Map<String, Double> mbps = new TreeMap<>();
}
