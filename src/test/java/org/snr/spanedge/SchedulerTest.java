package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.snr.api.AssignmentJson;
import org.snr.api.StreamGraphJson;
import org.snr.job.Group;
import org.snr.job.StreamGraph;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Placement;
import org.snr.spanedge.result.PredictedTraffic;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;

class SchedulerTest {
    private static final String SLIDES = "{'sources': {'temp': {'rateMbps': 60}}, 'operators': {"
            + "'spout': {'local-task': 'L1', 'source': 'temp', 'rateMbps': 60},"
            + "'local': {'local-task': 'L1', 'inputs': ['spout'], 'rateMbps': 3},"
            + "'total': {'global-task': 'G1', 'inputs': ['local']}}}";

    /** West is near two spokes and far from the third; middle is fairly near all. */
    private final Cases wan = new Cases()
            .site("west", 4, "tier=hub", "region=us")
            .site("middle", 4, "tier=hub", "region=eu")
            .site("a", 1, "tier=spoke", "sources=temp", "region=us")
            .site("b", 1, "tier=spoke", "sources=temp, wind", "region=eu")
            .site("c", 1, "tier=spoke", "sources=temp", "region=eu")
            .site("d", 1, "tier=spoke", "sources=wind", "region=eu")
            .join("a", "west", 2)
            .join("b", "west", 2)
            .join("west", "middle", 20)
            .join("c", "middle", 25)
            .join("d", "middle", 1);

    private Schedule plan(String graph, String... options) {
        StreamGraph job = StreamGraphJson.read(Json.parse(graph.replace('\'', '"')));
        ScheduleOptions asked = Cases.options(options);
        return ScheduleVerifier.check(Scheduler.plan(job, wan.network(), asked), wan.network(), asked);
    }

    private static Map<String, List<String>> sites(Schedule plan) {
        return plan.sites().keySet().stream().collect(Collectors.toMap(Group::name, plan.sites()::get));
    }

    @Test
    void predictsTrafficAndLatencyBesideTheCentralisedPlan() {
        Schedule plan = plan(SLIDES);

        assertThat(sites(plan)).isEqualTo(Map.of("L1", List.of("a", "b", "c"), "G1", List.of("west")));
        assertThat(plan.traffic().wanMbps()).isEqualTo(9);
        assertThat(plan.traffic().costPerHour()).isCloseTo(3 * 0.45 * 0.4, within(1e-9));
        assertThat(plan.traffic().localLatencyMs()).isZero();
        assertThat(plan.traffic().globalLatencyMs()).isEqualTo(45);
        PredictedTraffic central = plan.central().orElseThrow().traffic();
        assertThat(central.wanMbps()).isEqualTo(180);
        assertThat(central.localLatencyMs()).isEqualTo(45);
    }

    @Test
    void thePapersHubHasTheLeastWorstCaseDelay() {
        Schedule plan = plan(SLIDES, "strategy", "closest");

        assertThat(plan.hubs()).isEqualTo(Map.of("G1", "middle"));
        assertThat(plan.traffic().globalLatencyMs()).isEqualTo(25);
        assertThat(plan.score()).isGreaterThan(1);
        assertThat(plan.provenOptimal()).isFalse();
    }

    @Test
    void aLocalGroupRunsWhereverAnyOfItsInputsDoes() {
        wan.site("b", 3, "sources=temp wind").site("a", 2, "sources=temp").site("c", 2, "sources=temp");
        Schedule plan = plan("{'sources': {'wind': {'sites': ['b']}}, 'operators': {"
                + "'t': {'local-task': 'T', 'source': 'temp'}, 'w': {'local-task': 'W', 'source': 'wind'},"
                + "'both': {'local-task': 'B', 'inputs': ['t', 'w']}}}");

        assertThat(sites(plan))
                .isEqualTo(Map.of("T", List.of("a", "b", "c"), "W", List.of("b"), "B", List.of("a", "b", "c")));
        assertThat(plan.traffic().wanMbps()).isZero();
    }

    @Test
    void trafficWithoutRatesIsUnknownAndNotZero() {
        assertThat(plan(SLIDES.replace(", 'rateMbps': 3", "")).traffic().wanMbps())
                .isNaN();
    }

    @Test
    void namesTheLinksThatWouldOverflow() {
        assertThat(plan(SLIDES.replace("'rateMbps': 3", "'rateMbps': 70"), "exclude", "west")
                        .traffic()
                        .overloads())
                .isEqualTo(Map.of("west>middle", 140.0));
    }

    @Test
    void residencyHoldsForSitesAndRoutes() {
        wan.join("b", "middle", 90);
        Schedule plan = plan(SLIDES, "within", "region=eu");

        assertThat(sites(plan)).isEqualTo(Map.of("L1", List.of("b", "c"), "G1", List.of("middle")));
        assertThat(plan.traffic().globalLatencyMs()).isEqualTo(90);
        assertThat(plan.notes()).containsExactly("source temp at a is left out by within or exclude");
    }

    @Test
    void refusalsNameTheCause() {
        refuses(
                "stream local > total from c to middle has no route that keeps --max-delay 24; --max-delay 25 would work",
                SLIDES,
                "max-delay",
                "24");
        refuses("leaves global group G1 no hub", SLIDES, "exclude", "west,middle");
        refuses("label one sources=rain", SLIDES.replace("temp", "rain"));
        refuses("is at a, which within", SLIDES.replace("{'rateMbps': 60}", "{'sites': 'a'}"), "within", "region=eu");
        refuses("at a, where 2 slots are needed and 1 are free", withGroups("'L1': {'slots': 2}"));
        refuses("need 9 slots, and the hubs [west, middle] have 8", withGroups("'G1': {'slots': 9}"));
        refuses("there is no way to fit", withGroups("'G1': {'slots': 5}"));
    }

    private static String withGroups(String groups) {
        return "{'groups': {" + groups + "}, " + SLIDES.substring(1);
    }

    @Test
    void aRefusalNamesAValueInAnotherCase() {
        refuses("no node has region=EU, though some have region=eu", SLIDES, "within", "region=EU");
        refuses("no node has region=EU, though some have region=eu", withGroups("'G1': {'within': 'region=EU'}"));
        refuses("within or exclude leaves out those that have it", SLIDES, "exclude", "a,b,c");
        refuses("though some have temp", SLIDES.replace("temp", "Temp"));
        rejects("capitals count, as in west", SLIDES, "hubs", "WEST");
    }

    private void refuses(String message, String graph, String... options) {
        assertThatThrownBy(() -> plan(graph, options))
                .isInstanceOf(NoPlacementException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theTimeLimitEndsTheRoutingToo() {
        Random random = new Random(1);
        Network network = Cases.largeNetwork(random, 120, 2, 4000, 10);
        StreamGraph graph = Cases.graph(random, 10, 40, false);
        ThrowingCallable planning = () -> Scheduler.plan(graph, network, Cases.options("time-limit", "0.05"));
        // Until the code is compiled, the fixed work after the limit can take the whole second.
        assertThatThrownBy(planning).hasMessageContaining("raise --time-limit");
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();

        assertThatThrownBy(planning).hasMessageContaining("raise --time-limit");
        assertThat(Duration.ofNanos(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start))
                .isLessThan(Duration.ofSeconds(1));
    }

    @Test
    void badInputNamesTheCause() {
        rejects("unknown option workers", SLIDES, "workers", "3");
        rejects("must be optimal or closest", SLIDES, "strategy", "snr");
        rejects("unknown site nowhere: no node of wan has", SLIDES, "hubs", "nowhere");
        rejects("group G1 has the unknown key withn", withGroups("'G1': {'withn': 'region=eu'}"));
        rejects("groups has G2, which no operator names", withGroups("'G2': {'within': 'region=eu'}"));
        rejects("group G1: within eu is not LABEL=VALUE", withGroups("'G1': {'within': 'eu'}"));
        rejects("slots 1.5 must be a whole number", withGroups("'G1': {'slots': 1.5}"));
        rejects("there is no operator lokal", SLIDES.replace("['local']", "['lokal']"));
        rejects("rate -3.0 must be finite and above zero", SLIDES.replace(": 3", ": -3"));
        rejects("L1 names both a local and a global group", SLIDES.replace("G1", "L1"));
        rejects("has both local-task and global-task", SLIDES.replace("'G1', ", "'G1', 'local-task': 'L1', "));
        rejects("local group L reads no source", "{'operators': {'x': {'local-task': 'L'}}}");
        rejects("no operators", "{}");
        wan.site("west", 4).site("middle", 4);
        rejects("no site of wan is a hub", SLIDES);
        assertThat(plan(SLIDES, "hubs", "d").hubs()).containsEntry("G1", "d");
    }

    private void rejects(String message, String graph, String... options) {
        assertThatThrownBy(() -> plan(graph, options))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anAssignmentKeepsPlannedRoutesThatHoldAndLeavesOutWhatIsCutOff() {
        wan.join("a", "middle", 90).site("island", 1);
        Assignment sent = new Assignment(
                Cases.options("weights", "delay=1").request(),
                "middle",
                Map.of("middle", 2, "a", 1, "b", 1, "island", 0),
                List.of(List.of("middle", "a"), List.of("b", "middle"), List.of("island", "middle")),
                List.of(List.of("a>middle"), List.of("b>middle")));
        Assignment received = AssignmentJson.read(AssignmentJson.write(sent));
        List<List<String>> unrouted = new ArrayList<>();
        Placement placement = received.toPlacement(wan.network(), unrouted::add);

        assertThat(received.joinsTheSameAs(sent)).isTrue();
        assertThat(placement.routes())
                .map(Object::toString)
                .containsExactly("a > middle", "middle > west > a", "b > west > middle", "middle > west > b");
        assertThat(unrouted).containsExactly(List.of("island", "middle"));
    }
}
