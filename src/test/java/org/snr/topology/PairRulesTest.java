package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.topology.field.Latency;
import org.snr.topology.json.NodeLinkJson;

class PairRulesTest extends FileFixture {
    private static final String FAR_APART = "id,lat,lon\noak,0,0\nash,0,50\nyew,0,10";

    @Test
    void repeatedRowsAreSamplesAndTheirMedianCounts() {
        Network network = read("n.csv", "time,from,to,delay_ms,bw\n1,oak,ash,70,\n2,oak,ash,3,10\n3,oak,ash,74,30");
        assertThat(delays(network)).containsExactly("ash>oak 70.0", "oak>ash 70.0");
        assertThat(network.links().get(0).bandwidthMbps()).isEqualTo(20);
        assertNoted("median");
    }

    @Test
    void aColumnKeepsParallelLinksApart() {
        assertThat(delays(read("n.csv", "from,to,delay_ms,link\noak,ash,70,1\noak,ash,3,2\noak,ash,5,2")))
                .containsExactly("ash>oak 4.0", "ash>oak 70.0", "oak>ash 4.0", "oak>ash 70.0");
    }

    @Test
    void aZeroIsNamedAndIsNoRoundTrip() {
        Network pings = read("n.csv", "from,to,rtt_ms\noak,ash,0\noak,yew,30\nash,yew,0\nash,yew,0\nash,yew,50");
        assertThat(pings.link("oak->ash").orElseThrow().knows(Criterion.DELAY)).isFalse();
        assertThat(delay(pings, "ash->yew")).isEqualTo(25);
        assertNoted("not measured: oak to ash, ash to yew");
        assertThat(delay(read("n.csv", "from,to,delay_ms\nrack1,rack2,0"), "rack1->rack2"))
                .isZero();
        assertNoted("rack1 to rack2");
    }

    @ParameterizedTest
    @CsvSource({"0,not measured: oak to ash", "6,'oak to ash (6 ms, but 160 back)'"})
    void aRoundTripThatIsZeroOrFarTooShortTakesTheOppositeOne(String cell, String note) {
        assertThat(delays(read("m.csv", "RTT (ms),oak,ash\noak,," + cell + "\nash,160,")))
                .containsExactly("ash>oak 80.0", "oak>ash 80.0");
        assertNoted(note);
    }

    @Test
    void oneWayDelaysMayDifferByDirection() {
        assertThat(delays(read("n.csv", "from,to,delay_ms\noak,ash,6\nash,oak,160")))
                .containsExactly("ash>oak 160.0", "oak>ash 6.0");
    }

    @Test
    void aDelayFasterThanLightIsUnknown() {
        Network network = file("n.csv", "from,to,rtt_ms\noak,ash,8\noak,yew,20\nash,yew,90")
                .withSites(save("s.csv", FAR_APART))
                .read();
        assertThat(network.link("oak->ash").orElseThrow().knows(Criterion.DELAY))
                .isFalse();
        assertNoted("faster than light is taken for unknown: oak to ash (5560 km)");
    }

    @Test
    void anEmulatedNetworkKeepsDelaysThatAreAllTooShort() {
        Network network = file("n.csv", "from,to,delay_ms\noak,ash,1\noak,yew,2")
                .withSites(save("s.csv", FAR_APART))
                .read();
        assertThat(delay(network, "oak->ash")).isEqualTo(1);
        assertNoted("most delays are faster than light");
    }

    @Test
    void aMeshOfPingsIsDirectAndHalvedInAGraphToo() {
        String mesh =
                "graph [ directed 1 node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 latency 8 ]"
                        + " edge [ source 2 target 3 latency 6 ] edge [ source 1 target 3 latency 90 ] ]";
        Network network = file("n.gml", mesh).withLatency(Latency.RTT).read();
        assertThat(network.routesDirectly()).isTrue();
        assertThat(delay(network, "3->1")).isEqualTo(45);
        assertThat(read("n.gml", mesh.replace("directed 1", "routing \"any\"")).routesDirectly())
                .isFalse();
        assertThat(read("n.gml", mesh.replace("latency", "length")).routesDirectly())
                .isFalse();
    }

    @Test
    void aMeshOfPingsMayLackAFewPairs() {
        String rows = "\na,b,2\na,c,2\na,d,2\nb,c,2\nb,d,2";
        assertThat(read("n.csv", "from,to,rtt_ms" + rows).routesDirectly()).isTrue();
        assertThat(read("n.csv", "from,to,delay_ms" + rows).routesDirectly()).isFalse();
    }

    @Test
    void oneNameInTwoUnicodeFormsIsOneNode() {
        Network network = file("n.csv", "from,to,delay_ms\nMalmo\u0308,ash,5\nMalm\u00f6,yew,7")
                .withSites(save("s.csv", "id,slots\nMalm\u00f6,3"))
                .read();
        assertThat(network.nodes()).hasSize(3);
        assertThat(network.resolve("Malm\u00f6").slots()).hasValue(3);
    }

    @Test
    void aStoredNetworkComesBackWithItsZerosAndSpellings() {
        List<Node> nodes = List.of(Node.site("o\u0308"), Node.site("\u00f6"));
        Link link = Link.of("l", "o\u0308", "\u00f6").with(Criterion.DELAY, Value.of(0, Origin.FILE));
        Network stored = Network.of("net", nodes, List.of(link));
        assertSame(NodeLinkJson.read(NodeLinkJson.write(stored)), stored);
    }
}
