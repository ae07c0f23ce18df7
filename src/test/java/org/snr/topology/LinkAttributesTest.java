package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.topology.field.Latency;

class LinkAttributesTest extends FileFixture {
    /** Its ends have coordinates, which would give it 0.56 ms. */
    private TopologyFile edge(String attributes) {
        return edge(attributes, "");
    }

    private TopologyFile edge(String attributes, String graph) {
        String text = "graph [ node [ id 1 lat 0 lon 0 ] node [ id 2 lat 0 lon 1 ] edge [ source 1 target 2 ";
        return file("n.gml", (text + attributes + " ] " + graph + " ]").replace('\'', '"'));
    }

    private static double amount(TopologyFile file, Criterion criterion) {
        return file.read().links().get(0).amount(criterion);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "propagation_delay_ms 70|DELAY|70",
                "measuredRttUs 3000|DELAY|1.5",
                "length 9000 link_latency 7 queue_delay 2|DELAY|7",
                "min_rtt 4 avg_rtt 6 max_rtt 30|DELAY|3",
                "distance 60000 distanceUnits 'meters'|DELAY|0.3",
                "latency 0.02 unit 's'|DELAY|20",
                "installed_capacity 40|BANDWIDTH|40",
                "bandwidth 3 bandwidthUnits 'Gb/s'|BANDWIDTH|3000",
                "delay 9 bandwidth NaN|BANDWIDTH|NaN",
                "transfer_price 30 price_unit 'per TB'|COST|0.03"
            })
    void anAttributeThatIsPlainlyAValueIsUsed(String attributes, Criterion criterion, Double expected) {
        assertThat(Double.valueOf(amount(edge(attributes), criterion))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "queue_delay_us 70|--map queue_delay_us=delay_us",
                "length 9 p99_rtt 70|--map p99_rtt=rtt_ms",
                "min 4 avg 6 max 9 mdev 1|--map avg=rtt_ms",
                "label '12 ms'|--map label=delay_ms",
                "uplink_gbps 10|--map uplink_gbps=bandwidth_gbps",
                "monthly_fee 900|--map monthly_fee=ignore",
                "delay 3 delay_unit 'ticks'|unknown unit in delay_unit ticks",
                "delay_ms 3 delay_unit 'us'|contradicts delay_ms",
                "price 3 currency 'EUR'|unknown unit in currency EUR"
            })
    void oneThatOnlyLooksLikeAValueStopsTheReading(String attributes, String advice) {
        assertRefused(edge(attributes), advice);
    }

    @Test
    void theGraphMayNameTheUnitAfterItsLinks() {
        assertThat(amount(edge("delay 2500", "delay_unit 'us'"), Criterion.DELAY))
                .isEqualTo(2.5);
    }

    @Test
    void anyOtherNumberIsNamedWithTheOptionThatReadsIt() {
        edge("weight 30").read();
        assertNoted("weight is not used; if it is the delay, add --map weight=delay_ms");
    }

    @Test
    void aMappingWinsAndMustMeetItsName() {
        assertThat(amount(edge("weight 3000 delay 9").withMapping("weight=rtt_us"), Criterion.DELAY))
                .isEqualTo(1.5);
        assertThat(amount(edge("delay 9 cost 10").withMapping("cost=ignore"), Criterion.COST))
                .isNaN();
        assertRefused(edge("weight 3").withMapping("wieght=delay_ms"), "--map names wieght");
        assertRefused(edge("weight 3").withMapping("weight=delay_weeks"), "should read NAME=MEANING");
        assertRefused(edge("weight 3").withLatency(Latency.RTT), "no link states one");
        assertRefused(edge("rtt 3").withLatency(Latency.ONE_WAY), "contradicts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "here,there,w,std\noak,ash,30,1",
                "# here there w\noak   ash\t30",
                "| here | there | w |\n|--|--|--|\n| oak | ash | 30 |",
                "[{\"here\": \"oak\", \"there\": \"ash\", \"w\": 30}]",
                "{\"pings\": [{\"here\": \"oak\", \"there\": \"ash\", \"data\": {\"w\": 30}}]}"
            })
    void recordsOfAnyFormatTakeTheSameOptions(String text) {
        TopologyFile file = file("n", text).withMapping("here=source").withMapping("there=target");
        assertThat(delays(
                        file.withMapping("w=delay_ms").withLatency(Latency.RTT).read()))
                .containsExactly("ash>oak 15.0", "oak>ash 15.0");
    }

    @Test
    void aListWithoutAHeaderNeedsItsThirdColumnNamed() {
        String list = "oak ash 10\nash yew 20\n";
        assertRefused(file("n.txt", list), "--map 3=delay_ms");
        assertThat(delay(file("n.txt", list).withMapping("3=delay_ms").read(), "ash->oak"))
                .isEqualTo(10);
    }

    @Test
    void aSitesTableLosesNoSlotsOrPrices() {
        String links = "from,to,delay_ms\noak,ash,1";
        Network network = file("n.csv", links)
                .withSites(save("s.csv", "id,Available slots,Egress ($/GB),cores\noak,4,0.09,8\nash,2,0.02,4"))
                .withMapping("Egress ($/GB)=cost_per_gb")
                .read();
        assertThat(network.resolve("oak").slots()).hasValue(4);
        assertThat(network.links()).extracting(Link::costPerGb).containsExactly(0.09, 0.02);

        TopologyFile cores = file("n.csv", links).withSites(save("s.csv", "id,vCPUs\noak,8"));
        assertRefused(cores, "--map vCPUs=slots");
        assertThat(cores.withMapping("vCPUs=slots").read().resolve("oak").slots())
                .hasValue(8);
        assertRefused(file("n.csv", links).withSites(save("s.csv", "id,price\noak,0.3")), "price looks like a price");
    }
}
