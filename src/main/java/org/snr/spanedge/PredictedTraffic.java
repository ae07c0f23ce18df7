package org.snr.spanedge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.snr.network.Network;

/** Flows, and what they predict. A figure that needs a rate or a link value that nobody gave is NaN. */
public final class PredictedTraffic {
    private static final double GB_PER_HOUR_AT_1_MBPS = 3600 / 8000.0;

    private final List<Flow> flows;
    private final Map<String, Double> overloads = new TreeMap<>();
    private double wanMbps;
    private double costPerHour;
    private double localLatencyMs = Double.NaN;
    private double globalLatencyMs = Double.NaN;

    /** @param flows in the order of the operators that send */
    PredictedTraffic(StreamGraph graph, Network network, List<Flow> flows) {
        this.flows = List.copyOf(flows);
        Map<String, Double> loads = new HashMap<>();
        for (Flow flow : flows) {
            flow.route().ifPresent(route -> {
                wanMbps += flow.rateMbps();
                costPerHour += flow.rateMbps() * GB_PER_HOUR_AT_1_MBPS * route.costPerGb();
                if (!Double.isNaN(flow.rateMbps())) {
                    route.links().forEach(link -> loads.merge(link, flow.rateMbps(), Double::sum));
                }
            });
        }
        loads.forEach((link, load) -> {
            if (load > network.link(link).orElseThrow().bandwidthMbps()) {
                overloads.put(link, load);
            }
        });
        measureLatency(graph);
    }

    /**
     * The longest path from a source. Streams between local operators add nothing in either plan, so one figure for
     * each local operator is exact. Feedback, to a local operator or round a cycle, is no part of a result's way.
     */
    private void measureLatency(StreamGraph graph) {
        Map<String, Integer> rank = new HashMap<>();
        graph.operators().forEach(operator -> rank.put(operator, rank.size()));
        Map<String, Double> arrivalMs = new HashMap<>();
        for (Flow flow : flows) {
            if (flow.isFromSource()) {
                arrivalMs.merge(flow.to(), flow.delayMs(), Math::max);
            } else if (arrivalMs.containsKey(flow.from())
                    && rank.get(flow.from()) < rank.get(flow.to())
                    && (graph.groupOf(flow.from()).isLocal()
                            || !graph.groupOf(flow.to()).isLocal())) {
                arrivalMs.merge(flow.to(), arrivalMs.get(flow.from()) + flow.delayMs(), Math::max);
            }
        }
        Map<Boolean, Double> worstMs = new HashMap<>();
        arrivalMs.forEach(
                (operator, ms) -> worstMs.merge(graph.groupOf(operator).isLocal(), ms, Math::max));
        localLatencyMs = worstMs.getOrDefault(true, Double.NaN);
        globalLatencyMs = worstMs.getOrDefault(false, Double.NaN);
    }

    public List<Flow> flows() {
        return flows;
    }

    /** The sum of the rates between different sites, each counted once however many links it crosses. */
    public double wanMbps() {
        return wanMbps;
    }

    public double costPerHour() {
        return costPerHour;
    }

    /** The most network delay between a source and a local operator. */
    public double localLatencyMs() {
        return localLatencyMs;
    }

    /** The most network delay between a source and a global operator. */
    public double globalLatencyMs() {
        return globalLatencyMs;
    }

    /** The links that the known rates would overfill, each with its load in Mbit/s. */
    public Map<String, Double> overloads() {
        return new TreeMap<>(overloads);
    }
}
