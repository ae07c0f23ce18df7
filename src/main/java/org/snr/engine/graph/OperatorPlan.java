package org.snr.engine.graph;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snr.engine.journal.MeasuredRates;
import org.snr.engine.spec.Notice;
import org.snr.json.JsonValues;
import org.snr.placement.Option;
import org.snr.placement.Request;

/** What the controller stores of a {@link PinnedJob}: enough to deploy it, to repair its routes and to schedule it again. */
public final class OperatorPlan {
    @JsonProperty("outline")
    private JsonNode outline;

    @JsonProperty("copies")
    private TreeMap<String, String> copies;

    /** By copy, the copies that feed it. */
    @JsonProperty("inputs")
    private TreeMap<String, List<String>> inputs;

    /** Those that the schedule was made for; null for the stated ones. */
    @JsonProperty("rates")
    private MeasuredRates rates;

    /** See {@link Residency#regions}. */
    @JsonProperty("regions")
    private Map<String, Map<String, List<String>>> regions;

    /** What one channel between two sites carries on average; null unless that rests on stated or measured values alone. */
    @JsonProperty("channelMbps")
    private Double channelMbps;

    @JsonProperty("schedule")
    private ObjectNode schedule;

    /** For reading JSON. */
    private OperatorPlan() {}

    OperatorPlan(
            JobOutline job,
            Map<String, String> copies,
            Map<String, Map<String, List<String>>> regions,
            ObjectNode schedule) {
        outline = job.described;
        rates = job.measured;
        inputs = new TreeMap<>();
        job.unfolded().steps.forEach(copy -> inputs.put(copy.name, copy.inputs));
        this.copies = new TreeMap<>(copies);
        this.regions = regions;
        this.schedule = schedule;
        long streams = inputs.keySet().stream()
                .flatMap(copy -> inputs.get(copy).stream()
                        .filter(input -> !copies.get(input).equals(copies.get(copy))))
                .count();
        // A shuffle has a channel from each subtask to each.
        double channels = streams * Math.pow(outline.path("parallelism").asInt(), 2);
        if (streams > 0 && schedule.hasNonNull("wanMbps") && !job.sendsGuesses(copies)) {
            channelMbps = schedule.get("wanMbps").asDouble() / channels;
        }
    }

    public static OperatorPlan read(JsonNode stored) {
        return JsonValues.value(stored, OperatorPlan.class);
    }

    public JsonNode write() {
        return JsonValues.tree(this);
    }

    /** The job as its engine described it. */
    public JsonNode outline() {
        return outline.deepCopy();
    }

    /** The site of each copy. A splittable operator has one for each copy that feeds it, named as {@code Calc(clicks_eu)}. */
    public Map<String, String> pins() {
        return Collections.unmodifiableMap(copies);
    }

    /** The same notice, for this job. */
    public Notice applyTo(Notice notice) {
        return notice.pinning(copies, Objects.requireNonNullElse(channelMbps, Double.NaN));
    }

    Map<String, List<String>> inputs() {
        return inputs;
    }

    MeasuredRates rates() {
        return rates;
    }

    /** The request, narrowed to the region that the data from the one site to the other must stay in. */
    public Request confine(Request request, String from, String to) {
        List<String> region = regions.getOrDefault(from, Map.of()).get(to);
        return region == null ? request : within(request, region);
    }

    /** The request, narrowed to each region that some route must stay in. */
    public Stream<Request> confinements(Request request) {
        return regions.values().stream()
                .flatMap(bySite -> bySite.values().stream())
                .distinct()
                .map(region -> within(request, region));
    }

    private static Request within(Request request, List<String> region) {
        return request.with(Option.WITHIN, region.toArray(new String[0]));
    }

    /** The schedule as it was made, for scripts. */
    public ObjectNode toJson() {
        return schedule.deepCopy().set("copies", JsonValues.tree(copies));
    }
}
