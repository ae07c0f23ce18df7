package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.snr.network.Criterion;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.planner.Planner;

/** The planner against {@link Enumeration}. {@code -Dsnr.rounds=20} runs twenty times as many seeds. */
class ExactnessTest {
    static final int ROUNDS = Integer.getInteger("snr.rounds", 1);

    private static final Offset<Double> CLOSE = within(1e-6);

    private final Planner planner = new Planner(List.of());

    /** Runs a property on each seed, and counts the cases to which it applied. */
    private static int forSeeds(int first, int count, Predicate<RandomCase> property) {
        int applied = 0;
        for (int seed = first; seed < first + count * ROUNDS; seed++) {
            RandomCase example = new RandomCase(seed);
            try {
                applied += property.test(example) ? 1 : 0;
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + example.request + ": " + failure, failure);
            }
        }
        return applied;
    }

    private Placement place(Network network, Request request) {
        return Verifier.verify(network, request, planner.place(network, request, new Search()));
    }

    @Test
    void optimalEqualsEnumerationUnderEveryConstraint() {
        int placed = forSeeds(0, 4000, example -> {
            Enumeration all = new Enumeration(example.network, example.request);
            Placement placement;
            try {
                placement = place(example.network, example.request);
            } catch (NoPlacementException none) {
                assertThat(all.choices()).isEmpty();
                assertThat(none.proven()).isTrue();
                checkNearest(example, none);
                return false;
            }
            assertThat(all.choices()).contains(new HashSet<>(placement.workers()));
            assertThat(placement.provenOptimal()).isTrue();
            assertThat(placement.score()).isCloseTo(all.bestScore(), CLOSE);
            for (Criterion criterion : placement.weights().criteria()) {
                assertThat(placement.ideals().value(criterion)).isCloseTo(all.ideal(criterion), CLOSE);
            }
            if (placement.weights().bandwidth() == 1 && placement.routes().size() > 0) {
                Request byMean = example.request.without(Option.DELAY_CRITERION);
                double least =
                        new Enumeration(example.network, byMean).leastAtFloor(1, 0, placement.minBandwidthMbps());
                Placement mean = placement.toBuilder()
                        .delayCriterion(DelayCriterion.MEAN)
                        .build();
                assertThat(mean.scored(Criterion.DELAY)).isCloseTo(least, CLOSE);
            }
            return true;
        });
        assertThat(placed).isBetween(2000 * ROUNDS, 3500 * ROUNDS);
    }

    /** The suggested value works, and for a number, one that is a little nearer does not. */
    private void checkNearest(RandomCase example, NoPlacementException none) {
        if (none.nearest().isEmpty()) {
            return;
        }
        Option option = none.binding().orElseThrow();
        String nearest = none.nearest().get();
        place(example.network, example.request.with(option, nearest));
        double step = option == Option.MAX_DELAY ? -0.01 : 1;
        if (Set.of(Option.MAX_DELAY, Option.MIN_BANDWIDTH, Option.WORKERS, Option.SLOTS)
                .contains(option)) {
            Request nearer = example.request.with(option, Double.toString(Double.parseDouble(nearest) + step));
            assertThat(new Enumeration(example.network, nearer).choices())
                    .as(none.getMessage())
                    .isEmpty();
        }
    }

    @Test
    void heuristicsKeepEveryConstraintOrRefuseAndNeverBeatOptimal() {
        int compared = forSeeds(1_000_000, 600, example -> {
            if (new Enumeration(example.network, example.request).choices().isEmpty()) {
                return false;
            }
            List<Outcome> outcomes = planner.compare(example.network, example.request, new Search());
            double best = outcomes.get(0).placement().orElseThrow().score();
            for (Outcome outcome : outcomes) {
                assertThat(outcome.placement().isPresent())
                        .isNotEqualTo(outcome.refusal().isPresent());
                outcome.placement().ifPresent(placement -> {
                    Verifier.verify(example.network, example.request, placement);
                    assertThat(placement.score()).isGreaterThan(best - 1e-6);
                });
            }
            return outcomes.get(1).placement().isPresent();
        });
        assertThat(compared).isGreaterThan(150 * ROUNDS);
    }

    @Test
    void scoreGivesNamedSitesTheirBestRoutes() {
        int scored = forSeeds(2_000_000, 500, example -> {
            Enumeration all = new Enumeration(example.network, example.request);
            if (all.choices().isEmpty()) {
                return false;
            }
            Set<String> sites = all.choices().get(all.choices().size() / 2);
            Placement placement = planner.score(example.network, example.request, List.copyOf(sites), new Search());
            Verifier.verify(example.network, example.request, placement);
            assertThat(placement.workers()).containsExactlyInAnyOrderElementsOf(sites);
            if (Double.isFinite(all.score(sites))) {
                assertThat(placement.score()).isCloseTo(all.score(sites), CLOSE);
            }
            return true;
        });
        assertThat(scored).isGreaterThan(200 * ROUNDS);
    }

    @Test
    void rebalanceMovesTheFewestWorkersThatTheToleranceAllows() {
        int moved = forSeeds(3_000_000, 600, example -> {
            Enumeration all = new Enumeration(example.network, example.request);
            if (all.choices().isEmpty()) {
                return false;
            }
            Random random = new Random(example.request.hashCode());
            List<String> ids = example.network.nodes().stream().map(Node::id).collect(Collectors.toList());
            ids.add("gone");
            Collections.shuffle(ids, random);
            List<String> current = ids.subList(0, all.choices().get(0).size());
            double tolerance = random.nextInt(4) * 0.23;
            double limit = all.bestScore() * (1 + tolerance) + 1e-9;
            List<Set<String>> near = new ArrayList<>(all.choices());
            near.removeIf(sites -> all.score(sites) > limit);
            long kept = near.stream()
                    .mapToLong(sites -> overlap(sites, current))
                    .max()
                    .orElseThrow();
            near.removeIf(sites -> overlap(sites, current) < kept);

            Rebalance rebalance = planner.rebalance(example.network, example.request, current, tolerance, new Search());

            Verifier.verify(example.network, example.request, rebalance.placement());
            assertThat(rebalance.leaving()).hasSize(current.size() - (int) kept);
            assertThat(rebalance.bestScore()).isCloseTo(all.bestScore(), CLOSE);
            assertThat(rebalance.placement().score())
                    .isCloseTo(near.stream().mapToDouble(all::score).min().orElseThrow(), CLOSE);
            assertThat(rebalance.current().isPresent()).isEqualTo(all.choices().contains(Set.copyOf(current)));
            return !rebalance.leaving().isEmpty();
        });
        assertThat(moved).isGreaterThan(100 * ROUNDS);
    }

    private static long overlap(Set<String> sites, List<String> current) {
        return current.stream().filter(sites::contains).count();
    }

    @Test
    void sharedLinksFitAndNoneExistsIsSaidOnlyWhenTrue() {
        int[] missed = new int[1];
        int rerouted = forSeeds(4_000_000, 1200, example -> {
            if (example.network.links().size() > 16) {
                return false;
            }
            Request request = example.request.with(Option.RATE, "10");
            Enumeration all = new Enumeration(example.network, request);
            try {
                Placement placement = place(example.network, request);
                if (placement.provenOptimal()) {
                    assertThat(placement.score()).isCloseTo(all.bestScore(), CLOSE);
                }
                return !placement.provenOptimal();
            } catch (NoPlacementException none) {
                // Trying every routing of more than nine pairs takes too long.
                int ends = request.sources().size() + request.sinks().size();
                boolean exists = all.choices().stream().allMatch(sites -> sites.size() * (sites.size() - 1 + ends) <= 9)
                        && all.fitsRate();
                assertThat(exists && none.proven()).as(none.getMessage()).isFalse();
                missed[0] += exists ? 1 : 0;
                none.nearest()
                        .ifPresent(value -> place(
                                example.network, request.with(none.binding().get(), value)));
                return false;
            }
        });
        assertThat(rerouted).isGreaterThan(20 * ROUNDS);
        assertThat(missed[0]).isLessThanOrEqualTo(rerouted / 20);
    }

    @Test
    void tradeoffsHoldTheBestForAnyWeightsAndNothingDominated() {
        int several = forSeeds(5_000_000, 200, example -> {
            Request request = example.request.without(Option.SLOTS).with(Option.WORKERS, "3");
            Enumeration all = new Enumeration(example.network, request);
            if (all.choices().isEmpty()) {
                return false;
            }
            Tradeoffs tradeoffs = planner.tradeoffs(example.network, request, new Search());
            assertThat(tradeoffs.complete()).isTrue();
            for (Tradeoffs.Point point : tradeoffs.points()) {
                Placement placement = Verifier.verify(example.network, point.request(), point.placement());
                assertThat(place(example.network, point.request()).score()).isCloseTo(placement.score(), CLOSE);
                assertThat(tradeoffs.points())
                        .filteredOn(other -> other.placement().minBandwidthMbps() >= placement.minBandwidthMbps()
                                && other.placement().scored(Criterion.DELAY) <= placement.scored(Criterion.DELAY)
                                && other.placement().scored(Criterion.COST) <= placement.scored(Criterion.COST))
                        .containsExactly(point);
            }
            for (int floor = 0; floor <= all.ideal(Criterion.BANDWIDTH); floor += 10) {
                for (double perCost : new double[] {0.01, 0.2, 1, 30}) {
                    assertThat(leastAtFloor(tradeoffs, perCost, floor))
                            .isCloseTo(all.leastAtFloor(1, perCost, floor), CLOSE);
                }
            }
            return tradeoffs.points().size() > 2;
        });
        assertThat(several).isGreaterThan(15 * ROUNDS);
    }

    private static double leastAtFloor(Tradeoffs tradeoffs, double perCost, double floor) {
        return tradeoffs.points().stream()
                .map(Tradeoffs.Point::placement)
                .filter(placement -> placement.minBandwidthMbps() >= floor)
                .mapToDouble(
                        placement -> placement.scored(Criterion.DELAY) + perCost * placement.scored(Criterion.COST))
                .min()
                .orElseThrow();
    }
}
