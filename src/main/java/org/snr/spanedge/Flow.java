package org.snr.spanedge;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snr.placement.Route;

/**
 * An edge of the execution graph: one stream or source, from one site to the same or another. Until the hubs are
 * chosen, an end in a global group has no site.
 */
public final class Flow {
    private final String from;
    private final boolean fromSource;
    private final String to;
    private final String fromSite;
    private final String toSite;
    private final double rateMbps;
    private Route route;

    private Flow(String from, boolean fromSource, String to, String fromSite, String toSite, double rateMbps) {
        this.from = from;
        this.fromSource = fromSource;
        this.to = to;
        this.fromSite = fromSite;
        this.toSite = toSite;
        this.rateMbps = rateMbps;
    }

    /** Every flow of the graph, in the order of the operators that send. */
    static List<Flow> all(StreamGraph graph, Sites sites) {
        List<Flow> flows = new ArrayList<>();
        for (String operator : graph.operators()) {
            boolean local = graph.groupOf(operator).isLocal();
            graph.sourceOf(operator).ifPresent(source -> {
                for (String site : sites.origins(operator)) {
                    flows.add(new Flow(source.type(), true, operator, site, local ? site : null, source.rateMbps()));
                }
            });
            for (Stream stream : graph.streamsFrom(operator)) {
                boolean toLocal = graph.groupOf(stream.to()).isLocal();
                if (!local && !toLocal) {
                    flows.add(new Flow(operator, false, stream.to(), null, null, stream.rateMbps()));
                    continue;
                }
                for (String site : sites.active(local ? operator : stream.to())) {
                    flows.add(new Flow(
                            operator,
                            false,
                            stream.to(),
                            local ? site : null,
                            toLocal ? site : null,
                            stream.rateMbps()));
                }
            }
        }
        return flows;
    }

    /** The same flow between these sites; the route is null if they are the same. */
    Flow between(String start, String end, Route way) {
        Flow placed = new Flow(from, fromSource, to, start, end, rateMbps);
        placed.route = way;
        return placed;
    }

    /** The operator that sends, or the source's type. */
    public String from() {
        return from;
    }

    public boolean isFromSource() {
        return fromSource;
    }

    public String to() {
        return to;
    }

    public String fromSite() {
        return fromSite;
    }

    public String toSite() {
        return toSite;
    }

    /** NaN if it was not given. */
    public double rateMbps() {
        return rateMbps;
    }

    /** Empty inside a site. */
    public Optional<Route> route() {
        return Optional.ofNullable(route);
    }

    double delayMs() {
        return route == null ? 0 : route.delayMs();
    }
}
