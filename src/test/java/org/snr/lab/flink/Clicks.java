package org.snr.lab.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.snr.lab.Lab;

/** An ordinary script that counts the clicks on each page by the minute, with the files that it reads and writes. */
final class Clicks {
    static final String SECRET = "hunter2";
    static final List<String> TABLES = List.of("clicks_us", "clicks_eu", "clicks_asia");

    private static final int PAGES = 20;
    private static final String SCRIPT = """
            -- Each site's clicks are in a folder of their own.
            SET 'execution.checkpointing.interval' = '2 s';
            SET 'some.password' = 'SECRET';
            CREATE TABLE clicks_us (page STRING, visitor STRING, ms BIGINT, ts AS TO_TIMESTAMP_LTZ(ms, 3),
                WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
              WITH ('connector' = 'filesystem', 'format' = 'csv', 'source.monitor-interval' = '500 ms',
                'path' = 'FOLDER/clicks_us');
            CREATE TABLE clicks_eu WITH ('path' = 'FOLDER/clicks_eu') LIKE clicks_us;
            CREATE TABLE clicks_asia WITH ('path' = 'FOLDER/clicks_asia') LIKE clicks_us;
            CREATE TABLE totals (page STRING, ending BIGINT, clicks BIGINT, longest INT)
              WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = 'FOLDER/totals',
                'sink.rolling-policy.rollover-interval' = '1 ms', 'sink.rolling-policy.check-interval' = '200 ms');
            CREATE VIEW clicks AS
              SELECT * FROM clicks_us UNION ALL SELECT * FROM clicks_eu UNION ALL SELECT * FROM clicks_asia;
            INSERT INTO totals
              SELECT page, MINUTE(window_end), COUNT(*), MAX(CHAR_LENGTH(visitor))
              FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
              GROUP BY page, window_start, window_end;
            """;

    final Path script;

    private final Path folder;
    private final List<String> expected = new ArrayList<>();
    private int minutes;

    Clicks(Path folder) throws IOException {
        this.folder = folder;
        for (String table : Stream.concat(TABLES.stream(), Stream.of("totals")).toList()) {
            Files.createDirectories(folder.resolve(table));
        }
        script = Files.writeString(
                folder.resolve("clicks.sql"),
                SCRIPT.replace("FOLDER", folder.toString()).replace("SECRET", SECRET));
    }

    /** What each of a table's rows holds, and no partial result does. */
    static String visitorAt(String table) {
        return "visitor-of-" + table;
    }

    /**
     * Gives each site a minute of clicks, and waits until all totals so far are exact. The first click on each page in the
     * next minute comes with them. It ends the minute, and is then held in the job's state.
     */
    void playMinute(int clicksOnAPage) {
        writeMinute(clicksOnAPage);
        awaitTotals();
    }

    /** @param clicksOnAPage at least seven */
    void writeMinute(int clicksOnAPage) {
        StringBuilder rows = new StringBuilder();
        for (int click = 0; click <= clicksOnAPage; click++) {
            long ms = 60_000L * minutes + (click < clicksOnAPage ? 5_000 + 50_000L * click / clicksOnAPage : 62_000);
            for (int page = 0; page < PAGES; page++) {
                rows.append("/products/" + page + ",VISITOR" + "x".repeat(click % 7) + "," + ms + "\n");
            }
        }
        try {
            for (String table : TABLES) {
                Path draft = Files.writeString(
                        folder.resolve("draft"), rows.toString().replace("VISITOR", visitorAt(table)));
                Files.move(draft, folder.resolve(table).resolve(minutes + ".csv"), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int clicks = TABLES.size() * (clicksOnAPage + (minutes++ == 0 ? 0 : 1));
        for (int page = 0; page < PAGES; page++) {
            expected.add("/products/" + page + "," + minutes + "," + clicks + ","
                    + (visitorAt("clicks_asia").length() + 6));
        }
    }

    void awaitTotals() {
        Lab.await("the totals of minute " + minutes)
                .atMost(Duration.ofMinutes(5))
                .until(() -> totals().size() >= expected.size());
        assertThat(totals()).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Those that a checkpoint has committed. */
    private List<String> totals() {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("totals"))) {
            for (Path file : files.filter(each -> each.getFileName().toString().startsWith("part-"))
                    .toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines.stream().map(line -> line.replace("\"", "")).toList();
    }
}
