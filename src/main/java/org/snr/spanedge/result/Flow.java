package org.snr.spanedge.result;

import java.util.List;
import java.util.Optional;
import org.snr.job.DataSource;
import org.snr.placement.Route;
import org.snr.placement.scoring.Billing;
import org.snr.spanedge.tasks.Transfer;

/** Data that goes from a source or a copy of an operator, to a copy of another or to a sink. */
public final class Flow {
    final Transfer transfer;

    private final String fromSite;
    private final String toSite;
    private final double rateMbps;
    private final Route route;
    private final List<DataSource> leaves;

    Flow(Transfer transfer, String fromSite, String toSite, double rateMbps, Route route, List<DataSource> leaves) {
        this.transfer = transfer;
        this.fromSite = fromSite;
        this.toSite = toSite;
        this.rateMbps = rateMbps;
        this.route = route;
        this.leaves = List.copyOf(leaves);
    }

    /** The operator that sends, or the source's type. */
    public String from() {
        return transfer.from.name;
    }

    public boolean isFromSource() {
        return transfer.from.operator == null;
    }

    /** A position in {@link PredictedTraffic#copies}, if an operator sends. */
    public int fromCopy() {
        return transfer.from.copy;
    }

    /** The operator or the sink that takes it. */
    public String to() {
        return transfer.to.name;
    }

    public boolean isToSink() {
        return transfer.to.operator == null;
    }

    /** A position in {@link PredictedTraffic#copies}, if an operator takes it. */
    public int toCopy() {
        return transfer.to.copy;
    }

    public String fromSite() {
        return fromSite;
    }

    public String toSite() {
        return toSite;
    }

    /** NaN if it rests on a rate that was not given. */
    public double rateMbps() {
        return rateMbps;
    }

    /** Empty inside a site. */
    public Optional<Route> route() {
        return Optional.ofNullable(route);
    }

    public double delayMs() {
        return route == null ? 0 : route.delayMs();
    }

    /** NaN if its rate or its route's price is unknown. */
    public double dollarsPerMonth() {
        return route == null ? 0 : rateMbps * Billing.GB_PER_MONTH_AT_1_MBPS * route.costPerGb();
    }

    /** The sources that it is made from and whose {@code stayWithin} region it leaves. */
    public List<DataSource> leaves() {
        return leaves;
    }

    @Override
    public String toString() {
        return transfer.toString();
    }
}
