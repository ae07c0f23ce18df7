package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.snr.job.StreamGraph;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Weights;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.spanedge.scheduler.ScorePlanning;

class SchedulerPropertyTest {
    private static final double CLOSE = 1e-7;

    /** One seed's network, graph and weights, and every answer. */
    private static final class Case {
        final Random random;
        final Network network;
        final StreamGraph graph;
        final ScheduleOptions options;
        final Enumeration all;

        Case(int seed) {
            random = new Random(seed * 7919L);
            boolean direct = seed % 2 == 0;
            int locals = 1 + random.nextInt(3);
            Network links = Cases.smallNetwork(random, locals, direct ? 0.95 : 0.4);
            network = direct ? links.withDirectRouting() : links;
            graph = Cases.graph(random, locals, 1 + random.nextInt(5), true);
            Weights weights = Weights.of(
                    random.nextInt(3) + (seed % 3 == 0 ? 0 : 1),
                    direct ? random.nextInt(3) : 0,
                    random.nextInt(3) + (seed % 3 == 0 ? 1 : 0));
            options = Cases.options("weights", weights.toString());
            all = new Enumeration(graph, network, weights);
        }
    }

    @Test
    void thePlanIsTheBestOfAllChoicesOrThereIsNone() {
        int refused = 0;
        for (int seed = 0; seed < 400; seed++) {
            Case one = new Case(seed);
            if (one.all.scores.isEmpty()) {
                refused++;
                assertThatThrownBy(() -> Scheduler.plan(one.graph, one.network, one.options), "seed %d", seed)
                        .isInstanceOf(NoPlacementException.class);
                continue;
            }
            Schedule plan = Scheduler.plan(one.graph, one.network, one.options);
            assertThat(one.all.scores.get(plan.hubs())).as("seed %d", seed).isCloseTo(one.all.best(), within(CLOSE));
            assertThat(plan.score()).as("seed %d", seed).isCloseTo(one.all.best(), within(CLOSE));
            assertThat(plan.provenOptimal()).isTrue();
            plan.sites()
                    .forEach((group, sites) -> assertThat(sites).isEqualTo(one.all.sites(group.name(), plan.hubs())));
            ScheduleVerifier.check(plan, one.network, one.options);
        }
        assertThat(refused).as("both outcomes occur").isBetween(20, 250);
    }

    @Test
    void aRunningGraphMovesOnlyWhatItMustUnlessItHasDriftedTooFar() {
        for (int seed = 0; seed < 200; seed++) {
            Case one = new Case(seed);
            if (one.all.scores.isEmpty()) {
                continue;
            }
            Map<String, String> current = new HashMap<>();
            one.graph.groups().stream()
                    .filter(group -> !group.isLocal())
                    .forEach(group -> current.put(group.name(), "h" + one.random.nextInt(4)));
            long fewest = one.all.scores.keySet().stream()
                    .mapToLong(choice -> moves(current, choice))
                    .min()
                    .orElseThrow();
            double bestOfFewest = one.all.scores.keySet().stream()
                    .filter(choice -> moves(current, choice) == fewest)
                    .mapToDouble(one.all.scores::get)
                    .min()
                    .orElseThrow();
            ScorePlanning scheduler = Scheduler.running(one.graph, one.network, one.options, (group, site) -> true);

            Schedule forced = ScheduleVerifier.check(
                    scheduler.replan(current, Double.POSITIVE_INFINITY), one.network, one.options);
            assertThat(moves(current, forced.hubs())).as("seed %d", seed).isEqualTo(fewest);
            assertThat(forced.score()).as("seed %d", seed).isCloseTo(bestOfFewest, within(CLOSE));

            Schedule tolerant = ScheduleVerifier.check(scheduler.replan(current, 0.2), one.network, one.options);
            assertThat(one.all.scores.get(tolerant.hubs())).isLessThan(one.all.best() * 1.2 + CLOSE);
            if (bestOfFewest < one.all.best() * 1.2 - CLOSE) {
                assertThat(tolerant.hubs()).as("seed %d", seed).isEqualTo(forced.hubs());
            }
        }
    }

    private static long moves(Map<String, String> current, Map<String, String> next) {
        return current.keySet().stream()
                .filter(group -> !current.get(group).equals(next.get(group)))
                .count();
    }

    @Test
    void aThousandSpokesAndFiftyGroupsFitHubsWithNoSlotToSpare() {
        Random random = new Random(1);
        Network narrow = Cases.largeNetwork(random, 20, 2, 1000, 10);
        List<Link> links = new ArrayList<>(narrow.links());
        links.replaceAll(link -> link.with(Criterion.BANDWIDTH, Value.of(100 * link.bandwidthMbps(), Origin.FILE)));
        Network network = narrow.withLinks(links);
        Schedule plan = Scheduler.plan(Cases.graph(random, 10, 40, false), network, Cases.options());

        List<String> hubs = new ArrayList<>(plan.hubs().values());
        assertThat(hubs).hasSize(40).allMatch(hub -> Collections.frequency(hubs, hub) == 2);
        assertThat(plan.sites().values().stream().flatMap(List::stream).distinct())
                .hasSize(1020);
        assertThat(plan.gap()).isLessThan(0.1);
        ScheduleVerifier.check(plan, network, Cases.options());
    }
}
