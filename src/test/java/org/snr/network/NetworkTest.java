package org.snr.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.snr.network.Criterion.BANDWIDTH;
import static org.snr.network.Criterion.COST;
import static org.snr.network.Criterion.DELAY;

import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static final List<Node> NODES = List.of(
            Node.site("a").withLabel("Paris"),
            Node.site("b").withLabel("London"),
            Node.site("c").withLabel("London"));

    private static Link link(String from, String to, double delayMs, double bandwidthMbps) {
        return Link.of(from + to, from, to)
                .with(DELAY, Value.of(delayMs, Origin.FILE))
                .with(BANDWIDTH, Value.of(bandwidthMbps, Origin.FILE));
    }

    @Test
    void anUnknownValueCountsAsTheWorstKnown() {
        Network network =
                Network.of("n", NODES, List.of(link("a", "b", 3, 10), link("b", "c", 7, 40), Link.of("ca", "c", "a")));

        Link unknown = network.link("ca").orElseThrow();
        assertThat(unknown.value(DELAY)).contains(Value.of(7, Origin.ASSUMED));
        assertThat(unknown.value(BANDWIDTH)).contains(Value.of(10, Origin.ASSUMED));
        assertThat(unknown.costPerGb()).isNaN();
        assertThat(network.has(DELAY)).isTrue();
        assertThat(network.isKnownOnEveryLink(DELAY)).isFalse();
        assertThat(network.has(COST)).isFalse();
    }

    @Test
    void aLocalCableSaysNothingOfTheWan() {
        Link local = Link.of("ab", "a", "b").with(DELAY, Value.of(0, Origin.LOCAL));
        Network network = Network.of("n", NODES, List.of(local, Link.of("bc", "b", "c")));

        assertThat(network.has(DELAY)).isFalse();
        assertThat(network.link("bc").orElseThrow().delayMs()).isNaN();
    }

    @Test
    void aLabelNamesANodeOnlyWhenItIsUnique() {
        Network network = Network.of("n", NODES, List.of());

        assertThat(network.resolve("Paris").id()).isEqualTo("a");
        assertThatThrownBy(() -> network.resolve("London")).hasMessageContaining("[b, c]");
        assertThatThrownBy(() -> network.resolve("Oslo")).hasMessageContaining("unknown site Oslo");
    }

    @Test
    void refusesWhatIsNoNetwork() {
        assertThatThrownBy(() -> link("a", "b", -1, 1)).hasMessage("delay -1.0 is negative");
        assertThatThrownBy(() -> link("a", "b", 1, Double.NaN)).hasMessage("bandwidth NaN is not finite");
        assertThatThrownBy(() -> Network.of("n", NODES, List.of(link("a", "z", 1, 1))))
                .hasMessage("link az joins z, which is no node");
    }

    @Test
    void delayFollowsTheGreatCircle() {
        double quarterOfTheEquatorKm = new Coordinates(0, 0).distanceKm(new Coordinates(0, 90));

        assertThat(Coordinates.delayMs(quarterOfTheEquatorKm)).isCloseTo(50.04, within(0.01));
        assertThat(Coordinates.delayMs(0)).isEqualTo(0.05);
    }
}
