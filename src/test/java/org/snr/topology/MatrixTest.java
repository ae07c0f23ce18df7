package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.topology.field.Latency;

class MatrixTest extends FileFixture {
    private static final String ROWS = "oak,,10,12\nash,10,,14\nyew,12,14,\n";
    private static final List<String> HALVED =
            List.of("ash>oak 5.0", "ash>yew 7.0", "oak>ash 5.0", "oak>yew 6.0", "yew>ash 7.0", "yew>oak 6.0");

    private Network roundTrips(String name, String text) {
        return file(name, text).withLatency(Latency.RTT).read();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RTT,oak,ash,yew\nOak Park (oak),0,10,12\nAsh Vale (ash),10,0,14\nYew Hill (yew),12,14,0",
                ",North (Oak Park) oak,North (Ash Vale) ash,South (Yew) yew\n" + ROWS,
                "oak,ash,yew\n0,10,12\n10,0,14\n12,14,0",
                ",oak,ash,yew\n0,0,10,12\n1,10,0,14\n2,12,14,0",
                "oak ash yew\noak 0 10 12\nash 10 0 14\nyew 12 14 0",
                "Destination\nSource,oak,ash,yew\noak,2.1ms,10ms,12ms\nash,10ms,1.9ms,14ms\nyew,12ms,14ms,3ms",
                ",oak,ash,yew\noak,x,10,12\nash,10,x,14\nyew,12,14,x",
                ",oak,ash,yew\noak,0,10,12\nash,0,0,14\nyew,0,0,0",
                ",oak,ash,yew,Average\noak,,10,12,11\nash,10,,14,12\nyew,12,14,,13\nAverage,11,12,13,",
                ",oak,ash\noak,,10\nash,10,\nyew,12,14",
                "```csv\n,oak,ash,yew\noak,,10,inf\nash,10,,14\nyew,12,14,\n```",
                "| | oak | ash | yew |\n|-|-|\n| **oak** | | 10 | 12 |\n| **ash** | 10 | | 14 |",
                ",oak,ash,yew\noak,,10,12\nash,10,,14",
                "{\"meta\": {\"unit\": \"ms\"}, \"data\": {\"oak\": {\"oak\": 1, \"ash\": 10, \"yew\": 12},"
                        + " \"ash\": {\"oak\": null, \"yew\": [13, 14, 90]}}}",
                "{\"oak\": {\"ash\": {\"latency\": 10}, \"yew\": {\"latency\": 12}}, \"ash\": {\"yew\": {\"latency\": 14}}}"
            })
    void everyLayoutGivesTheSameNetwork(String text) {
        Network network = roundTrips("m", text);
        assertThat(delays(network)).isEqualTo(HALVED);
        assertThat(network.nodes()).hasSize(3);
        assertThat(network.routesDirectly()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ",oak,ash,yew/aok,,10,12/ash,10,,14/yew,12,14,|the row aok has no column and the column oak has no row",
                ",oak,ash,yew/aok,11,10,12/ash,10,1,14/yew,12,14,1|the row aok has no column",
                ",oak,ash,yew/aok,,10,12/ash,,,14/yew,,,|the row aok has no column",
                ",oak,ash,yew/Park,,10,12/Vale,10,,14/Hill,12,14,|the rows are Park, Vale, Hill",
                "oak,ash,yew/0,10,12/10,0,14|the rows have no names",
                "oak,ash,yew/10,0,14/0,10,12/12,14,0|the rows have no names",
                "oak,,10,12/ash,10,,14/yew,12,14,|a row of names",
                "Throughput,oak,ash/oak,,1/ash,1,|not Throughput",
                ",oak,ash/oak,,1/oak,,2|comes twice"
            })
    void aShapeWithTwoReadingsIsRefused(String rows, String cause) {
        assertRefused(file("m.csv", rows.replace('/', '\n')).withLatency(Latency.RTT), cause);
    }

    @Test
    void namesMayBeNumbersOrSoundLikeTheEndsOfALink() {
        assertThat(delays(roundTrips("m", ",1,2\n1,0,2\n2,2,0"))).containsExactly("1>2 1.0", "2>1 1.0");
        assertThat(delay(roundTrips("m", "0 10 12\n10 0 14\n12 14 0"), "3->2")).isEqualTo(7);
        assertThat(delay(roundTrips("m", ",Site A,Site B\nSite A,,4\nSite B,4,"), "Site A->Site B"))
                .isEqualTo(2);
        assertThat(delay(roundTrips("m", ",10.0.0.1,1b\n10.0.0.1,,4\n1b,4,"), "1b->10.0.0.1"))
                .isEqualTo(2);
    }

    @Test
    void aColumnOfZerosIsNoNodeAndARowMayLackItsColumn() {
        Network network = read("m.csv", "RTT (ms),oak,ash,fir\noak,,20,0\nash,20,,0\nyew,80,90,0");
        assertThat(network.nodes()).extracting(Node::id).containsExactly("oak", "ash", "yew");
        assertThat(delay(network, "ash->yew")).isEqualTo(45);
        assertNoted("the column fir has only zeros");
    }

    @Test
    void aNarrowTableMayHaveAColumnWithoutARow() {
        Network network = roundTrips("m.csv", "Source,oak,fir\noak,,50\nash,40,8\nyew,30,90\nelm,70,60");
        assertThat(delay(network, "fir->ash")).isEqualTo(4);
        assertNoted("have no row, and are read as nodes: fir");
    }

    @Test
    void theTablesOfAPageAreOneMatrix() {
        String page = String.join(
                "\n",
                "---\ntitle: Round-trip figures\n---\n# Our network\n\nLinks carry 100 Gbps. We probe each second.\n",
                "| Tier | Support |\n|---|---|\n| Gold | Yes |\n\n#### [West us](#tab/west)\n",
                "| Source | oak | ash |\n| --- | :---: | ---: |\n| **oak** | | 10<sup>1</sup> |",
                "| [ash](ash.md) | 10 | |\n| `yew` | 12 | 14 |\n{: caption=\"March\"}\n\n#### East\n",
                "Source | yew\n--- | ---\noak | 12\nash | 14\nyew | -\n\n#### Throughput\n",
                "| | oak | ash |\n|-|-|-|\n| oak | | 900 |\n| ash | 900 | |\n\n```csv\n,oak,ash\noak,,99\n```\n");
        assertThat(delays(read("page.md", page))).isEqualTo(HALVED);
        assertNoted("the matrix holds round trips");
        assertNoted("tables without latencies are not used");
        assertThat(delays(roundTrips("page.md", "# Figures\n\n```csv\n,oak,ash,yew\n" + ROWS + "```")))
                .isEqualTo(HALVED);
    }

    @Test
    void aPageIsRefusedIfItsTablesCompeteOrLoseCells() {
        String table = "| RTT | oak | ash |\n|-|-|-|\n| oak | | 10 |\n| ash | 10 | |\n\n";
        assertRefused(file("p.md", table + table.replace("10", "30")), "line 6: this table has other values");
        assertRefused(file("p.md", table.replace("| 10 |\n", "| 10 | 7 |\n")), "line 3: 4 cells");
    }

    @Test
    void nestedJsonNamesItsUnitAndHasOneTable() {
        String pairs = "{\"oak\": {\"ash\": 3000}, \"ash\": {\"oak\": 3000}}";
        assertThat(delay(read("m.json", "{\"unit\": \"us\", \"rtt\": " + pairs + "}"), "oak->ash"))
                .isEqualTo(1.5);
        assertRefused(file("m.json", pairs), "add --latency rtt");
        assertRefused(file("m.json", "{\"p50\": " + pairs + ", \"p99\": " + pairs + "}"), "/p50, /p99");
        assertRefused(file("m.json", "{\"bandwidth\": " + pairs + "}"), "not bandwidth");
    }
}
