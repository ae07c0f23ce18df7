package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.result.ScheduleFrontier;
import org.snr.spanedge.scheduler.Scheduler;

/** Compares the scheduler with {@link AllSchedules}. {@code -Djobs=10000} runs that many jobs. */
class JobExactnessTest {
    private static final int JOBS = Integer.getInteger("jobs", 150);
    private static final double NONE = Double.POSITIVE_INFINITY;

    private final Map<String, Integer> seen = new TreeMap<>();

    @Test
    void everyAnswerIsTheBestOfAllSchedulesOrThereIsNone() {
        compare(JOBS, false);
        assertThat(seen).containsKeys("refused", "split", "crossing", "several choices", "today", "range with an end");
    }

    @Test
    void aJobThatNearlyFillsItsSitesGetsTheBestScheduleToo() {
        compare(JOBS / 4, true);
        assertThat(seen).containsKeys("refused", "several choices");
    }

    private void compare(int jobs, boolean crowded) {
        for (int seed = 0, compared = 0; compared < jobs; seed++) {
            SmallJob job = new SmallJob(seed, crowded);
            try {
                compare(job);
                compared++;
            } catch (AllSchedules.TooLarge e) {
                count("passed over as too large", true);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + job.json, e);
            }
        }
        System.out.println(jobs + " jobs agree with enumeration: " + seen);
    }

    /** No schedule of this job is as fast as today, and the search that proves it must leave the next one unharmed. */
    @Test
    void aSearchThatFindsNothingDoesNotSpoilTheNext() {
        compare(new SmallJob(432, false));
    }

    private void count(String what, boolean happened) {
        if (happened) {
            seen.merge(what, 1, Integer::sum);
        }
    }

    private void compare(SmallJob job) {
        StreamGraph graph = StreamGraphJson.read(job.json);
        double maxDelayMs = job.chance(0.2) ? job.oneOf(5.5, 9, 14) : NONE;
        double limitMs = job.oneOf(3.3, 5.5, 10, 15, 25);
        List<String> shared = maxDelayMs < NONE ? List.of("max-delay", "" + maxDelayMs) : List.of();
        AllSchedules all = new AllSchedules(graph, job.network, maxDelayMs + 1e-9);

        expect(job, graph, all.cheapestWithin(NONE), shared, "minimize", "cost");
        if (all.frontier.isEmpty()) {
            count("refused", true);
            return;
        }
        expect(job, graph, all.fastestWithin(NONE), shared, "minimize", "latency");
        expect(job, graph, all.cheapestWithin(limitMs), shared, "max-latency", "" + limitMs);

        ScheduleOptions plain = options(shared);
        Schedule plan = ScheduleVerifier.check(Scheduler.plan(graph, job.network, plain), job.network, plain);
        double todayMs = plan.today().map(today -> today.traffic().latencyMs()).orElse(NONE);
        same(plan, all.cheapestWithin(todayMs).or(() -> all.fastestWithin(NONE)).orElseThrow());
        count("today", plan.isToday());
        count("crossing", !plan.traffic().crossings().isEmpty());
        count(
                "split",
                graph.operators().stream()
                        .anyMatch(each -> each.isSplittable()
                                && plan.traffic().sites(each).size() > 1));
        checkRange(job, plan, maxDelayMs, Math.max(todayMs, plan.traffic().latencyMs()));

        // A few frontiers take seconds, which a busy machine stretches past the default limit.
        ScheduleOptions patient = options(shared, "time-limit", "600");
        ScheduleFrontier frontier = Scheduler.tradeoffs(graph, job.network, patient, new Search());
        assertThat(frontier.complete()).isTrue();
        assertThat(frontier.schedules()).hasSameSizeAs(all.frontier);
        for (int i = 0; i < all.frontier.size(); i++) {
            same(ScheduleVerifier.check(frontier.schedules().get(i), job.network, plain), all.frontier.get(i));
        }
        count("several choices", all.frontier.size() > 1);
    }

    private static ScheduleOptions options(List<String> shared, String... more) {
        List<String> words = new ArrayList<>(shared);
        words.addAll(List.of(more));
        return Cases.options(words.toArray(new String[0]));
    }

    private void expect(SmallJob job, StreamGraph graph, Optional<double[]> best, List<String> shared, String... more) {
        ScheduleOptions options = options(shared, more);
        if (best.isPresent()) {
            Schedule plan = Scheduler.best(graph, job.network, options, new Search());
            same(ScheduleVerifier.check(plan, job.network, options), best.get());
            return;
        }
        NoPlacementException refusal =
                catchThrowableOfType(NoPlacementException.class, () -> Scheduler.plan(graph, job.network, options));
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.getMessage()).doesNotContain("in time");
        Matcher exports = Pattern.compile("^stream .*; marking (.*) exportable would work")
                .matcher(refusal.getMessage());
        if (exports.find() && !more[0].equals("max-latency") && shared.isEmpty()) {
            ObjectNode changed = job.json.deepCopy();
            for (String name : exports.group(1).split(" and ")) {
                changed.with("operators").with(name).put("exportable", true);
            }
            assertThat(new AllSchedules(StreamGraphJson.read(changed), job.network, NONE).frontier)
                    .as(refusal.getMessage())
                    .isNotEmpty();
            count("export advised", true);
        }
    }

    private static void same(Schedule plan, double[] best) {
        assertThat(plan.provenOptimal()).isTrue();
        assertThat(plan.traffic().dollarsPerMonth()).isCloseTo(best[0], within(1e-6));
        assertThat(plan.traffic().latencyMs()).isCloseTo(best[1], within(1e-6));
    }

    /** Anywhere inside one rate's range, the schedule's own bill is the least of all. */
    private void checkRange(SmallJob job, Schedule plan, double maxDelayMs, double limitMs) {
        if (plan.rateRanges().isEmpty()) {
            return;
        }
        RateRange range =
                plan.rateRanges().get(job.random.nextInt(plan.rateRanges().size()));
        double least = Math.max(range.least(), range.value() / 100);
        double most = Math.min(range.most(), range.value() * 100);
        double value = least + (most - least) * job.oneOf(0.001, 0.3, 0.999);
        ObjectNode changed = job.json.deepCopy();
        JsonPointer key = JsonPointer.compile("/" + range.key().replace('.', '/'));
        ((ObjectNode) changed.at(key.head())).put(key.last().getMatchingProperty(), value);
        AllSchedules all = new AllSchedules(StreamGraphJson.read(changed), job.network, maxDelayMs + 1e-9);
        assertThat(plan.traffic().estimatedBill(range.key(), value / range.value()))
                .as("%s at %s", range.key(), value)
                .isCloseTo(all.cheapestWithin(limitMs).orElseThrow()[0], within(1e-3));
        count("range with an end", range.least() > 0 || range.most() < NONE);
    }
}
