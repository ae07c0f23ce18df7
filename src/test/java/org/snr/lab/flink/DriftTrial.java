package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
            assertThat(raw.get("measuredMbps").asDouble()).isCloseTo(rawOnTheWire, Percentage.withPercentage(15));
            Lab.await("drift").until(() -> flink.placement().hasNonNull("drift"));
            System.out.println(flink.console("snr-show clicks").text());

            System.out.println(flink.console("snr-rebalance clicks").succeeded().text());
            JsonNode moved = flink.placement();
            assertThat(flink.tasksBySite(moved.get("cluster")).get("dublin")).isEqualTo(Set.of("LocalWindowAggregate"));
            assertThat(flink.console("snr-rebalance clicks").text()).contains("nothing was changed");

            assertThat(mbpsOnTheWire(flink, awaitRates(flink))).isLessThan(rawOnTheWire / 20);
            assertThat(flink.console("snr-rebalance clicks").text()).contains("nothing was changed");
        }
    }

    private static JsonNode awaitRates(FlinkLab flink) {
        return Lab.await("the measured rates")
                .pollInterval(Duration.ofSeconds(1))
                .atMost(FlinkLab.LONGEST_WAIT)
                .until(() -> flink.placement().get("traffic"), traffic -> traffic.hasNonNull("measuredAt"));
    }

    /** What the switches send towards Virginia while two windows pass, each over one link. */
    private static double mbpsOnTheWire(FlinkLab flink, JsonNode traffic) {
        long start = System.nanoTime();
        var sent = flink.lab.bytesDuring(() ->
                Lab.await("time to pass").pollDelay(Duration.ofSeconds(10)).until(() -> true));
        double mbps = (sent.get(List.of("dublin", "virginia")) + sent.get(List.of("ohio", "virginia")))
                * 8e3
                / (System.nanoTime() - start);
        System.out.printf(
                "Mbit/s: %.4f predicted, %.4f counted by Flink, %.4f at the switches%n",
                traffic.get("predictedMbps").asDouble(),
                traffic.get("measuredMbps").asDouble(),
                mbps);
        return mbps;
    }
}
