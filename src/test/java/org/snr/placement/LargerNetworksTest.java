package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.scoring.Ideals;

/**
 * Networks too large for {@link Enumeration}, on which the search prunes by centres and branches deeply. The oracle
 * here is Floyd-Warshall for each bandwidth floor, and then every set of sites.
 */
class LargerNetworksTest {
    private static final double INFINITE = Double.POSITIVE_INFINITY;
    private static final List<String> CONSTRAINTS = List.of(
            "",
            "",
            "--require n3",
            "--require n3,n9",
            "--spread zone=3",
            "--source n5 --sink n7",
            "--sink n2 --spread zone=2 --require n4",
            "--slots-per-worker 2");

    @Test
    void fewWorkersAmongManySites() {
        for (int seed = 0; seed < 120 * ExactnessTest.ROUNDS; seed++) {
            int workers = 2 + seed % 3;
            check(seed, 22 + 4 * workers, workers);
        }
    }

    @Test
    void manyWorkersAmongFewSites() {
        for (int seed = 0; seed < 80 * ExactnessTest.ROUNDS; seed++) {
            check(1_000_000 + seed, 16, 5 + seed % 8);
        }
    }

    /** No oracle reaches the sizes at which the search works in passes, or has more sites than a matrix holds. */
    @Test
    void theOptimumOfALargeNetworkDoesNotDependOnItsOrder() {
        checkReversed(Networks.seeded(5, 120, false), 14);
        checkReversed(Networks.seeded(6, 2500, true), 4);
    }

    private static void checkReversed(Network network, int workers) {
        List<Node> reversed = new ArrayList<>(network.nodes());
        Collections.reverse(reversed);
        String options = "--weights delay=1 --time-limit 600 --workers " + workers;

        Placement one = Networks.place(network, options);
        Placement other = Networks.place(Network.of("reversed", reversed, network.links()), options);

        assertThat(one.provenOptimal() && other.provenOptimal()).isTrue();
        assertThat(one.meanDelayMs()).isCloseTo(other.meanDelayMs(), within(1e-6));
    }

    private static void check(int seed, int size, int workers) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean planar = random.nextBoolean();
        Network network = Networks.seeded(seed, size, planar);
        String options = "--workers " + workers + " " + CONSTRAINTS.get(random.nextInt(CONSTRAINTS.size()));
        int kind = random.nextInt(4);
        options += kind == 0 ? " --weights delay=3,bandwidth=1,cost=2" : " --weights delay=1";
        options += kind == 1 ? " --max-delay " + (planar ? 10 + 2 * workers : 180 + 10 * workers) : "";
        Request request = Networks.request(options);

        double leastDelay = least(network, request, 1, 0, 0);
        if (leastDelay == INFINITE) {
            assertThatThrownBy(() -> Networks.place(network, request.toString()))
                    .isInstanceOf(NoPlacementException.class);
            return;
        }
        Placement placement = Networks.place(network, options);
        Ideals ideals = placement.ideals();
        assertThat(placement.provenOptimal()).isTrue();
        assertThat(ideals.value(Criterion.DELAY)).as("seed %d", seed).isCloseTo(leastDelay, within(1e-6));
        if (kind == 0 && ideals.offset(Criterion.DELAY) + ideals.offset(Criterion.COST) == 0) {
            double perDelay = 3 / ideals.value(Criterion.DELAY);
            double perCost = workers * (workers - 1) / ideals.value(Criterion.COST);
            double best = INFINITE;
            for (int floor = 10; floor <= 40; floor += 10) {
                double penalty = ideals.value(Criterion.BANDWIDTH) / floor;
                best = Math.min(best, (least(network, request, perDelay, perCost, floor) + penalty) / 6);
            }
            assertThat(placement.score()).as("seed %d", seed).isCloseTo(best, within(1e-6));
        }
    }

    /** The least mean route length of any choice. */
    private static double least(Network network, Request request, double perDelay, double perCost, double floor) {
        int size = network.nodes().size();
        double[][] length = new double[size][size];
        for (int node = 0; node < size; node++) {
            Arrays.fill(length[node], INFINITE);
            length[node][node] = 0;
        }
        for (Link link : network.links()) {
            double[] row = length[network.indexOf(link.from())];
            int to = network.indexOf(link.to());
            if (link.bandwidthMbps() >= floor) {
                row[to] = Math.min(row[to], perDelay * link.delayMs() + perCost * link.costPerGb());
            }
        }
        for (int via = 0; via < size; via++) {
            for (double[] row : length) {
                for (int to = 0; to < size; to++) {
                    row[to] = Math.min(row[to], row[via] + length[via][to]);
                }
            }
        }
        double ceiling = request.maxDelayMs().orElse(INFINITE);
        for (double[] row : length) {
            Arrays.setAll(row, to -> row[to] > ceiling ? INFINITE : row[to]);
        }
        return new Sets(network, request, length).least(0, request.workers().orElseThrow(), 0, 0);
    }

    private static final class Sets {
        private final double[][] pair;
        private final double[] own;
        private final long[] zones = new long[3];
        private final int spread;
        private long required;

        Sets(Network network, Request request, double[][] length) {
            int workers = request.workers().orElseThrow();
            int ends = request.sources().size() + request.sinks().size();
            spread = request.spread().getOrDefault("zone", 0);
            request.required().forEach(id -> required |= 1L << network.indexOf(id));
            pair = new double[length.length][length.length];
            own = new double[length.length];
            for (Node node : network.nodes()) {
                int site = network.indexOf(node.id());
                zones[node.labels().get("zone").charAt(1) - '0'] |= 1L << site;
                Arrays.setAll(
                        pair[site],
                        other -> (length[site][other] + length[other][site])
                                * (ends == 0 ? 1 : 0.5)
                                / (workers * (workers - 1)));
                request.sources().forEach(id -> own[site] += length[network.indexOf(id)][site] / (2 * ends * workers));
                request.sinks().forEach(id -> own[site] += length[site][network.indexOf(id)] / (2 * ends * workers));
                own[site] += node.slots().orElseThrow() < request.slotsPerWorker() ? INFINITE : 0;
            }
        }

        double least(int first, int picks, long chosen, double sum) {
            if (picks == 0) {
                int covered = 0;
                for (long zone : zones) {
                    covered += (zone & chosen) == 0 ? 0 : 1;
                }
                return (required & ~chosen) == 0 && covered >= spread ? sum : INFINITE;
            }
            double least = INFINITE;
            for (int site = first; site <= own.length - picks; site++) {
                double with = sum + own[site];
                for (long rest = chosen; rest != 0; rest &= rest - 1) {
                    with += pair[site][Long.numberOfTrailingZeros(rest)];
                }
                least = Math.min(least, least(site + 1, picks - 1, chosen | 1L << site, with));
            }
            return least;
        }
    }
}
