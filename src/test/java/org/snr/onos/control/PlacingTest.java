package org.snr.onos.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.snr.onos.NamedPlacement.State.ACTIVE;
import static org.snr.onos.control.Controller.await;
import static org.snr.onos.control.Controller.order;
import static org.snr.onos.control.Fabric.device;
import static org.snr.onos.control.Fabric.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onosproject.net.flow.FlowRule;
import org.snr.network.BadInputException;
import org.snr.onos.Answer;
import org.snr.onos.Endpoint;
import org.snr.onos.NamedPlacement;
import org.snr.onos.Order;
import org.snr.onos.PlacementEvent;
import org.snr.onos.PlacementEvent.Type;
import org.snr.onos.RefusedException;
import org.snr.onos.SearchSize;
import org.snr.onos.SitePair;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;

class PlacingTest {
    @AutoClose
    private final Controller onos = new Controller().withRing();

    @Test
    void steersEveryPairAndRemovesItAgain() {
        NamedPlacement placed = onos.place("etl", "--workers 3").placement();

        assertThat(placed.state()).isEqualTo(ACTIVE);
        assertThat(placed.placement().workers()).containsExactlyInAnyOrder("s1", "s2", "s3");
        assertThat(placed.routes()).hasSize(6);
        onos.assertExactRules();

        onos.app().remove("etl", false);

        assertThat(onos.switches.rules()).isEmpty();
        await(() -> assertThat(onos.events).anyMatch(event -> event.type() == Type.REMOVED));
        assertThat(onos.events.stream().map(PlacementEvent::type).filter(type -> type != Type.UPDATED))
                .containsExactly(Type.PLACED, Type.REMOVED);
    }

    @Test
    void theSameRequestAgainChangesNothing() {
        Answer first = onos.place(null, "--workers 3 --weights delay=2");
        int operations = onos.switches.operations.get();

        Answer again = onos.place(null, "--weights delay=1 --workers 3");

        assertThat(again.changed()).isFalse();
        assertThat(again.placement().name()).isEqualTo(first.placement().name());
        assertThat(onos.switches.operations).hasValue(operations);
    }

    @Test
    void everySearchRefusesATimeLimitThatWouldHoldAThread() {
        Order order = order("--workers 2 --time-limit 61");
        List<ThrowingCallable> searches = List.of(
                () -> onos.app().place("etl", order, new Search()),
                () -> onos.app().score(order.request(), List.of("s1,s2"), new Search()),
                () -> onos.app().compare(order.request(), new Search()),
                () -> onos.app().plan(SearchSize.ofRoutes(order.request(), 1), network -> network),
                () -> onos.app().plan("etl", order, SearchSize::ofPlacement, (planner, network, request) -> network),
                () -> onos.app().tradeoffs(order.request(), new Search()));

        searches.forEach(search -> assertThatThrownBy(search)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("--time-limit 61 is more than the controller's limit of 60 s"));
    }

    @Test
    void questionsLeaveRoomForAChange() {
        whileAsking(12, () -> {
            assertThatThrownBy(() -> onos.app().dryRun("etl", order("--workers 2"), new Search()))
                    .isInstanceOf(RefusedException.class)
                    .hasMessage("12 requests that only plan are running already; ask again");
            assertThat(onos.place("etl", "--workers 2").changed()).isTrue();
        });

        assertThat(onos.app().compare(order("--workers 2").request(), new Search()))
                .hasSize(3);
    }

    private void whileAsking(int questions, Runnable action) {
        onos.app().plan(SearchSize.ofRoutes(order("--workers 2").request(), 2), network -> {
            if (questions > 1) {
                whileAsking(questions - 1, action);
            } else {
                action.run();
            }
            return null;
        });
    }

    @Test
    void aDryRunChangesNothing() {
        Answer answer = onos.app().dryRun("etl", order("--workers 2"), new Search());

        assertThat(answer.placement().placement().workers()).containsExactlyInAnyOrder("s1", "s2");
        assertThat(onos.app().placements()).isEmpty();
        assertThat(onos.switches.operations).hasValue(0);
    }

    @Test
    void aSharedPairStaysUntilItsLastPlacementGoes() {
        onos.place("two", "--workers 2");
        List<FlowRule> ofTwo = onos.switches.rules();
        onos.place("three", "--workers 3");

        onos.app().remove("three", false);

        assertThat(onos.switches.rules()).containsExactlyInAnyOrderElementsOf(ofTwo);
    }

    @Test
    void aRequestThatNeedsAnotherRouteForASharedPairIsRefused() {
        onos.configure("links", link(1, 2), "snr", "{'delayMs': 1, 'bandwidthMbps': 5}");
        onos.place("fast", "--workers 2 --weights delay=1");

        assertThatThrownBy(() -> onos.place("wide", "--workers 2 --require s1,s2 --min-bandwidth 100"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("placement fast already steers s1 -> s2");
        assertThat(onos.app().placements()).hasSize(1);
        onos.assertExactRules();
    }

    @Test
    void aSwitchThatRefusesIsNamedAndTheChangeRolledBack() {
        onos.place("etl", "--workers 2");
        onos.switches.refusing.add(device(3));

        assertThatThrownBy(() -> onos.place("etl", "--workers 3"))
                .hasMessage("the switch of s3 refused a rule; the change was rolled back");

        assertThat(onos.app().get("etl").placement().workers()).hasSize(2);
        onos.awaitExactRules();
    }

    @Test
    void aSwitchThatNeverConfirmsIsNamedAndTheChangeRolledBack() {
        onos.set("confirmTimeoutMs", 500);
        onos.switches.mute.add(device(2));

        assertThatThrownBy(() -> onos.place("etl", "--workers 2"))
                .hasMessageContaining("the switch of s2 did not confirm");

        assertThat(onos.app().placements()).isEmpty();
        await(() -> assertThat(onos.switches.rules()).isEmpty());
    }

    @Test
    void aSourceIsSteeredBothWays() {
        onos.site(4, "'slots': 0");

        NamedPlacement placed = onos.place("etl", "--workers 1 --source s4").placement();

        assertThat(placed.routes().keySet()).containsExactly(new SitePair("s4", "s3"), new SitePair("s3", "s4"));
        onos.assertExactRules();
    }

    @Test
    void concurrentRequestsNeverOverbookSlots() throws Exception {
        for (int site = 1; site <= 4; site++) {
            onos.site(site, "'slots': 2");
        }
        onos.startNode();

        assertThat(placeAtOnce(10, "--workers 2")).isEqualTo(4);

        assertThat(onos.app().network().sites()).allMatch(site -> site.slots().getAsInt() == 0);
        onos.awaitExactRules();
    }

    @Test
    void concurrentRequestsNeverOverbookBandwidth() throws Exception {
        assertThat(placeAtOnce(8, "--workers 2 --require s1,s2 --weights delay=1 --rate 300"))
                .isEqualTo(3);

        assertThat(onos.app().network().link(link(1, 2)).orElseThrow().bandwidthMbps())
                .isEqualTo(100);
    }

    /** How many of the requests, spread over the cluster's nodes, got through. */
    private int placeAtOnce(int requests, String options) throws Exception {
        ExecutorService users = Executors.newFixedThreadPool(requests);
        List<Future<Boolean>> answers = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            PlacementManager node = onos.nodes.get(i % onos.nodes.size());
            String name = "p" + i;
            answers.add(users.submit(() -> {
                try {
                    return node.place(name, order(options), new Search()).changed();
                } catch (NoPlacementException | RefusedException full) {
                    return false;
                }
            }));
        }
        users.shutdown();
        int placed = 0;
        for (Future<Boolean> answer : answers) {
            placed += answer.get() ? 1 : 0;
        }
        return placed;
    }

    @Test
    void aNewPriorityReplacesTheRulesWithoutAGap() {
        Map<String, Endpoint> hosts =
                onos.place("etl", "--workers 3").placement().endpoints();
        Set<String> ends = ConcurrentHashMap.newKeySet();
        onos.switches.onChange = () -> ends.add(onos.switches.trace(hosts.get("s1"), hosts.get("s3")).end);

        onos.set("priority", 45_000);

        await(() -> assertThat(onos.switches.rules()).allMatch(rule -> rule.priority() == 45_000));
        onos.awaitExactRules();
        assertThat(ends).containsExactly("delivered");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "etl | --workers 2 --require nowhere | nowhere",
                "etl | --workers 2 --cluster flink | unknown cluster flink",
                "etl | --workers 2 --job count.jar | a job needs a --cluster",
                "etl | --workers 2 --hold-down 5 | --hold-down needs --auto-rebalance",
                "etl | --workers 2 --auto-rebalance lots | --auto-rebalance lots is not a number",
                "a/b | --workers 2 | not a/b"
            })
    void badInputNamesItsCauseAndChangesNothing(String name, String options, String cause) {
        assertThatThrownBy(() -> onos.place(name, options))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(onos.switches.operations).hasValue(0);
    }
}
