package org.snr.spanedge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.api.StreamGraphJson;
import org.snr.job.StreamGraph;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;
import org.snr.spanedge.result.Flow;
import org.snr.spanedge.result.RateRange;
import org.snr.spanedge.result.Schedule;
import org.snr.spanedge.scheduler.Scheduler;
import org.snr.topology.TopologyFile;
import org.snr.view.ScheduleText;

class JobTest {
    private static final String CLICKS = """
            {'sources': {'us': {'sites': 'aws:us-east-1', 'rateMbps': 200},
              'eu': {'sites': 'aws:eu-west-1', 'rateMbps': 50},
              'ap': {'sites': 'aws:ap-southeast-1', 'rateMbps': 5}},
             'operators': {
              'partial': {'inputs': ['us', 'eu', 'ap'], 'splittable': true,
                'outputRatio': 0.02},
              'total': {'inputs': ['partial'], 'rateMbps': 1}},
             'sinks': {'totals': {'site': 'aws:us-east-1', 'inputs': ['total']}}}
            """;

    private static final String RESIDENT = CLICKS.replace("50}", "50, 'stayWithin': 'region=eu'}");

    private final Cases wan = new Cases()
            .site("aws:us-east-1", 4, "region=us")
            .site("aws:eu-west-1", 4, "region=eu")
            .site("aws:ap-southeast-1", 4, "region=ap")
            .join("aws:us-east-1", "aws:eu-west-1", 40)
            .join("aws:us-east-1", "aws:ap-southeast-1", 120);

    private static StreamGraph job(String text) {
        return StreamGraphJson.read(Json.parse(text.replace('\'', '"')));
    }

    private static Schedule plan(Network network, String job, String... options) {
        ScheduleOptions asked = Cases.options(options);
        return ScheduleVerifier.check(Scheduler.plan(job(job), network, asked), network, asked);
    }

    private static List<String> sites(Schedule plan, String operator) {
        return plan.traffic().sites(plan.graph().operator(operator).orElseThrow());
    }

    private static Network cloud() {
        Path file = Path.of("../shared/data/cloud-regions.csv");
        assumeTrue(Files.exists(file), file + " is missing");
        return new TopologyFile(file)
                .read()
                .withNodes(node -> node.withLabels(Map.of("region", node.id().contains(":eu") ? "eu" : "other")));
    }

    @Test
    void clicksAreAggregatedWhereTheyAriseForAFiftiethOfTheBill() {
        Network cloud = cloud();
        Schedule plan = plan(cloud, CLICKS);

        assertThat(plan.traffic().dollarsPerMonth()).isCloseTo(9.53, within(0.005));
        assertThat(plan.today().orElseThrow().traffic().dollarsPerMonth()).isCloseTo(476, within(0.5));
        assertThat(sites(plan, "partial")).hasSize(3);
        assertThat(ScheduleText.lines(plan, cloud).get(0)).contains("costs $9.53 a month against $476 today");
    }

    @Test
    void nothingMadeFromAResidentSourceLeavesItsRegion() {
        Network cloud = cloud();
        Schedule plan = plan(cloud, RESIDENT.replace("'site': 'aws:us-east-1'", "'site': 'aws:eu-central-1'"));

        assertThat(sites(plan, "total")).allMatch(site -> site.contains(":eu"));
        assertThat(plan.traffic().crossings()).isEmpty();
        assertThatThrownBy(() -> plan(cloud, RESIDENT))
                .isInstanceOf(NoPlacementException.class)
                .hasMessageContainingAll(
                        "stream total > totals", "source eu out of region=eu", "marking total exportable");
    }

    @Test
    void anExportIsListedAndTodayIsSaidToBreakTheRule() {
        Schedule plan = plan(wan.network(), RESIDENT.replace("'splittable'", "'exportable': true, 'splittable'"));

        assertThat(plan.traffic().crossings()).map(Flow::toString).containsExactly("partial > total");
        assertThat(plan.today().orElseThrow().breaks())
                .containsExactly("stream eu > partial takes data of eu out of region=eu");
    }

    @Test
    void todayDoesNotDependOnTheOtherOptions() {
        wan.site("relay", 0, "region=far").join("aws:us-east-1", "relay", 50).join("relay", "aws:ap-southeast-1", 50);

        for (String[] options :
                new String[][] {{}, {"routing", "direct"}, {"within", "region=us,region=eu,region=ap"}}) {
            Schedule plan = plan(wan.network(), CLICKS, options);
            assertThat(plan.today().orElseThrow().traffic().latencyMs()).isEqualTo(100);
            assertThat(plan.objective())
                    .isEqualTo(options.length == 0 ? Objective.COST_AT_TODAYS_LATENCY : Objective.LATENCY);
        }
        assertThat(plan(wan.network(), CLICKS, "today", "aws:eu-west-1")
                        .today()
                        .orElseThrow()
                        .traffic()
                        .latencyMs())
                .isEqualTo(180);
    }

    @Test
    void aJobThatGainsNothingStaysAsItIs() {
        Schedule plan = plan(wan.network(), CLICKS.replace("0.02", "1"));

        assertThat(plan.isToday()).isTrue();
        assertThat(ScheduleText.lines(plan, wan.network()).get(0))
                .isEqualTo("Today is already the best: keep the whole job at aws:us-east-1.");
    }

    @Test
    void aRangeEndsWhereASlotCostsWhatItSaves() {
        wan.site("aws:us-east-1", 4, "price_per_slot_hour=0.1");
        List<RateRange> ranges = plan(wan.network(), CLICKS).rateRanges();
        RateRange asia = ranges.get(2);

        assertThat(asia.key()).isEqualTo("sources.ap.rateMbps");
        assertThat(asia.least()).isCloseTo(73 / (0.98 * 32.85), within(1e-4));
        assertThat(ranges.get(1).most()).as("the link is full").isCloseTo(100 / 0.02, within(1.0));
    }

    @Test
    void theWeightsAndThePapersStrategyTakeAnyJob() {
        assertThat(sites(plan(wan.network(), CLICKS, "weights", "delay=1"), "partial"))
                .hasSize(3);
        assertThat(sites(plan(wan.network(), CLICKS, "strategy", "closest"), "partial"))
                .containsExactly("aws:us-east-1");
    }

    @Test
    void aRefusalNamesTheStreamAndTheLeastChange() {
        refuses(
                "the streams ap > partial > total > totals take 120 ms from aws:ap-southeast-1; --max-latency 120 would work",
                CLICKS,
                "max-latency",
                "99");
        refuses(
                "too narrow for the stream partial > total; 150 Mbit/s on link aws:eu-west-1>aws:us-east-1, which has 100, would work",
                CLICKS.replace("': 50", "': 7500").replace("'rateMbps': 1}", "'rateMbps': 900}"));
        refuses("2 more at aws:us-east-1 would work", CLICKS.replace("'rateMbps': 1}", "'rateMbps': 900, 'slots': 5}"));
        refuses("no one change is enough", RESIDENT, "max-latency", "99");
        wan.site("island", 1);
        refuses("stream total > totals has no route", CLICKS.replace("'site': 'aws:us-east-1'", "'site': 'island'"));
    }

    private void refuses(String message, String job, String... options) {
        assertThatThrownBy(() -> plan(wan.network(), job, options))
                .isInstanceOf(NoPlacementException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'ap'], | 'ap', 'total'], | line 5: the streams partial > total > partial make a cycle",
                "['partial'] | ['partal'] | line 7: stream partal > total: there is no operator partal",
                "['total'] | ['totl'] | line 8: stream totl > totals: there is no operator totl",
                ": 50 | : -50 | line 2: source eu: rate -50.0 must be finite and above zero",
                "0.02 | -1 | line 6: operator partial: outputRatio -1.0 must be",
                "outputRatio | outputratio | line 6: operator partial has the unknown key outputratio",
                ": 5} | : 5, 'staywithin': 'a=b'} | line 3: source ap has the unknown key staywithin",
                ": 5} | : 5, 'stayWithin': 'eu'} | line 3: source ap: stayWithin eu is not LABEL=VALUE",
                "'sinks' | 'sink' | line 8: the stream graph has the unknown key sink",
                "true | 'yes' | line 5: operator partial: splittable \"yes\" must be true or false",
                "0.02 | 0.02, 'rateMbps': 3 | line 6: operator partial has both rateMbps and outputRatio",
                ", 'ap'] | ] | line 3: sources has ap, which no operator names"
            })
    void aSlipIsRefusedWithItsLine(String right, String wrong, String message, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("job.json"), CLICKS.replace(right, wrong).replace('\'', '"'));

        assertThatThrownBy(() -> StreamGraphJson.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + " " + message);
    }

    @Test
    void aSearchThatIsStoppedAnswersWithATrueGapOrSaysSo() {
        Search stopped = new Search();
        stopped.stop();
        int cutShort = 0;
        for (int seed = 0; seed < 60; seed++) {
            SmallJob job = new SmallJob(seed, false);
            StreamGraph graph = StreamGraphJson.read(job.json);
            ScheduleOptions options = Cases.options("minimize", "cost");
            List<double[]> all;
            try {
                all = new AllSchedules(graph, job.network, Double.POSITIVE_INFINITY).frontier;
            } catch (AllSchedules.TooLarge e) {
                continue;
            }
            try {
                Schedule plan = ScheduleVerifier.check(
                        Scheduler.plan(graph, job.network, options, stopped), job.network, options);
                assertThat(plan.traffic().dollarsPerMonth() * (1 - plan.gap()))
                        .isLessThanOrEqualTo(all.get(0)[0] + 1e-6);
                cutShort += plan.provenOptimal() ? 0 : 1;
            } catch (NoPlacementException none) {
                assertThat(all.isEmpty() || !none.proven())
                        .as("seed %d: %s", seed, none)
                        .isTrue();
            }
        }
        assertThat(cutShort).isPositive();
    }

    @Test
    void theRoutesThatAControllerCountsAreThoseOfEveryCopy() {
        assertThat(Scheduler.mostRoutes(job(CLICKS), wan.network(), Cases.options()))
                .isEqualTo(3 + 3 + 1);
    }

    @Test
    void aCancelledSearchEnds() {
        Random random = new Random(1);
        Network network = Cases.largeNetwork(random, 20, 2, 200, 10);
        Search search = new Search();
        search.cancel();

        assertThatThrownBy(() -> Scheduler.plan(Cases.graph(random, 10, 40, false), network, Cases.options(), search))
                .isInstanceOf(CancellationException.class);
    }
}
