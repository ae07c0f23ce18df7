package org.snr.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.network.Link;
import org.snr.network.Network;
import org.snr.network.Node;

class GraphFilesTest extends FileFixture {
    private Network json(String text) {
        return read("n.json", text.replace('\'', '"'));
    }

    @Test
    void graphMlHonoursKeyNamesDefaultsAndDirections() {
        Network network = read(
                "n.graphml",
                "<graphml><key id='x' for='edge' attr.name='delay_ms'><default>7</default></key>"
                        + "<graph edgedefault='directed'><edge source='a' target='b'/><node id='a'/><node id='b'/><node id='c'/>"
                        + "<edge source='b' target='c' directed='false'><data key='x'> 2 </data></edge></graph></graphml>");
        assertThat(network.links())
                .extracting(link -> link.id() + " " + link.delayMs())
                .containsExactly("a->b 7.0", "b->c 2.0", "c->b 2.0");
    }

    @Test
    void externalSharedAndUnlocatedNodesOnlyForward() {
        Network network = read(
                "n.gml",
                "# made by hand\ngraph [ node [ id 0 label \"A &amp; &#233;\" Latitude 0 Longitude 0 graphics [ x 1 ] ]"
                        + " node [ id 1 Latitude 0 Longitude 0 Internal 0 ] node [ id 2 Latitude 1 Longitude 0 hyperedge 1 ] node [ id 3 ]"
                        + " edge [ source 0 target 1 LinkSpeed \"10\" LinkSpeedRaw 10000000000.0 ] ]");
        assertThat(network.sites()).extracting(Node::label).containsExactly("A & \u00e9");
        assertThat(network.links().get(1))
                .extracting(Link::delayMs, Link::bandwidthMbps)
                .containsExactly(0.05, 10000.0);
    }

    @Test
    void aPositionIsAPlaceOnEarthOnlyBesideLengths() {
        String nodes = "{'nodes':[{'id':1,'pos':[6,50]},{'id':2,'pos':[7,51],'type':'Seacable Waypoint'}],";
        Network network = json(nodes + "'edges':[{'source':1,'target':2,'dist':400}]}");
        assertThat(delay(network, "2->1")).isEqualTo(2);
        assertThat(network.sites())
                .singleElement()
                .satisfies(site ->
                        assertThat(site.coordinates().orElseThrow().latitude()).isEqualTo(50));
        assertThat(delay(json(nodes + "'links':[{'source':1,'target':2}]}"), "1->2"))
                .isNaN();
    }

    @Test
    void onosConfigurationReadsAsInTheController() {
        Network network = json(
                "{'links':{'of:1/2-of:2/2':{'basic':{'latency':3000000000,'bandwidth':0.5},'snr':{'costPerGb':0.1}},"
                        + "'of:2/2-of:1/2':{'snr':{'delayMs':4,'bidirectional':false}},'of:1/3-of:2/3':{'basic':{'allowed':false}}},"
                        + "'devices':{'of:1':{'basic':{'name':'Paris'},'snr':{'labels':{'region':'eu'}}}},"
                        + "'apps':{'org.snr':{'sites':{'p':{'location':'of:1/1','slots':2},'q':{'location':'of:2/1','labels':{'r':'x','s':'y'}},"
                        + "'r':{'location':'of:2/4','labels':{'r':'x'}}}}}}");
        assertThat(network.nodes()).extracting(Node::label).containsExactly("Paris", "q", "r", "of:2");
        assertThat(network.node("p").orElseThrow().labels()).containsExactly(entry("region", "eu"));
        assertThat(network.node("of:2").orElseThrow().labels()).containsExactly(entry("r", "x"));
        assertThat(network.links())
                .extracting(link -> link.from() + ">" + link.to() + " " + link.delayMs() + " " + link.costPerGb())
                .containsExactly(
                        "p>of:2 3000.0 0.1",
                        "of:2>p 4.0 0.1",
                        "q>of:2 0.0 0.0",
                        "of:2>q 0.0 0.0",
                        "r>of:2 0.0 0.0",
                        "of:2>r 0.0 0.0");
        assertThatThrownBy(() -> json("{'links':{'a/1-b/1':{'snr':{'delay':1}}}}"))
                .hasMessageContaining("delay is none of");
    }

    @Test
    void yedsGroupsAreNoNodesAndItsArrowheadsGiveTheDirection() {
        String edge = "<edge source='%s' target='%s'><data key='d'>%d</data><data key='g'><y:PolyLineEdge>"
                + "<y:Arrows source='%s' target='%s'/></y:PolyLineEdge></data></edge>";
        Network network = read(
                "n.graphml",
                "<graphml xmlns:y='y'><key id='d' for='edge' attr.name='delay_ms'/><key id='g' yfiles.type='graphics'/>"
                        + "<graph edgedefault='directed'><node id='n0' yfiles.foldertype='group'><data key='g'>"
                        + "<y:NodeLabel>West</y:NodeLabel></data><graph><node id='a'><data key='g'><y:NodeLabel>Oak"
                        + "<y:LabelModel><y:Smart/></y:LabelModel></y:NodeLabel></data></node><node id='b'/></graph></node>"
                        + "<node id='c'/><node id='d'/>" + String.format(edge, "a", "b", 1, "none", "none")
                        + String.format(edge, "b", "c", 2, "none", "standard")
                        + String.format(edge, "c", "d", 3, "standard", "none") + "</graph></graphml>");
        assertThat(network.nodes()).extracting(Node::label).containsExactly("Oak", "b", "c", "d");
        assertThat(delays(network)).containsExactly("a>b 1.0", "b>a 1.0", "b>c 2.0", "d>c 3.0");

        String gml =
                "Creator \"yFiles\" graph [ directed 1 node [ id 0 isGroup 1 ] node [ id 1 ] node [ id 2 ] node [ id 3 ]"
                        + " edge [ source 1 target 2 delay 1 graphics [ width 1 ] ]"
                        + " edge [ source 2 target 3 delay 2 graphics [ targetArrow \"standard\" ] ] ]";
        assertThat(read("n.gml", gml).nodes()).hasSize(3);
        assertThat(delays(read("n.gml", gml))).containsExactly("1>2 1.0", "2>1 1.0", "2>3 2.0");
    }

    @Test
    void planarCoordinatesOnlyDrawIfEveryLinkHasALength() {
        String gml =
                "graph [ node [ id 0 lon 20 lat 30 ]\nnode [ id 1 lon 500 lat 640 ] edge [ source 0 target 1 dist 600 ] ]";
        assertThat(delay(read("n.gml", gml), "0->1")).isEqualTo(3);
        assertThat(read("n.gml", gml).nodes())
                .allMatch(node -> node.coordinates().isEmpty());
        assertRefused(file("n.gml", gml.replace("dist 600", "")), "line 2: node 1: latitude 640.0");
    }

    @Test
    void onosListsItsLinksOverRestButNotInItsConfiguration() {
        String link = "{'src':{'port':'%s','device':'of:%d'},'dst':{'port':'%s','device':'of:%d'},'state':'%s',"
                + "'annotations':{'latency':'4000000','bandwidth':'100','durable':'true'}}";
        Network network = json("{'links':[" + String.format(link, "1", 1, "[eth2](2)", 2, "ACTIVE") + ","
                + String.format(link, "2", 2, "1", 1, "ACTIVE") + "," + String.format(link, "3", 2, "1", 3, "INACTIVE")
                + "]}");
        assertThat(delays(network)).containsExactly("of:1>of:2 4.0", "of:2>of:1 4.0");
        assertThat(network.links()).extracting(Link::bandwidthMbps).containsOnly(100.0);
        assertThatThrownBy(() -> json("{'devices':{'of:1':{'basic':{'name':'oak'}}}}"))
                .hasMessageContainingAll("lists no links", "snr-network --json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n.gv|digraph g {~graph [rankdir=LR];~oak -> ash [delay=3];~}|DOT",
                "n|graph {~oak -- ash~}|DOT",
                "n.txt|# network~NODES (~ oak ( 1.0 2.0 )~ ash ( 2.0 2.0 )~)|SNDlib",
                "n.xml|<network xmlns=\"http://sndlib.zib.de/network\"/>|SNDlib",
                "n.gexf|<gexf><graph/></gexf>|GEXF",
                "n.html|<!DOCTYPE html><html><table></table></html>|HTML",
                "n.xlsx|PK\3\4 sheet|workbook",
                "n.json|{\"nodes\": [{\"id\": 1}], \"adjacency\": [[]]}|adjacency"
            })
    void anotherFormatIsRefusedByName(String name, String text, String format) {
        assertThatThrownBy(() -> read(name, text.replace('~', '\n')))
                .hasMessageContainingAll(format, "which snr does not read; ");
    }

    @Test
    void faultsNameTheirLine() {
        assertRefused(
                file("n.gml", "graph [\nnode [ id 1 ]\nedge [\nsource 1 target 9 ]\n]"),
                "line 3: a link joins 9, which is no node");
        assertRefused(file("n.gml", "graph [\nnode [ id 1 ]"), "line 2: the file ends before");
        assertRefused(
                file("n.xml", "<graphml><graph>\n<node id='a'/>\n<node id='a'/>"), "line 3: two nodes have the id a");
        assertRefused(file("n.xml", "<graphml>\n<graph>"), "line 2: bad XML");
        assertRefused(
                file("n.json", "{\"links\":[\n{\"source\":1,\"target\":2,\"delay\":-1}]}"),
                "line 2: delay -1 is negative");
        assertRefused(file("n.json", "{\"nodes\":\n[}"), "line 2: Unexpected close marker");
        assertRefused(file("n.json", "{}"), "no nodes or links");
        assertRefused(new TopologyFile(folder.resolve("absent.csv")), "cannot read");
    }

    @Test
    void xmlNeverLoadsAnOutsideEntity() {
        Path outside = save("outside.txt", "<!ENTITY e 'leaked'>");
        String body = "<graphml><graph><node id='a'><data key='label'>&e;</data></node></graph></graphml>";
        assertRefused(
                file("n.xml", "<!DOCTYPE graphml [<!ENTITY e SYSTEM '" + outside.toUri() + "'>]>" + body),
                "never loaded");
        assertRefused(file("n.xml", "<!DOCTYPE graphml SYSTEM '" + outside.toUri() + "'>" + body), "never loaded");
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        assertRefused(file("n.json", "{\"graph\":" + "[".repeat(100_000)), "64 levels of nesting");
        assertRefused(file("n.json", "{\"graph\":" + "9".repeat(1000) + "}"), "100 characters in a number");
        assertRefused(file("n.gml", "graph [" + " a [".repeat(100_000)), "64 levels of nesting");
        assertRefused(file("n.xml", "<graphml>" + "<a>".repeat(100_000)), "64 levels of nesting");
        assertRefused(
                file(
                        "n.csv",
                        IntStream.range(0, 25_001)
                                .mapToObj(i -> "a" + i + ",b" + i)
                                .collect(Collectors.joining("\n", "from,to\n", ""))),
                "line 25002: more than the limit of 50000 nodes");
        assertRefused(file("n.json", "{\"x\":[" + "0,".repeat(4_000_000)), "4000000 JSON values");
        String keys =
                IntStream.rangeClosed(0, 1000).mapToObj(i -> "k" + i + " 1 ").collect(Collectors.joining());
        assertRefused(file("n.gml", "graph [ node [ " + keys), "1000 different attributes");
        assertRefused(file("n.gml", "graph [ node [ id 1 label " + "x".repeat(100_001) + " ] ]"), "100000 characters");
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("huge.csv").toFile(), "rw")) {
            sparse.setLength((128 << 20) + 1);
        }
        assertRefused(new TopologyFile(folder.resolve("huge.csv")), "128 MB");
    }
}
