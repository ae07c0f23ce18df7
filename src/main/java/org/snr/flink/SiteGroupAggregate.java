package org.snr.flink;

import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.bundle.AbstractMapBundleOperator;
import org.apache.flink.table.runtime.operators.bundle.MapBundleOperator;

/**
 * Flink's partial group aggregate, made fit to run before a union. It sends a batch at each watermark. An idle input has
 * none, and the other inputs' no longer reach it, so it also sends when its input falls idle.
 */
final class SiteGroupAggregate extends MapBundleOperator<RowData, RowData, RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private SiteGroupAggregate(Object flinks) throws ReflectiveOperationException {
        super(
                PrivateFields.read(AbstractMapBundleOperator.class, flinks, "function"),
                PrivateFields.read(AbstractMapBundleOperator.class, flinks, "bundleTrigger"),
                PrivateFields.read(MapBundleOperator.class, flinks, "keySelector"));
    }

    static SiteGroupAggregate like(Object flinks) throws ReflectiveOperationException {
        return new SiteGroupAggregate(flinks);
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        finishBundle();
        super.processWatermarkStatus(status);
    }
}
