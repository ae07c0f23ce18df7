package org.snr.placement;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.snr.network.BadInputException;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.option.Decimals;

/** What each source sends to all the workers together, and what each sink takes from them, as far as that is given. */
public final class DataRates {
    public static final DataRates NONE = new DataRates(Map.of(), Map.of());

    private final Map<String, Double> sourceMbps;
    private final Map<String, Double> sinkMbps;
    private final double largest;

    /** By node id. */
    public DataRates(Map<String, Double> sourceMbps, Map<String, Double> sinkMbps) {
        this.sourceMbps = Collections.unmodifiableMap(new LinkedHashMap<>(sourceMbps));
        this.sinkMbps = Collections.unmodifiableMap(new LinkedHashMap<>(sinkMbps));
        largest = Stream.concat(sourceMbps.values().stream(), sinkMbps.values().stream())
                .max(Double::compare)
                .orElse(1.0);
    }

    /** From entries such as {@code paris=200}. */
    static DataRates of(Network network, Request request) {
        return new DataRates(read(network, request, Option.SOURCE), read(network, request, Option.SINK));
    }

    private static Map<String, Double> read(Network network, Request request, Option option) {
        Map<String, Double> rates = new LinkedHashMap<>();
        for (String entry : request.values(option)) {
            String name = NodeNames.withoutRate(network, entry);
            if (!name.equals(entry)) {
                String text = entry.substring(entry.lastIndexOf('=') + 1);
                double mbps = Decimals.parse(option + " " + name + ": rate", text);
                if (mbps == 0) {
                    throw new BadInputException(option + " " + name + ": rate " + text + " must be above zero");
                }
                for (Node node : NodeNames.resolve(network, List.of(entry), true)) {
                    if (rates.computeIfAbsent(node.id(), id -> mbps) != mbps) {
                        throw new BadInputException(option + " gives " + node.id() + " two rates; give it one");
                    }
                }
            }
        }
        return rates;
    }

    public Map<String, Double> sourceMbps() {
        return sourceMbps;
    }

    public Map<String, Double> sinkMbps() {
        return sinkMbps;
    }

    public boolean isEmpty() {
        return sourceMbps.isEmpty() && sinkMbps.isEmpty();
    }

    /** The sources' and then the sinks' rates, each over the mean of them all. One that is not given counts as the largest. */
    public double[] weights(List<String> sources, List<String> sinks) {
        double[] weights = Stream.concat(
                        sources.stream().map(id -> sourceMbps.getOrDefault(id, largest)),
                        sinks.stream().map(id -> sinkMbps.getOrDefault(id, largest)))
                .mapToDouble(mbps -> mbps / largest)
                .toArray();
        double mean = Arrays.stream(weights).average().orElse(1);
        Arrays.setAll(weights, end -> weights[end] / mean);
        return weights;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DataRates
                && sourceMbps.equals(((DataRates) other).sourceMbps)
                && sinkMbps.equals(((DataRates) other).sinkMbps);
    }

    @Override
    public int hashCode() {
        return sourceMbps.hashCode();
    }
}
