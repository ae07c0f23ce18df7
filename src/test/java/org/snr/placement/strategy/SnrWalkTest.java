package org.snr.placement.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.snr.placement.Networks.place;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.Network;
import org.snr.placement.Networks;
import org.snr.placement.Placement;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Search;

class SnrWalkTest {
    private final SnrWalk.Neighbourhood figure5 =
            new SnrWalk.Neighbourhood(Problem.of(Networks.paper(), Request.forWorkers(3), new Search()));

    @Test
    void theRunningExampleChooses3Then4Then5() {
        Placement placement = place(Networks.paper(), "--workers 3 --strategy snr");

        assertThat(placement.workers()).containsExactly("3", "4", "5");
        assertThat(placement.master()).isEqualTo("3");
        assertThat(placement.provenOptimal()).isFalse();
    }

    /** The paper's headings are out of order: its columns hold bandwidth, cost and latency. */
    @ParameterizedTest
    @CsvSource({
        "1, 0.90, 1.00, 0.68, 2.57",
        "2, 1.00, 0.60, 0.88, 2.48",
        "3, 1.00, 0.88, 0.87, 2.75",
        "4, 0.90, 0.69, 0.98, 2.57",
        "5, 0.97, 0.68, 1.00, 2.65",
        "6, 0.97, 0.75, 0.83, 2.55"
    })
    void table1(String node, double bandwidth, double cost, double delay, double rank) {
        checkRow(SnrWalk.firstNodeTable(figure5).get(node), delay, bandwidth, cost, rank);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 2, 1.00, 1.00, 0.81, 2.81",
        "1, 3, 0.89, 0.83, 1.00, 2.72",
        "1, 6, 0.89, 0.89, 0.86, 2.64",
        "2, 1, 0.90, 0.67, 1.00, 2.57",
        "2, 3, 1.00, 0.85, 0.74, 2.59",
        "2, 4, 0.80, 0.72, 0.46, 1.98",
        "2, 6, 1.00, 1.00, 0.66, 2.66",
        "3, 1, 0.80, 0.53, 0.68, 2.01",
        "3, 2, 1.00, 0.80, 0.40, 2.21",
        "3, 4, 0.90, 1.00, 1.00, 2.90",
        "3, 5, 1.00, 0.81, 0.38, 2.19",
        "4, 2, 0.89, 0.68, 0.25, 1.82",
        "4, 3, 1.00, 1.00, 1.00, 3.00",
        "6, 1, 0.80, 0.60, 1.00, 2.40",
        "6, 2, 1.00, 1.00, 0.62, 2.62"
    })
    void table2(String from, String to, double bandwidth, double delay, double cost, double rank) {
        checkRow(SnrWalk.nextNodeTable(figure5, from).get(to), delay, bandwidth, cost, rank);
    }

    /** As printed, these rows contradict the link values that Tables 1 and 3 give. */
    @ParameterizedTest
    @CsvSource({"4, 5, 2.23", "5, 3, 2.75", "5, 4, 2.80"})
    void table2WithItsThreeMisprintsCorrected(String from, String to, double rank) {
        assertThat(Arrays.stream(SnrWalk.nextNodeTable(figure5, from).get(to)).sum())
                .isCloseTo(rank, within(0.01));
    }

    private static void checkRow(double[] row, double delay, double bandwidth, double cost, double rank) {
        assertThat(row).containsExactly(new double[] {delay, bandwidth, cost}, within(0.01));
        assertThat(Arrays.stream(row).sum()).isCloseTo(rank, within(0.01));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bandwidth=0.9,delay=0.05,cost=0.05 | 3 2 6 | 10 10 10 | 8.9 10.43 19.33  | 0.42 0.47 0.89",
                "delay=0.9,bandwidth=0.05,cost=0.05 | 5 4 3 | 8 9 10   | 8.38 9.38 10.33  | 0.17 0.38 0.45",
                "cost=0.9,bandwidth=0.05,delay=0.05 | 1 3 4 | 8 8 9    | 8.38 15.91 24.29 | 0.17 0.25 0.42"
            })
    void table3(String weights, String nodes, String bandwidths, String delays, String costs) {
        Placement placement = place(Networks.paper(), "--workers 3 --strategy snr --weights " + weights);

        assertThat(placement.workers()).containsExactly(nodes.split(" "));
        List<Route> oneWay = placement.routes().stream()
                .filter(route -> route.from().compareTo(route.to()) < 0)
                .collect(Collectors.toList());
        assertThat(oneWay.stream().mapToDouble(Route::bandwidthMbps).sorted().toArray())
                .containsExactly(numbers(bandwidths));
        assertThat(oneWay.stream().mapToDouble(Route::delayMs).sorted().toArray())
                .containsExactly(numbers(delays), within(1e-9));
        assertThat(oneWay.stream().mapToDouble(Route::costPerGb).sorted().toArray())
                .containsExactly(numbers(costs), within(1e-9));
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    @Test
    void aDeadEndSendsItBackToTheLatestSiteWithAFreeNeighbour() {
        Network network = Networks.of("a-b 1", "b-c 2", "b-d 3", "d-e 9");

        assertThat(place(network, "--workers 4 --strategy snr").workers()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void startsOnlyInAComponentWithEnoughSites() {
        Network network = Networks.of("a-b 1", "c-d 5", "d-e 6");

        assertThat(place(network, "--workers 3 --strategy snr").workers()).containsExactly("c", "d", "e");
        assertThat(place(network, "--workers 3 --strategy default").workers()).containsExactly("c", "d", "e");
    }

    @Test
    void aBestValueOfZeroRanksFirst() {
        Network network = Networks.of("a-b 4", "b-c 0");

        assertThat(place(network, "--workers 2 --strategy snr").workers()).containsExactly("c", "b");
    }

    @Test
    void sitesJoinedThroughSwitchesAreNeighbours() {
        Network network = Networks.of("a-_s 1", "_s-b 1", "a-c 5");

        assertThat(place(network, "--workers 2 --strategy snr").routes().get(0).path())
                .containsExactly("b", "_s", "a");
    }

    @Test
    void routesStayInsideTheChosenSites() {
        Network network = Networks.of("a-b 10 100", "a-c 1 1", "c-b 1 1");

        Placement placement = place(network, "--workers 2 --strategy snr --weights bandwidth=1");

        assertThat(placement.workers()).containsExactly("a", "b");
        assertThat(placement.meanDelayMs()).isEqualTo(10);
    }
}
