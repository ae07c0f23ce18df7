package org.snr.onos.reconcile;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.onlab.metrics.MetricsComponent;
import org.onlab.metrics.MetricsFeature;
import org.onlab.metrics.MetricsService;
import org.snr.onos.NamedPlacement;

/** The app's counts and timings in ONOS's metrics service, as {@code SNR.placements.*}. */
public final class Meters implements AutoCloseable {
    /** From a request to its plan. */
    public final Timer planning;
    /** From the leader's taking a plan to the last switch's confirmation. */
    final Timer installing;
    /** From the leader's seeing a change of the network to the confirmation of the new routes. */
    final Timer rerouting;

    final Counter reroutedPairs;
    final Counter rollbacks;

    private final MetricsService metrics;
    private final MetricsComponent component;
    private final MetricsFeature feature;
    private final List<String> names = new ArrayList<>();

    public Meters(MetricsService metrics, Supplier<List<NamedPlacement>> placements) {
        this.metrics = metrics;
        component = metrics.registerComponent("SNR");
        feature = component.registerFeature("placements");
        planning = metrics.createTimer(component, feature, named("planning"));
        installing = metrics.createTimer(component, feature, named("installing"));
        rerouting = metrics.createTimer(component, feature, named("rerouting"));
        reroutedPairs = metrics.createCounter(component, feature, named("reroutedPairs"));
        rollbacks = metrics.createCounter(component, feature, named("rollbacks"));
        for (NamedPlacement.State state :
                List.of(NamedPlacement.State.ACTIVE, NamedPlacement.State.DEGRADED, NamedPlacement.State.FAILED)) {
            Gauge<Long> count = () -> placements.get().stream()
                    .filter(placement -> placement.state() == state)
                    .count();
            metrics.registerMetric(component, feature, named(state.name().toLowerCase(Locale.ROOT)), count);
        }
    }

    private String named(String name) {
        names.add(name);
        return name;
    }

    @Override
    public void close() {
        names.forEach(name -> metrics.removeMetric(component, feature, name));
    }
}
