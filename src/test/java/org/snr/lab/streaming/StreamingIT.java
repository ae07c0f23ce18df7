package org.snr.lab.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.snr.lab.engines.Engine;

/** The benchmark's query on real engines, from real Kafka into real Redis. */
@Tag("streaming")
class StreamingIT {
    private static final int RATE = 500;

    private static Testbed testbed;

    @BeforeAll
    static void boot() {
        List<String> options = List.of("--workers=2", "--warm-up=0", "--seconds=2");
        Testbed.build();
        testbed = new Testbed(
                Path.of("src/test/resources/lab/six.json"),
                new Experiment(Benchmark.usage().parse(options)));
    }

    @AfterAll
    static void halt() {
        testbed.close();
    }

    @ParameterizedTest
    @MethodSource("org.snr.lab.engines.Engine#named")
    void everyCountIsTheGeneratorsAndTakesTheWansDelay(Engine engine) throws IOException {
        JsonNode run = testbed.run(engine, new Setup("optimal+wan"), RATE);

        assertThat(run.has("fault")).as("a fault in %s", run).isFalse();
        assertThat(run.get("counts_checked").asInt()).isGreaterThan(200);
        assertThat(run.get("p50_ms").asDouble())
                .isGreaterThan(run.get("max_delay_ms").asDouble() / 2);
        assertThat(run.get("wan_bytes").asInt()).isGreaterThan(2000);
    }

    @Test
    void missingCountsAreAFault() throws IOException {
        JsonNode result = testbed.feed(testbed.folder("no-job"), RATE, Duration.ofSeconds(2))
                .result();

        assertThat(result.get("fault").asText()).contains("wrong counts: Redis has 0 views");
        assertThat(result.has("p99_ms")).isFalse();
    }
}
