package org.snr.onos.topology;

import static org.snr.network.Criterion.BANDWIDTH;
import static org.snr.network.Criterion.COST;
import static org.snr.network.Criterion.DELAY;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.LinkKey;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceService;
import org.snr.network.Criterion;
import org.snr.network.Link;
import org.snr.network.Origin;
import org.snr.network.Value;
import org.snr.onos.config.Configuration;
import org.snr.onos.measure.Readings;

/**
 * Decides which source gives a link each value.
 *
 * <ol>
 *   <li>The app's own link configuration, always.
 *   <li>ONOS's standard link values, unless the measured delay clearly contradicts them.
 *   <li>The measured delay, and the ports' speed.
 * </ol>
 */
final class LinkValues {
    /** A configured delay stands while the measurement is within either of these. */
    private static final double AGREEMENT_MS = 2;

    private static final double AGREEMENT_SHARE = 0.1;

    private final Configuration config;
    private final Readings readings;
    private final DeviceService devices;

    LinkValues(Configuration config, Readings readings, DeviceService devices) {
        this.config = config;
        this.readings = readings;
        this.devices = devices;
    }

    Link fill(Link blank, org.onosproject.net.Link source) {
        LinkKey key = LinkKey.linkKey(source);
        Map<Criterion, Double> own = config.own(key);
        Optional<Value> delay = pinned(own, DELAY).or(() -> delay(blank.id(), key, source));
        Optional<Value> bandwidth = pinned(own, BANDWIDTH)
                .or(() -> standard(key, source, BANDWIDTH, AnnotationKeys.BANDWIDTH, 1))
                .or(() -> portSpeed(key));
        return with(with(with(blank, DELAY, delay), BANDWIDTH, bandwidth), COST, pinned(own, COST));
    }

    private static Link with(Link link, Criterion criterion, Optional<Value> value) {
        return value.map(known -> link.with(criterion, known)).orElse(link);
    }

    private static Optional<Value> pinned(Map<Criterion, Double> own, Criterion criterion) {
        return Optional.ofNullable(own.get(criterion)).map(amount -> Value.of(amount, Origin.SNR_CONFIG));
    }

    private Optional<Value> delay(String id, LinkKey key, org.onosproject.net.Link source) {
        Optional<Value> measured = readings.settledDelayMs(id);
        return standard(key, source, DELAY, AnnotationKeys.LATENCY, 1e6)
                .filter(typed -> measured.isEmpty()
                        || Math.abs(measured.get().amount() - typed.amount())
                                <= Math.max(AGREEMENT_MS, AGREEMENT_SHARE * typed.amount()))
                .or(() -> readings.delayMs(id));
    }

    /**
     * ONOS copies its link configuration into annotations and leaves them when it is deleted. It marks such links with
     * {@code metered}, so an annotation counts only on a link without that, where a provider set it.
     */
    private Optional<Value> standard(
            LinkKey key, org.onosproject.net.Link source, Criterion criterion, String annotation, double perUnit) {
        return Optional.ofNullable(config.standard(key).get(criterion))
                .or(() -> Optional.ofNullable(source.annotations().value(annotation))
                        .filter(text -> source.annotations().value(AnnotationKeys.METERED) == null)
                        .map(text -> NumberUtils.toDouble(text, -1) / perUnit)
                        .filter(amount -> amount >= 0 && Double.isFinite(amount)))
                .map(amount -> Value.of(amount, Origin.ONOS_LINK));
    }

    private Optional<Value> portSpeed(LinkKey key) {
        return Stream.of(key.src(), key.dst())
                .flatMap(end -> Stream.ofNullable(devices.getPort(end)))
                .map(Port::portSpeed)
                .filter(speed -> speed > 0)
                .min(Long::compare)
                .map(speed -> Value.of(speed, Origin.PORT_SPEED));
    }
}
