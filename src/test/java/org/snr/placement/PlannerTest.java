package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.snr.placement.Networks.place;
import static org.snr.placement.Networks.request;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.placement.planner.Planner;

class PlannerTest {
    /** Far too hard to be proven before any test ends. */
    private static final String ENDLESS = "--workers 40 --weights delay=1 --time-limit 600";

    private final Planner planner = new Planner(List.of());

    @Test
    void aGuessedValueGetsNoWeightByDefault() {
        Placement placement = place(Networks.of("a-b 1 10 ?", "b-c 5 10 0.2"), "--workers 2");

        assertThat(placement.weights()).isEqualTo(Weights.of(1, 1, 0));
        assertThat(placement.assumed()).extracting(Assumption::amount).containsExactly(0.2, 0.2);
    }

    @Test
    void aNetworkWithoutDelaysIsPlacedByOtherWeights() {
        Placement placement = place(Networks.of("a-b ? 10", "b-c ? 20"), "--workers 2 --weights bandwidth=1");

        assertThat(placement.workers()).containsExactly("b", "c");
        assertThat(placement.meanDelayMs()).isNaN();
    }

    @Test
    void theMasterIsTheWorkerNearestTheOthers() {
        assertThat(place(Networks.of("a-b 1", "b-c 1"), "--workers 3").master()).isEqualTo("b");
    }

    @Test
    void equallyCheapRoutesGoByDelay() {
        Network network = Networks.of("a-b 9 1 2", "a-_s 1 1 1", "_s-b 1 1 1");

        assertThat(place(network, "--workers 2 --weights cost=1").meanDelayMs()).isEqualTo(2);
    }

    @Test
    void globsMatchIdsAndLabels() {
        Network network =
                Networks.of("eu1-eu2 1", "eu2-us1 5", "us1-us2 2").withNodes(node -> node.withLabel("x" + node));

        assertThat(place(network, "--workers 2 --exclude e*").workers()).containsExactly("us1", "us2");
        assertThat(place(network, "--workers 2 --require x*u*2").workers()).containsExactly("eu2", "us2");
    }

    @Test
    void slotsAreTakenEvenlyOnTheSitesThatTheWeightsPrefer() {
        Map<String, Integer> free = Map.of("a", 2, "b", 9, "c", 1, "d", 9);
        Network network = Networks.of("a-b 1", "b-c 1", "c-d 7").withNodes(node -> node.withSlots(free.get(node.id())));

        assertThat(place(network, "--slots 11").slots()).isEqualTo(Map.of("a", 2, "b", 9));
        assertThat(place(network, "--slots 12").slots()).isEqualTo(Map.of("a", 2, "b", 9, "c", 1));
        assertThat(place(network, "--slots 12 --exclude a").slots()).isEqualTo(Map.of("b", 5, "c", 1, "d", 6));
    }

    @Test
    void threeSitesOnFreeLinksBeatTwoThatPay() {
        Map<String, Integer> free = Map.of("a", 8, "b", 4, "c", 4, "d", 4);
        Network network = Networks.of("a-b 1", "b-c 1", "c-d 1").withNodes(node -> node.withSlots(free.get(node.id())));
        List<Link> links = network.links().stream()
                .map(link -> link.with(
                        Criterion.COST,
                        Value.of(link.from().equals("a") || link.to().equals("a") ? 0.01 : 0, Origin.FILE)))
                .toList();

        assertThat(place(network.withLinks(links), "--slots 12 --weights cost=1")
                        .workers())
                .containsExactlyInAnyOrder("b", "c", "d");
    }

    @Test
    void ofEqualScoresTheFewestSitesWin() {
        Network network = Networks.of("a-b 1", "b-c 1", "a-c 1").withNodes(node -> node.withSlots(4));

        assertThat(place(network, "--slots 6").workers()).hasSize(2);
        assertThat(place(network, "--slots 4").workers()).hasSize(1);
    }

    @Test
    void aNodeKeepsAnEqualsSignInItsName() {
        Network network = Networks.of("a-b 1", "b-c 1").withNodes(node -> node.withLabel(node + "=5"));

        assertThat(planner.place(network, Request.forWorkers(1).with(Option.SOURCE, "c=5"), new Search())
                        .rates()
                        .isEmpty())
                .isTrue();
        assertThat(planner.place(network, Request.forWorkers(1).with(Option.SOURCE, "c=5=7"), new Search())
                        .rates()
                        .sourceMbps())
                .isEqualTo(Map.of("c", 7.0));
    }

    @Test
    void aRateSendsSomeRoutesTheLongWayAndClaimsNoProof() {
        Network network = Networks.of("a-b 1 20", "b-c 1 10", "a-c 9 10");

        Placement placement = place(network, "--workers 3 --weights delay=1 --rate 10");

        assertThat(placement.maxDelayMs()).isEqualTo(9);
        assertThat(placement.provenOptimal()).isFalse();
        assertThat(placement.gap()).isCloseTo(1 - 4.0 / 11, within(1e-9));
    }

    @Test
    void aClusterThatFillsItsSitesCanStillBeScored() {
        Network network = Networks.of("a-b 1", "b-c 3")
                .withNodes(node -> node.withSlots(node.id().equals("c") ? 0 : 1));

        Placement placement = planner.score(network, request(""), List.of("c,b"), new Search());

        assertThat(placement.workers()).containsExactly("c", "b");
        assertThat(placement.score()).isEqualTo(3);
    }

    @Test
    void rebalanceCopesWithSitesThatAreGone() {
        Network network = Networks.of("a-b 1", "b-c 1.1");

        Rebalance rebalance =
                planner.rebalance(network, request("--workers 2 --exclude x"), List.of("c", "y"), 0.2, new Search());

        assertThat(rebalance.placement().workers()).containsExactly("b", "c");
        assertThat(rebalance.leaving()).containsExactly("y");
        assertThat(rebalance.current()).isEmpty();
    }

    @Test
    void theSameInputGivesTheSamePlacement() {
        assertThat(place(Networks.seeded(1, 60, true), "--workers 9"))
                .isEqualTo(place(Networks.seeded(1, 60, true), "--workers 9"));
    }

    @Test
    void whereverTheTimeLimitFallsTheGapIsTrueAndSnrIsNoBetter() {
        Network network = Networks.seeded(2, 70, false);
        for (String weights : List.of("delay=1", "delay=1,bandwidth=1,cost=1")) {
            String options = "--workers 10 --weights " + weights;
            Placement best = place(network, options + " --time-limit 600");
            Placement snr = place(network, options + " --strategy snr");
            assertThat(place(network, options + " --time-limit 1e-9").provenOptimal())
                    .isFalse();
            for (double seconds = 1e-5; seconds < 0.1; seconds *= 3) {
                Placement cut = place(network, options + " --time-limit " + seconds);

                double score = cut.toBuilder().ideals(best.ideals()).build().score();
                assertThat(score * (1 - cut.gap())).isLessThan(best.score() + 1e-6);
                assertThat(cut.score())
                        .isLessThan(snr.toBuilder().ideals(cut.ideals()).build().score() + 1e-6);
            }
        }
    }

    @Test
    void aLongSearchReportsProgressAndCanBeStoppedForItsBestSoFar() {
        Network network = Networks.seeded(3, 400, false);
        List<Search.Progress> seen = new ArrayList<>();
        Search[] search = new Search[1];
        search[0] = new Search(progress -> {
            seen.add(progress);
            search[0].stop();
        });

        Placement placement = planner.place(network, request(ENDLESS), search[0]);

        Verifier.verify(network, request(ENDLESS), placement);
        assertThat(seen.get(0).stage()).isEqualTo("the best " + Criterion.DELAY);
        assertThat(placement.provenOptimal()).isFalse();
        assertThat(placement.gap()).isPositive();
    }

    @Test
    void cancellingOrInterruptingAbandonsTheSearch() {
        Network network = Networks.seeded(3, 400, false);
        Search cancelled = new Search();
        cancelled.cancel();
        assertThatThrownBy(() -> planner.place(network, request(ENDLESS), cancelled))
                .isInstanceOf(CancellationException.class);

        Search interrupted = new Search(progress -> Thread.currentThread().interrupt());
        assertThatThrownBy(() -> planner.place(network, request(ENDLESS), interrupted))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void hundredsOfWorkersGetAnAnswer() {
        Placement placement = place(Networks.seeded(4, 170, true), "--workers 120 --weights delay=1 --time-limit 0.2");

        assertThat(placement.routes()).hasSize(120 * 119);
    }
}
