package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snr.api.StreamGraphJson;
import org.snr.json.Json;
import org.snr.network.Network;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.topology.TopologyFile;

/** Jobs whose operators share their slots at each site, and operators that have a site of their own. */
class SharedSlotsTest {
    private static final Network REGIONS = new TopologyFile(Path.of("examples/regions.json")).read();
    private static final String JOB = """
            {"slotsPerSite": 3,
             "sources": {"eu": {"sites": ["dublin"], "rateMbps": 40}},
             "operators": {
               "read": {"source": "eu", "site": "dublin", "outputRatio": 1},
               "filter": {"inputs": ["read"], "outputRatio": 0.5},
               "count": {"inputs": ["filter"], "outputRatio": 0.1},
               "format": {"inputs": ["count"], "outputRatio": 2},
               "write": {"inputs": ["format"], "site": "virginia", "outputRatio": 1}},
             "sinks": {"out": {"site": "virginia", "inputs": ["write"]}}}""";

    private static Schedule plan(String job, Map<String, List<String>> options) {
        return Scheduler.plan(StreamGraphJson.read(Json.parse(job)), REGIONS, new ScheduleOptions(options));
    }

    @Test
    void aSitesSlotsAreTakenAndPaidForOnce() {
        Schedule plan = plan(JOB, Map.of());

        assertThat(plan.graph().operators().stream().flatMap(operator -> plan.traffic().sites(operator).stream()))
                .containsExactly("dublin", "dublin", "dublin", "virginia", "virginia");
        assertThat(plan.traffic().slots()).isEqualTo(Map.of("dublin", 3, "virginia", 3));
        assertThat(plan.traffic().computeDollarsPerMonth()).isCloseTo(3 * 730 * (0.05 + 0.04), within(1e-9));
        assertThat(plan.provenOptimal()).isTrue();
        assertThat(plan.today().orElseThrow().breaks()).containsExactly("operator read must run at dublin");
    }

    @Test
    void refusesWhatCannotHoldOrWouldBeIgnored() {
        assertThatThrownBy(() -> plan(JOB.replace(": 3,", ": 5,"), Map.of()))
                .hasMessageContaining("operator read must run at dublin, where it needs 5");
        assertThatThrownBy(() -> plan(JOB.replace("\"outputRatio\": 2", "\"slots\": 2"), Map.of()))
                .hasMessageContaining("operator format can have neither a group nor slots");
        assertThatThrownBy(() -> plan(JOB, Map.of("strategy", List.of("closest"))))
                .hasMessageContaining("--strategy closest knows neither");
    }
}
