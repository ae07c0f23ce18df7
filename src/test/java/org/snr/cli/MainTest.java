package org.snr.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snr.json.Json;
import org.snr.placement.Option;

class MainTest {
    private static final String LINKS = " examples/links.csv ";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String line) {
        out.getBuffer().setLength(0);
        return Main.run(List.of(line.strip().split(" +")), new Console(new PrintWriter(out), new PrintWriter(err)));
    }

    private String answer(String line) {
        assertThat(run(line)).as("%s: %s", line, err).isZero();
        return out.toString();
    }

    @Test
    void placesAndAnswersInJson() {
        JsonNode json = Json.parse(answer("place" + LINKS + "--workers 2 --weights delay=1 --json"));
        assertThat(json.get("workers")).extracting(JsonNode::asText).containsExactlyInAnyOrder("newyork", "ashburn");
        assertThat(json.get("meanDelayMs").asDouble()).isEqualTo(3.1);
        assertThat(json.get("provenOptimal").asBoolean()).isTrue();
        assertThat(json.at("/routes/0/links/0").asText()).contains("->");
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void measureRefusesBadHostsBeforeItConnects() {
        assertThat(run("measure 127.0.0.1")).isEqualTo(2);
        assertThat(run("measure a=127.0.0.1 a=127.0.0.2")).isEqualTo(2);
        assertThat(run("measure 127.0.0.1:22 127.0.0.2")).isEqualTo(2);
        assertThat(err.toString())
                .contains("from 2 to 200 hosts", "a is listed twice", "127.0.0.1:22 should read like")
                .doesNotContain("connecting");
    }

    @Test
    void theSitesTableFeedsConstraintsAndNames() {
        assertThat(answer(
                        "place" + LINKS + "--sites examples/sites.csv --slots 20 --within region=eu --weights delay=1"))
                .contains("2 workers", "proven optimal", "Mean one-way delay (ms)")
                .containsPattern("Amsterdam <> Frankfurt|Frankfurt <> Amsterdam");
    }

    @Test
    void schedulesAJob() {
        JsonNode json = Json.parse(answer("schedule examples/edge-wan.json examples/edge-job.json --json"));
        assertThat(json.at("/groups/2/sites/0").asText()).isEqualTo("central1");
        assertThat(json.get("wanMbps").asDouble())
                .isLessThan(json.at("/central/wanMbps").asDouble());
    }

    @Test
    void aJobsAnswerLeadsWithItsBillBesideTodays() {
        assertThat(answer("schedule examples/regions.json examples/clicks-job.json"))
                .startsWith("This schedule costs $383 a month against $1,989 today")
                .contains("Stream that crosses a border", "today breaks the constraints");
    }

    @Test
    void eachOfAJobsTradeoffsCanBeAskedForAsItSays() {
        String files = " examples/regions.json examples/clicks-job.json";
        JsonNode schedules = Json.parse(answer("tradeoffs" + files + " --json")).get("schedules");
        List<String> options = Pattern.compile("--max-latency [\\d.]+")
                .matcher(answer("tradeoffs" + files))
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(options).hasSizeGreaterThan(1).hasSize(schedules.size());
        for (int i = 0; i < options.size(); i++) {
            assertThat(Json.parse(answer("schedule" + files + " --json " + options.get(i)))
                            .get("dollarsPerMonth"))
                    .isEqualTo(schedules.get(i).get("dollarsPerMonth"));
        }
    }

    @Test
    void placeGivesTheBillAndSaysWhenOneSiteWouldDoBetter() {
        assertThat(answer("place examples/regions.json --workers 3 --source virginia=200 --sink virginia=1")
                        .replace('\n', ' '))
                .contains("The bill is $", "One site would be cheaper and no slower: virginia alone costs $87.60");
    }

    @Test
    void manyRoutesAreCutShortUnlessAskedFor() {
        assertThat(answer("place" + LINKS + "--workers 11")).contains("SLOWEST ROUTES", "--routes shows them all");
        assertThat(answer("place" + LINKS + "--workers 11 --routes")
                        .lines()
                        .filter(line -> line.contains("> "))
                        .count())
                .isBetween(55L, 110L);
    }

    @Test
    void scoresComparesAndListsTradeoffs() {
        assertThat(Json.parse(answer("score" + LINKS + "dublin,london paris --json"))
                        .get("maxDelayMs")
                        .asDouble())
                .isEqualTo(5.2 + 3.9);
        assertThat(Json.parse(answer("compare" + LINKS + "--workers 3 --json")).findValuesAsText("strategy"))
                .contains("optimal", "snr", "default");
        JsonNode choices =
                Json.parse(answer("tradeoffs" + LINKS + "--workers 4 --json")).get("placements");
        List<String> offers = answer("tradeoffs" + LINKS + "--workers 4")
                .lines()
                .filter(line -> line.contains("--weights"))
                .collect(Collectors.toList());
        assertThat(offers).hasSize(choices.size()).hasSizeGreaterThan(1);
        for (int i = 0; i < offers.size(); i++) {
            String options = offers.get(i).substring(offers.get(i).indexOf("--"));
            assertThat(Json.parse(answer("place" + LINKS + "--workers 4 --json " + options))
                            .get("workers"))
                    .isEqualTo(choices.get(i).get("workers"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2|plaice|unknown command plaice",
                "2|place --workers 2|too few arguments",
                "2|place absent.csv --workers 2|cannot read absent.csv",
                "2|place examples/links.csv --work 2|unknown option --work",
                "2|place examples/links.csv --workers|--workers needs a value",
                "2|place examples/links.csv --workers -1|--workers",
                "2|place examples/links.csv --workers 2 --weights delay=0|all zero",
                "2|score examples/links.csv paris atlantis|atlantis",
                "2|convert examples/links.csv --to pdf|none of json",
                "3|place examples/links.csv --workers 12|11",
                "3|compare examples/links.csv --workers 12|11",
                "3|place examples/links.csv --workers 3 --max-delay 1|--max-delay"
            })
    void aFailureIsOneLineAndAnExitCode(int code, String line, String cause) {
        assertThat(run(line)).isEqualTo(code);
        assertThat(err.toString()).startsWith("snr: ").contains(cause).hasLineCount(1);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void helpAndTheManualListEveryOption() throws IOException {
        String manual = Files.readString(Path.of("docs/commands.md"));
        for (Option option : Option.values()) {
            assertThat(answer("place --help")).contains(option + " " + option.metavar());
            assertThat(manual).contains("`" + option + " ");
        }
    }

    @Test
    void theManualsCommandsRun() throws IOException {
        for (String page : List.of("docs/commands.md", "docs/files.md")) {
            assertThat(Files.readAllLines(Path.of(page)))
                    .filteredOn(line -> line.matches("bin/snr \\w+ examples/[^>]*"))
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(
                                    answer(line.substring("bin/snr".length()).replace("'", "")))
                            .isNotEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "snr tra,tradeoffs",
        "snr place f --ti,--time-limit",
        "snr place f --strategy o,optimal",
        "snr convert f --to gr,graphml",
        "snr place exa,''"
    })
    void bashCompletes(String typed, String expected) throws IOException {
        String script = answer("completion") + "COMP_WORDS=(" + typed
                + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _snr; printf %s \"${COMPREPLY[*]}\"";
        Process bash = new ProcessBuilder("bash", "-c", script)
                .redirectErrorStream(true)
                .start();
        assertThat(new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo(expected);
    }
}
