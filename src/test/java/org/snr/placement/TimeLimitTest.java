package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.snr.placement.Networks.request;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.planner.Planner;
import org.snr.view.Alternatives;

/** Each of these takes many seconds if it runs on past its limit. The thread's own time does not grow with the load. */
class TimeLimitTest {
    private static final Network MEDIUM = Networks.seeded(5, 300, false);
    private static final Network LARGE = Networks.seeded(6, 10_000, false);
    private static final String WORST_PAIR = "--workers 60 --delay-criterion max --source n18 --time-limit ";

    private final Planner planner = new Planner(List.of());

    private static Duration ownTime() {
        return Duration.ofNanos(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
    }

    /** The first run is not timed, since until the code is compiled the fixed work after a limit can take the whole second. */
    private static void endsSoon(Runnable planning) {
        planning.run();
        Duration start = ownTime();
        planning.run();
        assertThat(ownTime().minus(start)).isLessThan(Duration.ofSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.1})
    void everyQuestionEndsThoughTheBestRoutesOfTheFallbacksAreHard(double seconds) {
        Request request = request(WORST_PAIR + seconds);
        List<String> sites = MEDIUM.sites().stream().limit(60).map(Node::id).collect(Collectors.toList());

        endsSoon(() -> Verifier.verify(MEDIUM, request, planner.place(MEDIUM, request, new Search())));
        endsSoon(() -> assertThat(
                        planner.score(MEDIUM, request, sites, new Search()).workers())
                .isEqualTo(sites));
        endsSoon(() -> assertThat(planner.compare(MEDIUM, request, new Search()))
                .allMatch(outcome -> outcome.placement().isPresent()));
        endsSoon(() -> assertThat(
                        planner.tradeoffs(MEDIUM, request, new Search()).points())
                .isNotEmpty());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.1})
    void aRebalanceThatIsCutShortKeepsWorkersThatAreGoodEnough(double seconds) {
        List<String> sites =
                MEDIUM.sites().stream().skip(200).limit(60).map(Node::id).collect(Collectors.toList());

        endsSoon(() -> assertThat(planner.rebalance(MEDIUM, request(WORST_PAIR + seconds), sites, 9, new Search())
                        .leaving())
                .isEmpty());
    }

    @Test
    void aStoppedSearchAnswersAtOnceAndLeavesOutTheAlternatives() {
        Search stopped = new Search();
        stopped.stop();
        Request request = request(WORST_PAIR + 600);

        endsSoon(() -> assertThat(new Alternatives(planner, MEDIUM, request, stopped)
                        .savedPage(planner.place(MEDIUM, request, stopped)))
                .contains("left no time"));
    }

    @Test
    void sitesThatCannotEvenBeRoutedInTimeAreRefusedForThat() {
        for (String strategy : planner.strategyNames()) {
            Request request = request("--workers 500 --time-limit 0.01 --strategy " + strategy);

            endsSoon(() -> assertThat(catchThrowableOfType(
                                    NoPlacementException.class, () -> planner.place(LARGE, request, new Search()))
                            .binding())
                    .contains(Option.TIME_LIMIT));
        }
    }

    @Test
    void theExplanationOfARefusalEndsToo() {
        Request request = request("--workers 500 --min-bandwidth 41 --time-limit 1e-9");

        endsSoon(() -> assertThatThrownBy(() -> planner.place(LARGE, request, new Search()))
                .hasMessageStartingWith("no placement exists, and the time ran out"));
    }

    @Test
    void anInterruptEndsTheRoutingOfAStrategysSites() {
        Duration[] when = new Duration[1];
        Strategy interrupted = new Strategy() {
            @Override
            public String name() {
                return "interrupted";
            }

            @Override
            public Choice choose(Problem problem, int workers) {
                when[0] = ownTime();
                Thread.currentThread().interrupt();
                return Choice.of(problem.candidates().stream()
                        .limit(workers)
                        .map(Node::id)
                        .collect(Collectors.toList()));
            }
        };
        Request request = request("--workers 500 --strategy interrupted");
        try {
            assertThatThrownBy(() -> new Planner(List.of(interrupted)).place(LARGE, request, new Search()))
                    .isInstanceOf(CancellationException.class);
            assertThat(ownTime().minus(when[0])).isLessThan(Duration.ofMillis(200));
        } finally {
            Thread.interrupted();
        }
    }
}
