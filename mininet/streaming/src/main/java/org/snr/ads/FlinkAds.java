package org.snr.ads;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;

/** The query in Flink 1.20's event-time windows. A record's time in Kafka is its event's. */
public final class FlinkAds {
    private FlinkAds() {}

    public static void main(String[] arguments) throws Exception {
        Query query = new Query(arguments);
        KafkaSource<String> events = KafkaSource.<String>builder()
                .setBootstrapServers(query.kafka())
                .setTopics(query.topic)
                .setValueOnlyDeserializer(new SimpleStringSchema())
                .build();
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        flink.fromSource(events, WatermarkStrategy.forMonotonousTimestamps(), "events")
                .flatMap(
                        (String json, Collector<Tuple2<String, Long>> views) -> {
                            AdEvent event = AdEvent.parse(json);
                            if (event.isView()) {
                                views.collect(Tuple2.of(query.campaignOf(event), 1L));
                            }
                        },
                        Types.TUPLE(Types.STRING, Types.LONG))
                .keyBy(view -> view.f0, Types.STRING)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(query.windowMs)))
                .sum(1)
                .sinkTo(new ToRedis(query));
        flink.execute("ads");
    }

    /** Writes the counts that one watermark has released in one batch. */
    private static final class ToRedis implements Sink<Tuple2<String, Long>> {
        private static final long serialVersionUID = 1L;

        private final Query query;

        ToRedis(Query query) {
            this.query = query;
        }

        // Flink 1.20 deprecates this method and still demands it.
        @SuppressWarnings("deprecation")
        @Override
        public SinkWriter<Tuple2<String, Long>> createWriter(InitContext unused) {
            Store.Batch batch = query.store().batch();
            return new SinkWriter<>() {
                @Override
                public void write(Tuple2<String, Long> count, Context context) {
                    batch.add(query.windowOf(context.timestamp()), count.f0, count.f1);
                }

                @Override
                public void writeWatermark(Watermark watermark) {
                    batch.write();
                }

                @Override
                public void flush(boolean endOfInput) {
                    batch.write();
                }

                @Override
                public void close() {}
            };
        }
    }
}
