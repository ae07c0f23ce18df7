package org.snr.lab.spanedge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The evaluation at the paper's size, or on a topology of the user's. mininet/spanedge/evaluate runs it. */
class FullEvaluation {
    @Test
    void evaluate() throws IOException {
        try (StormLab storm = new StormLab("evaluation", Path.of(System.getProperty("snr.topology")), 30)) {
            storm.start();
            int tenSeconds = 10 * Workload.READINGS_PER_SECOND;
            Evaluation evaluation = new Evaluation(
                    storm, new Workload(storm), List.of("spanedge", "central", "default"), tenSeconds, 2 * tenSeconds);

            assertThat(evaluation.runs.values().stream().map(run -> run.totals).distinct())
                    .as("the global results of the three runs")
                    .hasSize(1);
        }
    }
}
