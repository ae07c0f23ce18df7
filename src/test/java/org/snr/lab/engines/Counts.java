package org.snr.lab.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.snr.lab.Host;
import org.snr.lab.Lab;

/** What one of the lab's counting jobs has written: on each host, lines of key, count and number. */
final class Counts {
    private static final int KEYS = 20;

    private final Lab lab;
    private final Path folder;
    private final Map<String, List<long[]>> read = new TreeMap<>();
    private final Map<File, Integer> bytesRead = new HashMap<>();

    Counts(Lab lab, Path folder) {
        this.lab = lab;
        this.folder = folder;
    }

    Path folder() {
        return folder;
    }

    /** Reads only what is new, since it is asked often and the files grow long. */
    private Map<String, List<long[]>> linesBySite() {
        for (File file : Stream.ofNullable(folder.toFile().listFiles((parent, name) -> name.endsWith(".counts")))
                .flatMap(Stream::of)
                .collect(Collectors.toList())) {
            List<String> addresses =
                    List.of(file.getName().replace(".counts", "").split("_"));
            String site = lab.hosts().stream()
                    .filter(host -> addresses.contains(host.ip()))
                    .map(Host::site)
                    .findAny()
                    .orElse(file.getName());
            try (InputStream in = Files.newInputStream(file.toPath())) {
                in.skipNBytes(bytesRead.getOrDefault(file, 0));
                String text = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
                int whole = text.lastIndexOf('\n') + 1;
                bytesRead.merge(file, whole, Integer::sum);
                text.substring(0, whole)
                        .lines()
                        .forEach(line -> read.computeIfAbsent(site, none -> new ArrayList<>())
                                .add(Stream.of(line.split(" "))
                                        .mapToLong(Long::parseLong)
                                        .toArray()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return read;
    }

    private List<long[]> lines() {
        return linesBySite().values().stream().flatMap(List::stream).collect(Collectors.toList());
    }

    /** Waits until each of these sites has written more, and checks that no other has. */
    void assertProgressOnlyAt(List<String> sites) {
        Map<String, Integer> before = sizes();
        Lab.await("results from " + sites).until(() -> {
            Map<String, Integer> now = sizes();
            return sites.stream().allMatch(site -> now.getOrDefault(site, 0) >= before.getOrDefault(site, 0) + 10);
        });
        Map<String, Integer> after = sizes();
        after.keySet().removeAll(sites);
        before.keySet().removeAll(sites);
        assertThat(after).as("results from other sites").isEqualTo(before);
    }

    Map<String, Integer> sizes() {
        Map<String, Integer> sizes = new TreeMap<>();
        linesBySite().forEach((site, lines) -> sizes.put(site, lines.size()));
        return sizes;
    }

    /** Waits until the job has counted this many more numbers. */
    void awaitMore(int numbers) {
        long goal = highest() + numbers;
        Lab.await("the number " + goal).until(() -> highest() >= goal);
    }

    /** Waits for any result, even one that is written a second time. */
    void awaitNewLines() {
        Map<String, Integer> before = sizes();
        Lab.await("a result").until(() -> !sizes().equals(before));
    }

    void assertLastWriteAtBefore(Host host, Instant moment) {
        assertThat(folder.toFile()
                        .listFiles((parent, name) ->
                                List.of(name.replace(".counts", "").split("_")).contains(host.ip())))
                .allSatisfy(file ->
                        assertThat(Instant.ofEpochMilli(file.lastModified())).isBefore(moment));
    }

    /** How many lines name a number below this one. They grow only if the job goes back that far. */
    long linesBelow(long number) {
        return lines().stream().filter(line -> line[2] < number).count();
    }

    /** For a job that repeats lines after a crash: no number so far is missing. */
    void assertNoneLost() {
        long last = highest();
        assertThat(last).isGreaterThan(KEYS);
        Lab.await("every number up to " + last)
                .until(() -> lines().stream()
                                .mapToLong(line -> line[2])
                                .filter(n -> n <= last)
                                .distinct()
                                .count()
                        > last);
    }

    /** For such a job once it has been drained: each key's last count is that of its numbers. */
    void assertExactInTheEnd() {
        assertNoneLost();
        long last = highest();
        Map<Long, Long> totals =
                lines().stream().collect(Collectors.toMap(line -> line[0], line -> line[1], Math::max));
        assertThat(totals)
                .hasSize(KEYS)
                .allSatisfy((key, total) -> assertThat(total).isEqualTo((last - key) / KEYS + 1));
    }

    long highest() {
        return linesBySite().values().stream()
                .flatMap(List::stream)
                .mapToLong(line -> line[2])
                .max()
                .orElse(0);
    }

    /** For a job whose numbers arrive in order: each count is that of its key's numbers so far. */
    void assertRightInOrder() {
        assertThat(highest()).isGreaterThan(KEYS);
        assertThat(lines().stream()
                        .filter(line -> line[1] != line[2] / KEYS + 1)
                        .limit(5))
                .as("wrong counts, as key, count and number")
                .isEmpty();
    }

    /** For any order: every number so far was counted exactly once, and no key's count skipped or went back. */
    void assertExact() {
        assertNoneLost();
        List<long[]> lines = lines();
        assertThat(lines).map(line -> line[2]).doesNotHaveDuplicates();
        lines.stream()
                .collect(Collectors.groupingBy(
                        line -> line[0], Collectors.mapping(line -> line[1], Collectors.toList())))
                .forEach((key, counts) -> assertThat(counts.stream().sorted())
                        .as("the counts of key %d", key)
                        .isEqualTo(
                                LongStream.rangeClosed(1, counts.size()).boxed().collect(Collectors.toList())));
    }
}
