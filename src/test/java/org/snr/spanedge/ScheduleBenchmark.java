package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.snr.network.Network;
import org.snr.view.Table;

/** Times plans for 1,000 spokes and 50 groups, the first in a cold JVM: {@code mvn test -Dtest=ScheduleBenchmark}. */
class ScheduleBenchmark {
    @Test
    void thousandSpokesAndFiftyGroups() {
        Table table =
                new Table("Hubs", "Slots each", "Local", "Global", "ms", "Gap, %", "Score", "Closest hub's score");
        int[][] shapes = {{20, 2, 10, 40}, {20, 50, 10, 40}, {2, 50, 25, 25}, {10, 3, 25, 25}, {50, 1, 5, 45}};
        for (int[] shape : shapes) {
            Random random = new Random(Integer.getInteger("seed", 100) + shape[0]);
            Network network = Cases.largeNetwork(random, shape[0], shape[1], 1000, shape[2]);
            StreamGraph graph = Cases.graph(random, shape[2], shape[3], false);
            Schedule plan = Scheduler.plan(graph, network, Cases.options());
            Schedule closest = Scheduler.plan(graph, network, Cases.options("strategy", "closest"));
            assertThat(plan.hubs()).hasSize(shape[3]);
            table.row(
                    shape[0],
                    shape[1],
                    shape[2],
                    shape[3],
                    Math.round(plan.solveMillis()),
                    100 * plan.gap(),
                    plan.score(),
                    closest.score());
        }
        System.out.println(table);
    }
}
