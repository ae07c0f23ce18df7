package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.snr.lab.Lab;

/** A Flink job across sites behind routers. No build runs it; docs/failover.md has the command. */
class RoutersTrial {
    @AutoClose
    private final Lab lab = Lab.start(
            "routers",
            Path.of("src/test/resources/lab/six.json"),
            "--management",
            "--routers",
            "--control-delay",
            "25");

    @Test
    void theJobRunsThroughACutWithoutARestart() throws IOException {
        Engine.prepare(lab);
        StatefulJob job = new StatefulJob(lab, Engine.FLINK);
        new PlacementRequests(lab)
                .configure(Map.of(job.name, job.engine.started(lab, job.folder).put("jobs", job.folder.toString())));
        lab.console(PlacementRequests.LONGEST_WAIT, job.command() + " --require a,b")
                .succeeded();
        Lab.await("the detours")
                .until(() -> job.placement().at("/protection/unprotectedLinks").isEmpty());
        job.counts.awaitMore(300);

        lab.killController();
        lab.link("a", "x", false);

        // Longer than Flink waits for a task manager that has fallen silent.
        long end = System.nanoTime() + Duration.ofSeconds(60).toNanos();
        while (System.nanoTime() < end) {
            job.counts.awaitMore(100);
        }
        assertThat(job.counts.sizes()).containsOnlyKeys("a", "b");
        // A restart would have written some numbers twice.
        job.counts.assertExact();
    }
}
