package org.snr.flink;

import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.keyselector.RowDataKeySelector;
import org.apache.flink.table.runtime.operators.aggregate.window.LocalSlicingWindowAggOperator;
import org.apache.flink.table.runtime.operators.aggregate.window.buffers.RecordsWindowBuffer;
import org.apache.flink.table.runtime.operators.aggregate.window.buffers.WindowBuffer;
import org.apache.flink.table.runtime.operators.window.tvf.combines.RecordsCombiner;
import org.apache.flink.table.runtime.operators.window.tvf.common.ClockService;
import org.apache.flink.table.runtime.operators.window.tvf.slicing.SliceAssigner;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.table.runtime.util.WindowKey;

/**
 * Flink's partial window aggregate, made fit to run before a union.
 *
 * <p>Flink's own holds rows until its watermark ends a window. After a union, that is the watermark which fires the final
 * stage, so nothing is held too long. Before the union it is one input's watermark, and the final stage may fire while
 * rows that it should count are still held. That happens in three cases, and in each this sends them on:
 *
 * <ul>
 *   <li>The row is late for its own input, while a slower input keeps its window open. It is sent at once.
 *   <li>The input falls idle, and the final stage stops waiting for it. All is sent before it says so.
 *   <li>The input was idle, and the final stage does not wait for it until it has caught up, which cannot be seen from
 *       here. From then on a row is held no longer than Flink's network buffers hold one by default.
 * </ul>
 *
 * Like Flink's own it sends all before a checkpoint, so it has no state.
 */
@SuppressWarnings("serial") // Flink's operators are serializable, and so are the parts that they are given.
final class SiteWindowAggregate extends LocalSlicingWindowAggOperator {
    private static final long serialVersionUID = 1L;
    private static final long HOLD_AFTER_IDLE_MS = 100;

    private final RowDataKeySelector keys;
    private final SliceAssigner slices;
    private final ZoneId zone;
    private final RecordsCombiner.LocalFactory combiners;

    private transient RecordsCombiner lateRows;
    private transient long watermark;
    private transient boolean wasIdle;
    private transient boolean sendsSoon;

    private SiteWindowAggregate(
            RowDataKeySelector keys, SliceAssigner slices, WindowBuffer.LocalFactory buffers, ZoneId zone)
            throws ReflectiveOperationException {
        super(keys, slices, buffers, zone);
        this.keys = keys;
        this.slices = slices;
        this.zone = zone;
        combiners = PrivateFields.read(RecordsWindowBuffer.LocalFactory.class, buffers, "localFactory");
    }

    static SiteWindowAggregate like(Object flinks) throws ReflectiveOperationException {
        return new SiteWindowAggregate(
                part(flinks, "keySelector"),
                part(flinks, "sliceAssigner"),
                part(flinks, "windowBufferFactory"),
                part(flinks, "shiftTimezone"));
    }

    private static <T> T part(Object flinks, String name) throws ReflectiveOperationException {
        return PrivateFields.read(LocalSlicingWindowAggOperator.class, flinks, name);
    }

    /** In a zone without summer time, Flink looks for ended windows at multiples of their length in UTC. */
    static boolean isShiftedByItsZone(Object flinks) throws ReflectiveOperationException {
        SiteWindowAggregate own = like(flinks);
        TimeZone local = TimeZone.getTimeZone(own.zone);
        return !local.useDaylightTime() && local.getRawOffset() % own.slices.getSliceEndInterval() != 0;
    }

    @Override
    public void open() throws Exception {
        super.open();
        lateRows = combiners.createRecordsCombiner(getRuntimeContext(), collector);
        watermark = Long.MIN_VALUE;
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        RowData row = element.getValue();
        long sliceEnd = slices.assignSliceEnd(row, ClockService.ofSystem());
        if (TimeWindowUtil.isWindowFired(sliceEnd, watermark, zone)) {
            lateRows.combine(
                    new WindowKey(sliceEnd, (BinaryRowData) keys.getKey(row)),
                    List.of(row).iterator());
            return;
        }
        super.processElement(element);
        if (wasIdle && !sendsSoon) {
            sendsSoon = true;
            long now = getProcessingTimeService().getCurrentProcessingTime();
            getProcessingTimeService().registerTimer(now + HOLD_AFTER_IDLE_MS, due -> {
                sendsSoon = false;
                sendAll();
            });
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        watermark = Math.max(watermark, mark.getTimestamp());
        super.processWatermark(mark);
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        if (status.isIdle()) {
            wasIdle = true;
            sendAll();
        }
        super.processWatermarkStatus(status);
    }

    /** Flink's buffer is private, and this call does nothing but empty it. */
    private void sendAll() throws Exception {
        prepareSnapshotPreBarrier(0);
    }

    @Override
    public void close() throws Exception {
        super.close();
        if (lateRows != null) {
            lateRows.close();
        }
    }
}
