package org.snr.comparison;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.util.OutputTag;

/** A DataStream job without uids: a union, a filter, a map, and a window with a side output of its late records. */
public final class StreamJob {
    private StreamJob() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        TypeInformation<RowData> rows = InternalTypeInfo.of(
                LogicalTypeParser.parse("ROW<" + Events.COLUMNS + ">", StreamJob.class.getClassLoader()));
        TypeInformation<Tuple2<Integer, Integer>> pairs = Types.TUPLE(Types.INT, Types.INT);
        OutputTag<Tuple2<Integer, Integer>> late = new OutputTag<>("late", pairs);
        DataStream<RowData> all = null;
        for (String table : Events.TABLES) {
            DataStream<RowData> own = flink.fromSource(new Feed(table), WatermarkStrategy.noWatermarks(), table, rows);
            all = all == null ? own : all.union(own);
        }
        SingleOutputStreamOperator<Tuple2<Integer, Integer>> sums = all.filter(row -> !row.isNullAt(2))
                .map(row -> Tuple2.of(row.getInt(0), row.getInt(2)), pairs)
                .keyBy(pair -> pair.f0, Types.INT)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(5)))
                .sideOutputLateData(late)
                .sum(1);
        sums.map(sum -> "+I" + sum, Types.STRING).print(Results.MARK + 1);
        sums.getSideOutput(late).map(pair -> "+I" + pair, Types.STRING).print(Results.MARK + 2);
        flink.executeAsync();
    }
}
