package org.snr.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.snr.placement.Networks.place;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.topology.TopologyFile;

/** What the user reads when the answer is no. */
class RefusalsTest {
    private final Network line = Networks.of("a-b 1 100", "b-c 2 100", "c-_s 2 40", "_s-d 2.5 40", "e-f 1 100")
            .withNodes(node -> node.withLabels(Map.of("zone", node.id().compareTo("c") < 0 ? "west" : "east")));

    private final Network wan = new TopologyFile(Path.of("examples/wan.json")).read();

    private String onWan(String options) {
        return catchThrowableOfType(RuntimeException.class, () -> place(wan, options))
                .getMessage();
    }

    private String refusal(String options) {
        return catchThrowableOfType(NoPlacementException.class, () -> place(line, options))
                .getMessage();
    }

    @Test
    void namesTheBindingConstraintAndItsNearestValue() {
        assertThat(refusal("--workers 4 --min-bandwidth 100"))
                .isEqualTo("4 workers asked for, but at most 3 can be placed with --min-bandwidth 100;"
                        + " --min-bandwidth 40 would admit 4");
        assertThat(refusal("--workers 4 --max-delay 3 --min-bandwidth 10")).endsWith("--max-delay 7.5 would admit 4");
        assertThat(refusal("--workers 3 --spread zone=3")).endsWith("--spread zone=2 would admit 3");
        assertThat(refusal("--workers 3 --require a,e")).endsWith("--require a would admit 3");
        assertThat(refusal("--workers 3 --routing direct")).endsWith("--routing any would admit 3");
        assertThat(refusal("--workers 3 --within zone=west")).endsWith("leaving it out would admit 3");
    }

    @Test
    void namesTheNodeThatIsCutOffAndWhatCutsItOff() {
        String eu = "--workers 3 --within region=eu ";
        assertThat(onWan(eu + "--source Dublin"))
                .isEqualTo(
                        "3 workers asked for, but at most 1 can be placed with --within region=eu and --source Dublin:"
                                + " the source Dublin reaches no other site (the route from Dublin to Madrid passes London,"
                                + " outside --within region=eu); leaving out --within or leaving out --source would admit 3");
        assertThat(onWan(eu + "--sink Dublin"))
                .contains("the sink Dublin is reached from no other site", "passes London");
        assertThat(onWan(eu + "--require Dublin"))
                .contains("the required site Dublin reaches no other site", "passes London");
        assertThat(onWan(eu + "--source london")).contains("the source London is outside --within region=eu");
        assertThat(onWan(eu + "--require london")).contains("London is outside --within region=eu");
        assertThat(onWan("--workers 2 --max-delay 25 --source new-york"))
                .contains("from New York to Dublin takes 34 ms, above --max-delay 25");
    }

    @Test
    void namesWhatTheLabelsLack() {
        assertThat(onWan("--workers 3 --within region=EU"))
                .contains("no node has region=EU, though some have region=eu")
                .endsWith("--within region=eu would admit 3");
        assertThat(onWan("--workers 3 --within region=EU --require paris")).contains("some have region=eu");
        assertThat(onWan("--workers 3 --within region=asia")).contains("no node has region=asia, only eu, uk, us");
        assertThat(onWan("--workers 3 --within region=eu --spread region=2"))
                .contains("--spread region=2 and --within region=eu: the allowed sites have no region but eu");
        assertThat(onWan("--workers 2 --spread region=3")).contains("each worker adds only one value of region");
    }

    @Test
    void offersANameInItsOwnCase() {
        assertThat(onWan("--workers 3 --source DUBLIN")).endsWith("capitals count, as in Dublin");
        assertThat(onWan("--workers 3 --exclude NEW*")).endsWith("capitals count, as in New York");
    }

    @Test
    void callsNodesByTheirNames() {
        assertThat(onWan("--workers 3 --strategy default --max-delay 30"))
                .contains("chose Dublin, London, New York, but the route from Dublin to New York");
        Network twins = line.withNodes(node -> node.withLabel("Springfield"));
        assertThatThrownBy(() -> place(twins, "--workers 2 --require _s"))
                .hasMessageStartingWith("Springfield (_s) is required");
    }

    @Test
    void saysHowManyAreConnected() {
        for (String strategy : List.of("optimal", "snr", "default")) {
            assertThat(refusal("--workers 2000000000 --strategy " + strategy))
                    .endsWith("the largest connected group has 4 sites; --workers 4 would fit");
        }
        assertThat(refusal("--slots 5")).endsWith("--slots 4 would fit");
    }

    @Test
    void namesConstraintsThatBindOnlyTogether() {
        assertThat(refusal("--workers 2 --require a,d --max-delay 0.5 --min-bandwidth 50"))
                .contains("no one change", "--max-delay 0.5 and");
    }

    @Test
    void tellsALinkThatCannotBeSharedFromOneThatWasNotFound() {
        NoPlacementException none =
                catchThrowableOfType(NoPlacementException.class, () -> place(line, "--workers 4 --rate 30"));

        assertThat(none.proven()).isTrue();
        assertThat(none.binding()).contains(Option.RATE);
        assertThat(none.nearest()).contains("13.3333");
    }

    @Test
    void aStrategyRefusesAConstraintThatItsChoiceBreaks() {
        assertThat(refusal("--workers 2 --strategy default --spread zone=2"))
                .startsWith("strategy default chose a, b, but --spread asks for 2 values of zone, and they have 1");
        assertThat(refusal("--workers 2 --strategy default --exclude a --max-delay 1"))
                .contains("the route from b to c takes 2 ms, above --max-delay 1");
    }

    @Test
    void whatTheNetworkLacksIsBadInput() {
        Map.of(
                        "--weights delay=1", "say how large the placement is",
                        "--workers 2 --weights cost=1", "no link of test has a cost",
                        "--workers 2 --require z", "unknown site z",
                        "--workers 2 --exclude z*", "z* matches no site",
                        "--workers 2 --require _s", "_s is required, but it only forwards",
                        "--workers 2 --require a --exclude ?", "a is both required and excluded",
                        "--workers 1 --require a,b", "2 sites are required, which is more than --workers 1",
                        "--workers 2 --within region=eu", "has the label region; the labels are zone",
                        "--workers 2 --strategy best", "the strategies are optimal, snr, default")
                .forEach((options, message) -> assertThatThrownBy(() -> place(line, options))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> place(Networks.of("a-b ? 5"), "--workers 2")).hasMessageContaining("has a delay");
    }
}
