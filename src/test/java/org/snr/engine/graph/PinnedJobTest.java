package org.snr.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.engine.driver.Driver;
import org.snr.engine.driver.Wan;
import org.snr.engine.journal.MeasuredRates;
import org.snr.engine.spec.Cluster;
import org.snr.engine.spec.Job;
import org.snr.engine.spec.Notice;
import org.snr.json.Json;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.option.OptionValues;
import org.snr.option.Parameter;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Option;
import org.snr.placement.Request;
import org.snr.placement.Search;
import org.snr.topology.TopologyFile;

class PinnedJobTest {
    private static final Network REGIONS = new TopologyFile(Path.of("src/test/resources/lab/continents.json")).read();
    private static final Network EUROPE = new TopologyFile(Path.of("src/test/resources/lab/europe.json")).read();
    private static final String OUTLINE = """
            {"parallelism": 1, "checkpoints": true, "steps": [
              {"name": "eu", "table": "eu", "uid": "europe", "role": "source", "inputs": []},
              {"name": "asia", "table": "asia", "role": "source", "inputs": []},
              {"name": "Calc", "role": "operator", "inputs": ["eu", "asia"], "splittable": true, "outputRatio": 1},
              {"name": "Local", "role": "operator", "inputs": ["Calc"], "splittable": true, "outputRatio": 0.02},
              {"name": "Global", "role": "operator", "inputs": ["Local"], "outputRatio": 1, "mayKeepRecords": true,
               "whyWhole": "it merges the partial results"},
              {"name": "totals", "table": "totals", "role": "sink", "inputs": ["Global"], "mayKeepRecords": true}]}""";
    private static final String SITES = "reads eu=dublin reads asia=tokyo writes totals=virginia";
    private static final String RATES = SITES + " source-rate eu=50 source-rate asia=50";
    private static final String IN_EUROPE =
            "reads eu=dublin reads asia=tokyo writes totals=dublin stay-within eu=region=eu";

    private static PinnedJob pin(Network network, String options) {
        return new PinnedJob(outline(options), network, new Search());
    }

    private static JobOutline outline(String options) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        String[] words = options.split(" ");
        for (int i = 0; i < words.length; i += 2) {
            given.computeIfAbsent(words[i], key -> new ArrayList<>()).add(words[i + 1]);
        }
        GraphOptions graph = GraphOptions.ifAsked(
                        OptionValues.parse(Parameter.join(Option.TABLE, GraphOptions.TABLE), given, "%s %s"),
                        Job.parse(Map.of("job", List.of("clicks.sql"))))
                .orElseThrow();
        return new JobOutline("clicks", Json.parse(OUTLINE), graph);
    }

    @Test
    void aggregatesAtEachSourceInOneSlotAndUsesNoOtherSite() {
        PinnedJob pinned = pin(REGIONS, RATES);

        assertThat(pinned.plan.pins())
                .containsAllEntriesOf(Map.of(
                        "Calc(eu)", "dublin",
                        "Local(Calc(eu))", "dublin",
                        "Local(Calc(asia))", "tokyo",
                        "Global", "virginia",
                        "totals", "virginia"))
                .hasSize(8);
        assertThat(pinned.placement.slots()).isEqualTo(Map.of("virginia", 1, "dublin", 1, "tokyo", 1));
        assertThat(pinned.placement.master()).isEqualTo("virginia");
        assertThat(pinned.plan.toJson().get("dollarsPerMonth").asDouble() * 50)
                .isCloseTo(pinned.plan.toJson().at("/today/dollarsPerMonth").asDouble(), Offset.offset(1e-6));
        assertThat(String.join(" ", pinned.lines()))
                .contains("Global stays whole: it merges", "Local=0.02")
                .doesNotContain("today breaks");
    }

    @Test
    void aJobWithAllItsEndsAtOneSiteStillHasEveryCopy() {
        PinnedJob pinned = pin(REGIONS, "reads europe=ohio reads asia=ohio writes totals=ohio");

        assertThat(pinned.plan.pins())
                .containsKeys("Local(Calc(eu))", "Local(Calc(asia))")
                .hasSize(8);
        assertThat(pinned.placement.slots()).isEqualTo(Map.of("ohio", 1));
    }

    @Test
    void aSourceNeedsASlotAtItsOwnSite() {
        Network full = REGIONS.withNodes(node -> node.id().equals("tokyo") ? node.withSlots(0) : node);

        assertThatThrownBy(() -> pin(full, RATES)).hasMessageContaining("asia must run at tokyo");
    }

    @Test
    void boundDataLeavesItsRegionOnlyAfterAnExportableOperator() {
        assertThatThrownBy(() -> pin(REGIONS, RATES + " stay-within eu=region=eu"))
                .isInstanceOf(NoPlacementException.class);

        PinnedJob pinned = pin(REGIONS, RATES + " stay-within eu=region=eu exportable Local ratio Local=1.5");

        assertThat(pinned.plan.pins()).containsEntry("Local(Calc(eu))", "dublin");
    }

    @Test
    void stateWithBoundDataNeedsAStateDirInItsRegion() {
        for (String options : List.of(IN_EUROPE, IN_EUROPE + " state-at virginia")) {
            assertThatThrownBy(() -> pin(REGIONS, options))
                    .hasMessageContaining("checkpoints of Global may hold data of eu");
        }
        assertThat(pin(REGIONS, IN_EUROPE + " state-at dublin").placement.master())
                .isEqualTo("dublin");
    }

    private static List<String> way(PinnedJob pinned, String from, String to) {
        return pinned.placement.routes().stream()
                .filter(route -> route.from().equals(from) && route.to().equals(to))
                .findAny()
                .orElseThrow()
                .path();
    }

    @Test
    void aRouteThatFreeAndBoundDataShareKeepsToTheRegionAlsoOnceStored() {
        String shared = "reads eu=dublin reads asia=dublin writes totals=frankfurt all-at frankfurt";
        assertThat(way(pin(EUROPE, shared), "dublin", "frankfurt")).contains("london");

        PinnedJob pinned = pin(EUROPE, shared + " stay-within eu=region=eu state-at paris");

        assertThat(way(pinned, "dublin", "frankfurt")).doesNotContain("london");
        OperatorPlan stored = OperatorPlan.read(Json.parse(pinned.plan.write().toString()));
        Request free = Request.parse(Map.of());
        assertThat(stored.confine(free, "dublin", "frankfurt")).hasToString("--within region=eu");
        assertThat(stored.confine(free, "frankfurt", "dublin")).isEqualTo(free);
        assertThat(stored.write()).hasToString(pinned.plan.write().toString());
    }

    /** Each source yields 1,000 records a second, and every record has 1,000 bits. */
    private static MeasuredRates measured(double partialResultsPerSecond) {
        MeasuredRates rates = new MeasuredRates();
        for (String source : List.of("eu", "asia")) {
            String local = "Local(Calc(" + source + "))";
            rates.recordsPerSecond.putAll(
                    Map.of(source, 1000.0, "Calc(" + source + ")", 1000.0, local, partialResultsPerSecond));
            rates.mbps.putAll(Map.of(source, 1.0, local, partialResultsPerSecond / 1000));
        }
        return rates;
    }

    private static Rescheduling reschedule(String options, OperatorPlan running, MeasuredRates rates) {
        return new Rescheduling(outline(options), running, Optional.ofNullable(rates), REGIONS, new Search());
    }

    @Test
    void measuredRatesOverruleAWrongEstimateAndStillCountJustAfterTheMove() {
        String misjudged = RATES + " ratio Local=2";
        PinnedJob first = pin(REGIONS, misjudged);
        assertThat(reschedule(misjudged, first.plan, null).gain).hasValueCloseTo(0.0, Offset.offset(1e-9));

        Rescheduling move = reschedule(misjudged, first.plan, measured(100));

        assertThat(move.gain).hasValueCloseTo(0.9, Offset.offset(1e-9));
        assertThat(move.joining()).containsExactly("dublin", "tokyo");
        assertThat(move.best.plan.pins())
                .containsEntry("Local(Calc(eu))", "dublin")
                .containsOnlyKeys(first.plan.pins().keySet());
        assertThat(reschedule(misjudged, move.best.plan, null).leaving()).isEmpty();
    }

    @Test
    void aTaskIsNotCutWhereOnlyItsRecordsAreCounted() {
        MeasuredRates rates = measured(1000);
        rates.mbps.keySet().removeAll(List.of("eu", "asia"));

        assertThat(reschedule(RATES, pin(REGIONS, RATES).plan, rates).best.plan.pins())
                .containsEntry("Local(Calc(eu))", "dublin")
                .containsEntry("Local(Calc(asia))", "tokyo");
    }

    @Test
    void operatorsLeaveASiteThatHasLostItsSlotsWhateverThatCosts() {
        OperatorPlan atOhio = pin(REGIONS, RATES + " all-at ohio").plan;
        Network lost = REGIONS.withNodes(node -> node.id().equals("ohio") ? node.withSlots(0) : node);

        Rescheduling move = new Rescheduling(outline(RATES), atOhio, Optional.empty(), lost, new Search());

        assertThat(move.gain).isEmpty();
        assertThat(move.leaving()).containsExactly("ohio");
    }

    @Test
    void showsMeasuredBesidePredictedTrafficAtTheRoutesPrices() {
        PinnedJob pinned = pin(REGIONS, RATES);

        JsonNode traffic = new SiteTraffic(pinned.plan, pinned.placement, Optional.of(measured(100))).toJson();

        assertThat(traffic.get("predictedMbps").asDouble()).isCloseTo(2, Offset.offset(1e-9));
        assertThat(traffic.get("measuredDollarsPerMonth").asDouble())
                .isCloseTo(0.1 * 328.5 * (0.04 + 0.09 + 0.01), Offset.offset(1e-9));
        assertThat(new SiteTraffic(pinned.plan, pinned.placement, Optional.empty())
                        .toJson()
                        .get("measuredMbps")
                        .isNull())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"'', 200", "' ratio Local=0.0001', 200", "' ratio Local=0.02', 32", "' all-at virginia', 5"})
    void watermarksComeAsOftenAsTheKnownRatesPayFor(String more, int intervalMs) {
        PinnedJob pinned = pin(REGIONS, RATES + more);
        Cluster cluster = Cluster.parse("c", Json.parse("{\"kind\": \"flink\", \"home\": \"/opt/flink\"}"));
        Notice notice = new Notice(
                Notice.Event.PLACED, 1, "clicks", "", cluster, Job.NONE, pinned.placement, Map.of(), Json.object());
        Map<String, String> settings = new LinkedHashMap<>();

        Driver.of(cluster).tuneJob(new Wan(pinned.plan.applyTo(notice)), settings);

        assertThat(settings).containsEntry("pipeline.auto-watermark-interval", intervalMs + " ms");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                SITES + " reads us=ohio | --reads us: the job has no such source; it has eu, asia",
                "reads eu=dublin writes totals=ohio | it is missing for asia",
                "reads eu=dublin reads asia=tokyo | it is missing for totals",
                SITES + " reads eu=ohio | --reads names eu twice",
                SITES + " reads europe=ohio | --reads names eu twice",
                SITES + " source-rate eu | --source-rate eu is not SOURCE=MBPS",
                SITES + " ratio Calc=0 | must be above zero",
                SITES + " ratio Sum=1 | no such operator; it has Calc, Local, Global",
                SITES + " exportable Local | --exportable needs --stay-within",
                SITES + " workers 3 | --workers does not go with --reads",
                "writes totals=ohio | --writes needs --reads"
            })
    void saysWhatIsWrongWithTheOptions(String options, String message) {
        assertThatThrownBy(() -> pin(REGIONS, options))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
