package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.topology.field.Latency;

class TablesTest extends FileFixture {
    private static final String HEADER = "source,target,delay_ms,bandwidth_mbps,cost_per_gb\n";

    @Test
    void aRowStandsForBothDirectionsUnlessItsReverseIsThereOrItSaysSo() {
        Network network = read("n.csv", "source,target,rtt_ms,directed\na,b,10,\nb,c,4,\nc,b,6,\nc,d,2,yes");
        assertThat(network.links())
                .extracting(link -> link.id() + " " + link.delayMs())
                .containsExactly("a->b 5.0", "b->a 5.0", "b->c 2.0", "c->b 3.0", "c->d 1.0");
        assertThat(network.routesDirectly()).isFalse();
        assertThat(notes).isEmpty();
    }

    @Test
    void aListOfEveryPairRoutesDirectly() {
        assertThat(read("n.csv", HEADER + "a,b,1\nb,c,1\nc,a,5").routesDirectly())
                .isTrue();
    }

    @Test
    void aBlankIsTheWorstKnownValueNotZero() {
        Link link = read("n.csv", HEADER + "a,b,1,10,0.1\nb,c,7,5,0.3\nc,d,,n/a,-")
                .link("c->d")
                .orElseThrow();
        assertThat(List.of(link.delayMs(), link.bandwidthMbps(), link.costPerGb()))
                .containsExactly(7.0, 5.0, 0.3);
        assertThat(link.knows(Criterion.DELAY)).isFalse();
    }

    @Test
    void whateverIsTakenForGrantedOrLeftOutIsSaid() {
        read("n.csv", "from,to,latency,carrier\n#a,c,9,1\na,b,1,5\na,a,0,5\nA,b,2,5");
        assertThat(String.join("\n", notes))
                .contains(
                        "latency is read as one-way delay in ms",
                        "carrier is not used",
                        "comments",
                        "to itself",
                        "a and A are two nodes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Latency (ms)|12|DELAY|12",
                "delay_s|0.0132|DELAY|13.2",
                "Avg RTT [ms]|30|DELAY|15",
                "Latency (RTT, ms)|30|DELAY|15",
                "Round-trip latency in ms|30|DELAY|15",
                "latencyMs|250 \u00b5s|DELAY|0.25",
                "Distance (km)|1000|DELAY|5",
                "Capacity|10 Gbps|BANDWIDTH|10000",
                "bandwidth_gbps|2.5|BANDWIDTH|2500",
                "Throughput (MB/s)|10|BANDWIDTH|80",
                "BANDWIDTH (MBPS)|100Mb/s|BANDWIDTH|100",
                "bw|1,250.5|BANDWIDTH|1250.5",
                "bw|10 000|BANDWIDTH|10000",
                "bw|1E+03|BANDWIDTH|1000",
                "Cost ($/GB)|$0.02|COST|0.02",
                "Price per TB|20|COST|0.02",
                "costPerGb|0,02 USD|COST|0.02"
            })
    void readsUnits(String heading, String cell, Criterion criterion, double amount) {
        Network network = read("n.tsv", "from\tto\t" + heading + "\na\tb\t" + cell);
        assertThat(network.links().get(0).amount(criterion)).isEqualTo(amount);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b,c,-10.43|delay -10.43 is negative",
                "b,c,soon|delay_ms soon is not a number",
                "b,c,1e999|delay_ms 1e999 is too large",
                "b,c,5 parsecs|unknown unit",
                "b,c,5,10 mb/s|unknown unit",
                "b,c,5,1,\u20ac2|unknown unit",
                "b,c,$5|unknown unit",
                "b,c,5-7|delay_ms 5-7 is not a number",
                "b,,5|a link needs both",
                "b,c,1,5,9,0,3|7 cells, but the header has 5",
                "b,c,1,\"1,000\"|bandwidth_mbps 1,000 is ambiguous",
                "b,\"c,1,1,1|a quote opens here"
            })
    void namesTheFileTheLineAndTheCause(String row, String cause) {
        assertRefused(
                file("links.csv", HEADER + "a,b,1,1,1\n\n" + row + "\nc,d,1,1,1\n"), "links.csv line 4: " + cause);
    }

    @Test
    void otherNumbersSettleWhatAThousandsMarkMeans() {
        assertThat(read("n.csv", "from;to;delay_ms;bw\na;b;1,250;10.000\nb;c;2,5;1")
                        .links()
                        .get(0))
                .extracting(Link::delayMs, Link::bandwidthMbps)
                .containsExactly(1.25, 10000.0);
        assertThat(delay(read("n.csv", "from,to,delay_ms\na,b,1.250"), "a->b")).isEqualTo(1.25);
        assertRefused(file("n.csv", "from;to;delay_ms\na;b;1.250"), "ambiguous");
    }

    @Test
    void refusesColumnsThatCompeteAndTextThatIsNotUnicode() {
        assertRefused(file("n.csv", "from,to,delay,latency\na,b,1,2"), "delay and latency mean the same");
        assertRefused(file("n.csv", "from,to,Latency (weeks)\na,b,1"), "unknown unit in Latency (weeks)");
        assertRefused(
                new TopologyFile(save("n.csv", (HEADER + "Z\u00fcrich,b,1").getBytes(StandardCharsets.ISO_8859_1))),
                "line 2: this is not UTF-8");
    }

    @Test
    void aTableReadsTheSameHoweverItWasSaved() {
        Random random = new Random(1);
        for (int round = 0; round < 150; round++) {
            List<List<String>> rows = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                rows.add(List.of(
                        "n" + i,
                        "Z\u00fcrich " + random.nextInt(3),
                        random.nextInt(400) + ".5",
                        "" + random.nextInt(9999),
                        "0.0" + random.nextInt(99)));
            }
            Network clean = read("clean.csv", HEADER + plainly(rows));
            rows.replaceAll(row -> List.of(
                    row.get(0),
                    row.get(1),
                    row.get(2) + (random.nextBoolean() ? "" : " ms"),
                    row.get(3) + (random.nextBoolean() ? "" : " Mbit/s"),
                    (random.nextBoolean() ? "" : "$") + row.get(4)));
            rows.add(0, List.of("From", "To", "Latency (ms)", "Bandwidth (Mbps)", "Cost ($/GB)"));
            assertSame(TopologyFile.read(saveCarelessly(rows, random)), clean);
        }
    }

    @Test
    void aMatrixReadsTheSameHoweverItWasSaved() {
        Random random = new Random(2);
        for (int round = 0; round < 100; round++) {
            List<String> names = List.of("a", "Z\u00fcrich", "aws:eu-1", "7").subList(0, 2 + random.nextInt(3));
            List<List<String>> rows = new ArrayList<>();
            rows.add(new ArrayList<>(List.of("RTT (ms)")));
            rows.get(0).addAll(names);
            for (String from : names) {
                List<String> row = new ArrayList<>(List.of(from));
                names.forEach(to -> row.add(random.nextInt(5) == 0 ? "" : random.nextInt(400) + ".5"));
                rows.add(row);
            }
            Network clean = read("clean.csv", plainly(rows));
            rows.forEach(row -> row.add(row == rows.get(0) ? "Remarks" : random.nextBoolean() ? "" : "checked"));
            assertSame(TopologyFile.read(saveCarelessly(rows, random)), clean);
        }
    }

    @Test
    void aSitesTableReadsTheSameHoweverItWasSaved() {
        Random random = new Random(3);
        TopologyFile links = file("n.csv", "from,to\nn0,n1\nn1,n2");
        for (int round = 0; round < 100; round++) {
            List<List<String>> rows = new ArrayList<>(List.of(List.of("Site", "Slots", "Region", "Lat", "Lon")));
            for (int i = 0; i < 3; i++) {
                rows.add(List.of(
                        "n" + i,
                        "" + random.nextInt(9),
                        "r" + random.nextInt(2),
                        random.nextInt(90) + ".25",
                        "-" + random.nextInt(180) + ".5"));
            }
            Network clean = links.withSites(save("clean.csv", plainly(rows))).read();
            assertSame(links.withSites(saveCarelessly(rows, random)).read(), clean);
        }
    }

    private static String plainly(List<List<String>> rows) {
        return rows.stream().map(row -> String.join(",", row)).collect(Collectors.joining("\n"));
    }

    /** The first row is the header. */
    private Path saveCarelessly(List<List<String>> rows, Random random) {
        String separator = List.of(",", ";", "\t").get(random.nextInt(3));
        String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        String mark = separator.equals(",") || random.nextBoolean() ? "." : ",";
        List<Integer> order = IntStream.range(0, rows.get(0).size()).boxed().collect(Collectors.toList());
        Collections.shuffle(order, random);
        String header = order.stream().map(rows.get(0)::get).collect(Collectors.joining(separator));
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "Our links, from March; draft" + end + end);
        text.append(random.nextBoolean() ? header : header.toUpperCase(Locale.ROOT))
                .append(end);
        for (List<String> row : rows.subList(1, rows.size())) {
            for (int column : order) {
                String cell = " ".repeat(random.nextInt(2))
                        + row.get(column).replace(".", mark)
                        + " ".repeat(random.nextInt(2));
                text.append(random.nextBoolean() ? cell : '"' + cell + '"').append(separator);
            }
            text.append(end).append(random.nextInt(4) == 0 ? separator.repeat(4) + end : "");
        }
        int encoding = random.nextInt(3);
        return save(
                "saved.csv",
                ((encoding == 0 ? "" : "\ufeff") + text)
                        .getBytes(encoding == 2 ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8));
    }

    @Test
    void aMatrixMayHaveRemarks() {
        assertThat(read("m.csv", "a,b,RTT (ms),Notes\n,2,a,new\n4,,b,").links())
                .extracting(Link::delayMs)
                .containsExactly(1.0, 2.0);
        assertThat(notes).singleElement().asString().endsWith("the column Notes is not used");
        assertRefused(file("m.csv", "RTT,a,b,b\na,,2,3\nb,4,,"), "two columns are headed b");
    }

    @Test
    void aListWithUnknownHeadingsIsNotTakenForAMatrix() {
        assertRefused(file("n.csv", "here,there,ms\na,b,1\nb,c,2\nc,d,3\nd,e,4"), "the columns source and target");
    }

    @Test
    void aMatrixMustSayWhatItHolds() {
        String matrix = ",a,b\na,0.3,10\nb,12,x";
        assertRefused(file("m.csv", matrix), "add --latency rtt or --latency one-way");
        Network network = file("m.csv", matrix).withLatency(Latency.RTT).read();
        assertThat(network.links()).extracting(Link::delayMs).containsExactly(5.0, 6.0);
        assertThat(network.routesDirectly()).isTrue();
        assertThat(delay(read("m.csv", "US one-way latency, in seconds\n" + matrix), "a->b"))
                .isEqualTo(10000);
        assertRefused(file("m.csv", "RTT" + matrix).withLatency(Latency.ONE_WAY), "contradicts");
        assertRefused(file("m.csv", "Mbps" + matrix).withLatency(Latency.RTT), "a matrix holds latency");
    }

    @Test
    void aBlankCellIsNoLinkUnlessTheMatrixIsSymmetricByNature() {
        assertThat(read("m.csv", "one-way,a,b,c\na,,1,\nb,2,,3\nc,,,").links())
                .extracting(Link::id)
                .containsExactly("a->b", "b->a", "b->c");
        assertThat(delay(read("m.csv", "one-way,a,b,c\na,,1,2\nb,,,3\nc"), "c->b"))
                .isEqualTo(3);
        assertThat(delay(read("m.csv", "RTT;A;B;C\nb;2;;3,5\na;;1;\nc;;;"), "c->b"))
                .isEqualTo(1.75);
    }

    @Test
    void aSitesTableAddsSlotsLabelsAndCoordinates() {
        Network network = file("n.csv", "from,to\na,b\nb,c")
                .withSites(save(
                        "s.csv",
                        "Our sites\nSite;Slots;Failure Domain;Lat;Lon;Labels\na;4;x;0;0;\"tier=hub;k=v\"\nb;;y;0;1,5;"))
                .read();
        Node a = network.node("a").orElseThrow();
        assertThat(a.slots()).hasValue(4);
        assertThat(a.labels()).containsExactly(entry("failure_domain", "x"), entry("k", "v"), entry("tier", "hub"));
        assertThat(delay(network, "a->b")).isBetween(0.833, 0.835);
        assertThat(network.sites()).extracting(Node::id).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "z,1|no node of the topology has the id or label z",
                "a,2|node a has a row already",
                "b,1.5|node b: slots 1.5 is not a whole number",
                "b,-1|node b: slots -1 is negative"
            })
    void aWrongSiteIsRefused(String row, String cause) {
        assertRefused(
                file("n.csv", HEADER + "a,b,1").withSites(save("s.csv", "id,slots\na,1\n" + row)),
                "s.csv line 3: " + cause);
    }
}
