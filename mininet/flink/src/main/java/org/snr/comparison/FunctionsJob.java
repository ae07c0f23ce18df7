package org.snr.comparison;

import java.util.HashSet;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** A union, and after it one function of each kind that may or may not be split. It is described, and never run. */
public final class FunctionsJob {
    private FunctionsJob() {}

    private static final class Numbering implements MapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;
        private long count;

        @Override
        public Long map(Long number) {
            return count++;
        }
    }

    private static final class Rich extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long number) {
            return number;
        }
    }

    private static final class Processing extends ProcessFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Long number, Context context, Collector<Long> out) {
            out.collect(context.timerService().currentWatermark());
        }
    }

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        DataStream<Long> all = flink.fromSequence(1, 9)
                .name("low")
                .union(flink.fromSequence(10, 99).name("high").uid("tens"));
        long least = arguments.length;
        Set<Long> seen = new HashSet<>();
        all.filter(number -> number > least).name("constant").print();
        all.filter((FilterFunction<Long>) seen::add).name("distinct").print();
        all.map(new Numbering()).name("numbering").print();
        all.map(new Rich()).name("rich").print();
        all.process(new Processing()).name("process").print();
        all.assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps())
                .name("watermarks")
                .print()
                .name("screen");
        flink.execute();
    }
}
