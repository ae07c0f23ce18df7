package org.snr.ads;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import scala.Tuple2;

/** The query in Structured Streaming. Each batch adds its views to the counts in Redis, so Spark keeps no state. */
public final class SparkAds {
    private SparkAds() {}

    public static void main(String[] arguments) throws Exception {
        Query query = new Query(arguments);
        FlatMapFunction<String, Tuple2<Long, String>> toViews = json -> views(query, AdEvent.parse(json));
        ForeachPartitionFunction<Row> toRedis = counts -> {
            Store.Batch batch = query.store().batch();
            counts.forEachRemaining(count -> batch.add(count.getLong(0), count.getString(1), count.getLong(2)));
            batch.write();
        };
        VoidFunction2<Dataset<Row>, Long> count =
                (views, id) -> views.groupBy("window", "campaign").count().foreachPartition(toRedis);
        SparkSession.builder()
                .getOrCreate()
                .readStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", query.kafka())
                .option("subscribe", query.topic)
                .option("startingOffsets", "earliest")
                .load()
                .selectExpr("string(value)")
                .as(Encoders.STRING())
                .flatMap(toViews, Encoders.tuple(Encoders.LONG(), Encoders.STRING()))
                .toDF("window", "campaign")
                .writeStream()
                .queryName("ads")
                .trigger(Trigger.ProcessingTime(query.triggerMs))
                .foreachBatch(count)
                .start()
                .awaitTermination();
    }

    private static Iterator<Tuple2<Long, String>> views(Query query, AdEvent event) {
        return event.isView()
                ? List.of(new Tuple2<>(query.windowOf(event.eventTime), query.campaignOf(event)))
                        .iterator()
                : Collections.emptyIterator();
    }
}
