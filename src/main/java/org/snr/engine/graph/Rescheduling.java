package org.snr.engine.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.snr.engine.journal.MeasuredRates;
import org.snr.network.Network;
import org.snr.placement.NoPlacementException;
import org.snr.placement.Search;
import org.snr.spanedge.Objective;
import org.snr.spanedge.result.PredictedTraffic;

/** The best schedule for a running job on today's network and at its measured rates, beside the sites that its operators have. */
public final class Rescheduling {
    public final PinnedJob best;
    /** The fraction that it takes off the objective; empty if the present sites no longer meet the request. */
    public final OptionalDouble gain;

    private final Map<String, String> present;

    /** @param latest without them, as just after a move, the rates are those that the present schedule was made for */
    public Rescheduling(
            JobOutline outline, OperatorPlan running, Optional<MeasuredRates> latest, Network network, Search search) {
        present = running.pins();
        MeasuredRates rates = latest.orElse(running.rates());
        best = new PinnedJob(outline.unfolded(rates), network, search);
        JobOutline staying = outline.unfolded(rates);
        staying.steps.forEach(copy -> copy.site = present.get(copy.name));
        gain = gainOver(staying, network, search);
    }

    private OptionalDouble gainOver(JobOutline staying, Network network, Search search) {
        if (!present.values().stream().allMatch(site -> network.node(site).isPresent())) {
            return OptionalDouble.empty();
        }
        ToDoubleFunction<PredictedTraffic> figure = best.schedule.objective() == Objective.LATENCY
                ? PredictedTraffic::latencyMs
                : PredictedTraffic::estimatedBill;
        try {
            double now = figure.applyAsDouble(new PinnedJob(staying, network, search).schedule.traffic());
            return OptionalDouble.of(now > 0 ? 1 - figure.applyAsDouble(best.schedule.traffic()) / now : 0);
        } catch (NoPlacementException noLonger) {
            return OptionalDouble.empty();
        }
    }

    /** The sites that some copy would leave. */
    public List<String> leaving() {
        return whereMovedCopiesAre(present);
    }

    /** The sites that some copy would go to. */
    public List<String> joining() {
        return whereMovedCopiesAre(best.plan.pins());
    }

    private List<String> whereMovedCopiesAre(Map<String, String> pins) {
        TreeSet<String> sites = new TreeSet<>();
        best.plan.pins().forEach((copy, site) -> {
            if (!site.equals(present.get(copy))) {
                sites.add(pins.get(copy));
            }
        });
        return new ArrayList<>(sites);
    }
}
