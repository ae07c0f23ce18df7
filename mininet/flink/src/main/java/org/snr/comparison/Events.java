package org.snr.comparison;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;

/**
 * Seeded rows and watermarks for three tables whose clocks drift apart. Rows come out of order, and a quarter are behind
 * their table's watermark: some only for that table, some for all.
 *
 * <p>Whether Flink counts a late row depends on what has reached each operator, so each action waits for the one before.
 */
final class Events {
    static final List<String> TABLES = List.of("east", "west", "north");
    static final String COLUMNS = "k INT, g STRING, v INT, d DECIMAL(10, 2), ts TIMESTAMP_LTZ(3)";
    static final int ROUNDS = 8;

    private static final long START_MS = 1_700_000_000_000L;
    /** Longer than a copy of a window aggregate holds a row once its input has been idle. */
    private static final long HOLD_MS = 150;

    private final Random random;
    private final int parallelism;
    private final boolean idles;
    private final long[] watermarks = {START_MS, START_MS, START_MS};

    Events(long seed, int parallelism, boolean idles) {
        random = new Random(seed);
        this.parallelism = parallelism;
        this.idles = idles;
    }

    void playRound() throws IOException, InterruptedException {
        for (int table = 0; table < TABLES.size(); table++) {
            List<RowData> rows = new ArrayList<>();
            for (int count = random.nextInt(25); count > 0; count--) {
                rows.add(row(watermarks[table]));
            }
            Feed.tell(TABLES.get(table), subtask -> output -> {
                for (int i = subtask; i < rows.size(); i += parallelism) {
                    output.collect(rows.get(i), rows.get(i).getTimestamp(4, 3).getMillisecond());
                }
            });
        }
        Quiet.await();
        if (idles) {
            Thread.sleep(HOLD_MS);
            Quiet.await();
        }
        int idle = idles ? random.nextInt(2 * TABLES.size()) : -1;
        for (int table = 0; table < TABLES.size(); table++) {
            if (table == idle) {
                Feed.tell(TABLES.get(table), subtask -> output -> output.markIdle());
            } else {
                watermarks[table] += 1 + random.nextInt(random.nextBoolean() ? 2_000 : 12_000);
                Watermark mark = new Watermark(watermarks[table]);
                Feed.tell(TABLES.get(table), subtask -> output -> output.emitWatermark(mark));
            }
            Quiet.await();
        }
    }

    private RowData row(long watermark) {
        long time = random.nextInt(4) == 0 ? watermark - random.nextInt(15_000) : watermark + random.nextInt(9_000);
        return GenericRowData.of(
                random.nextInt(4),
                random.nextInt(10) == 0 ? null : StringData.fromString("g" + random.nextInt(3)),
                random.nextInt(10) == 0 ? null : random.nextInt(100) - 20,
                DecimalData.fromBigDecimal(BigDecimal.valueOf(random.nextInt(10_000), 2), 10, 2),
                TimestampData.fromEpochMillis(time));
    }

    void end() throws IOException, InterruptedException {
        for (String table : TABLES) {
            Feed.tell(table, subtask -> Feed.Order.END);
            Quiet.await();
        }
    }
}
