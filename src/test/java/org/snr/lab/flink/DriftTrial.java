package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.snr.lab.Lab;

/** A steady job that was scheduled on a wrong estimate. */
class DriftTrial {
    private static final String MISJUDGED =
            " --reads clicks_us=virginia --reads clicks_ie=dublin --reads clicks_es=ohio"
                    + " --writes totals=virginia --ratio LocalWindowAggregate=2"
                    + " --source-rate clicks_us=1 --source-rate clicks_ie=1 --source-rate clicks_es=1";
    private static final Percentage CLOSE = Percentage.withPercentage(15);

    @Test
    void measuredRatesShowTheDriftAndRebalancingMendsIt() throws IOException {
        try (FlinkLab flink = new FlinkLab("flink-drift", FlinkLab.CONTINENTS, FlinkLab.ENGINE)) {
            Files.copy(Path.of("examples/clicks.sql"), flink.folder.resolve("clicks.sql"));
            JsonNode placed = flink.place(MISJUDGED);
            assertThat(flink.tasksBySite(placed.get("cluster")).get("virginia")).contains("LocalWindowAggregate");
            assertThat(flink.tasksBySite(placed.get("cluster")).get("dublin")).isEmpty();
            assertThat(placed.at("/traffic/measuredMbps").isNull()).isTrue();

            JsonNode raw = awaitRates(flink);
            double rawOnTheWire = mbpsOnTheWire(flink, raw);
            assertThat(raw.at("/withOverhead/measuredMbps").asDouble()).isCloseTo(rawOnTheWire, CLOSE);
            Lab.await("drift").until(() -> flink.placement().hasNonNull("drift"));
            System.out.println(flink.console("snr-show clicks").text());

            System.out.println(flink.console("snr-rebalance clicks").succeeded().text());
            JsonNode moved = flink.placement();
            assertThat(flink.tasksBySite(moved.get("cluster")).get("dublin")).isEqualTo(Set.of("LocalWindowAggregate"));
            assertThat(flink.console("snr-rebalance clicks").text()).contains("nothing was changed");

            JsonNode partial = awaitRates(flink);
            assertThat(flink.console("snr-rebalance clicks").text()).contains("nothing was changed");
            assertThat(partial.at("/withOverhead/predictedMbps").asDouble())
                    .isCloseTo(mbpsOnTheWire(flink, partial), CLOSE);
        }
    }

    private static JsonNode awaitRates(FlinkLab flink) {
        return Lab.await("the measured rates")
                .pollInterval(Duration.ofSeconds(1))
                .atMost(FlinkLab.LONGEST_WAIT)
                .until(() -> flink.placement().get("traffic"), traffic -> traffic.hasNonNull("measuredAt"));
    }

    /** What the switches send on the two routes, each of which has one link, while four windows pass. */
    private static double mbpsOnTheWire(FlinkLab flink, JsonNode traffic) {
        Duration counting = Duration.ofSeconds(20);
        Map<List<String>, Long> sent = flink.lab.bytesDuring(
                () -> Lab.await("the end of the count").pollDelay(counting).until(() -> true));
        sent.keySet().removeIf(link -> link.contains("tokyo"));
        double mbps = sent.values().stream().mapToLong(Long::longValue).sum() * 8e-3 / counting.toMillis();
        System.out.printf("%.4f Mbit/s at the switches, from the bytes %s, beside %s%n", mbps, sent, traffic);
        return mbps;
    }
}
