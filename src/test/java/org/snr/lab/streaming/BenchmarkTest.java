package org.snr.lab.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The benchmark's bookkeeping, which needs no lab. */
class BenchmarkTest {
    private static final Path TOPOLOGY = Path.of("examples/links.csv");

    @TempDir
    Path out;

    private Benchmark benchmark(String... options) throws IOException {
        List<String> words = new ArrayList<>(List.of(TOPOLOGY.toString(), "--out", out.toString()));
        words.addAll(List.of(options));
        return new Benchmark(words.toArray(String[]::new));
    }

    private void record(String strategy, int run, String status, double p99) throws IOException {
        Results results = new Results(out, new Experiment(Benchmark.usage().parse(List.of())).conditions());
        results.add(Results.identity(results.admit(TOPOLOGY), "flink", 1500, strategy, run)
                .put("status", status)
                .put("p99_ms", p99));
    }

    @Test
    void strategiesTakeTurnsAndOnlyRunsThatWereNotOkAreRepeated() throws IOException {
        record("default", 1, "ok", 100);
        record("snr", 1, "saturated", 100);

        assertThat(benchmark("--engines=flink", "--strategies=default,snr,optimal", "--runs=2").due("links").stream()
                        .map(run -> run.get("strategy").asText() + run.get("run"))
                        .collect(Collectors.joining(" ")))
                .isEqualTo("snr1 optimal1 snr2 optimal2 default2");
    }

    @Test
    void aSaturatedRunIsListedAndLeftOutOfTheSummary() throws IOException {
        for (int run = 1; run <= 3; run++) {
            record("default", run, "ok", 100 * run * run);
            record("optimal", run, run == 2 ? "saturated" : "ok", run == 2 ? 9000 : 40 * run);
        }

        benchmark("--engines=flink", "--strategies=default,optimal", "--runs=1").run();

        assertThat(Files.readAllLines(out.resolve("summary.csv")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("strategy,runs,left_out,p99_gain,p50_ms,"),
                        line -> assertThat(line).startsWith("links,flink,1500,default,3,0,1,,,,,,,400,100,900,,"),
                        line -> assertThat(line).startsWith("links,flink,1500,optimal,2,1,5,,,,,,,80,40,120,,"));
        assertThat(out.resolve("runs.csv")).content().contains("optimal,2,saturated");
        assertThat(out.resolve("p99_ms.svg")).content().contains("links, flink, 1500 events/s", ">80<");
    }

    @Test
    void runsOfOtherConditionsAreNotMixedIn() throws IOException {
        record("default", 1, "ok", 100);

        assertThatThrownBy(() -> benchmark("--workers=4"))
                .hasMessageEndingWith("is for --workers 3, not 4; give another --out");
    }

    @Test
    void thePapersPresetYieldsToOptions() {
        Experiment paper = new Experiment(Benchmark.usage().parse(List.of("--preset=paper", "--rates=10000")));

        assertThat(List.of(paper.workers, paper.partitions(), paper.triggerMs)).containsExactly(8, 48, 10_000);
        assertThat(paper.rates).containsExactly(10_000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--engines=samza | --engines samza is none of",
                "--strategies=best+wan | --strategies best+wan is none of",
                "--rates=10 | --rates 10 is not a whole number from 295",
                "--workers=500 | 500 workers",
                "--java-options=-XX:+UseNoGC | Unrecognized VM option 'UseNoGC'",
                "--weights=delay=1;rm | weights"
            })
    void badOptionsAreRefusedBeforeALabStarts(String option, String cause) {
        assertThatThrownBy(() -> benchmark(option, option.startsWith("--rates") ? "--runs=1" : "--rates=9000"))
                .hasMessageContaining(cause);
    }

    @Test
    void oneFullSecondInTenIsNoSaturationButTwoAre() {
        List<Double> shares = new ArrayList<>(Collections.nCopies(10, 0.9));
        shares.set(0, 1.0);
        assertThat(new CpuMeter(shares).saturated()).isFalse();
        shares.set(5, 0.96);
        assertThat(new CpuMeter(shares).saturated()).isTrue();
    }
}
