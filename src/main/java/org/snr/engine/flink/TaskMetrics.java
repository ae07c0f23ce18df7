package org.snr.engine.flink;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snr.engine.journal.MeasuredRates;
import org.snr.http.Http;

/** Reads the rates of a pinned job from Flink's metrics, whose meters cover the last minute. */
final class TaskMetrics {
    /** Until a meter has run for its minute, it reads too low. */
    static final Duration WARM_UP = Duration.ofSeconds(70);

    /** The master answers from what it has, and meanwhile asks its task managers for new values. */
    private static final Duration FETCH = Duration.ofSeconds(2);

    /** What the launcher adds to an operator's description: its copy, its streams out of the task, and its metrics' name. */
    private static final Pattern MARK = Pattern.compile("\\{snr (\\d+) (\\d+) (\\S+)}");

    private static final String BYTES = "numBytesOut";
    private static final String RECORDS = ".numRecordsOut";

    private final Http api;
    private final String job;
    private final List<String> copies;
    private final MeasuredRates rates = new MeasuredRates();

    /** @param copies in the order in which the launcher was told of them */
    TaskMetrics(Http api, String jobId, List<String> copies) {
        this.api = api;
        job = "/jobs/" + jobId;
        this.copies = copies;
    }

    /** Empty while a task is too young, or has not reported. */
    Optional<MeasuredRates> read() throws IOException, InterruptedException {
        JsonNode details = api.get(job);
        Map<String, String> descriptions = new HashMap<>();
        details.at("/plan/nodes")
                .forEach(node -> descriptions.put(
                        node.path("id").asText(), node.path("description").asText()));
        Thread.sleep(FETCH.toMillis());
        for (JsonNode task : details.path("vertices")) {
            List<MatchResult> marks = MARK.matcher(
                            descriptions.getOrDefault(task.path("id").asText(), ""))
                    .results()
                    .collect(Collectors.toList());
            if (task.path("status").asText().equals("FINISHED")) {
                marks.forEach(mark -> rates.recordsPerSecond.put(copy(mark), 0.0));
                marks.forEach(mark -> rates.mbps.put(copy(mark), 0.0));
            } else if (task.path("duration").asLong() < WARM_UP.toMillis() || !marks.isEmpty() && !add(task, marks)) {
                return Optional.empty();
            }
        }
        rates.atMs = System.currentTimeMillis();
        return Optional.of(rates);
    }

    private String copy(MatchResult mark) {
        return copies.get(Integer.parseInt(mark.group(1)));
    }

    private static int streams(MatchResult mark) {
        return Integer.parseInt(mark.group(2));
    }

    /** Flink counts the bytes of a whole task. They are shared out among its streams by their records. */
    private boolean add(JsonNode task, List<MatchResult> marks) throws IOException, InterruptedException {
        Double bytes = perSecond(task, BYTES);
        if (bytes == null) {
            return false;
        }
        for (MatchResult mark : marks) {
            // An operator that Flink names in another way than expected costs only its own count.
            Optional.ofNullable(perSecond(task, URLDecoder.decode(mark.group(3), StandardCharsets.UTF_8) + RECORDS))
                    .ifPresent(records -> rates.recordsPerSecond.put(copy(mark), records));
        }
        List<MatchResult> leaving =
                marks.stream().filter(mark -> streams(mark) > 0).collect(Collectors.toList());
        double records = leaving.stream()
                .mapToDouble(mark -> streams(mark) * rates.recordsPerSecond.getOrDefault(copy(mark), Double.NaN))
                .sum();
        for (MatchResult mark : leaving) {
            double share = records > 0
                    ? rates.recordsPerSecond.get(copy(mark)) / records
                    : 1.0 / leaving.stream().mapToInt(TaskMetrics::streams).sum();
            rates.mbps.put(copy(mark), bytes * share * 8 / 1e6);
        }
        return true;
    }

    /** Over all subtasks; null if there is no such counter. What has not stirred for a minute gets its mean since the start. */
    private Double perSecond(JsonNode task, String counter) throws IOException, InterruptedException {
        String meter = counter + "PerSecond";
        Map<String, Double> sums = new HashMap<>();
        api.get(job + "/vertices/" + task.path("id").asText() + "/subtasks/metrics?agg=sum&get="
                        + URLEncoder.encode(counter + "," + meter, StandardCharsets.UTF_8))
                .forEach(metric ->
                        sums.put(metric.path("id").asText(), metric.path("sum").asDouble()));
        if (sums.size() < 2) {
            return null;
        }
        return sums.get(meter) > 0
                ? sums.get(meter)
                : sums.get(counter) * 1000 / task.path("duration").asLong();
    }
}
