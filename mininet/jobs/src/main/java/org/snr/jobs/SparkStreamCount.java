package org.snr.jobs;

import org.apache.spark.sql.ForeachWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.Trigger;

/** {@link Counting} in a streaming query's state. A key's line names its highest number so far. */
public final class SparkStreamCount {
    private SparkStreamCount() {}

    public static void main(String[] arguments) throws Exception {
        SparkSession.builder()
                // Compression would hide the marker as well as encryption does.
                .config("spark.shuffle.compress", "false")
                .getOrCreate()
                .readStream()
                .format("rate")
                .option("rowsPerSecond", Counting.PER_SECOND)
                .load()
                .selectExpr(
                        "value % " + Counting.KEYS + " AS key",
                        "concat('" + Counting.MARKER + "', value % 2) AS marker",
                        "value")
                .groupBy("key", "marker")
                .agg(functions.count("value"), functions.max("value"))
                .writeStream()
                .queryName("count")
                .outputMode("update")
                .trigger(Trigger.ProcessingTime(3000))
                .foreach(new Results(new Counting(arguments)))
                .start()
                .awaitTermination();
    }

    private static final class Results extends ForeachWriter<Row> {
        private static final long serialVersionUID = 1L;

        private final Counting results;

        Results(Counting results) {
            this.results = results;
        }

        @Override
        public boolean open(long partition, long epoch) {
            return true;
        }

        @Override
        public void process(Row row) {
            results.record(row.getLong(0), row.getLong(2), row.getLong(3));
        }

        @Override
        public void close(Throwable error) {}
    }
}
