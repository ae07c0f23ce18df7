package org.snr.spanedge;

import java.util.ArrayList;
import java.util.List;

/** A {@link Flow} before the hubs are chosen. An end without a site is wherever its operator's group goes. */
final class Demand {
    final String from;
    final boolean fromSource;
    final String to;
    final String fromSite;
    final String toSite;
    final double rateMbps;

    private Demand(String from, boolean fromSource, String to, String fromSite, String toSite, double rateMbps) {
        this.from = from;
        this.fromSource = fromSource;
        this.to = to;
        this.fromSite = fromSite;
        this.toSite = toSite;
        this.rateMbps = rateMbps;
    }

    /** Every demand of the graph, in the order of the operators that send. */
    static List<Demand> all(StreamGraph graph, Sites sites) {
        List<Demand> demands = new ArrayList<>();
        for (String operator : graph.operators()) {
            boolean local = graph.groupOf(operator).isLocal();
            graph.sourceOf(operator).ifPresent(source -> {
                for (String site : sites.origins(operator)) {
                    demands.add(
                            new Demand(source.type(), true, operator, site, local ? site : null, source.rateMbps()));
                }
            });
            for (Stream stream : graph.streamsFrom(operator)) {
                boolean toLocal = graph.groupOf(stream.to()).isLocal();
                if (!local && !toLocal) {
                    demands.add(new Demand(operator, false, stream.to(), null, null, stream.rateMbps()));
                    continue;
                }
                for (String site : sites.active(local ? operator : stream.to())) {
                    demands.add(new Demand(
                            operator,
                            false,
                            stream.to(),
                            local ? site : null,
                            toLocal ? site : null,
                            stream.rateMbps()));
                }
            }
        }
        return demands;
    }

    /** Whether the choice of hubs decides its route. */
    boolean touchesHub() {
        return fromSite == null || toSite == null;
    }
}
