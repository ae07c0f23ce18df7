package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.snr.lab.engines.Engine;

/** An SQL script that the controller runs by its graph across an emulated WAN. {@link PinnedJobTrial} goes further. */
@Tag("flink-jobs")
class PinnedJobIT {
    private static final String REQUEST = """
            {"name": "clicks", "cluster": "flink", "job": "clicks.sql", "writes": {"totals": "virginia"},
             "reads": {"clicks_us": "virginia", "clicks_eu": "dublin", "clicks_asia": "tokyo"},
             "sourceRate": {"clicks_us": 20, "clicks_eu": 10, "clicks_asia": 10}}""";

    @Test
    void aScriptAggregatesAtEachSourceAndItsTrafficIsSteered() throws IOException {
        try (FlinkLab flink = new FlinkLab("flink-jobs", FlinkLab.CONTINENTS, Engine.FLINK)) {
            Clicks clicks = new Clicks(flink.folder);
            Path jobFile = flink.folder.resolve("job.json");
            String order = FlinkLab.READS + FlinkLab.RATES + " --writes totals=virginia --save-job " + jobFile;

            String dryRun = flink.console("snr-place clicks --cluster flink --job clicks.sql --dry-run" + order)
                    .succeeded()
                    .text();
            assertThat(dryRun)
                    .contains("Today, all at virginia", "GlobalWindowAggregate stays whole", "nothing was changed")
                    .containsPattern("LocalWindowAggregate +\\w+, \\w+, \\w+");
            assertThat(flink.lab.get("snr/placements").get("placements")).isEmpty();
            JsonNode saved = flink.console("snr-schedule --json " + jobFile).json();

            flink.lab.rest("POST", "snr/placements", REQUEST).succeeded();
            JsonNode placed = flink.awaitState("ACTIVE");
            assertThat(flink.tasksBySite(placed.get("cluster")))
                    .isEqualTo(Map.of(
                            "virginia",
                            Set.of("clicks_us", "LocalWindowAggregate", "GlobalWindowAggregate", "FileWriter"),
                            "dublin",
                            Set.of("clicks_eu", "LocalWindowAggregate"),
                            "tokyo",
                            Set.of("clicks_asia", "LocalWindowAggregate")));
            assertThat(flink.lab.host("ohio").run("ss", "-Hltn", "sport != 22").text())
                    .isEmpty();
            assertThat(placed.at("/schedule/dollarsPerMonth")).isEqualTo(saved.get("dollarsPerMonth"));
            clicks.playMinute(100);
        }
    }
}
