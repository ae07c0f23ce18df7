package org.snr.jobs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** {@link Counting} in a batch a second. A key's line names the last number of the batch. */
public final class SparkCount {
    private static final int PARTITIONS = 6;

    private SparkCount() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Counting results = new Counting(arguments);
        // So little data would otherwise all be reduced on one host.
        SparkConf spread = new SparkConf().set("spark.shuffle.reduceLocality.enabled", "false");
        try (JavaSparkContext spark = new JavaSparkContext(spread)) {
            List<Tuple2<Long, Long>> totals = List.of();
            for (long first = 0; ; first += Counting.PER_SECOND) {
                long last = first + Counting.PER_SECOND - 1;
                List<Tuple2<Long, Long>> batch = new ArrayList<>(totals);
                LongStream.rangeClosed(first, last).forEach(n -> batch.add(new Tuple2<>(n % Counting.KEYS, 1L)));
                totals = spark.parallelizePairs(batch, PARTITIONS)
                        .reduceByKey(Long::sum, PARTITIONS)
                        .map(total -> {
                            results.record(total._1(), total._2(), last);
                            return total;
                        })
                        .collect();
                Thread.sleep(1000);
            }
        }
    }
}
