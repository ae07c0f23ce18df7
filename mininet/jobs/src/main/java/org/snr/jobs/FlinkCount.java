package org.snr.jobs;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** {@link Counting} in keyed state, across two shuffles. The one class runs on Flink 1.20 and 2.x. */
public final class FlinkCount {
    private FlinkCount() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        DataGeneratorSource<Long> numbers = new DataGeneratorSource<>(
                number -> number, Long.MAX_VALUE, RateLimiterStrategy.perSecond(Counting.PER_SECOND), Types.LONG);
        flink.fromSource(numbers, WatermarkStrategy.noWatermarks(), "numbers")
                .uid("numbers")
                .setParallelism(1)
                .map(number -> Counting.MARKER + number, Types.STRING)
                .keyBy(record -> number(record) % Counting.KEYS, Types.LONG)
                .map(new Count(new Counting(arguments)))
                .uid("count");
        flink.execute("count");
    }

    private static long number(String record) {
        return Long.parseLong(record.substring(Counting.MARKER.length()));
    }

    private static final class Count extends RichMapFunction<String, Long> {
        private static final long serialVersionUID = 1L;

        private final Counting results;
        private transient ValueState<Long> seen;

        Count(Counting results) {
            this.results = results;
        }

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.LONG));
        }

        @Override
        public Long map(String record) throws Exception {
            long number = number(record);
            long count = seen.value() == null ? 1 : seen.value() + 1;
            seen.update(count);
            results.record(number % Counting.KEYS, count, number);
            return count;
        }
    }
}
